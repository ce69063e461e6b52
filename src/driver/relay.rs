//! The process at the far end of a launcher. It supervises a worker there, and forwards requests and answers over its
//! standard input and output.

use std::io::{self, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;

use super::protocol::{Answer, Request, Setup, receive, send};
use super::{Process, halt, is_halted};

/// The start of the relay's first line, which separates the protocol from any login banner before it.
pub(super) const GREETING: &str = "clfuzz relay ";
/// The rest of the relay's first line. Both ends must agree on it, so raise the number whenever a message changes.
pub(super) const PROTOCOL: &str = concat!(env!("CARGO_PKG_VERSION"), " 6");
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

/// Sends an answer, or `None` as a heartbeat.
fn send_answer(answer: Option<Answer>) -> io::Result<()> {
    let mut output = io::stdout().lock();
    send(&mut output, &answer).and_then(|()| output.flush())
}

pub fn relay() -> Result<()> {
    println!("\n{GREETING}{PROTOCOL}");
    let mut input = BufReader::new(io::stdin());
    let setup: Setup = receive(&mut input)?;
    let mut worker = Process::start(&setup)?;
    let (sender, requests) = mpsc::channel::<(Request, Duration)>();
    // Both pipes close however clfuzz or the launcher exits. Either thread then halts, which kills even a hung worker.
    std::thread::spawn(move || {
        while receive(&mut input).is_ok_and(|request| sender.send(request).is_ok()) {}
        halt();
    });
    std::thread::spawn(|| {
        while send_answer(None).is_ok() {
            std::thread::sleep(HEARTBEAT_INTERVAL);
        }
        halt();
    });
    for (request, timeout) in requests {
        let answer = worker.ask(&request, timeout);
        // An answer to a cancelled wait says nothing about the driver.
        if is_halted() {
            break;
        }
        send_answer(Some(answer))?;
    }
    Ok(())
}
