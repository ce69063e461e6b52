//! Recognising published bugs and other spellings of a bug, against fake targets.

use itertools::Itertools;

use super::tests::{Desk, case};
use super::*;
use crate::case::{Case, Level, Outcome, Verdict};
use crate::check::{Settings, Testbed};
use crate::emit;
use crate::findings::{Facts, Finding, Store};
use crate::ir::{Expr, Kind, Num, Op, Scalar, Stmt};
use crate::target::fake::{Fake, Trial};

const FOLDED_ADD_SAT: &str = "rusticl-wrong-code-add-sat-1-2147483647-gives-2147483648-not-fa1fdf";

fn folds_add_sat(trial: &Trial) -> bool {
    let is_folded = |expr: &&Expr| expr.kind == Kind::Op(Op::AddSat) && expr.args.iter().all(Expr::is_constant);
    trial.case.ir().unwrap().expressions().iter().any(is_folded)
}

/// A driver with the name of that published bug's driver, which gives wrong values if `is_wrong`.
fn rusticl(is_wrong: fn(&Trial) -> bool) -> Fake {
    let mut fake = Fake::new(move |it| it.wrong_with("add_sat").filter(|_| is_wrong(it)));
    fake.platform = "rusticl";
    fake
}

fn with_gallery() -> Desk {
    let desk = Desk::new();
    desk.store.lock().uses_gallery = true;
    desk
}

/// A case with the published pattern, whose result goes through `op`.
fn folded_add_sat_in(op: Op) -> Case {
    let sum = Expr::int(5).op(Op::AddSat, Expr::int(i32::MAX)).cast(Num::UINT);
    case(|_, out, n| vec![Stmt::set(out, sum.clone().op(op, n))])
}

fn published_names(desk: &Desk) -> Vec<Option<String>> {
    let store = desk.store.lock();
    store.findings.iter().map(|it| store.published_as(it).map(|it| it.finding.id.clone())).collect()
}

#[test]
fn a_published_bug_gets_a_folder_without_a_reduction_and_still_fails_the_run() {
    let (desk, fake) = (with_gallery(), rusticl(folds_add_sat));
    for op in [Op::Rotate, Op::Hadd] {
        assert!(desk.triage(&fake, &folded_add_sat_in(op)).is_empty());
    }
    let finding = desk.findings().into_iter().exactly_one().unwrap();
    assert_eq!((finding.id.as_str(), finding.found.label()), (FOLDED_ADD_SAT, "fake".into()));
    assert_eq!(published_names(&desk), [Some(FOLDED_ADD_SAT.into())]);
    assert!(finding.folder.join("repro.c").exists());
    let accounts = desk.ledger.summary().accounts;
    assert!((accounts.filed, accounts.repeats) == (0, 2) && accounts.has_new_failures());
}

#[test]
fn a_bug_that_shows_only_beside_a_published_one_is_filed_as_new() {
    let desk = with_gallery();
    desk.triage(&rusticl(|it| folds_add_sat(it) || it.source.contains("rotate")), &folded_add_sat_in(Op::Rotate));
    let source = emit::source(&desk.findings()[0].case);
    assert!(source.contains("rotate") && source.contains("add_sat"), "{source}");
    assert_eq!((&published_names(&desk)[0], desk.ledger.summary().accounts.filed), (&None, 1));
}

#[test]
fn a_published_bug_that_the_device_does_not_have_explains_nothing() {
    let desk = with_gallery();
    desk.triage(&rusticl(|it| folds_add_sat(it) && it.source.contains("add_sat(5")), &folded_add_sat_in(Op::Rotate));
    assert_eq!(published_names(&desk), [None]);
}

#[test]
fn one_message_for_built_ins_of_one_library_is_one_bug_and_takes_one_reduction() {
    let refusal = Outcome::Rejected { log: "error: the library is not linked".into() };
    let calls = |it: &Trial| ["floor(", "ceil(", "popcount("].iter().any(|name| it.source.contains(name));
    let (desk, fake) = (Desk::new(), Fake::new(move |it| calls(it).then(|| refusal.clone())));
    let calling = |op: Op, scalar: Scalar| {
        case(|_, out, n| vec![Stmt::set(out, op.of([n.cast(scalar.with_lanes(1))]).cast(Num::UINT))])
    };
    let calls = [(Op::Floor, Scalar::Float), (Op::Ceil, Scalar::Float), (Op::Popcount, Scalar::UInt)];
    let reductions = [calls, calls].concat().into_iter().map(|(op, ty)| desk.triage(&fake, &calling(op, ty)).len());
    assert_eq!(reductions.collect_vec(), [1, 0, 1, 0, 0, 0]);
    assert_eq!(desk.findings().len(), 2);
}

#[test]
fn two_spellings_of_one_computation_are_one_bug() {
    let maximum_of_three = |maximum: fn(Expr, Expr) -> Expr, unary: Op| {
        case(|_, out, n| {
            let [a, b, c] = [n, out.clone(), Expr::int(7)].map(|it| it.cast(Num::INT));
            vec![Stmt::set(out, maximum(maximum(unary.of([a]), b), c))]
        })
    };
    let built_in = |a: Expr, b: Expr| a.op(Op::Max, b);
    let conditional = |a: Expr, b: Expr| Op::Ternary.of([a.clone().op(Op::Gt, b.clone()), a, b]);
    let (desk, fake) = (Desk::new(), Fake::new(|it| it.wrong_with("(int)n")));
    let testbed = Testbed::of([fake.named("fake")], Settings::default());
    let (triage, device) = (Triage::new(&testbed, &desk.store, &desk.ledger, &desk.known), &testbed.devices[0]);
    let found = device.found(Verdict::WrongCode, Level::BOTH.into(), &Outcome::Built);
    let finding = |case: Case| Finding::new(case, found.clone(), Facts::default());
    let bugs = [finding(maximum_of_three(built_in, Op::Negate)).to_bug(false)];
    let is_same = |case: Case| triage.original_of(device, &finding(case), &bugs).unwrap().is_some();
    assert!(is_same(maximum_of_three(conditional, Op::Negate)));
    assert!(!is_same(maximum_of_three(conditional, Op::Complement)));
}

#[test]
fn a_bug_with_examples_of_three_built_ins_of_a_library_explains_a_fourth_in_the_same_construct() {
    let calling = |op: Op, is_in_branch: bool| {
        case(|_, out, n| {
            let store = vec![Stmt::set(out, op.of([n.clone().cast(Scalar::Float.with_lanes(1))]).cast(Num::UINT))];
            if is_in_branch { vec![Stmt::if_then(n, store)] } else { store }
        })
    };
    let calls = ["floor(", "ceil(", "trunc(", "rint("];
    let fake = Fake::new(move |it| calls.iter().find_map(|name| it.wrong_with(name)));
    let (desk, testbed) = (Desk::new(), Testbed::of([fake.named("fake")], Settings::default()));
    let (triage, device) = (Triage::new(&testbed, &desk.store, &desk.ledger, &desk.known), &testbed.devices[0]);
    let found = device.found(Verdict::WrongCode, Level::BOTH.into(), &Outcome::Built);
    let example = |op: Op| Case { found: Some(found.clone()), ..calling(op, true) };
    let is_recognised = |others: &[Op], case: Case| {
        let first = Finding::new(example(Op::Floor), found.clone(), Facts::default());
        let mut store = Store::open(&desk.store.lock().root);
        store.findings.push(Finding { others: others.iter().map(|&op| example(op)).collect(), ..first });
        let bugs = store.bugs_on(&desk.known, &device.driver, &device.version, &device.label());
        matches!(triage.recognise(device, &case, &found, &bugs).unwrap(), repeats::Match::Bug(_))
    };
    assert!(is_recognised(&[Op::Ceil, Op::Trunc], calling(Op::Rint, true)));
    assert!(!is_recognised(&[Op::Ceil, Op::Trunc], calling(Op::Rint, false)));
    assert!(!is_recognised(&[Op::Ceil], calling(Op::Rint, true)));
}
