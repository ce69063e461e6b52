//! What has lately paid on one device: which traits of a case, and the device as a whole.

use std::collections::HashMap;

/// The weight that the past keeps with each further use of a trait, and with each further batch.
const TRAIT_MEMORY: f64 = 0.85;
const DEVICE_MEMORY: f64 = 0.95;

#[derive(Default)]
pub struct Yields {
    /// Each trait's gain in a case that has it.
    traits: HashMap<&'static str, f64>,
    gain: f64,
    seconds: f64,
    /// Those spent on new cases, and on finding which of a batch reached what.
    pub fuzzing_seconds: f64,
    pub splitting_seconds: f64,
}

impl Yields {
    pub fn credit(&mut self, traits: &[&'static str], gain: f64) {
        self.gain += gain;
        for &name in traits {
            let rate = self.traits.entry(name).or_insert(gain);
            *rate = TRAIT_MEMORY * *rate + (1.0 - TRAIT_MEMORY) * gain;
        }
    }

    /// That of its most promising trait. One that was never tried comes before all others.
    pub fn promise(&self, traits: &[&'static str]) -> f64 {
        traits.iter().map(|name| self.traits.get(name).copied().unwrap_or(f64::INFINITY)).fold(0.0, f64::max)
    }

    pub fn spend(&mut self, seconds: f64) {
        self.fuzzing_seconds += seconds;
        (self.gain, self.seconds) = (self.gain * DEVICE_MEMORY, self.seconds * DEVICE_MEMORY + seconds);
    }

    pub fn gain_per_second(&self) -> f64 {
        (self.gain + 1.0) / (self.seconds + 1.0)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_is_untried_comes_first_and_what_has_run_dry_last() {
        let mut yields = super::Yields::default();
        yields.credit(&["add", "sin"], 9.0);
        (0..20).for_each(|_| yields.credit(&["add"], 0.0));
        let [dry, rich, untried] = [["add"], ["sin"], ["cos"]].map(|traits| yields.promise(&traits));
        assert!(dry < 1.0 && rich == 9.0 && untried > rich);
    }
}
