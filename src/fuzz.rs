//! What the `cargo fuzz` targets call.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{LazyLock, Mutex};

use anyhow::Result;
use itertools::{Itertools, iproduct};

use crate::campaign::{Visited, bugs_on, recognise};
use crate::case::{CASE_FILE, Case, Level, write_folder};
use crate::check::{Attempt, Lab, Settings, Sighting, judge};
use crate::driver::WORKER_COMMAND;
use crate::emit;
use crate::findings::{Known, Store, executed_pairs, traits};
use crate::generate::{Selection, from_bytes};
use crate::ir::Scalar;
use crate::reference::{self, Options};

/// Call this before libFuzzer starts. Workers are copies of the fuzz target, and this is where they branch off.
pub fn init() {
    if env::args().nth(1).as_deref() == Some(WORKER_COMMAND) {
        crate::main();
        std::process::exit(0);
    }
}

struct Bench {
    lab: Lab,
    known: Known,
    store: Store,
}

/// Trouble that is no finding must not leave an artifact.
fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        std::process::exit(2)
    })
}

fn out_folder() -> PathBuf {
    env::var_os("CLFUZZ_OUT").map_or("triage".into(), PathBuf::from)
}

fn icd_list() -> OsString {
    env::var_os("CLFUZZ_ICD").unwrap_or_default()
}

static BENCH: LazyLock<Bench> = LazyLock::new(|| {
    let icds = env::split_paths(&icd_list()).filter(|it| !it.as_os_str().is_empty()).collect();
    let (lab, missing) = or_exit(Lab::open(&Settings { icds, ..Settings::default() }));
    or_exit(missing.first().map_or(Ok(()), |problem| Err(anyhow::anyhow!("{problem}"))));
    Bench { lab, known: or_exit(Known::load(None)), store: Store::open(&out_folder()) }
});

static VISITED: LazyLock<Mutex<Visited>> = LazyLock::new(|| Mutex::new(or_exit(Visited::open(&out_folder()))));

/// Runs the case that `bytes` stand for on every device, and saves each divergence under `pending/`.
/// `counters` are bumped for the pairs of constructs that the case executes together. A case with the very same pairs
/// as an earlier one, in any process with this output folder, is not run.
///
/// # Panics
///
/// If a divergence is like none that has been saved, reduced or listed as known.
pub fn differential(bytes: &[u8], counters: &[AtomicU8]) {
    let mut case = from_bytes(bytes, &Selection::default()).case;
    let trace = reference::run(&mut case, Options { trace: true, ..Options::default() }).expect("it was repaired");
    let program = case.ir().expect("it was generated");
    let pairs = executed_pairs(program, &|site| trace.executed.contains(&site));
    for pair in pairs.iter().filter(|_| !counters.is_empty()) {
        let hash = blake3::hash(format!("{pair:?}").as_bytes());
        counters[Scalar::UInt.read(hash.as_bytes()) as usize % counters.len()].store(1, Ordering::Relaxed);
    }
    let shape = format!("{:?} {pairs:?} {:?}", icd_list(), traits(&case));
    if VISITED.lock().expect("no holder panics").contains(&shape) {
        return;
    }
    let news = or_exit(save_divergences(&case));
    or_exit(VISITED.lock().expect("no holder panics").add(&shape));
    assert!(
        news.is_empty(),
        "a new divergence is saved in {}",
        news.iter().map(|folder| folder.display()).join(" and ")
    );
}

fn save_divergences(case: &Case) -> Result<Vec<PathBuf>> {
    let Bench { lab, known, store } = &*BENCH;
    let (mut news, mut handled) = (Vec::new(), Vec::new());
    for (device, level) in iproduct!(&lab.devices, Level::BOTH) {
        if case.lacking(&device.info.capabilities).is_some() {
            continue;
        }
        let mut ran = lab.run_batch(device, &[case], level, Attempt::default())?;
        let outcome = ran.outcomes.remove(0);
        let seen = device.found(judge(case, &outcome), vec![level], &outcome);
        if !seen.verdict.diverges() || handled.contains(&(device.id, seen.verdict)) {
            continue;
        }
        handled.push((device.id, seen.verdict));
        if recognise(lab, device, case, &seen, &bugs_on(device, store, known))?.is_none() {
            let confirmed =
                lab.confirm(device, case, Sighting { level, outcome, batch: None, history: ran.history })?;
            news.extend(confirmed.map(|confirmed| store.add_pending(&confirmed, "")).transpose()?.flatten());
        }
    }
    anyhow::ensure!(lab.losses().is_empty(), "{}", lab.losses().join("\n"));
    Ok(news)
}

/// Checks clfuzz itself on the case that `bytes` stand for. It needs no driver.
///
/// # Panics
///
/// If the case is invalid, depends on the order of work-items, or does not come back the same from its files.
pub fn self_check(bytes: &[u8]) {
    let case = from_bytes(bytes, &Selection::default()).case;
    let mut reversed = case.clone();
    reference::run(&mut reversed, Options { reversed: true, ..Options::default() }).expect("it is valid in any order");
    assert!(reversed == case, "the order of work-items changes the result");

    let scratch = or_exit(tempfile::tempdir().map_err(Into::into));
    let folder = scratch.path().join("case");
    or_exit(write_folder(&folder, &emit::files(&case)));
    let mut loaded = Case::load(&folder.join(CASE_FILE)).expect("what was written can be read");
    assert_eq!(emit::source(&loaded), emit::source(&case));
    loaded.ir_mut();
    assert!(loaded == case, "the case changed on its way through its files");
}
