//! Finds the environment variables and build options that a failure needs.

use anyhow::Result;
use itertools::Itertools;

use super::predicate::SameBug;
use crate::case::{Case, HARMLESS_OPTIONS};
use crate::check::{Attempt, Device};
use crate::target::Switch;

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
    // Only the options that clfuzz added are tried, because any other option may affect the program's meaning.
    let harmless = HARMLESS_OPTIONS.iter().flat_map(|options| options.split(' ')).map(String::from);
    let varied = harmless
        .chain(device.family.pipelines.iter().map(Switch::to_string))
        .filter(|_| case.ir().is_some())
        .collect_vec();
    for option in varied.iter().map(String::as_str).chain([added_options]).filter(|option| !option.is_empty()) {
        let options = format!(" {} ", case.options).replacen(&format!(" {option} "), " ", 1).trim().to_owned();
        let without = Case { options, ..case.clone() };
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
