//! What the `cargo fuzz` targets call.

mod overnight;

use std::env;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use anyhow::{Result, anyhow, ensure};
use itertools::{Itertools, iproduct};
use parking_lot::Mutex;

use crate::campaign::{TroubleLog, Visited};
use crate::case::{CASE_FILE, Case, Level, write_folder};
use crate::check::{Attempt, Settings, Sighting, Testbed, judge};
use crate::driver::{WORKER_COMMAND, exit_at_once};
use crate::emit;
use crate::findings::{Known, Queued, Store};
use crate::generate::{Selection, from_bytes};
use crate::identity::{executed_pairs, traits};
use crate::ir::Scalar;
use crate::reference::{self, Options};
use crate::triage::Triage;

pub use overnight::{mutate, overnight};

/// Call this before libFuzzer starts. Workers are copies of the fuzz target, and this is where they branch off.
pub fn init() {
    if env::args().nth(1).as_deref() == Some(WORKER_COMMAND) {
        crate::main();
        std::process::exit(0);
    }
}

struct Bench {
    testbed: Testbed,
    known: Known,
    store: Mutex<Store>,
    trouble: TroubleLog,
}

/// Ends the fuzzing on trouble that is no finding. libFuzzer would take a plain `exit` for a crash, and save the input.
fn or_exit<T>(result: Result<T>) -> T {
    /// With any other status from a job, libFuzzer only starts the next.
    const INTERRUPTED: i32 = 72;
    result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        let Ok(trouble) = TroubleLog::open(&out_folder()) else { exit_at_once(2) };
        if trouble.fatal().is_none() {
            _ = trouble.add(None, format!("{error:#}"));
        }
        exit_at_once(if trouble.is_job { INTERRUPTED } else { 2 })
    })
}

fn out_folder() -> PathBuf {
    env::var_os("CLFUZZ_OUT").map_or("triage".into(), PathBuf::from)
}

fn settings() -> Settings {
    let icds = env::var_os("CLFUZZ_ICD").unwrap_or_default();
    let icds = env::split_paths(&icds).filter(|it| !it.as_os_str().is_empty()).collect();
    let names = env::var("CLFUZZ_TARGET").unwrap_or_default().split_terminator(',').map(Into::into).collect();
    Settings { icds, names, ..Settings::default() }
}

fn open_bench() -> Result<Bench> {
    let trouble = TroubleLog::open(&out_folder())?;
    trouble.fatal().map_or(Ok(()), |cause| Err(anyhow!(cause)))?;
    let retired = trouble.retired().into_iter().map(|(key, _)| key).collect();
    let (testbed, missing) = Testbed::open(&Settings { retired, ..settings() })?;
    ensure!(missing.is_empty(), "{}", missing.join("\n"));
    Ok(Bench { testbed, known: Known::load(None)?, store: Mutex::new(Store::open(&out_folder())), trouble })
}

static BENCH: LazyLock<Bench> = LazyLock::new(|| or_exit(open_bench()));

static VISITED: LazyLock<Mutex<Visited>> = LazyLock::new(|| Mutex::new(or_exit(Visited::open(&out_folder()))));

/// Runs the case that `bytes` stand for on every device, and saves each divergence under `pending/`.
/// `counters` are bumped for the pairs of constructs that the case executes together. A case with the very same pairs
/// as an earlier one, in any process with this output folder and the same builds of the drivers, is not run.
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
    let drivers = BENCH.testbed.devices.iter().map(|device| (device.name(), &device.info.build)).collect_vec();
    let shape = format!("{drivers:?} {pairs:?} {:?}", traits(&case).iter().map(|it| it.name).dedup().collect_vec());
    if VISITED.lock().contains(&shape) {
        return;
    }
    or_exit(share_retirements());
    let news = save_divergences(&case);
    let news = or_exit(share_retirements().and(news));
    or_exit(VISITED.lock().add(&shape));
    assert!(
        news.is_empty(),
        "a new divergence is saved in {}",
        news.iter().map(|folder| folder.display()).join(" and ")
    );
}

/// Tells other jobs of the devices that this one has lost, and gives up those that they have.
fn share_retirements() -> Result<()> {
    let Bench { testbed, trouble, store, known } = &*BENCH;
    let (retired, losses) = (trouble.retired(), Triage { testbed, store, known, jobs: 1, turn: None }.save_losses()?);
    for device in &testbed.devices {
        match (retired.iter().find(|(key, _)| *key == device.key()), testbed.lost(device)) {
            (Some((_, reason)), _) => testbed.retire(device, reason.clone()),
            (None, Some(reason)) => {
                losses.iter().for_each(|loss| eprintln!("warning: {loss}"));
                trouble.add(Some(device.key()), format!("{}: {reason}", device.name()))?;
            }
            (None, None) => {}
        }
    }
    ensure!(testbed.losses().len() < testbed.devices.len(), "{}", testbed.losses().join("\n"));
    Ok(())
}

fn save_divergences(case: &Case) -> Result<Vec<PathBuf>> {
    let Bench { testbed, known, store, .. } = &*BENCH;
    let (mut news, mut handled) = (Vec::new(), Vec::new());
    for (device, level) in iproduct!(&testbed.devices, Level::BOTH) {
        if device.lacks(case).is_some() {
            continue;
        }
        let mut ran = testbed.run_batch(device, &[case], level, Attempt::default())?;
        let outcome = ran.outcomes.remove(0);
        let seen = device.found(judge(case, &outcome), vec![level], &outcome);
        if !seen.verdict.diverges() || handled.contains(&(device.id, seen.verdict)) {
            continue;
        }
        handled.push((device.id, seen.verdict));
        let triage = Triage { testbed, store, known, jobs: 1, turn: None };
        let sighting = Sighting { level, outcome, company: Vec::new(), history: ran.history, was_watched: false };
        // libFuzzer's jobs share no counts, so repeats are sampled by their bytes.
        let is_drawn = blake3::hash(&emit::code(case)).as_bytes()[0] < 8;
        let is_sample = |bug: &crate::triage::Bug| is_drawn && !bug.identity.symptom.is_specific();
        let queued = triage.admit(device, case, (&seen, sighting), &triage.bugs_on(device), &is_sample)?;
        if let Some(Queued::Pending { folder, is_first: true }) = queued {
            news.push(folder);
        }
    }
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
