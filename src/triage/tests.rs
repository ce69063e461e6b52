//! The pipeline against fake targets with planted bugs.

use std::fs;
use std::time::Duration;

use itertools::Itertools;
use parking_lot::Mutex;
use tempfile::TempDir;

use super::*;
use crate::case::{Action, Arg, Buffer, Case, Code, Launch, Level, Outcome, Phase, Range, Verdict};
use crate::check::{Settings, Testbed};
use crate::findings::{Failure, Finding, Known, Store, explain};
use crate::ir::{Block, Expr, Fence, Function, Kernel, Num, Op, Program, Scalar, Space, Stmt, Type};
use crate::ledger::{Ledger, Record};
use crate::target::fake::{Fake, Trial};
use crate::{emit, reference};

/// A kernel `k(out, n)` with n = 3. `body` gets the place `out[0]` and `n`.
pub fn case(body: impl Fn(&mut Program, Expr, Expr) -> Block) -> Case {
    let mut program = Program::default();
    let out = program.declare(Type::from(Num::UINT).pointer(Space::Global, false), Space::Private);
    let n = program.declare(Scalar::UInt, Space::Private);
    let body = body(&mut program, Expr::var(out).index(Expr::int(0)), Expr::var(n));
    let kernel = Some(Kernel::named("k"));
    program.functions.push(Function::new(kernel, vec![out, n], Type::Void, body));
    let mut case = Case::new(Code::Ir(program));
    case.buffers.insert("out".into(), Buffer::with_contents(Scalar::UInt, vec![0; 4]).checked());
    let args = vec![Arg::buffer("out"), Arg::Scalar(Scalar::UInt, 3)];
    case.steps
        .push(Action::Launch(Launch { kernel: "k".into(), range: Range::one_dimensional(1, Some(1)), args }).into());
    assert!(reference::run(&mut case, Default::default()).is_ok());
    case
}

fn calling(op: Op, scalar: Scalar) -> Case {
    case(|_, out, n| {
        vec![Stmt::set(out, n.cast(scalar.with_lanes(1)).op(op, Expr::literal(scalar, 9)).cast(Num::UINT))]
    })
}

fn adds_saturating(trial: &Trial, scalar: Scalar) -> bool {
    let program = trial.case.ir().unwrap();
    let is_it = |expr: &&Expr| {
        expr.kind == crate::ir::Kind::Op(Op::AddSat) && program.num_of(expr) == Some(scalar.with_lanes(1))
    };
    program.expressions().iter().any(is_it)
}

pub(super) struct Desk {
    out: TempDir,
    pub store: Mutex<Store>,
    pub ledger: Ledger,
    pub known: Known,
}

impl Desk {
    pub fn new() -> Desk {
        let out = tempfile::tempdir().unwrap();
        let ledger = Ledger::open(out.path()).unwrap();
        Desk { store: Mutex::new(Store::open(out.path())), ledger, out, known: Known::default() }
    }

    /// Enters the divergence of `case` in the ledger as pending, whatever bugs are known.
    fn enter(&self, testbed: &Testbed, case: &Case) -> Record {
        let (_, unexplained) = testbed.examine(case, false).unwrap().failures().remove(0);
        self.ledger
            .enter(Record { unexplained: unexplained.clone(), ..Record::new(case, &unexplained[0]) }, case)
            .unwrap()
    }

    /// Triages `case` as a pending case, and returns its reductions.
    pub fn triage(&self, fake: &Fake, case: &Case) -> Vec<Reduced> {
        let testbed = Testbed::of([fake.clone().named("fake")], Settings::default());
        let (triage, record) =
            (Triage::new(&testbed, &self.store, &self.ledger, &self.known), self.enter(&testbed, case));
        let reductions = triage.settle(&record, case, &testbed.devices[0], Repeats::Count).unwrap();
        assert!(self.ledger.waiting().is_empty() && !self.ledger.get(&record.id).is_dismissed());
        reductions
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.store.lock().findings.clone()
    }

    fn accept(&mut self, finding: &Finding) {
        let path = self.out.path().join(".corpus/known.toml");
        Known::load_locked(Some(&path)).unwrap().0.accept(finding, None, None).unwrap();
        self.known = Known::load(Some(&path)).unwrap();
    }
}

fn at_types(types: &'static [Scalar]) -> Fake {
    Fake::new(|it| it.wrong_with("add_sat").filter(|_| types.iter().any(|&scalar| adds_saturating(it, scalar))))
}

#[test]
fn a_second_bug_in_one_built_in_leaves_the_first_its_folder_and_its_place_in_the_corpus() {
    let mut desk = Desk::new();
    desk.triage(&at_types(&[Scalar::Long]), &calling(Op::AddSat, Scalar::Long));
    let first = desk.findings().remove(0);
    fs::write(first.folder.join("report.md"), "my notes").unwrap();
    desk.accept(&first);

    let both = at_types(&[Scalar::Long, Scalar::UChar]);
    assert!(desk.triage(&both, &calling(Op::AddSat, Scalar::Long)).is_empty());
    desk.triage(&both, &calling(Op::AddSat, Scalar::UChar));
    let [held, second] = <[Finding; 2]>::try_from(desk.findings()).unwrap();
    assert!(held.case == first.case && second.identity.shape.summary() == "add_sat on uchar");
    assert_eq!(fs::read_to_string(first.folder.join("report.md")).unwrap(), "my notes");

    desk.accept(&Finding { id: first.id.clone(), ..second.clone() });
    assert!(desk.known.issue_for(&first).is_some() && desk.known.issue_for(&second).is_some());
}

#[test]
fn a_known_bug_at_one_type_does_not_stand_for_a_built_in_that_is_wholly_broken() {
    let mut before = Desk::new();
    before.triage(&at_types(&[Scalar::Long]), &calling(Op::AddSat, Scalar::Long));
    before.accept(&before.findings()[0]);
    let desk = Desk { known: before.known, ..Desk::new() };
    let broken = Fake::new(|it| it.wrong_with("add_sat"));
    desk.triage(&broken, &calling(Op::AddSat, Scalar::Short));
    assert!(desk.known.issue_for(&desk.findings()[0]).is_none());
    // That one is seen to fail at every width, and so stands for them.
    assert!(desk.triage(&broken, &calling(Op::AddSat, Scalar::Char)).is_empty());
}

#[test]
fn a_known_case_is_new_with_another_message_or_at_another_level() {
    let dies = |message: &str, level: Level| {
        let stderr = format!("a.c:1: f: Assertion `{message}' failed.");
        let death = Outcome::Died { phase: Phase::Build, status: "signal: 6 (SIGABRT)".into(), stderr };
        Fake::new(move |it| (it.level >= level && it.source.contains("rotate")).then(|| death.clone()))
    };
    let mut desk = Desk::new();
    desk.triage(&dies("first", Level::O2), &calling(Op::Rotate, Scalar::UInt));
    let finding = desk.findings().remove(0);
    desk.accept(&finding);
    let is_known = |fake: Fake| {
        let testbed = Testbed::of([fake.named("fake")], Settings::default());
        let (_, failures) = testbed.examine(&finding.case, false).unwrap().failures().remove(0);
        explain(&desk.known.issues, Failure::unreduced(&finding.case, &failures[0])).is_some()
    };
    assert_eq!(
        [("first", Level::O2), ("second", Level::O2), ("first", Level::O0)].map(|it| is_known(dies(it.0, it.1))),
        [true, false, false]
    );
}

#[test]
fn a_remark_about_an_added_option_does_not_stand_for_the_real_error() {
    let fake = Fake::new(|it| {
        let log = if it.options.contains("-g") { "note: -g is not supported" } else { "error: no symbol rotate" };
        it.source.contains("rotate").then(|| Outcome::Rejected { log: log.into() })
    });
    let desk = Desk::new();
    desk.triage(&fake, &Case { options: "-g".into(), ..calling(Op::Rotate, Scalar::UInt) });
    let Finding { case, found, .. } = desk.findings().remove(0);
    assert_eq!((case.options.as_str(), found.evidence.as_str()), ("", "error: no symbol rotate"));
}

#[test]
fn a_kernel_that_passes_beside_other_kernels_is_still_reduced() {
    let mut fake = Fake::new(|it| it.wrong_with("hadd").filter(|_| it.program.matches("kernel void").count() == 1));
    // This driver's candidates always share programs.
    fake.platform = "Portable Computing Language";
    let padded = case(|_, out, n| {
        let updates = [Op::Hadd, Op::Rotate, Op::AddSat, Op::MulHi, Op::Max];
        updates.map(|op| Stmt::set(out.clone(), out.clone().op(op, n.clone()))).into()
    });
    let desk = Desk::new();
    desk.triage(&fake, &padded);
    assert_eq!(desk.findings()[0].identity.shape.function_names().collect_vec(), ["hadd"]);
}

#[test]
fn a_rare_bug_does_not_slide_into_a_common_one() {
    let is_cured =
        |it: &Trial| it.setup.environment.get("POCL_WORK_GROUP_METHOD").is_some_and(|method| method == "loops");
    // The common one needs only what the reducer makes of a parameter.
    let mut fake = Fake::new(move |it| {
        it.wrong_with("hadd").filter(|_| !is_cured(it)).or(it.wrong_with("*out) {\n    out[0] = 6"))
    });
    fake.platform = "Portable Computing Language";
    let desk = Desk::new();
    desk.triage(&fake, &calling(Op::Hadd, Scalar::UInt));
    let finding = desk.findings().remove(0);
    assert!(emit::source(&finding.case).contains("hadd"));
    assert_eq!(finding.facts.cause.cures().collect_vec(), ["POCL_WORK_GROUP_METHOD=loops"]);
    // The fake has version 1.0, which is older than this switch.
    assert!(!finding.facts.cause.switches.contains_key("POCL_WORK_GROUP_METHOD=cbs"));
}

#[test]
fn two_bugs_around_barriers_are_both_dug_out_of_one_case() {
    let beside_barrier = |it: &Trial, text: &str| it.wrong_with(text).filter(|_| it.source.contains("barrier("));
    let fake = Fake::new(move |it| beside_barrier(it, "switch").or(beside_barrier(it, "volatile")));
    let both = case(|program, out, n| {
        let var = program.declare(Scalar::UInt, Space::Private);
        program.variables[var].volatile = true;
        let arms = vec![crate::ir::Arm { label: Some(3), body: vec![Stmt::update(out.clone(), Op::Add, n.clone())] }];
        let copy = Stmt::Let { var, init: Some(n.clone()) };
        vec![
            copy,
            Stmt::Barrier(Fence::Local),
            Stmt::Switch { value: n, arms },
            Stmt::update(out, Op::Add, Expr::var(var)),
        ]
    });
    let desk = Desk::new();
    assert_eq!(desk.triage(&fake, &both).len(), 2);
    let has =
        |text: &str| desk.findings().iter().map(|it| emit::source(&it.case).contains(text)).filter(|&has| has).count();
    assert_eq!([has("barrier("), has("switch"), has("volatile")], [2, 1, 1]);
}

#[test]
fn a_second_bug_in_the_body_of_a_known_bugs_construct_is_not_taken_for_a_repeat() {
    type Wrap = fn(&mut Program, Expr, Block) -> Stmt;
    let constructs: [(&str, Wrap); 3] = [
        ("switch (", |_, n, body| Stmt::Switch { value: n, arms: vec![crate::ir::Arm { label: Some(3), body }] }),
        ("if (n", |_, n, body| Stmt::if_then(n, body)),
        ("for (uint", |program, n, body| {
            let var = program.declare(Scalar::UInt, Space::Private);
            let (start, step) = (Some(Expr::uint(0)), Stmt::update(Expr::var(var), Op::Add, Expr::uint(1)));
            Stmt::for_loop(Stmt::Let { var, init: start }, Expr::var(var).op(Op::Lt, n), step, body)
        }),
    ];
    for (text, wrap) in constructs {
        let around = |op: Op| {
            case(|program, out, n| vec![wrap(program, n.clone(), vec![Stmt::set(out, n.op(op, Expr::uint(9)))])])
        };
        let (desk, fake) = (Desk::new(), Fake::new(move |it| it.wrong_with(text).or(it.wrong_with("hadd("))));
        desk.triage(&fake, &around(Op::Add));
        assert!(desk.triage(&fake, &around(Op::Rotate)).is_empty(), "{text}");
        desk.triage(&fake, &around(Op::Hadd));
        let has_hadd = desk.findings().iter().map(|it| emit::source(&it.case).contains("hadd(")).collect_vec();
        assert_eq!(has_hadd, [false, true], "{text}");
    }
}

#[test]
fn a_hang_and_a_wrong_value_that_need_the_same_are_two_bugs() {
    let fails = |it: &Trial| {
        it.wrong_with("rotate").map(|wrong| if it.level == Level::O0 { Outcome::silent(Phase::Run) } else { wrong })
    };
    let desk = Desk::new();
    desk.triage(&Fake::new(fails), &calling(Op::Rotate, Scalar::UInt));
    assert_eq!(desk.findings().iter().map(|it| it.found.verdict).collect_vec(), [Verdict::Hang, Verdict::WrongCode]);
}

#[test]
fn another_example_of_one_shape_is_kept_beside_the_first() {
    let out = tempfile::tempdir().unwrap();
    let (first, mut store) = (Finding::fixture("rusticl-wrong-code-test-ab60f8"), Store::open(out.path()));
    let mut second = first.clone();
    second.case.launches_mut().for_each(|launch| launch.args[1] = Arg::Scalar(Scalar::Int, Scalar::Int.number(-7)));
    for finding in [&first, &second, &second] {
        assert_eq!(store.file(finding.clone(), &emit::files(&finding.case)).unwrap().0, first.id);
    }
    let others = out.path().join(&first.id).join("others").read_dir().unwrap();
    assert_eq!((Store::open(out.path()).findings[0].case.steps == first.case.steps, others.count()), (true, 1));
}

#[test]
fn a_reduction_that_must_go_back_for_its_cause_still_ends_with_its_turn() {
    const TURN: Duration = Duration::from_secs(1);
    // A switch cures it only beside `hadd`, which the quick first reduction drops. Finding that out takes the turn.
    let (source_is_plain, is_switched) = (
        |it: &Trial| !it.source.contains("hadd"),
        |it: &Trial| it.setup.environment.values().any(|value| value == "loops"),
    );
    let slept = std::sync::Once::new();
    let fault = move |it: &Trial| {
        if is_switched(it) && source_is_plain(it) {
            slept.call_once(|| std::thread::sleep(TURN));
        }
        it.wrong_with("rotate").filter(|_| !is_switched(it) || source_is_plain(it))
    };
    let mut fake = Fake::new(fault);
    fake.platform = "Portable Computing Language";
    let (desk, testbed) = (Desk::new(), Testbed::of([fake.named("fake")], Settings::default()));
    let case = case(|_, out, n| vec![Stmt::set(out, n.clone().op(Op::Hadd, Expr::uint(9)).op(Op::Rotate, n))]);
    let (device, record) = (&testbed.devices[0], desk.enter(&testbed, &case));
    let triage = Triage::new(&testbed, &desk.store, &desk.ledger, &desk.known);
    assert!(
        Triage { turn: Some(TURN), ..triage.clone() }
            .settle(&record, &case, device, Repeats::Count)
            .unwrap()
            .is_empty()
    );
    let (record, pending) = (desk.ledger.get(&record.id), desk.ledger.folder_of(&record));
    let first = Case::load(&pending.join("case.toml")).unwrap();
    let best = desk.ledger.best_case(&record.id, &first).unwrap();
    assert!(record.turns == 1 && emit::source(&first) == emit::source(&case) && emit::source(&best).contains("hadd"));
    assert_eq!(crate::case::find_cases(&pending).unwrap(), [pending.join("case.toml")]);

    assert!(!triage.settle(&record, &first, device, Repeats::Count).unwrap().is_empty() && !pending.exists());
}

#[test]
fn a_finding_that_is_a_known_issue_at_one_level_does_not_hide_the_other_level() {
    let dies = |level: Level| {
        let stderr = "a.c:1: f: Assertion `sane' failed.".to_owned();
        let death = Outcome::Died { phase: Phase::Build, status: "signal: 6 (SIGABRT)".into(), stderr };
        Fake::new(move |it| (it.level >= level && it.source.contains("if (")).then(|| death.clone()))
    };
    let branch = |then: u32| case(|_, out, n| vec![Stmt::if_then(n, vec![Stmt::set(out, Expr::uint(then))])]);
    let mut desk = Desk::new();
    desk.triage(&dies(Level::O2), &branch(1));
    desk.accept(&desk.findings()[0]);
    let mut has_new_failures = |level: Level| {
        desk.ledger = Ledger::open(desk.out.path()).unwrap();
        desk.triage(&dies(level), &branch(2));
        desk.ledger.summary().accounts.has_new_failures()
    };
    assert_eq!([Level::O2, Level::O0].map(&mut has_new_failures), [false, true]);
    assert_eq!(desk.findings().iter().map(|it| desk.known.issue_for(it).is_some()).collect_vec(), [true, false]);
}

#[test]
fn a_known_issue_that_is_fixed_does_not_cover_a_new_bug_of_its_shape() {
    let mut desk = Desk::new();
    let rotating = |count: u32| case(|_, out, n| vec![Stmt::set(out, n.op(Op::Rotate, Expr::uint(count)))]);
    let by = |text: &'static str| Fake::new(move |it| it.wrong_with("rotate(").filter(|_| it.source.contains(text)));
    desk.triage(&by(", 9u)"), &rotating(9));
    desk.accept(&desk.findings()[0]);
    desk.triage(&by(", 11u)"), &rotating(11));
    let reopened = Store::open(desk.out.path()).findings;
    assert_eq!(reopened.iter().filter(|it| desk.known.issue_for(it).is_none()).count(), 1);
}
