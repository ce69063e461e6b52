use std::path::Path;

use super::passes::{PASSES, edits};
use super::weight::weight;
use super::*;
use crate::case::{Case, WrongValue};
use crate::generate::{Selection, seeded};
use crate::ir::{Expr, Program};
use crate::reference::{self, Options};
use crate::{emit, identity};

#[test]
fn every_pass_gives_only_order_independent_cases() {
    let mut accepted = [0; PASSES.len()];
    // Long loops would take most of the time, and no pass treats them specially.
    let selection = Selection::parse(&[], &["long-loops".into()]).unwrap();
    for index in 0..18 {
        let case = seeded(8, index, &selection).case;
        for (pass, accepted) in PASSES.into_iter().zip(&mut accepted) {
            let edits = edits(pass, &case);
            for edit in edits.iter().step_by(edits.len() / 5 + 1) {
                let mut candidate = case.clone();
                edit(&mut candidate);
                let Some(candidate) = validated(candidate) else { continue };
                let mut reversed = candidate.clone();
                crate::ir::validate(candidate.ir().unwrap()).unwrap();
                assert!(reference::run(&mut reversed, Options { reversed: true, ..Options::default() }).is_ok());
                assert_eq!(reversed, candidate);
                *accepted += 1;
            }
        }
    }
    assert!(!accepted.contains(&0), "{accepted:?}");
}

fn has(case: &Case, name: &str) -> bool {
    identity::traits(case).iter().any(|it| it.name == name)
}

fn first_case_with(name: &str) -> Case {
    let selection = Selection::parse(&[], &["folds", "inline-ptx", "array-loops"].map(String::from)).unwrap();
    let cases = (0..).map(|index| seeded(1, index, &selection).case);
    cases.into_iter().find(|case| has(case, name)).unwrap()
}

#[test]
fn a_case_shrinks_to_what_the_predicate_needs() {
    for (name, max_lines) in [("rotate", 4), ("barrier", 3), ("switch", 6), ("fill", 0)] {
        let mut case = first_case_with(name);
        reduce(&mut case, 3, &mut |candidates| Ok(candidates.iter().position(|it| has(it, name)))).unwrap();
        let source = emit::source(&case);
        assert!(source.lines().count() <= max_lines && case.steps.len() == 1, "{source}");
    }
}

#[test]
fn planted_bugs_in_many_kinds_of_code_reduce_to_a_few_lines() {
    use crate::ir::{Kind, Op, Type};
    type Bug = fn(&Program, &Expr) -> bool;
    fn takes(expr: &Expr, outer: Op, inner: impl Fn(&Expr) -> bool) -> bool {
        expr.kind == Kind::Op(outer) && expr.args.iter().any(inner)
    }
    let bugs: [(&str, Bug); 5] = [
        ("half-arithmetic", |program, it| {
            it.kind == Kind::Op(Op::Sub) && program.num_of(it).is_some_and(|it| it.scalar == crate::ir::Scalar::Half)
        }),
        (
            "sub-groups",
            |_, it| matches!(it.kind, Kind::SubGroup(function) if function.row().name.ends_with("exclusive")),
        ),
        ("chains", |_, it| takes(it, Op::Max, |it| takes(it, Op::Max, |it| it.kind == Kind::Op(Op::Negate)))),
        ("stored-pointers", |program, it| {
            let is_volatile =
                |it: &Expr| program.typed(it).is_ok_and(|it| it.place.is_some_and(|place| place.volatile));
            it.kind == Kind::Index
                && matches!(it.args[0].kind, Kind::Field(_))
                && is_volatile(&it.args[0])
                && program.typed(&it.args[0]).is_ok_and(|it| it.pointer().is_ok())
        }),
        (
            "c-forms",
            |program, it| matches!(it.kind, Kind::Call(id) if matches!(program.functions[id].result, Type::Record(_))),
        ),
    ];
    for (feature, bug) in bugs {
        let shows = |case: &Case| case.ir().unwrap().expressions().into_iter().any(|it| bug(case.ir().unwrap(), it));
        let selection = Selection::parse(&[feature.into()], &["large".into()]).unwrap();
        let mut case = (0..).map(|index| seeded(1, index, &selection).case).find(shows).unwrap();
        reduce(&mut case, 3, &mut |candidates| Ok(candidates.iter().position(shows))).unwrap();
        assert!(shows(&case) && emit::source(&case).lines().count() <= 15, "{}", emit::source(&case));
    }
}

#[test]
fn focusing_on_a_wrong_value_keeps_only_its_store() {
    let case = Case::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus/generated/folds/case.toml")).unwrap();
    let stores = |case: &Case| emit::source(case).lines().filter(|line| line.trim().starts_with("out")).count();
    assert!(stores(&case) == 5 && case.launches().count() > 1);
    for (name, buffer) in case.compared() {
        let (size, expected) = (buffer.scalar.size() as usize, &buffer.expect.as_ref().unwrap().bytes);
        let index =
            expected.iter().zip(buffer.init.as_ref().unwrap().iter()).rposition(|(a, b)| a != b).unwrap() / size;
        let (scalar, excess) = (buffer.scalar, String::new());
        let wrong = WrongValue { buffer: name.clone(), index, scalar, expected: 0, actual: 1, excess };
        let [one_item, all_items] = &focus(&case, &wrong)[..] else { panic!("{name} gives no two candidates") };
        assert_eq!((stores(one_item), one_item.launches().next().unwrap().range.items()), (1, 1));
        let last = |case: &Case| case.buffers[name].expect.as_ref().unwrap().bytes[index * size..][..size].to_vec();
        assert_eq!((stores(all_items), last(all_items)), (1, last(&case)));
    }
}

#[test]
fn an_interrupted_reduction_keeps_its_best() {
    let original = first_case_with("barrier");
    let (mut case, mut calls) = (original.clone(), 0);
    let result = reduce(&mut case, 1, &mut |_| {
        calls += 1;
        if calls > 1 { Err(anyhow::anyhow!("interrupted")) } else { Ok(Some(0)) }
    });
    assert!(result.is_err() && weight(&case) < weight(&original));
}
