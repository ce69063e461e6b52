//! Drives the ledger as a state machine on a fake target, with random divergences, repeats, kills and resumes.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use itertools::Itertools;
use parking_lot::Mutex;

use super::*;
use crate::case::{CASE_FILE, Case, Level, Outcome, Phase};
use crate::check::{Settings, Testbed};
use crate::findings::{Known, List, Store};
use crate::generate::{Dice, stream};
use crate::ir::{Expr, Op, Stmt};
use crate::target::fake::Fake;
use crate::triage::{Repeats, Triage};

const CAPS: Caps = Caps { pending_alike: 2, deferred_alike: 2, samples: 1 };
/// The first three have bugs, the fourth fails only once, and the last is correct.
const OPS: [Op; 5] = [Op::Hadd, Op::Rotate, Op::MulHi, Op::AddSat, Op::Add];

/// No two calls with different numbers give the same case.
fn calling(op: Op, number: u32) -> Case {
    crate::triage::tests::case(|_, out, n| vec![Stmt::set(out, n.op(op, Expr::uint(number)))])
}

/// A target that kills the process, by unwinding, when `fuse` has burnt down.
fn target(fuse: Arc<AtomicI64>) -> Testbed {
    let seen = Mutex::new(HashSet::new());
    let fake = Fake::new(move |it| {
        if fuse.fetch_sub(1, Ordering::Relaxed) == 0 {
            resume_unwind(Box::new("killed"));
        }
        let stderr = "a.c:1: f: Assertion `sane' failed.".to_owned();
        let crash = Outcome::Died { phase: Phase::Run, status: "signal: 6 (SIGABRT)".into(), stderr };
        // This bug has two verdicts, and so two findings.
        let two_verdicts = it.wrong_with("mul_hi(").map(|wrong| if it.level == Level::O0 { crash } else { wrong });
        let once = it.wrong_with("add_sat(").filter(|_| seen.lock().insert(it.source.clone()));
        it.wrong_with("hadd(").or(it.wrong_with("rotate(")).or(two_verdicts).or(once)
    });
    Testbed::of([fake.named("fake")], Settings::default())
}

/// One invocation of clfuzz on an output folder.
struct Process {
    store: Mutex<Store>,
    ledger: Ledger,
    known: Known,
}

impl Process {
    fn start(out: &Path) -> Process {
        let mut ledger = Ledger::open(out).unwrap();
        ledger.caps = CAPS;
        assert!(ledger.recover().unwrap().is_empty());
        ledger.promote_deferred().unwrap();
        ledger.carry_over(|_| true);
        Process { store: Store::open(out).into(), ledger, known: Known::default() }
    }

    fn meet(&self, testbed: &Testbed, case: &Case) -> u64 {
        let triage = Triage::new(testbed, &self.store, &self.ledger, &self.known);
        triage.test_case(case).unwrap().len() as u64
    }

    fn settle(&self, testbed: &Testbed, record: &Record, turn: Option<std::time::Duration>) {
        let case = Case::load(&self.ledger.folder_of(record).join(CASE_FILE)).unwrap();
        let triage = Triage { turn, ..Triage::new(testbed, &self.store, &self.ledger, &self.known) };
        triage.settle(record, &case, &testbed.devices[0], Repeats::Count).unwrap();
    }

    /// Checks all that must hold between two steps, and returns how many divergences the folder has had.
    fn check(&self, out: &Path) -> u64 {
        let (now, ever, waiting) =
            (self.ledger.summary().accounts, self.ledger.total().accounts, self.ledger.waiting());
        for it in [now, ever] {
            assert_eq!(it.seen, it.filed + it.repeats + it.pending + it.deferred + it.dismissed);
        }
        let folders_in = |states: &[State]| {
            let records = waiting.iter().filter(|record| states.contains(&record.state));
            records.map(|record| self.ledger.folder_of(record)).sorted().collect_vec()
        };
        assert_eq!(folders_in(&[State::Pending, State::Sample]), List::Pending.cases_in(out));
        assert_eq!(folders_in(&[State::Deferred]), List::Deferred.cases_in(out));
        assert_eq!([now.pending, ever.pending], [folders_in(&[State::Pending]).len() as u64; 2]);
        assert!(now.has_new_failures() || folders_in(&[State::Pending, State::Deferred]).is_empty());
        assert!(folders_in(&[State::Sample]).len() <= CAPS.samples);
        for (state, cap) in [(State::Pending, CAPS.pending_alike), (State::Deferred, CAPS.deferred_alike)] {
            assert!(
                waiting.iter().filter(|it| it.state == state).counts_by(|it| &it.kind).values().all(|&it| it <= cap)
            );
        }
        for record in
            self.ledger.inspect(|records| records.filter(|it| it.state == State::Closed).cloned().collect_vec())
        {
            assert!(
                !record.ends.is_empty() && record.ends.iter().all(|end| end.reason != Reason::Removed),
                "{record:?}"
            );
            assert!(record.bugs().all(|bug| out.join(bug).join("report.md").exists()), "{record:?}");
        }
        ever.seen
    }
}

fn journal_length(out: &Path) -> u64 {
    fs::metadata(out.join(".state/ledger.jsonl")).unwrap().len()
}

/// Cuts the journal's last line short, as a kill before or during its write does.
fn tear_last_line(out: &Path, dice: &mut Dice) {
    let (path, text) = (out.join(".state/ledger.jsonl"), fs::read_to_string(out.join(".state/ledger.jsonl")).unwrap());
    let last = text.lines().last().unwrap().len();
    let kept = if dice.chance(50) { 0 } else { dice.index(last) };
    File::options().write(true).open(path).unwrap().set_len((text.len() - last - 1 + kept) as u64).unwrap();
}

#[test]
fn the_accounts_add_up_and_no_divergence_is_lost_under_kills() {
    const NEVER: i64 = i64::MAX;
    let mut states = Vec::new();
    for seed in 0..3 {
        let (out, fuse, bytes) = (tempfile::tempdir().unwrap(), Arc::new(AtomicI64::new(NEVER)), stream(seed, 0, 8192));
        let (out, testbed, mut dice) = (out.path(), target(fuse.clone()), Dice::new(&bytes));
        let (mut process, mut seen, mut kills) = (Process::start(out), 0, 0);
        for step in 0..120 {
            // The first steps only meet divergences, so that the caps are reached before any bug is known.
            let pending = process.ledger.waiting().into_iter().filter(|it| it.state != State::Deferred).collect_vec();
            let record = dice.maybe_pick(&pending).filter(|_| step > 40 && dice.chance(40));
            let (case, turn) = (calling(dice.pick(&OPS), 100 + step), dice.chance(20).then(Default::default));
            let (length, is_torn) = (journal_length(out), dice.chance(12));
            fuse.store(if dice.chance(20) { dice.index(30) as i64 } else { NEVER }, Ordering::Relaxed);
            let met = catch_unwind(AssertUnwindSafe(|| match &record {
                Some(record) => {
                    process.settle(&testbed, record, turn);
                    0
                }
                None => process.meet(&testbed, &case),
            }));
            let met = met.map_err(|panic| assert_eq!(panic.downcast_ref(), Some(&"killed"))).ok();
            let is_torn = is_torn && journal_length(out) > length;
            is_torn.then(|| tear_last_line(out, &mut dice));
            if is_torn || met.is_none() || dice.chance(5) {
                (process, kills) = (Process::start(out), kills + 1);
            }
            // A divergence whose entry was cut short may be missing, as its case is then not noted as done.
            let (most, now) = (seen + met.unwrap_or(0), process.check(out));
            assert!(now == most || (is_torn && now == seen), "seed {seed}, step {step}: {now} of {most}");
            seen = now;
            states.extend(process.ledger.inspect(|records| records.map(|record| record.state).collect_vec()));
        }
        fuse.store(NEVER, Ordering::Relaxed);
        while let Some(record) = process.ledger.waiting().iter().find(|it| it.state != State::Deferred) {
            process.settle(&testbed, record, None);
        }
        assert_eq!((process.check(out), process.ledger.waiting().len()), (seen, 0));
        let verdicts = process.store.lock().findings.iter().map(|it| it.found.verdict.to_string()).sorted().join(" ");
        assert_eq!(verdicts, "run-crash wrong-code wrong-code wrong-code");
        assert!(kills >= 10 && !List::Unrepeated.cases_in(out).is_empty());
    }
    assert!(
        [State::Pending, State::Sample, State::Deferred, State::Counted].iter().all(|state| states.contains(state))
    );
}

#[test]
fn processes_that_share_a_folder_see_each_others_records_across_a_compaction() {
    let (out, testbed) = (tempfile::tempdir().unwrap(), target(Arc::new(AtomicI64::new(i64::MAX))));
    let first = Process::start(out.path());
    (0..20).for_each(|number| _ = first.meet(&testbed, &calling(Op::Hadd, 100 + number)));
    let (length, second) = (journal_length(out.path()), Process::start(out.path()));
    assert!(journal_length(out.path()) < length / 2);
    second.meet(&testbed, &calling(Op::Rotate, 9));
    first.meet(&testbed, &calling(Op::Rotate, 10));
    assert_eq!([first.ledger.total().accounts.seen, Process::start(out.path()).check(out.path())], [22; 2]);
}

#[test]
fn joining_takes_the_record_that_has_got_further_and_joining_again_changes_nothing() {
    let ([shard, all], testbed) =
        ([(); 2].map(|()| tempfile::tempdir().unwrap()), target(Arc::new(AtomicI64::new(i64::MAX))));
    let [theirs, ours] = [&shard, &all].map(|out| Process::start(out.path()));
    for op in [Op::Hadd, Op::Rotate, Op::MulHi] {
        theirs.meet(&testbed, &calling(op, 9));
    }
    let join = || {
        ours.ledger.join(&Ledger::read(shard.path()).unwrap(), &HashMap::new()).unwrap();
        (ours.ledger.total().accounts.seen, List::Pending.cases_in(all.path()).len())
    };
    assert_eq!([join(), join()], [(3, 3); 2]);
    // Each folder triages another case, and the user deletes the third case from the shard.
    let records = theirs.ledger.waiting();
    ours.settle(&testbed, &records[0], None);
    theirs.settle(&testbed, &records[1], None);
    fs::remove_dir_all(theirs.ledger.folder_of(&records[2])).unwrap();
    theirs.ledger.recover().unwrap();
    assert_eq!(theirs.ledger.get(&records[2].id).ends[0].reason, Reason::Removed);
    assert_eq!([join(), join()], [(3, 1); 2]);
    assert_eq!(ours.ledger.waiting(), [records[2].clone()]);
}

#[test]
fn a_case_that_comes_without_the_journal_keeps_both_of_its_failures() {
    let (out, testbed) = (tempfile::tempdir().unwrap(), target(Arc::new(AtomicI64::new(i64::MAX))));
    let first = Process::start(out.path());
    first.meet(&testbed, &calling(Op::MulHi, 9));
    fs::remove_dir_all(out.path().join(".state")).unwrap();
    let adopted = Process::start(out.path()).ledger.waiting();
    assert_eq!((adopted[0].unexplained.len(), &adopted), (2, &first.ledger.waiting()));
}

#[test]
fn a_sample_that_an_earlier_run_left_does_not_count_again() {
    let (out, testbed) = (tempfile::tempdir().unwrap(), target(Arc::new(AtomicI64::new(i64::MAX))));
    let first = Process::start(out.path());
    first.meet(&testbed, &calling(Op::Hadd, 9));
    first.settle(&testbed, &first.ledger.waiting()[0], None);
    (10..13).for_each(|number| _ = first.meet(&testbed, &calling(Op::Hadd, number)));
    let second = Process::start(out.path());
    let [sample] = &second.ledger.waiting()[..] else { panic!("the fourth hit is a sample") };
    second.settle(&testbed, sample, None);
    assert_eq!((second.ledger.summary().accounts.seen, second.check(out.path())), (0, 4));
}

#[test]
fn the_old_counts_of_a_shard_are_recognised_under_the_name_that_merging_gave_their_bug() {
    let counts = |bug: &str, count: u64| {
        let end =
            End { reason: Reason::Repeat { bug: bug.into(), is_known: false }, verdict: None, levels: Vec::new() };
        Record { id: format!("run/{bug}"), state: State::Closed, count, ends: vec![end], ..Record::default() }
    };
    let [shard, all] = [(); 2].map(|()| Ledger::read(Path::new("absent")).unwrap());
    shard.add_closed(vec![counts("b", 2), counts("c", 3)]).unwrap();
    all.add_closed(vec![counts("a", 4)]).unwrap();
    all.join(&shard, &["b", "c"].map(|bug| (bug.into(), "a".into())).into()).unwrap();
    assert_eq!(all.total().hits, [("a".into(), 5)].into());
}
