//! Telling, for the price of a build or two, that a divergence is a bug that has been reduced before.

use anyhow::Result;
use itertools::Itertools;

use crate::case::{Case, Found, Verdict};
use crate::check::{Attempt, Device, Lab, Purpose, judge};
use crate::findings::{Known, Signature, Store, fingerprint, strip, traits};
use crate::generate::repair;

/// How many bugs' triggers are taken out of one case before it counts as news.
const MAX_TRIES: usize = 4;

/// A finding or a known issue.
pub struct Bug {
    pub id: String,
    pub signature: Signature,
    pub is_known: bool,
}

/// The bugs that `device` is known to have.
pub fn bugs_on(device: &Device, store: &Store, known: &Known) -> Vec<Bug> {
    let findings = store.findings.iter().filter(|finding| finding.affects(&device.driver, &device.version));
    let found = findings.map(|it| Bug {
        id: it.id.clone(),
        signature: it.signature.clone(),
        is_known: known.matching(&it.case, &it.found).is_some(),
    });
    let listed = known.on(&device.driver, &device.version).map(|it| Bug {
        id: it.name.clone(),
        signature: it.signature.clone(),
        is_known: true,
    });
    found.chain(listed).collect()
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
    let print = fingerprint(found.verdict, &found.evidence);
    if !print.is_empty() {
        return Ok(bugs
            .iter()
            .find(|bug| bug.signature.verdict == found.verdict && bug.signature.fingerprint == print));
    }
    let present = traits(case);
    let suspects =
        bugs.iter().filter(|bug| bug.signature.fingerprint.is_empty() && bug.signature.is_exposed_by(&present));
    let likeliest = suspects.sorted_by_key(|Bug { signature, .. }| {
        (signature.verdict != found.verdict, signature.levels != found.levels, std::cmp::Reverse(signature.needs.len()))
    });
    // One case often hits several bugs, so what is taken out stays out.
    let mut stripped = case.clone();
    for bug in likeliest.unique_by(|bug| bug.signature.needs[0]).take(MAX_TRIES) {
        let mut candidate = stripped.clone();
        strip(&mut candidate, bug.signature.needs[0]);
        if candidate.steps.is_empty()
            || repair(&mut candidate).is_err()
            || bug.signature.is_exposed_by(&traits(&candidate))
        {
            continue;
        }
        let attempt = Attempt { purpose: Purpose::Reduce, ..Attempt::default() };
        if judge(&candidate, &lab.run(device, &candidate, found.levels[0], attempt)?) == Verdict::Agree {
            return Ok(Some(bug));
        }
        stripped = candidate;
    }
    Ok(None)
}
