//! Knows which calls the worker's threads are in, so that a deadlock can be reported with the call that never returned.

use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use itertools::Itertools;
use parking_lot::Mutex;

/// A call that has taken this long is announced.
const PATIENCE: Duration = Duration::from_millis(400);

static CALLS: Mutex<Vec<(ThreadId, String, Instant)>> = Mutex::new(Vec::new());

pub(super) fn waiting_in<T>(name: &str, call: impl FnOnce() -> T) -> T {
    let thread = thread::current().id();
    CALLS.lock().push((thread, name.into(), Instant::now()));
    let result = call();
    CALLS.lock().retain(|(other, ..)| *other != thread);
    result
}

/// Passes the names of the slow calls to `announce` whenever they change. This never returns.
pub(super) fn watch(announce: impl Fn(String)) {
    let mut announced = Vec::new();
    loop {
        thread::sleep(PATIENCE / 2);
        let slow = CALLS.lock().iter().filter(|(.., start)| start.elapsed() > PATIENCE).cloned().collect_vec();
        if slow != announced && !slow.is_empty() {
            announce(slow.iter().map(|(_, name, _)| name).sorted().dedup().join(" and "));
        }
        announced = slow;
    }
}
