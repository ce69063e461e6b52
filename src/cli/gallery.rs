//! Runs the cases of the published bugs, for `replay --published` and `accept --published`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use crate::case::{CASE_FILE, Case, Level, Outcome, Verdict};
use crate::check::{Attempt, Device, Examination, Execution, Prior, Testbed};
use crate::findings::{Published, example_folder, gallery};
use crate::report::{Filing, Progress};

/// The paths of the published cases start with this, although they are no files.
const FOLDER: &str = "published";
/// How many cases of other drivers one job takes at a time, and so the most that share a program.
const BATCH_SIZE: usize = 16;
const LEFT_OUT: &str = "left out, because it could hang or fault the GPU";

/// The case of a published bug, or one of its further examples.
pub struct GalleryCase {
    pub bug: &'static Published,
    pub example: Option<&'static Case>,
    /// The case with the build options from `--options`.
    pub case: Case,
}

impl GalleryCase {
    pub fn all(options: &str) -> Result<Vec<GalleryCase>> {
        let mut cases = Vec::new();
        for bug in gallery()? {
            for example in [None].into_iter().chain(bug.finding.others.iter().map(Some)) {
                let mut case = example.unwrap_or(&bug.finding.case).clone();
                case.add_options(options);
                cases.push(GalleryCase { bug, example, case });
            }
        }
        Ok(cases)
    }

    pub fn path(&self) -> PathBuf {
        let below = self.example.map(example_folder).unwrap_or_default();
        Path::new(FOLDER).join(&self.bug.finding.id).join(below).join(CASE_FILE)
    }

    pub fn filing(&self) -> Filing {
        Filing::in_gallery(self.bug, self.example.is_some())
    }

    /// Whether the case is published as harmful, or has done harm on the driver of `device`, which is a GPU.
    pub fn is_left_out_on(&self, testbed: &Testbed, device: &Device) -> bool {
        let rows = self.bug.finding.facts.table.iter().filter(|row| row.driver == device.driver);
        let filed = self.case.found.iter().map(|found| (found.verdict, &found.evidence));
        let mut failures = rows.map(|row| (row.verdict, &row.message)).chain(filed);
        failures.any(|(verdict, message)| testbed.endangers_gpu(device, verdict, message))
    }

    fn is_hang(&self) -> bool {
        self.case.found.as_ref().is_some_and(|found| found.verdict == Verdict::Hang)
    }
}

/// The published cases on a testbed, with the outcomes of a first, cheap pass.
///
/// Most cases come from other drivers and pass, so that pass lets them share programs. A driver's own bugs run alone,
/// exactly as they were published, because a larger program can hide a bug.
pub struct GalleryRun<'a> {
    testbed: &'a Testbed,
    cases: &'a [GalleryCase],
    /// The keys are the index of a case, the id of a device and a level.
    outcomes: HashMap<(usize, usize, Level), Outcome>,
}

impl<'a> GalleryRun<'a> {
    /// Makes the first pass in the current thread pool.
    pub fn start(testbed: &'a Testbed, cases: &'a [GalleryCase], progress: &Progress) -> Result<GalleryRun<'a>> {
        let (mut hangs, mut batches) = (Vec::new(), Vec::new());
        for device in &testbed.devices {
            let mut shared = Vec::new();
            for (at, it) in cases.iter().enumerate().filter(|(_, it)| !it.is_left_out_on(testbed, device)) {
                if device.lacks(&it.case).is_some() || !testbed.accepts_setup_of(device, &it.case)? {
                    continue;
                } else if it.is_hang() {
                    hangs.push((device, vec![at]));
                } else if !it.bug.concerns(&device.driver) {
                    shared.push(at);
                }
            }
            batches.extend(shared.chunks(BATCH_SIZE).map(|batch| (device, batch.to_vec())));
        }
        let execute = |(device, batch): (&Device, Vec<usize>)| {
            progress.say(format!("{} on {}", cases[batch[0]].path().display(), device.label()));
            let members = batch.iter().map(|&at| (&cases[at].case, &Level::BOTH[..])).collect_vec();
            let executions = batch.into_iter().zip(testbed.execute(device, &members, Attempt::default())?);
            let keyed = |at: usize| move |it: Execution| ((at, device.id, it.level), it.outcome);
            Ok(executions.flat_map(|(at, executions)| executions.into_iter().map(keyed(at))).collect_vec())
        };
        // The hangs go first, so that the other jobs have work while one waits.
        let outcomes: Vec<Vec<_>> =
            hangs.into_iter().chain(batches).par_bridge().map(execute).collect::<Result<_>>()?;
        Ok(GalleryRun { testbed, cases, outcomes: outcomes.into_iter().flatten().collect() })
    }

    /// Judges the case with index `at` on every device. Each failure is confirmed in a fresh worker.
    pub fn examine(&self, at: usize) -> Result<Examination<'a>> {
        let (testbed, it) = (self.testbed, &self.cases[at]);
        let prior = |device: &Device, level: Level| match self.outcomes.get(&(at, device.id, level)).cloned() {
            _ if it.is_left_out_on(testbed, device) => Some(Prior::Alone(Outcome::Unsupported(LEFT_OUT.into()))),
            outcome if it.is_hang() && it.bug.concerns(&device.driver) => outcome.map(Prior::Alone),
            outcome => outcome.map(Prior::Shared),
        };
        let mut examination = testbed.examine_after(&it.case, true, prior)?;
        let may_pass_by_luck = examination
            .cells
            .iter()
            .positions(|cell| it.case.is_flaky() && cell.verdict.passes() && it.bug.concerns(&cell.device.driver));
        let may_pass_by_luck = may_pass_by_luck.collect_vec();
        if !may_pass_by_luck.is_empty() {
            testbed.recheck_passing_cells(&mut examination, |cell| may_pass_by_luck.contains(&cell))?;
        }
        Ok(examination)
    }

    /// A note for each GPU on which cases were left out.
    pub fn notes(&self) -> Vec<String> {
        let note = |device: &Device| {
            let count = self.cases.iter().filter(|it| it.is_left_out_on(self.testbed, device)).count();
            (count > 0).then(|| {
                format!(
                    "{count} published cases were left out on {}, because they could hang or fault the GPU. \
                     `--retire-gpu never` runs them.",
                    device.name()
                )
            })
        };
        self.testbed.devices.iter().filter_map(note).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use parking_lot::Mutex;

    use super::*;
    use crate::check::{GpuPolicy, Settings};
    use crate::target::fake::Fake;

    #[test]
    fn a_gpu_runs_published_hangs_and_crashes_only_if_it_is_never_retired() {
        let cases = GalleryCase::all("").unwrap();
        for retire_gpu in [GpuPolicy::Hang, GpuPolicy::Never] {
            let verdicts = Arc::new(Mutex::new(Vec::new()));
            let log = verdicts.clone();
            let mut gpu = Fake::new(move |trial| {
                log.lock().extend(trial.case.found.as_ref().map(|found| found.verdict));
                None
            });
            gpu.is_gpu = true;
            let testbed = Testbed::of([gpu.named("gpu")], Settings { retire_gpu, ..Settings::default() });
            let run = GalleryRun::start(&testbed, &cases, &Progress::start()).unwrap();
            (0..cases.len()).for_each(|at| drop(run.examine(at).unwrap()));
            let has_run =
                [Verdict::WrongCode, Verdict::Hang, Verdict::RunCrash].map(|it| verdicts.lock().contains(&it));
            let is_allowed = retire_gpu == GpuPolicy::Never;
            assert_eq!((has_run, run.notes().is_empty()), ([true, is_allowed, is_allowed], is_allowed));
        }
    }
}
