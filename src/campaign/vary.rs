//! Runs some of the cases through a driver's alternative pipelines, or with build options that must not change results.

use anyhow::Result;
use itertools::Itertools;

use crate::case::{Case, HARMLESS_OPTIONS};
use crate::check::{Device, Testbed};

/// This many consecutive cases get the same variation, so that they can still share a program.
const BLOCK_SIZE: u64 = 24;
/// A driver that compiles each kernel at its launch gains little from sharing, and is too slow to get through many long blocks.
const SHORT_BLOCK_SIZE: u64 = 3;
/// One block in this many is varied.
const PERIOD: u64 = 4;

/// Applies the variation that is due for the `ordinal`th case of a run. Returns `None` if no variation is due, or if
/// `device` cannot run the varied case.
pub fn varied(testbed: &Testbed, device: &Device, case: &Case, ordinal: u64) -> Result<Option<Case>> {
    let block = ordinal / if device.family.compiles_at_launch { SHORT_BLOCK_SIZE } else { BLOCK_SIZE };
    let (turn, place) = (block / PERIOD, block % PERIOD);
    if place != PERIOD - 1 {
        return Ok(None);
    }
    // A setting that the user has made for the target or its baseline is under test, so it must not be overridden.
    let is_fixed = |name: &str| {
        let sets = |it: &Device| it.environment().contains_key(name) || it.target.options.contains(name);
        case.options.contains(name) || testbed.baseline_for(device).into_iter().chain([device]).any(sets)
    };
    let pipelines =
        device.family.pipelines.iter().filter(|it| device.can_switch(it) && !is_fixed(it.name)).collect_vec();
    let mut varied = case.clone();
    // Pipelines and options take turns.
    let round = (if pipelines.is_empty() { turn } else { turn / 2 }) as usize;
    match pipelines.get(round % pipelines.len().max(1)).filter(|_| turn % 2 == 0) {
        Some(switch) => varied.set_switch(switch.name, switch.value),
        None => varied.add_options(HARMLESS_OPTIONS[round % HARMLESS_OPTIONS.len()]),
    }
    Ok((device.lacks(&varied).is_none() && testbed.accepts_setup_of(device, &varied)?).then_some(varied))
}
