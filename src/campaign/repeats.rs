//! Telling, for the price of a build or two, that a divergence is a bug that has been reduced before.

use anyhow::Result;
use itertools::Itertools;

use crate::case::{Case, Found, Verdict};
use crate::check::{Attempt, Device, Lab, Purpose, judge};
use crate::findings::{Known, Signature, Store, fingerprint, strip, traits};
use crate::generate::repair;

/// How many bugs' triggers are taken out of one case before it counts as news.
const MAX_TRIES: usize = 3;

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
    let mut alike =
        bugs.iter().filter(|bug| bug.signature.verdict == found.verdict && bug.signature.fingerprint == print);
    if !print.is_empty() {
        return Ok(alike.next());
    }
    let present = traits(case);
    let suspects = alike.filter(|bug| {
        bug.signature.is_exposed_by(&present)
            && found.levels.iter().all(|it| bug.signature.levels.contains(it) || bug.signature.needs.len() > 1)
    });
    let likeliest = suspects
        .sorted_by_key(|bug| (bug.signature.levels != found.levels, std::cmp::Reverse(bug.signature.needs.len())));
    for bug in likeliest.unique_by(|bug| bug.signature.needs[0]).take(MAX_TRIES) {
        let mut stripped = case.clone();
        strip(&mut stripped, bug.signature.needs[0]);
        let usable = !stripped.steps.is_empty()
            && repair(&mut stripped).is_ok()
            && !bug.signature.is_exposed_by(&traits(&stripped));
        let attempt = Attempt { purpose: Purpose::Reduce, ..Attempt::default() };
        if usable && judge(&stripped, &lab.run(device, &stripped, found.levels[0], attempt)?) == Verdict::Agree {
            return Ok(Some(bug));
        }
    }
    Ok(None)
}
