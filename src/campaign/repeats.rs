//! Telling, for the price of a build or two, that a divergence is a bug that has been reduced before.

use std::cmp::Reverse;
use std::path::Path;

use anyhow::Result;
use itertools::Itertools;

use super::is_sample;
use crate::case::{Case, Found};
use crate::check::{Attempt, Device, Lab, judge};
use crate::emit;
use crate::findings::{Known, Signature, Store, fingerprint, strip, traits};
use crate::generate::repair;
use crate::ir::validate;
use crate::triage::{Triage, Triaged};

/// How many bugs' triggers are taken out of one case before it counts as news. One that will not come out is free.
const MAX_TRIES: usize = 4;

/// A finding or a known issue.
pub struct Bug {
    pub id: String,
    pub signature: Signature,
    pub is_known: bool,
}

impl Bug {
    /// Whether its `hits`th repeat should be reduced all the same. Taking a trigger out can hide another bug too, and
    /// that is likeliest in control flow.
    pub fn wants_sample(&self, hits: u64) -> bool {
        let (is_square, certain) = (hits.isqrt().pow(2) == hits, !self.signature.fingerprint.is_empty());
        let is_due = is_square && (self.signature.is_in_control_flow() || hits.is_power_of_two());
        hits > 1 && is_due && !certain && !self.is_known
    }
}

/// The bugs that `device` is known to have.
pub fn bugs_on(device: &Device, store: &Store, known: &Known) -> Vec<Bug> {
    let findings = store.findings.iter().filter(|finding| finding.affects(&device.driver, &device.label()));
    let found = findings.flat_map(|it| {
        let is_known = known.matching(&it.case, &it.found).is_some();
        let other_forms = store.other_forms.iter().filter(|(id, _)| *id == it.id).map(|(_, form)| form);
        let forms = [&it.signature].into_iter().chain(other_forms);
        forms.map(move |form| Bug { id: it.id.clone(), signature: form.clone(), is_known })
    });
    let listed = known.on(&device.driver, &device.version, &device.label()).map(|it| Bug {
        id: it.name.clone(),
        signature: it.signature.clone(),
        is_known: true,
    });
    found.chain(listed).collect()
}

pub(super) fn by_fingerprint<'a>(found: &Found, bugs: &'a [Bug]) -> Option<&'a Bug> {
    bugs.iter().find(|bug| bug.signature.has_fingerprint_of(found))
}

/// A crash or a rejection is known by its fingerprint. Any other failure is a bug's if the case has all that the bug
/// needs, and passes once the most telling of that is taken out.
pub fn recognise<'a>(
    lab: &Lab,
    device: &Device,
    case: &Case,
    found: &Found,
    bugs: &'a [Bug],
) -> Result<Option<&'a Bug>> {
    if !fingerprint(found.verdict, &found.evidence).is_empty() {
        return Ok(by_fingerprint(found, bugs));
    }
    let present = traits(case);
    let suspects =
        bugs.iter().filter(|bug| bug.signature.fingerprint.is_empty() && bug.signature.is_exposed_by(&present));
    let likeliest = suspects.sorted_by_key(|Bug { signature, .. }| {
        let only_needs_barrier = signature.trigger() == Some("barrier");
        (
            signature.verdict != found.verdict,
            signature.levels != found.levels,
            only_needs_barrier,
            Reverse(signature.needs.len()),
        )
    });
    let mut trials =
        likeliest.filter_map(|bug| Some((bug.signature.trigger()?, Some(bug)))).unique_by(|it| it.0).collect_vec();
    // Without barriers every bug around them passes, so first see whether this one needs a jump, or a guarded barrier.
    for (narrow, wider) in [("guarded", &["barrier"][..]), ("jump", &["barrier", "guarded"])] {
        if let Some(at) = trials.iter().position(|it| wider.contains(&it.0)).filter(|_| present.contains(narrow)) {
            let trial = trials.iter().copied().find(|it| it.0 == narrow).unwrap_or((narrow, None));
            trials.insert(at, trial);
        }
    }
    // One case often hits several bugs, so what is taken out stays out.
    let (mut stripped, mut tries) = (case.clone(), 0);
    for (trigger, bug) in trials.into_iter().unique_by(|it| it.0) {
        let only_on_vectors = bug.is_some_and(|bug| bug.signature.needs.contains(&"vector"));
        let Some(candidate) = without(&stripped, trigger, only_on_vectors) else { continue };
        if judge(&candidate, &lab.run(device, &candidate, found.levels[0], Attempt::REDUCING)?).passes() {
            return Ok(bug);
        }
        (stripped, tries) = (candidate, tries + 1);
        if tries == MAX_TRIES {
            break;
        }
    }
    Ok(None)
}

/// Reduces the case that waits in `folder`, unless it repeats one of `bugs` and no sample of that is due.
pub fn triage_pending(
    triage: &Triage,
    folder: &Path,
    case: &Case,
    device: &Device,
    found: &Found,
    bugs: &[Bug],
    sample_is_due: impl Fn(&Bug) -> bool,
) -> Result<Triaged> {
    match recognise(triage.lab, device, case, found, if is_sample(folder) { &[] } else { bugs })? {
        Some(bug) if !sample_is_due(bug) => Ok(Triaged::Filed(bug.id.clone(), None)),
        _ => triage.run(case, device, found, folder),
    }
}

/// `case` with `trigger` taken out and a new expectation, if that can be done.
fn without(case: &Case, trigger: &str, only_on_vectors: bool) -> Option<Case> {
    let mut candidate = case.clone();
    strip(&mut candidate, trigger, only_on_vectors);
    // A case may not make sense without the trigger, and an ill-typed one cannot even be printed.
    if candidate.steps.is_empty() || candidate.resolve().is_err() || validate(candidate.ir()?).is_err() {
        return None;
    }
    // Taking out only some of a trigger can be enough: a struct of addresses must stay an argument.
    let is_unchanged = emit::source(&candidate) == emit::source(case) && traits(&candidate).contains(trigger);
    (!is_unchanged && repair(&mut candidate).is_ok()).then_some(candidate)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Selection, seeded};

    fn cases(count: u64) -> impl Iterator<Item = Case> {
        (0..count).map(|index| seeded(306, index, &Selection::default()).case)
    }

    #[test]
    fn taking_a_trigger_out_keeps_a_program_well_typed() {
        let mut taken = std::collections::BTreeSet::new();
        for case in cases(60) {
            for trigger in traits(&case) {
                let mut stripped = case.clone();
                strip(&mut stripped, trigger, false);
                assert!(validate(stripped.ir().unwrap()).is_ok(), "{trigger} from {}", emit::source(&case));
                if !taken.contains(trigger) && without(&case, trigger, false).is_some() {
                    taken.insert(trigger);
                }
            }
        }
        for trigger in "barrier few-bits guarded sign-extension struct-argument sub-buffer svm swizzle".split(' ') {
            assert!(taken.contains(trigger), "{trigger}");
        }
    }

    #[test]
    fn loops_keep_their_tests_when_those_on_vectors_go() {
        let stripped = cases(400).filter(|it| traits(it).contains("loop")).filter_map(|it| without(&it, "test", true));
        let stripped = stripped.take(4).collect_vec();
        assert_eq!(stripped.len(), 4);
        assert!(stripped.iter().all(|case| traits(case).is_superset(&["loop", "test"].into())));
    }

    #[test]
    fn an_ill_typed_result_is_refused() {
        let mut case = (0..)
            .map(|index| seeded(1, index, &Selection::default()).case)
            .find(|it| traits(it).contains("branch"))
            .unwrap();
        case.ir_mut().unwrap().variables.iter_mut().for_each(|var| var.ty = crate::ir::Type::Void);
        assert!(without(&case, "branch", false).is_none());
    }
}
