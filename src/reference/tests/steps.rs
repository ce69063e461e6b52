//! Tests of host steps. Repair and reduction delete steps, so the reference must notice when a remaining step depends
//! on a deleted one.

use itertools::Itertools;

use crate::case::{Action, Call, Case, Guards, Plan};
use crate::generate::{Selection, seeded};
use crate::reference::order::first_unordered;
use crate::reference::{Fault, Options, run};

fn cases_with_clones() -> impl Iterator<Item = Case> {
    let selection = Selection::parse(&["host".into(), "clones".into()], &[]).unwrap();
    let cases = (0..).map(move |index| seeded(403, index, &selection).case);
    cases.filter(|case| case.steps.iter().any(|step| matches!(step.action, Action::Clone { .. })))
}

#[test]
fn only_a_kernel_or_an_earlier_clone_can_be_cloned() {
    let case = cases_with_clones().next().unwrap();
    let kernel = case.launches().next().unwrap().kernel.as_str();
    let refusal = |clones: &[(&str, &str)]| {
        let step = |&(kernel, name): &(&str, &str)| Action::Clone { kernel: kernel.into(), name: name.into() }.into();
        let mut case = Case { steps: clones.iter().map(step).collect(), ..case.clone() };
        run(&mut case, Options::default()).err().map(|refusals| (refusals[0].fault, refusals[0].step))
    };
    let missing = Fault::Host("there is no such kernel");
    assert_eq!(refusal(&[(kernel, "a"), ("a", "b")]), None);
    assert_eq!(refusal(&[("a", "b")]), Some((missing, Some(0))));
    assert_eq!(refusal(&[(kernel, "a"), ("b", "c")]), Some((missing, Some(1))));
}

#[test]
fn an_accepted_case_creates_only_existing_kernels_after_steps_are_deleted() {
    let mut accepted = 0;
    for original in cases_with_clones().take(12) {
        for [start, end] in (0..=original.steps.len()).array_combinations() {
            let mut case = original.clone();
            case.steps = original.steps[start..end].into();
            if run(&mut case, Options::default()).is_err() {
                continue;
            }
            accepted += 1;
            for call in Plan::of(&case, "", Guards::NONE).calls {
                if let Call::CreateKernel { name, .. } = call {
                    assert!(case.ir().unwrap().kernel(&name).is_some(), "{name} in {:?}", case.steps);
                }
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}

#[test]
fn launches_that_share_a_program_scope_variable_are_ordered() {
    let mut case = Case::fixture("race-between-launches");
    assert!(run(&mut case, Options::default()).is_ok());
    let mut plan = Plan::of(&case, "", Guards::NONE);
    let both_write = [vec![(0, true)], vec![(0, true)]];
    assert_eq!(first_unordered(&plan, &both_write), None);

    for call in &mut plan.calls {
        if let Call::Enqueue(enqueued) = call {
            enqueued.waits.clear();
        }
    }
    assert_eq!(first_unordered(&plan, &both_write), Some(1));
    assert_eq!(first_unordered(&plan, &[vec![(0, false)], vec![(0, false)]]), None);
    assert_eq!(first_unordered(&Plan { out_of_order: false, ..plan }, &both_write), None);
}

#[test]
fn a_joined_case_keeps_the_expected_results_of_its_members() {
    let in_order = Case { out_of_order: false, ..Case::fixture("race-between-launches") };
    let joined = Case::join(&[&in_order, &Case::fixture("race-between-launches")]);
    let mut recomputed = joined.clone();
    assert!(joined.out_of_order && run(&mut recomputed, Options::default()).is_ok());
    assert_eq!(recomputed, joined);
}
