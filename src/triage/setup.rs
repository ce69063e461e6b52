//! Finds the environment variables and build options that a failure needs.

use anyhow::Result;
use itertools::Itertools;

use super::predicate::SameBug;
use crate::case::{Case, Found, HARMLESS_OPTIONS, Verdict};
use crate::check::{Attempt, Device, Testbed, judge};
use crate::target::Switch;

/// The options that clfuzz may have added to `case`. Any other option may affect the program's meaning.
fn varied_options(case: &Case, device: &Device) -> Vec<String> {
    let harmless = HARMLESS_OPTIONS.iter().flat_map(|options| options.split(' ')).map(String::from);
    harmless.chain(device.family.pipelines.iter().map(Switch::to_string)).filter(|_| case.ir().is_some()).collect()
}

fn without_option(case: Case, option: &str) -> Case {
    Case { options: format!(" {} ", case.options).replacen(&format!(" {option} "), " ", 1).trim().into(), ..case }
}

/// `case` without the options that clfuzz added, if it is rejected that way too, whatever the message. A driver's remark about
/// an option can take the place of the real error in the build log.
pub fn rejected_without_options(
    testbed: &Testbed,
    device: &Device,
    case: &Case,
    found: &Found,
) -> Result<Option<Case>> {
    if found.verdict != Verdict::Rejected {
        return Ok(None);
    }
    let plain = varied_options(case, device).iter().fold(case.clone(), |case, option| without_option(case, option));
    if plain.options == case.options {
        return Ok(None);
    }
    let outcome = testbed.run(device, &plain, found.last_level(), Attempt::REDUCING)?;
    Ok((judge(&plain, &outcome) == Verdict::Rejected).then_some(plain))
}

/// Removes from `case` the variables and options that the failure does not need, and adds the inherited variables that
/// it does need, so that a plain replay fails too. Needed variables that must not be published are not added; their
/// names are returned instead.
pub fn with_needed_setup(
    case: &Case,
    device: &Device,
    added_options: &str,
    same_bug: &SameBug,
) -> Result<(Case, Vec<String>)> {
    let (mut case, mut private) = (case.clone(), Vec::new());
    for name in case.environment.keys().cloned().collect_vec() {
        let mut without = case.clone();
        without.environment.remove(&name);
        if !device.info.host.inherited.contains_key(&name) && same_bug.reproduces(&without, Attempt::REDUCING)? {
            case = without;
        }
    }
    let varied = varied_options(&case, device);
    for option in varied.iter().map(String::as_str).chain([added_options]).filter(|option| !option.is_empty()) {
        let without = without_option(case.clone(), option);
        if without.options != case.options && same_bug.reproduces(&without, Attempt::REDUCING)? {
            case = without;
        }
    }
    for (name, value) in device.info.host.inherited.iter().filter(|it| !device.target.environment.contains_key(it.0)) {
        match same_bug.reproduces(&case, Attempt { unset: Some(name), ..Attempt::REDUCING })? {
            true => {}
            false if device.family.may_publish(name, value) => _ = case.environment.insert(name.clone(), value.clone()),
            false => private.push(name.clone()),
        }
    }
    Ok((case, private))
}
