//! The `overnight` target: a coverage-guided run, with libFuzzer as an additional source of cases.
//!
//! To stay small, an input is a recipe: an eight-byte seed for the first case, and another seed for each mutation.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::setup::{or_exit, out_folder, settings};
use crate::campaign::{Campaign, Coverage, Options, OutputFolder, Tally};
use crate::case::Case;
use crate::check::Testbed;
use crate::findings::Known;
use crate::generate::{Dice, Generated, Selection, fresh_seed, seeded, stream};
use crate::mutate::mutant;
use crate::report::printable;

const STEP_BYTES: usize = 8;
const MAX_STEPS: usize = 8;
/// libFuzzer's cases are built one at a time, which costs far more than the run's batches. So libFuzzer's thread sleeps
/// this many times as long as it has worked.
const SLEEP_FACTOR: u32 = 6;

fn open() -> Result<Campaign<'static>> {
    let advice = "the `overnight` target uses every core itself, so leave out -j and -fork";
    let folder = OutputFolder::lock(&out_folder()).context(advice)?;
    let (testbed, missing) = Testbed::open(&settings())?;
    ensure!(missing.is_empty(), "{}", missing.join("\n"));
    let jobs = match std::env::var("CLFUZZ_JOBS") {
        Ok(text) => text.parse().with_context(|| format!("CLFUZZ_JOBS: `{text}` is not a valid number of jobs"))?,
        Err(_) => std::thread::available_parallelism()?,
    };
    let options = Options {
        seed: fresh_seed(),
        selection: Selection::default(),
        shard: "0/1".parse()?,
        time: None,
        cases: None,
        jobs: jobs.get(),
        triage: true,
        varies: true,
        batch: None,
        coverage: Coverage::Guide,
    };
    let (testbed, options, known) = Box::leak(Box::new((testbed, options, Known::load(None)?)));
    Campaign::new(testbed, options, known, folder, Instant::now())
}

static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(|| {
    std::thread::spawn(|| {
        // The campaign ends only when no device is left.
        let mut shown = HashSet::new();
        let show_problems = |tally: &Tally| {
            let unseen = tally.summary.problems.iter().filter(|problem| shown.insert(problem.to_string()));
            unseen.for_each(|problem| eprintln!("error: {}", printable(problem)));
        };
        let ended = CAMPAIGN.run(show_problems).and_then(|_| CAMPAIGN.triage().save_losses());
        or_exit::<()>(ended.and_then(|losses| Err(anyhow::anyhow!(losses.join("\n")))));
    });
    or_exit(open())
});

fn case_of(recipe: &[u8]) -> Option<Case> {
    let mut steps = recipe.as_chunks::<STEP_BYTES>().0.iter().take(MAX_STEPS).copied().map(u64::from_le_bytes);
    let fresh = |seed: u64| seeded(seed, 0, &Selection::default()).case;
    let first = fresh(steps.next()?);
    steps.try_fold(first, |case, seed| mutant(&case, &fresh(seed), seed))
}

/// Runs the case that `recipe` encodes on every device, and sets a counter in `counters` for each new coverage point.
/// Returns whether there was a new point.
///
/// The first call starts a coverage-guided run on every core, which also reduces the cases that diverge.
pub fn overnight(recipe: &[u8], counters: &[AtomicU8]) -> bool {
    let (campaign, start) = (&*CAMPAIGN, Instant::now());
    let attempt = || case_of(recipe).map_or(Ok(Vec::new()), |case| campaign.try_case(&Generated::from(case)));
    let reached = or_exit(campaign.panic_log.catch("a libFuzzer input", attempt)).unwrap_or_default();
    for point in reached.iter().filter(|_| !counters.is_empty()) {
        counters[(point ^ point >> 36) as usize % counters.len()].store(1, Ordering::Relaxed);
    }
    std::thread::sleep((start.elapsed() * SLEEP_FACTOR).min(std::time::Duration::from_secs(20)));
    !reached.is_empty()
}

/// libFuzzer's custom mutator for [`overnight`]. Appends an IR mutation to `recipe` or starts a new recipe, and returns
/// the new size.
pub fn mutate(recipe: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let bytes = stream(seed.into(), 0, 2 * STEP_BYTES);
    let (mut dice, steps) = (Dice::new(&bytes), size / STEP_BYTES);
    let kept = if steps < MAX_STEPS && dice.chance(60) { steps * STEP_BYTES } else { 0 };
    let end = (kept + STEP_BYTES).min(max_size).min(recipe.len());
    let step = dice.bits().to_le_bytes().into_iter().take(end.saturating_sub(kept)).collect_vec();
    recipe[end - step.len()..end].copy_from_slice(&step);
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mutator_grows_recipes_that_encode_cases() {
        let (mut recipe, mut size, mut lengths) = ([0; 4096], 0, Vec::new());
        for seed in 0..24 {
            size = mutate(&mut recipe, size, 4096, seed);
            lengths.extend(case_of(&recipe[..size]).map(|_| size / STEP_BYTES));
        }
        assert!(lengths.contains(&1) && lengths.contains(&2), "{lengths:?}");
        assert_eq!(mutate(&mut recipe, 3, 3, 0), 3);
    }
}
