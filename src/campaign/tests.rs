//! Whole runs against fake targets.

use std::sync::atomic::Ordering;
use std::time::Instant;

use itertools::Itertools;
use tempfile::TempDir;

use super::*;
use crate::case::{Case, Level, Outcome, Phase, Verdict, find_cases};
use crate::check::{Change, GpuPolicy, Settings, Testbed};
use crate::findings::{Known, List, Store};
use crate::generate::Selection;
use crate::ledger::Summary;
use crate::target::fake::{Fake, Trial};

struct Night {
    tally: Tally,
    store: Store,
    losses: Vec<String>,
    _out: TempDir,
}

/// The shapes without branches, a slow feature, and the features that the fake target lacks.
const WITHOUT: &str = "host sweep chains math images sub-groups long-loops generic program-globals collectives non-uniform \
                       version2-functions spirv spirv-backend explicit-atomics wide-atomics half-arithmetic printf \
                       folds array-loops inline-ptx bit-fields dot-products float-atomics endless-loops \
                       stored-pointers address-constants";

pub(super) fn options(cases: u64) -> Options {
    let without = WITHOUT.split_whitespace().map(String::from).collect_vec();
    Options {
        seed: 1,
        selection: Selection::parse(&[], &without).unwrap(),
        shard: "0/1".parse().unwrap(),
        time: None,
        cases: Some(cases),
        jobs: 1,
        triage: true,
        varies: true,
        batch: Some(8),
        coverage: Coverage::Off,
    }
}

fn night(testbed: &Testbed, cases: u64, triage: bool) -> Night {
    night_in(tempfile::tempdir().unwrap(), testbed, cases, triage)
}

fn night_in(out: TempDir, testbed: &Testbed, cases: u64, triage: bool) -> Night {
    let (options, known) = (Options { triage, ..options(cases) }, Known::default());
    let campaign =
        Campaign::new(testbed, &options, &known, OutputFolder::lock(out.path()).unwrap(), Instant::now()).unwrap();
    let tally = campaign.run(|_| {}).unwrap();
    Night { tally, store: Store::open(out.path()), losses: campaign.triage().save_losses().unwrap(), _out: out }
}

fn against_baseline(before: Fake, after: Fake) -> Testbed {
    let settings = Settings { baseline: Some("before".into()), ..Settings::default() };
    Testbed::of([before.named("before"), after.named("after")], settings)
}

fn sound() -> Fake {
    Fake::new(|_| None)
}

/// Nearly every generated kernel has a branch, and no probe has.
const BRANCH: &str = "if (";

#[test]
fn a_common_bug_is_fuzzed_past_at_its_own_level_and_costs_no_case() {
    let seen = std::sync::Arc::new(parking_lot::Mutex::new(Vec::new()));
    let log = seen.clone();
    let fake = Fake::new(move |it| {
        log.lock().extend(it.source.contains("switch (").then_some(it.level));
        it.wrong_with("switch (").filter(|_| it.level == Level::O2)
    });
    let testbed = Testbed::of([fake.named("fake")], Settings::default());
    let (mut options, known, out) = (options(16), Known::default(), tempfile::tempdir().unwrap());
    options.selection =
        Selection::parse(&["switch".into()], &WITHOUT.split_whitespace().map_into().collect_vec()).unwrap();
    let run = |options: &Options| {
        let folder = OutputFolder::lock(out.path()).unwrap();
        Campaign::new(&testbed, options, &known, folder, Instant::now()).unwrap().run(|_| {}).unwrap()
    };
    run(&Options { selection: options.selection.clone(), ..self::options(8) });
    seen.lock().clear();
    let tally = run(&Options { cases: Some(80), batch: Some(2), triage: false, ..options });
    let (totals, with_switch) = (&tally.devices[0], seen.lock().iter().copied().counts());
    assert_eq!((totals.completed + totals.skipped, totals.verdicts[&Level::O2].values().sum()), (80, totals.completed));
    let hits = tally.summary.accounts.repeats;
    assert!(hits > 2 && totals.avoided > 4 * hits, "{hits} hits, and {} cases avoided", totals.avoided);
    assert!(with_switch[&Level::O0] as u64 >= totals.avoided + hits, "{with_switch:?}");
}

#[test]
fn a_gpu_that_hangs_is_retired_at_once_and_the_others_go_on() {
    let hangs = |trial: &Trial| trial.source.contains(BRANCH).then_some(Outcome::silent(Phase::Run));
    let mut gpu = Fake::new(hangs);
    gpu.is_gpu = true;
    let testbed = Testbed::of([gpu.clone().named("gpu"), sound().named("cpu")], Settings::default());
    let probes = gpu.runs.load(Ordering::Relaxed);
    let Night { tally, store, losses, _out } = night(&testbed, 24, true);
    assert!(losses.iter().exactly_one().unwrap().starts_with("gpu: device was lost: this GPU is retired"));
    assert_eq!(
        gpu.runs.load(Ordering::Relaxed) - probes,
        tally.devices[0].verdicts[&Level::O0].values().sum::<u64>() as usize
    );
    assert_eq!(tally.devices[0].verdicts[&Level::O0][&Verdict::Hang], 1);
    assert_eq!((List::Pending.cases_in(&store.root).len(), store.findings.len()), (1, 0));
    assert_eq!(tally.devices[1].completed + tally.devices[1].skipped, 24);
}

#[test]
fn the_cases_on_a_lost_gpu_are_saved_and_not_run_again() {
    let (call, code) = ("clFinish".to_owned(), "CL_INVALID_COMMAND_QUEUE".to_owned());
    let error = Outcome::ApiError { call, code, stderr: String::new() };
    let mut gpu = Fake::new(move |it| it.source.contains(BRANCH).then(|| error.clone()));
    gpu.is_gpu = true;
    let testbed =
        Testbed::of([gpu.clone().named("gpu")], Settings { retire_gpu: GpuPolicy::Fault, ..Settings::default() });
    let probes = gpu.runs.load(Ordering::Relaxed);
    let Night { tally, store, losses, _out } = night(&testbed, 24, true);
    let saved = find_cases(&store.root.join("lost")).unwrap().into_iter().map(|file| Case::load(&file).unwrap());
    let failed = saved.filter(|case| case.note.contains("failed (clFinish gave CL_INVALID_COMMAND_QUEUE) at O0"));
    assert!(crate::emit::source(&failed.exactly_one().ok().unwrap()).contains(BRANCH));
    assert!(losses[0].lines().nth(1).unwrap().contains("/lost/gpu-o0-"), "{losses:?}");
    let judged: u64 = tally.devices[0].verdicts[&Level::O0].values().sum();
    assert_eq!(gpu.runs.load(Ordering::Relaxed) - probes, judged as usize);
}

#[test]
fn a_regression_counts_and_is_kept_however_many_like_it_are_pending() {
    let refusal = Outcome::Rejected { log: "error: the back end cannot select an instruction for a branch".into() };
    let testbed = against_baseline(sound(), Fake::new(move |it| it.source.contains(BRANCH).then(|| refusal.clone())));
    let first = night(&testbed, 40, false);
    let Night { tally, store, _out, .. } = night_in(first._out, &testbed, 8, false);
    let (before, Summary { accounts, compared, .. }) = (first.tally.summary.accounts, &tally.summary);
    assert!(before.deferred > 0 && accounts.has_new_failures());
    assert_eq!(accounts.seen - before.seen, tally.devices[1].verdicts[&Level::O0][&Verdict::Rejected]);
    assert_eq!(
        compared.values().map(|it| (it.change, it.cases)).into_grouping_map().sum()[&Change::Regressed],
        accounts.seen
    );
    let on_disk = [List::Pending, List::Deferred].map(|list| list.cases_in(&store.root).len() as u64);
    assert_eq!((on_disk, on_disk[0] + on_disk[1]), ([accounts.pending, accounts.deferred], accounts.seen));
}

#[test]
fn a_bug_that_the_baseline_has_in_only_some_processes_is_no_regression() {
    let runs = std::sync::atomic::AtomicUsize::new(0);
    let rarely = move |it: &Trial| it.wrong_with(BRANCH).filter(|_| runs.fetch_add(1, Ordering::Relaxed) % 8 == 7);
    let accounts = night(&against_baseline(Fake::new(rarely), Fake::new(|it| it.wrong_with(BRANCH))), 8, false)
        .tally
        .summary
        .accounts;
    assert!(accounts.seen > 0 && accounts.dismissed == accounts.seen, "{accounts}");
}

#[test]
fn progress_counts_only_for_the_generator_that_made_it() {
    let testbed = Testbed::of([sound().named("any")], Settings::default());
    let Night { _out: out, .. } = night(&testbed, 4, false);
    let path = Statistics::path(out.path());
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace(crate::generate::VERSION, "earlier"))
        .unwrap();
    let Night { _out: out, .. } = night_in(out, &testbed, 3, false);
    let done = OutputFolder::read(out.path()).unwrap().statistics.done.into_values().flat_map(|it| it.into_values());
    assert_eq!(done.flatten().sorted_by_key(|range| range.end).collect_vec(), [0..3, 0..4]);
}

#[test]
fn a_bug_is_reduced_once_and_filed_under_its_target() {
    let testbed = Testbed::of(
        [sound().named("stock"), Fake::new(|it| it.wrong_with(BRANCH)).named("patched")],
        Settings::default(),
    );
    let Night { tally, store, _out, .. } = night(&testbed, 6, true);
    let [finding] = &store.findings[..] else { panic!("{:?}", tally.summary) };
    assert_eq!((finding.found.label().as_str(), tally.summary.accounts.pending), ("patched", 0));
    assert!(finding.lines() <= 5 && tally.summary.hits[&finding.id] > 1);
}

#[test]
fn only_what_the_baseline_passes_is_left_for_triage() {
    let crash = || Outcome::Died { phase: Phase::Run, status: "signal: 11".into(), stderr: String::new() };
    let at = |level: Level, text: &'static str| move |it: &Trial| it.wrong_with(text).filter(|_| it.level == level);
    let (shared, old) = (at(Level::O0, BRANCH), at(Level::O2, BRANCH));
    let changes = |before: Fake, after: Fake| {
        let Summary { accounts, compared, .. } = night(&against_baseline(before, after), 8, false).tally.summary;
        (
            compared.into_values().map(|it| (it.change, it.levels)).sorted().dedup().collect_vec(),
            accounts.has_new_failures(),
        )
    };
    let both = Fake::new(move |it| shared(it).or(old(it).map(|_| crash())));
    let (at_o0, at_o2) = (vec![Level::O0], vec![Level::O2]);
    assert_eq!(
        changes(both, Fake::new(shared)),
        (vec![(Change::Cured, at_o2.clone()), (Change::Same, at_o0.clone())], false)
    );
    assert_eq!(
        changes(Fake::new(shared), Fake::new(old)),
        (vec![(Change::Regressed, at_o2), (Change::Cured, at_o0)], true)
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
    assert!(tally.summary.accounts.seen == 0 && tally.cases() > 0);
}

#[test]
fn regressions_wait_while_the_baseline_is_lost_and_apart_from_the_cases_of_other_runs() {
    let broken = || Fake::new(|it| it.wrong_with(BRANCH));
    let plain = night(&Testbed::of([broken().named("after")], Settings::default()), 6, false);
    let (others, testbed) = (plain.tally.summary.accounts.pending, against_baseline(sound(), broken()));
    let first = night_in(plain._out, &testbed, 6, false);
    assert!(others > 0 && first.tally.summary.accounts.pending == others);
    testbed.retire(&testbed.devices[0], "its launcher ended".into());
    let second = night_in(first._out, &testbed, 6, true);
    assert_eq!(second.tally.summary.accounts, first.tally.summary.accounts);
    assert_eq!(List::Pending.cases_in(&second.store.root).len() as u64, 2 * others);
}
