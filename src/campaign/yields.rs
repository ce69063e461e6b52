//! Moving averages of the gain, in new coverage and new bugs, on one device: for each trait and for the whole device.

use std::collections::HashMap;

/// The factors by which old gains decay with each use of a trait, and with each batch.
const TRAIT_DECAY: f64 = 0.85;
const DEVICE_DECAY: f64 = 0.95;

#[derive(Default)]
pub struct Yields {
    /// For each trait, the average gain of a case with that trait.
    traits: HashMap<&'static str, f64>,
    gain: f64,
    seconds: f64,
    /// The total time spent on batches of new cases.
    pub fuzzing_seconds: f64,
    /// The total time spent on finding which case of a batch reached which points.
    pub attribution_seconds: f64,
}

impl Yields {
    pub fn credit(&mut self, traits: &[&'static str], gain: f64) {
        self.gain += gain;
        for &name in traits {
            let rate = self.traits.entry(name).or_insert(gain);
            *rate = TRAIT_DECAY * *rate + (1.0 - TRAIT_DECAY) * gain;
        }
    }

    /// The highest average gain among `traits`. A trait that has never been tried has an infinite gain.
    pub fn expected_gain(&self, traits: &[&'static str]) -> f64 {
        traits.iter().map(|name| self.traits.get(name).copied().unwrap_or(f64::INFINITY)).fold(0.0, f64::max)
    }

    pub fn record_batch(&mut self, seconds: f64) {
        self.fuzzing_seconds += seconds;
        (self.gain, self.seconds) = (self.gain * DEVICE_DECAY, self.seconds * DEVICE_DECAY + seconds);
    }

    pub fn gain_per_second(&self) -> f64 {
        (self.gain + 1.0) / (self.seconds + 1.0)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_untried_trait_ranks_first_and_an_exhausted_trait_last() {
        let mut yields = super::Yields::default();
        yields.credit(&["add", "sin"], 9.0);
        (0..20).for_each(|_| yields.credit(&["add"], 0.0));
        let [exhausted, productive, untried] = [["add"], ["sin"], ["cos"]].map(|traits| yields.expected_gain(&traits));
        assert!(exhausted < 1.0 && productive == 9.0 && untried > productive);
    }
}
