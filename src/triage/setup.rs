//! Which of the variables and options that a case ran with its failure needs.

use anyhow::Result;
use itertools::Itertools;

use super::predicate::SameBug;
use crate::case::{Case, HARMLESS_OPTIONS};
use crate::check::{Attempt, Device};

/// `case` without the variations that it fails without, and with the inherited variables that it does not. Then it
/// fails again when it is replayed as it is, unless it needs variables that must not be published. Those are named.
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
        if !device.info.host.inherited.contains_key(&name) && same_bug.holds(&without, Attempt::REDUCING)? {
            case = without;
        }
    }
    // Any other option may be part of what the program means.
    let varied =
        HARMLESS_OPTIONS.iter().flat_map(|options| options.split(' ')).filter(|_| case.ir().is_some()).collect_vec();
    for option in varied.into_iter().chain([added_options]).filter(|option| !option.is_empty()) {
        let options = format!(" {} ", case.options).replacen(&format!(" {option} "), " ", 1).trim().to_owned();
        let without = Case { options, ..case.clone() };
        if without.options != case.options && same_bug.holds(&without, Attempt::REDUCING)? {
            case = without;
        }
    }
    for (name, value) in device.info.host.inherited.iter().filter(|it| !device.target.environment.contains_key(it.0)) {
        match same_bug.holds(&case, Attempt { unset: Some(name), ..Attempt::REDUCING })? {
            true => {}
            false if device.family.may_publish(name, value) => _ = case.environment.insert(name.clone(), value.clone()),
            false => private.push(name.clone()),
        }
    }
    Ok((case, private))
}
