//! Coverage guidance: chooses the next case, and the cases to keep in the corpus.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use itertools::Itertools;
use parking_lot::Mutex;

use super::corpus::{Corpus, append_points, read_points};
use super::yields::Yields;
use super::{Coverage, Options};
use crate::case::{CASE_FILE, Case, Level};
use crate::check::{Attempt, Device, Execution, Point, Reached, Testbed};
use crate::findings::{Known, Store};
use crate::generate::{Dice, Generated, repair, seeded, stream};
use crate::identity::traits;
use crate::mutate::mutant;

/// How many cases are generated for each case that runs. The number is coprime with the length of the cycle of shapes.
const CANDIDATES: u64 = 3;
/// The fraction of a device's fuzzing time that may be spent on finding which case of a batch reached which points.
const ATTRIBUTION_SHARE: f64 = 0.1;
/// The gain that a new bug earns, on the same scale as new coverage.
const GAIN_OF_A_BUG: f64 = 20.0;
/// The largest factor by which a device's share of the time can grow or shrink.
const MAX_TIME_FACTOR: f64 = 3.0;
/// The name under which the gain of all mutants is recorded, as if being a mutant were a trait.
const MUTANTS: &str = "mutant";

pub struct Guide<'a> {
    testbed: &'a Testbed,
    options: &'a Options,
    pub corpus: Mutex<Corpus>,
    yields: Vec<Mutex<Yields>>,
    /// For each device whose driver build is new, the corpus entries that the device has not run yet.
    unreplayed: Vec<Mutex<Vec<PathBuf>>>,
}

impl<'a> Guide<'a> {
    pub fn open(testbed: &'a Testbed, options: &'a Options, out: &Path) -> Guide<'a> {
        let corpus = Corpus::open(out);
        let restore = |device: &Device| {
            let points =
                if options.coverage == Coverage::Off { Vec::new() } else { read_points(&corpus.points_file(device)) };
            let unreplayed = if points.is_empty() { corpus.entries().collect() } else { Vec::new() };
            testbed.coverage(device).restore(points);
            Mutex::new(unreplayed)
        };
        let unreplayed = testbed.devices.iter().map(restore).collect();
        Guide {
            testbed,
            options,
            yields: testbed.devices.iter().map(|_| Mutex::default()).collect(),
            unreplayed,
            corpus: Mutex::new(corpus),
        }
    }

    pub fn save(&self) -> Result<()> {
        let save = |device: &Device| {
            let points = self.testbed.coverage(device).take_unsaved();
            append_points(&self.corpus.lock().points_file(device), &points)
        };
        self.testbed.devices.iter().try_for_each(save)
    }

    /// Records that a batch took `seconds`, and returns the factor by which to scale the device's share of the time.
    pub fn time_factor(&self, device: &Device, seconds: f64) -> f64 {
        self.yields[device.id].lock().record_batch(seconds);
        let rates = self.yields.iter().map(|yields| yields.lock().gain_per_second()).collect_vec();
        (rates[device.id] * rates.len() as f64 / rates.iter().sum::<f64>())
            .clamp(1.0 / MAX_TIME_FACTOR, MAX_TIME_FACTOR)
    }

    pub fn credit_bug(&self, device: &Device, case: &Generated) {
        self.yields[device.id].lock().credit(&gain_keys(case), GAIN_OF_A_BUG);
    }
}

/// The names under which the gain of a case is recorded.
fn gain_keys(Generated { case, is_mutant, .. }: &Generated) -> Vec<&'static str> {
    // A mutant inherits its parent's traits, so only the gain of other mutants predicts the mutant's gain.
    if *is_mutant { vec![MUTANTS] } else { traits(case).into_iter().map(|it| it.name).dedup().collect() }
}

fn load_repaired(path: &Path) -> Option<Case> {
    let mut case = Case { found: None, ..Case::load(path).ok()? };
    case.ir_mut()?;
    repair(&mut case).ok().map(|_| case)
}

impl Guide<'_> {
    /// The attempt with which new cases run.
    pub fn attempt(&self) -> Attempt<'static> {
        Attempt { watch: (self.options.coverage != Coverage::Off).then_some(&[]), ..Attempt::default() }
    }

    /// Picks a case to mutate: usually a corpus entry, but sometimes a finding or a known issue, because bugs cluster.
    fn parent(&self, dice: &mut Dice, store: &Mutex<Store>, known: &Known) -> Option<Case> {
        let path = match dice.below(8) {
            0 => dice.maybe_pick(&store.lock().findings.iter().map(|it| it.folder.join(CASE_FILE)).collect_vec()),
            1 if !known.issues.is_empty() => return Some(known.issues[dice.index(known.issues.len())].case.clone()),
            _ => None,
        };
        load_repaired(&path.or_else(|| self.corpus.lock().pick(dice.bits()))?)
    }

    /// Returns the next corpus entry while the corpus is being replayed. After that, returns whichever of a few new
    /// cases and a mutant has the highest expected gain.
    pub fn next_case(&self, device: &Device, index: u64, store: &Mutex<Store>, known: &Known) -> Generated {
        let (seed, selection) = (self.options.seed, &self.options.selection);
        // A stored case or its mutant may use features that the user has excluded.
        let entry = self.unreplayed[device.id].lock().pop().filter(|_| selection.is_default());
        if let Some(case) = entry.and_then(|path| load_repaired(&path)) {
            return Generated::from(case);
        }
        let mut candidates =
            (0..CANDIDATES).map(|candidate| seeded(seed, index * CANDIDATES + candidate, selection)).collect_vec();
        let bytes = stream(!seed, index, 64);
        let mut dice = Dice::new(&bytes);
        // Some mutants run regardless of their expected gain, or else a low estimate could never recover.
        let is_forced = index.is_multiple_of(16);
        let prefers_mutant = {
            let yields = self.yields[device.id].lock();
            let expected_gain = |it: &Generated| {
                if device.lacks(&it.case).is_some() { -1.0 } else { yields.expected_gain(&gain_keys(it)) }
            };
            candidates.sort_by_cached_key(|it| ordered_float::OrderedFloat(-expected_gain(it)));
            yields.expected_gain(&[MUTANTS]) > expected_gain(&candidates[0])
        };
        let best = candidates.swap_remove(0);
        let parent = (selection.is_default() && (prefers_mutant || is_forced))
            .then(|| self.parent(&mut dice, store, known))
            .flatten();
        parent
            .and_then(|it| mutant(&it, &best.case, dice.bits()))
            .map_or(best, |case| Generated { is_mutant: true, ..Case { note: "A mutant.".into(), ..case }.into() })
    }

    /// Credits `cases` with the points that their `executions` reached, and adds to the corpus each case that reaches
    /// new points when it runs alone.
    pub fn learn(&self, device: &Device, cases: &[&Generated], executions: &[Vec<Execution>]) -> Result<()> {
        for level in Level::BOTH.into_iter().filter(|_| self.options.coverage == Coverage::Guide) {
            let reached = executions.iter().map(|it| it.iter().find(|it| it.level == level)?.reached.as_ref());
            let (cases, reached): (Vec<_>, Vec<_>) =
                cases.iter().zip(reached).filter_map(|(case, it)| Some((*case, it?))).unzip();
            self.learn_at(device, level, &cases, &reached)?;
        }
        Ok(())
    }

    fn learn_at(&self, device: &Device, level: Level, cases: &[&Generated], reached: &[&Reached]) -> Result<()> {
        let (yields, launch_points) = (&self.yields[device.id], |at: usize| reached[at].in_launch.len());
        let build_points: usize = reached.iter().map(|it| it.in_build.len()).sum();
        let mut unattributed: Vec<Point> = reached.iter().flat_map(|it| it.points()).sorted().collect();
        // A case that is not rerun alone below gets an equal share of the points that the builds reached.
        let mut gains = (0..cases.len())
            .map(|at| launch_points(at) as f64 + build_points as f64 / cases.len() as f64)
            .collect_vec();
        let expected_gain = |at: usize| ordered_float::OrderedFloat(yields.lock().expected_gain(&gain_keys(cases[at])));
        for at in (0..cases.len()).sorted_by_cached_key(|&at| std::cmp::Reverse((launch_points(at), expected_gain(at))))
        {
            let has_time = {
                let yields = yields.lock();
                yields.attribution_seconds <= ATTRIBUTION_SHARE * yields.fuzzing_seconds
            };
            if unattributed.is_empty()
                || (!has_time && cases.len() > 1)
                || (launch_points(at) == 0 && build_points == 0)
            {
                break;
            }
            // A point that the rerun does not reach varies between identical runs, and earns no gain.
            let start = Instant::now();
            let attempt = Attempt { watch: Some(&unattributed), ..Attempt::REDUCING };
            let again = self.testbed.run_alone(device, &cases[at].case, level, attempt)?.reached.concat();
            yields.lock().attribution_seconds += start.elapsed().as_secs_f64();
            let (before, again) = (unattributed.len(), std::collections::HashSet::<Point>::from_iter(again));
            unattributed.retain(|point| !again.contains(point));
            gains[at] = (before - unattributed.len()) as f64;
            if unattributed.len() < before {
                self.corpus.lock().add(&cases[at].case, before - unattributed.len())?;
            }
        }
        // The square root keeps the traits of one high-gain case from crowding out all other traits.
        cases.iter().zip(gains).for_each(|(case, gain)| yields.lock().credit(&gain_keys(case), gain.sqrt()));
        Ok(())
    }
}

/// Runs each corpus entry alone, the most valuable first, and removes the entries that reach no new point. Returns how
/// many entries were kept and how many were removed.
pub fn minimise(testbed: &Testbed, out: &Path) -> Result<(usize, usize)> {
    let mut corpus = Corpus::open(out);
    let (entries, mut removed) = (corpus.entries().rev().collect_vec(), 0);
    for entry in &entries {
        let Some(case) = load_repaired(entry) else { continue };
        let (mut was_measured, mut reaches_more) = (false, false);
        for (device, level) in testbed.devices.iter().cartesian_product(Level::BOTH) {
            let ran = testbed.run_alone(device, &case, level, Attempt { watch: Some(&[]), ..Attempt::default() })?;
            was_measured |= !ran.reached.is_empty();
            reaches_more |= ran.reached.iter().any(|points| !points.is_empty());
        }
        if was_measured && !reaches_more {
            corpus.remove(entry)?;
            removed += 1;
        }
    }
    Ok((entries.len() - removed, removed))
}
