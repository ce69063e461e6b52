//! The `overnight` target: a coverage-guided run whose families libFuzzer chooses.
//!
//! An input names the families that one batch of cases concentrates on, with two bytes for each.

use std::collections::HashSet;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::setup::{or_exit, out_folder, settings};
use crate::campaign::{Campaign, Coverage, FOCUS_SIZE, Options, OutputFolder, Tally};
use crate::check::Testbed;
use crate::findings::Known;
use crate::generate::{Dice, Family, Selection, fresh_seed, stream};
use crate::report::printable;

/// How long an input waits for its batch. That is well below libFuzzer's own time limit.
const PATIENCE: Duration = Duration::from_secs(60);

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

fn families_of(input: &[u8]) -> Vec<&'static str> {
    let all = Family::all().collect_vec();
    let family = |bytes: &[u8; 2]| all[usize::from(u16::from_le_bytes(*bytes)) % all.len()].name.as_str();
    input.as_chunks().0.iter().take(FOCUS_SIZE).map(family).collect()
}

/// Waits for a batch of cases that are made of the families in `input`, and sets a counter in `counters` for each coverage
/// point that the batch was the first to reach. Returns whether there was such a point.
///
/// The first call starts a coverage-guided run on every core, which also reduces the cases that diverge.
pub fn overnight(input: &[u8], counters: &[AtomicU8]) -> bool {
    let reached = CAMPAIGN.guide.try_focus(families_of(input), PATIENCE);
    for point in reached.iter().filter(|_| !counters.is_empty()) {
        counters[(point ^ point >> 36) as usize % counters.len()].store(1, Ordering::Relaxed);
    }
    !reached.is_empty()
}

/// libFuzzer's custom mutator for [`overnight`]. Keeps about a third of the families in `input`, draws the others anew, and
/// returns the new size.
pub fn mutate(input: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let bytes = stream(seed.into(), 0, 3 * FOCUS_SIZE);
    let (mut dice, end) = (Dice::new(&bytes), (2 * FOCUS_SIZE).min(max_size).min(input.len()));
    for (at, family) in input[..end].as_chunks_mut().0.iter_mut().enumerate() {
        if 2 * at + 2 > size || dice.chance(65) {
            *family = (dice.below(1 << 16) as u16).to_le_bytes();
        }
    }
    end
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mutator_fills_an_input_and_then_keeps_some_of_its_families() {
        let mut input = [0; 4096];
        let size = mutate(&mut input, 0, 4096, 1);
        let parent = families_of(&input[..size]);
        let size = mutate(&mut input, size, 4096, 2);
        let kept = families_of(&input[..size]).into_iter().zip(&parent).filter(|(new, old)| new == *old).count();
        assert!(parent.iter().unique().count() > FOCUS_SIZE / 2 && (4..FOCUS_SIZE * 2 / 3).contains(&kept), "{kept}");
        assert_eq!(mutate(&mut input, 3, 3, 0), 3);
    }
}
