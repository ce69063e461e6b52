//! The `differential` target, which panics at a new divergence, as libFuzzer's targets usually do.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use parking_lot::Mutex;

use super::setup::{or_exit, out_folder, settings};
use crate::campaign::{SessionErrorLog, Visited};
use crate::case::Case;
use crate::check::{Settings, Testbed};
use crate::findings::{Known, Store};
use crate::generate::{Selection, from_bytes};
use crate::identity::{executed_pairs, traits};
use crate::ir::Scalar;
use crate::ledger::{Ledger, State};
use crate::reference::{self, Options};
use crate::triage::{Profiles, Triage};

/// The state that a libFuzzer process keeps between inputs. The processes share the output folder without locking it.
struct Job {
    testbed: Testbed,
    known: Known,
    store: Mutex<Store>,
    ledger: Ledger,
    profiles: Arc<Profiles>,
    trouble: SessionErrorLog,
}

static JOB: LazyLock<Job> = LazyLock::new(|| or_exit(Job::open()));
static VISITED: LazyLock<Mutex<Visited>> = LazyLock::new(|| Mutex::new(or_exit(Visited::open(&out_folder()))));

impl Job {
    fn open() -> Result<Job> {
        let (out, trouble) = (out_folder(), SessionErrorLog::open(&out_folder())?);
        trouble.fatal().map_or(Ok(()), |cause| Err(anyhow!(cause)))?;
        let retired = trouble.retired().into_iter().map(|(key, _)| key).collect();
        let (testbed, missing) = Testbed::open(&Settings { retired, ..settings() })?;
        ensure!(missing.is_empty(), "{}", missing.join("\n"));
        let ledger = Ledger::open(&out)?;
        ledger.recover()?;
        let store = Store::with_gallery(&out)?.into();
        Ok(Job { testbed, known: Known::load(None)?, store, ledger, profiles: Arc::default(), trouble })
    }

    fn triage(&self) -> Triage<'_> {
        Triage { profiles: self.profiles.clone(), ..Triage::new(&self.testbed, &self.store, &self.ledger, &self.known) }
    }

    /// Tells the other jobs which devices this job has lost, and stops using the devices that other jobs have lost.
    fn share_losses(&self) -> Result<()> {
        let (retired, testbed) = (self.trouble.retired(), &self.testbed);
        for device in &testbed.devices {
            match (retired.iter().find(|(key, _)| *key == device.key()), testbed.lost(device)) {
                (Some((_, reason)), _) => testbed.retire(device, reason.clone()),
                (None, Some(reason)) => {
                    self.triage().save_losses()?.iter().for_each(|loss| eprintln!("warning: {loss}"));
                    self.trouble.add(Some(device.key()), format!("{}: {reason}", device.name()))?;
                }
                (None, None) => {}
            }
        }
        ensure!(
            testbed.devices.iter().any(|it| testbed.lost(it).is_none()),
            "{}",
            self.triage().save_losses()?.join("\n")
        );
        Ok(())
    }

    /// Tests `case` on every device, and returns the folders of the divergences that resemble no other pending case.
    fn new_divergences(&self, case: &Case) -> Result<Vec<PathBuf>> {
        let triage = self.triage();
        let records = triage.test_case(case)?.into_iter();
        let new = records.filter(|it| it.state == State::Pending && self.ledger.pending_alike(&it.kind) == 1);
        Ok(new.map(|record| self.ledger.folder_of(&record)).collect())
    }
}

/// Generates a case from `bytes`, runs it on every device, and saves each divergence under `pending/`.
///
/// Sets a counter in `counters` for each pair of constructs that the case executes together. The case is not run if an
/// earlier case had exactly the same pairs, in any process with the same output folder and driver builds.
///
/// # Panics
///
/// Panics if a divergence resembles no pending case, finding or known issue.
pub fn differential(bytes: &[u8], counters: &[AtomicU8]) {
    let mut case = from_bytes(bytes, &Selection::default()).case;
    let trace = reference::run(&mut case, Options { trace: true, ..Options::default() })
        .expect("the generator has repaired the case");
    let program = case.ir().expect("a generated case has IR");
    let pairs = executed_pairs(program, &|site| trace.executed.contains(&site));
    for pair in pairs.iter().filter(|_| !counters.is_empty()) {
        let hash = blake3::hash(format!("{pair:?}").as_bytes());
        counters[Scalar::UInt.read(hash.as_bytes()) as usize % counters.len()].store(1, Ordering::Relaxed);
    }
    let drivers = JOB.testbed.devices.iter().map(|device| (device.name(), &device.info.build)).collect_vec();
    let shape = format!("{drivers:?} {pairs:?} {:?}", traits(&case).iter().map(|it| it.name).dedup().collect_vec());
    if VISITED.lock().contains(&shape) {
        return;
    }
    or_exit(JOB.share_losses());
    let new_folders = JOB.new_divergences(&case);
    let new_folders = or_exit(JOB.share_losses().and(new_folders));
    or_exit(VISITED.lock().add(&shape));
    assert!(
        new_folders.is_empty(),
        "a new divergence is saved in {}",
        new_folders.iter().map(|folder| folder.display()).join(" and ")
    );
}
