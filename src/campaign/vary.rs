//! Running a share of the cases through a driver's other pipelines, and with options that must change nothing.

use anyhow::Result;
use itertools::Itertools;

use crate::case::{Case, HARMLESS_OPTIONS};
use crate::check::{Device, Testbed};

/// Cases are varied in blocks, so that they still share programs, and one block in so many is.
const BLOCK: u64 = 24;
const PERIOD: u64 = 4;

/// The `ordinal`th case of a run under the variation that is due for it on `device`, if one is and it can have that.
pub fn varied(testbed: &Testbed, device: &Device, case: &Case, ordinal: u64) -> Result<Option<Case>> {
    let (turn, place) = (ordinal / BLOCK / PERIOD, ordinal / BLOCK % PERIOD);
    if place != PERIOD - 1 {
        return Ok(None);
    }
    // What a target or its baseline sets is what is being tested.
    let set = testbed
        .baseline_for(device)
        .into_iter()
        .chain([device])
        .flat_map(Device::environment)
        .map(|it| it.0)
        .collect_vec();
    let pipelines =
        device.family.pipelines.iter().filter(|it| device.can_switch(it) && !set.contains(&it.variable.into()));
    let pipelines = pipelines.collect_vec();
    let mut varied = case.clone();
    // Pipelines and options take turns.
    let round = (if pipelines.is_empty() { turn } else { turn / 2 }) as usize;
    match pipelines.get(round % pipelines.len().max(1)).filter(|_| turn % 2 == 0) {
        Some(switch) => _ = varied.environment.insert(switch.variable.into(), switch.value.into()),
        None => varied.add_options(HARMLESS_OPTIONS[round % HARMLESS_OPTIONS.len()]),
    }
    Ok((device.lacks(&varied).is_none() && testbed.takes_setup_of(device, &varied)?).then_some(varied))
}
