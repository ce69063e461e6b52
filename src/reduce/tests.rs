use super::*;
use crate::generate::{Selection, seeded};
use crate::{emit, identity};

#[test]
fn every_pass_gives_only_cases_with_one_answer_in_any_order() {
    let mut accepted = [0; PASSES.len()];
    for index in 0..14 {
        let case = seeded(8, index, &Selection::default()).case;
        for (pass, accepted) in PASSES.into_iter().zip(&mut accepted) {
            let edits = edits(pass, &case);
            for edit in edits.iter().step_by(edits.len() / 5 + 1) {
                let mut candidate = case.clone();
                edit(&mut candidate);
                let Some(candidate) = vetted(candidate) else { continue };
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
    let cases = (0..).map(|index| seeded(1, index, &Selection::default()).case);
    cases.into_iter().find(|case| has(case, name)).unwrap()
}

#[test]
fn a_case_shrinks_to_what_the_predicate_needs() {
    for (name, most_lines) in [("rotate", 3), ("barrier", 3), ("switch", 6), ("fill", 0)] {
        let mut case = first_case_with(name);
        reduce(&mut case, 3, &mut |candidates| Ok(candidates.iter().position(|it| has(it, name)))).unwrap();
        let source = emit::source(&case);
        assert!(source.lines().count() <= most_lines && case.steps.len() == 1, "{source}");
    }
}

#[test]
fn an_interrupted_reduction_keeps_its_best() {
    let original = first_case_with("barrier");
    let (mut case, mut calls) = (original.clone(), 0);
    let result = reduce(&mut case, 1, &mut |_| {
        calls += 1;
        if calls > 3 { Err(anyhow::anyhow!("interrupted")) } else { Ok(Some(0)) }
    });
    assert!(result.is_err() && weight(&case) < weight(&original));
}
