//! Whole runs against fake targets.

use std::sync::atomic::Ordering;

use tempfile::TempDir;

use super::*;
use crate::case::{Level, Outcome, Phase, Verdict, find_cases};
use crate::check::{GpuPolicy, Settings};
use crate::generate::CYCLE;
use crate::target::fake::{Fake, Trial};

struct Night {
    tally: Tally,
    store: Store,
    _out: TempDir,
}

fn night(testbed: &Testbed, cases: u64, triage: bool) -> Night {
    night_in(tempfile::tempdir().unwrap(), testbed, cases, triage)
}

fn night_in(out: TempDir, testbed: &Testbed, cases: u64, triage: bool) -> Night {
    let without = ["host", "sweep", "math", "images", "sub-groups", "long-loops"].map(String::from);
    let (selection, shard) = (Selection::parse(&[], &without).unwrap(), "0/1".parse().unwrap());
    let options = Options {
        seed: 1,
        selection,
        shard,
        time: None,
        cases: Some(cases),
        jobs: 1,
        triage,
        varies: true,
        batch: Some(8),
        coverage: Coverage::Off,
    };
    let known = Known::default();
    let campaign =
        Campaign::new(testbed, &options, &known, StateFile::lock(out.path()).unwrap(), out.path(), Instant::now());
    Night { tally: campaign.unwrap().run(|_| {}).unwrap(), store: Store::open(out.path()), _out: out }
}

fn sound() -> Fake {
    Fake::new(|_| None)
}

/// Nearly every generated kernel has a branch, and no probe has.
const BRANCH: &str = "if (";

#[test]
fn a_gpu_that_hangs_is_retired_at_once_and_the_others_go_on() {
    let hangs = |trial: &Trial| trial.source.contains(BRANCH).then_some(Outcome::Silent { phase: Phase::Run });
    let mut gpu = Fake::new(hangs);
    gpu.is_gpu = true;
    let testbed = Testbed::of([gpu.clone().named("gpu"), sound().named("cpu")], Settings::default());
    let probes = gpu.runs.load(Ordering::Relaxed);
    let Night { tally, store, _out } = night(&testbed, 24, true);
    assert!(testbed.losses().iter().exactly_one().unwrap().starts_with("gpu: device was lost: this GPU is retired"));
    assert_eq!(
        gpu.runs.load(Ordering::Relaxed) - probes,
        tally.devices[0].verdicts[&Level::O0].values().sum::<u64>() as usize
    );
    assert_eq!(tally.devices[0].verdicts[&Level::O0][&Verdict::Hang], 1);
    assert_eq!((store.pending().len(), store.findings.len()), (1, 0));
    assert_eq!(tally.devices[1].completed + tally.devices[1].skipped, 24);
}

#[test]
fn the_cases_on_a_lost_gpu_are_saved_and_not_run_again() {
    let (call, code) = ("clFinish".to_owned(), "CL_INVALID_COMMAND_QUEUE".to_owned());
    let error = Outcome::ApiError { call, code, stderr: String::new() };
    let mut gpu = Fake::new(move |it| it.source.contains("switch (").then(|| error.clone()));
    gpu.is_gpu = true;
    let testbed =
        Testbed::of([gpu.clone().named("gpu")], Settings { retire_gpu: GpuPolicy::Fault, ..Settings::default() });
    let Night { store, _out, .. } = night(&testbed, 24, true);
    let saved = find_cases(&store.root.join("lost")).unwrap().into_iter().map(|file| Case::load(&file).unwrap());
    let failed = saved.filter(|case| case.note.contains("failed (clFinish gave CL_INVALID_COMMAND_QUEUE) at O0"));
    assert!(crate::emit::source(&failed.exactly_one().ok().unwrap()).contains("switch ("));

    let (runs, store) = (gpu.runs.load(Ordering::Relaxed), Mutex::new(store));
    let triage = Triage { testbed: &testbed, store: &store, known: &Known::default(), jobs: 1, turn: None };
    let message = triage.save_losses().unwrap().remove(0);
    assert!(message.lines().nth(1).unwrap().contains("/lost/gpu-o0-"), "{message}");
    assert_eq!(gpu.runs.load(Ordering::Relaxed), runs);
}

#[test]
fn a_regression_counts_and_is_kept_however_many_like_it_are_pending() {
    let refusal = Outcome::Rejected { log: "error: the back end cannot select an instruction for a branch".into() };
    let broken = Fake::new(move |it| it.source.contains(BRANCH).then(|| refusal.clone()));
    let settings = Settings { baseline: Some("before".into()), ..Settings::default() };
    let testbed = Testbed::of([sound().named("before"), broken.named("after")], settings);
    let first = night(&testbed, 90, false);
    let Night { tally, store, _out } = night_in(first._out, &testbed, 8, false);
    let regressions: u64 = tally.compared.iter().filter(|it| it.change == Change::Regressed).map(|it| it.cases).sum();
    assert!(first.tally.deferred > 0 && regressions == tally.devices[1].verdicts[&Level::O0][&Verdict::Rejected]);
    assert_eq!((tally.unexplained() - first.tally.unexplained()) as u64, regressions);
    store.promote_deferred(true).unwrap();
    assert_eq!((store.pending().len(), store.deferred().len()), (tally.unexplained(), 0));
}

#[test]
fn a_bug_is_reduced_once_and_filed_under_its_target() {
    let testbed = Testbed::of(
        [sound().named("stock"), Fake::new(|it| it.wrong_with(BRANCH)).named("patched")],
        Settings::default(),
    );
    let Night { tally, store, _out } = night(&testbed, CYCLE, true);
    let [finding] = &store.findings[..] else { panic!("{:?}", tally.hits) };
    assert_eq!((finding.found.label().as_str(), tally.pending), ("patched", 0));
    assert!(finding.lines() <= 5 && tally.hits[&finding.id] > 1);
}

#[test]
fn only_what_the_baseline_passes_is_left_for_triage() {
    let crash = || Outcome::Died { phase: Phase::Run, status: "signal: 11".into(), stderr: String::new() };
    let at = |level: Level, text: &'static str| move |it: &Trial| it.wrong_with(text).filter(|_| it.level == level);
    let (shared, old) = (at(Level::O0, BRANCH), at(Level::O2, BRANCH));
    let changes = |target: Fake| {
        let baseline = Fake::new(move |it| shared(it).or(old(it).map(|_| crash()))).named("before");
        let testbed = Testbed::of(
            [baseline, target.named("after")],
            Settings { baseline: Some("before".into()), ..Settings::default() },
        );
        let Night { tally, .. } = night(&testbed, 8, false);
        (tally.compared.iter().map(|it| it.change).sorted().dedup().collect_vec(), tally.pending > 0)
    };
    assert_eq!(changes(Fake::new(shared)), (vec![Change::Cured, Change::Same], false));

    let testbed = Testbed::of(
        [Fake::new(shared).named("before"), Fake::new(old).named("after")],
        Settings { baseline: Some("before".into()), ..Settings::default() },
    );
    let Night { tally, .. } = night(&testbed, 8, false);
    assert!(
        tally.compared.iter().any(|it| it.change == Change::Regressed && it.levels == [Level::O2]) && tally.pending > 0
    );
}

#[test]
fn a_finding_keeps_only_the_variation_that_it_needs() {
    let fault =
        |it: &Trial| it.wrong_with(BRANCH).filter(|_| it.setup.environment.contains_key("POCL_WORK_GROUP_METHOD"));
    let mut pocl = Fake::new(fault);
    pocl.platform = "Portable Computing Language";
    let testbed = Testbed::of([pocl.named("pocl")], Settings { options: "-DUNUSED".into(), ..Settings::default() });
    let Night { store, _out, .. } = night(&testbed, 76, true);
    let case = &store.findings[0].case;
    assert_eq!((case.environment["POCL_WORK_GROUP_METHOD"].as_str(), case.options.as_str()), ("loops", ""));
    let repro = std::fs::read_to_string(store.findings[0].folder.join("repro.c")).unwrap();
    assert!(repro.contains(r#"setenv("POCL_WORK_GROUP_METHOD", "loops", 0);"#));
}

#[test]
fn options_that_relax_floats_reach_no_case_with_floats() {
    let relaxed = |it: &Trial| it.wrong_with("float").filter(|_| it.options.contains("-cl-fast-relaxed-math"));
    let testbed = Testbed::of(
        [Fake::new(relaxed).named("any")],
        Settings { options: "-cl-fast-relaxed-math".into(), ..Settings::default() },
    );
    let Night { tally, .. } = night(&testbed, 40, false);
    assert!(tally.pending == 0 && tally.cases() > 0);
}
