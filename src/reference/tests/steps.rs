//! Repair and reduction delete steps, so the reference must notice what that leaves dangling.

use itertools::Itertools;

use crate::case::{Action, Call, Case, Plan};
use crate::generate::{Selection, seeded};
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
fn whatever_steps_are_deleted_an_accepted_case_asks_only_for_kernels_that_exist() {
    let mut accepted = 0;
    for whole in cases_with_clones().take(12) {
        for [start, end] in (0..=whole.steps.len()).array_combinations() {
            let mut case = whole.clone();
            case.steps = whole.steps[start..end].into();
            if run(&mut case, Options::default()).is_err() {
                continue;
            }
            accepted += 1;
            for call in Plan::of(&case, "", None).calls {
                if let Call::CreateKernel { name, .. } = call {
                    assert!(case.ir().unwrap().kernel(&name).is_some(), "{name} in {:?}", case.steps);
                }
            }
        }
    }
    assert!(accepted > 50, "{accepted}");
}
