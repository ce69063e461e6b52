//! Telling, for the price of a build or two, that a divergence is a bug that has been reduced before.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;

use crate::case::{Case, Found, Verdict};
use crate::check::{Attempt, Device, Lab, Purpose, judge};
use crate::emit;
use crate::findings::{Known, Signature, Store, fingerprint, strip, traits};
use crate::generate::repair;
use crate::ir::validate;

/// How many bugs' triggers are taken out of one case before it counts as news.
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
    let findings = store.findings.iter().filter(|finding| finding.affects(&device.driver, &device.version));
    let found = findings.flat_map(|it| {
        let is_known = known.matching(&it.case, &it.found).is_some();
        let other_forms = store.other_forms.iter().filter(|(id, _)| *id == it.id).map(|(_, form)| form);
        let forms = [&it.signature].into_iter().chain(other_forms);
        forms.map(move |form| Bug { id: it.id.clone(), signature: form.clone(), is_known })
    });
    let listed = known.on(&device.driver, &device.version).map(|it| Bug {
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
    // Without barriers every bug around them passes, so first see whether this is one that needs a jump.
    if let Some(at) = trials.iter().position(|it| it.0 == "barrier").filter(|_| present.contains("jump")) {
        let jump = trials.iter().copied().find(|it| it.0 == "jump").unwrap_or(("jump", None));
        trials.insert(at, jump);
    }
    // One case often hits several bugs, so what is taken out stays out.
    let mut stripped = case.clone();
    for (trigger, bug) in trials.into_iter().unique_by(|it| it.0).take(MAX_TRIES) {
        let Some(candidate) = without(&stripped, trigger) else { continue };
        let attempt = Attempt { purpose: Purpose::Reduce, ..Attempt::default() };
        if judge(&candidate, &lab.run(device, &candidate, found.levels[0], attempt)?) == Verdict::Agree {
            return Ok(bug);
        }
        stripped = candidate;
    }
    Ok(None)
}

/// `case` with `trigger` taken out and a new expectation, if that can be done.
fn without(case: &Case, trigger: &str) -> Option<Case> {
    let mut candidate = case.clone();
    strip(&mut candidate, trigger);
    // Stripping can leave a program ill-typed, and such a one cannot even be printed.
    if candidate.steps.is_empty() || validate(candidate.ir()?).is_err() {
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

    #[test]
    fn taking_a_trigger_out_leaves_a_valid_case_or_none() {
        let mut taken = Vec::new();
        for index in 0..40 {
            let case = seeded(306, index, &Selection::default()).case;
            for trigger in traits(&case) {
                let Some(stripped) = without(&case, trigger) else { continue };
                validate(stripped.ir().unwrap()).unwrap();
                taken.push(trigger);
            }
        }
        for trigger in ["barrier", "few-bits", "sign-extension", "struct-argument"] {
            assert!(taken.contains(&trigger), "{trigger}");
        }
    }

    #[test]
    fn an_ill_typed_result_is_refused() {
        let mut case = (0..)
            .map(|index| seeded(1, index, &Selection::default()).case)
            .find(|it| traits(it).contains("branch"))
            .unwrap();
        case.ir_mut().unwrap().variables.iter_mut().for_each(|var| var.ty = crate::ir::Type::Void);
        assert!(without(&case, "branch").is_none());
    }
}
