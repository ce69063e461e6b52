//! Coverage guidance: chooses the families that each batch is made of.
//!
//! All cases of a batch share their builds, so new coverage can be credited only to the batch as a whole. Building cases
//! alone to learn more costs more coverage than it gains.

use std::collections::{BTreeSet, HashMap};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use itertools::Itertools;
use parking_lot::Mutex;

use crate::check::{Device, Point};
use crate::generate::{Dice, Family, stream};

/// How many families one batch concentrates on.
pub const FOCUS_SIZE: usize = 32;
/// How much of a moving average one batch replaces.
const LEARNING_RATE: f64 = 0.25;
/// The weight of a family that no longer reaches anything. It keeps some, because a bug needs no new block.
const LEAST_WEIGHT: f64 = 0.5;
/// The weight of a family that has not been tried. An average family has 1 above the least weight.
const UNTRIED_WEIGHT: f64 = 8.0;

/// The families of one batch, and where to send the points that the batch reaches.
#[derive(Clone)]
pub struct Focus {
    pub families: Vec<&'static str>,
    listener: Option<Sender<Vec<Point>>>,
}

/// What the families have lately gained on one device.
#[derive(Default)]
struct Gains {
    /// The moving average of the new points of a case.
    usual: Option<f64>,
    /// For each family, the moving average of its batches' gains relative to the usual gain.
    families: HashMap<&'static str, f64>,
}

impl Gains {
    fn credit(&mut self, families: &BTreeSet<&'static str>, gain: f64) {
        let usual = self.usual.get_or_insert(gain);
        let relative = ((gain + 1.0) / (*usual + 1.0)).min(UNTRIED_WEIGHT);
        *usual += LEARNING_RATE * (gain - *usual);
        for family in families {
            let average = self.families.entry(family).or_insert(relative);
            *average += LEARNING_RATE * (relative - *average);
        }
    }

    fn draw(&self, seed: u64) -> Vec<&'static str> {
        let weight =
            |name: &str| (16.0 * self.families.get(name).map_or(UNTRIED_WEIGHT, |gain| gain + LEAST_WEIGHT)) as u32;
        let table = Family::all().map(|family| (weight(&family.name), family.name.as_str())).collect_vec();
        let bytes = stream(seed, 0, 2 * FOCUS_SIZE);
        let mut dice = Dice::new(&bytes);
        (0..FOCUS_SIZE).map(|_| dice.weighted(&table)).collect()
    }
}

#[derive(Default)]
pub struct Guide {
    /// The gains on each device, by its id.
    gains: Mutex<HashMap<usize, Gains>>,
    /// The focus that libFuzzer is waiting for. It overrides the guide's own choice.
    proposal: Mutex<Option<Focus>>,
}

impl Guide {
    pub fn focus(&self, device: &Device, seed: u64) -> Focus {
        let own = || Focus { families: self.gains.lock().entry(device.id).or_default().draw(seed), listener: None };
        self.proposal.lock().clone().unwrap_or_else(own)
    }

    /// Records that a batch of `cases` cases, which used the `used` families of `focus`, was the first to reach `points`.
    pub fn learn(
        &self,
        device: &Device,
        focus: Focus,
        used: &BTreeSet<&'static str>,
        cases: usize,
        points: Vec<Point>,
    ) {
        self.gains.lock().entry(device.id).or_default().credit(used, points.len() as f64 / cases.max(1) as f64);
        // Nobody listens once another batch with this focus has finished.
        _ = focus.listener.map(|listener| listener.send(points));
    }

    /// Makes the batches that start from now on use `families`, until the first of them has finished. Returns the points
    /// that it was the first to reach, or none if triage keeps all jobs busy for longer than `patience`.
    pub fn try_focus(&self, families: Vec<&'static str>, patience: Duration) -> Vec<Point> {
        let (listener, points) = mpsc::channel();
        *self.proposal.lock() = Some(Focus { families, listener: Some(listener) });
        let points = points.recv_timeout(patience).unwrap_or_default();
        *self.proposal.lock() = None;
        points
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn untried_families_come_first_and_then_those_that_still_reach_new_blocks() {
        let mut gains = Gains::default();
        let draws =
            |gains: &Gains, name: &str| (0..200).flat_map(|seed| gains.draw(seed)).filter(|it| *it == name).count();
        gains.credit(&Family::all().map(|it| it.name.as_str()).filter(|name| *name != "map").collect(), 10.0);
        for _ in 0..10 {
            gains.credit(&["parity"].into(), 0.0);
            gains.credit(&["majority"].into(), 40.0);
        }
        let [untried, productive, exhausted] = ["map", "majority", "parity"].map(|name| draws(&gains, name));
        assert!(
            untried > productive && productive > 2 * exhausted && exhausted > 0,
            "{untried} {productive} {exhausted}"
        );
    }
}
