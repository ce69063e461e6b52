//! Guidance by the drivers' coverage: which case comes next, and which are kept.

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

/// How many new cases compete for one turn. It shares no factor with the cycle of shapes.
const CANDIDATES: u64 = 3;
/// The part of a device's time that may go to finding which case of a batch reached what.
const SPLITTING_SHARE: f64 = 0.1;
/// A new bug counts as so much coverage.
const GAIN_OF_A_BUG: f64 = 20.0;
/// A device gets up to so many times the usual share of the time, or so many times less.
const MAX_FAVOUR: f64 = 3.0;
/// The name under which the gain of all mutants is recorded, beside the names of traits.
const MUTANTS: &str = "mutant";

pub struct Guide<'a> {
    testbed: &'a Testbed,
    options: &'a Options,
    pub corpus: Mutex<Corpus>,
    yields: Vec<Mutex<Yields>>,
    /// For each device whose build is new, the entries that it has still to run.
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

    /// Notes a batch's `seconds`, and gives how much more time than the others its device deserves.
    pub fn favour(&self, device: &Device, seconds: f64) -> f64 {
        self.yields[device.id].lock().spend(seconds);
        let rates = self.yields.iter().map(|yields| yields.lock().gain_per_second()).collect_vec();
        (rates[device.id] * rates.len() as f64 / rates.iter().sum::<f64>()).clamp(1.0 / MAX_FAVOUR, MAX_FAVOUR)
    }

    pub fn credit_bug(&self, device: &Device, case: &Generated) {
        self.yields[device.id].lock().credit(&names_of(case), GAIN_OF_A_BUG);
    }
}

/// The names under which the gain of a case is recorded.
fn names_of(Generated { case, is_mutant, .. }: &Generated) -> Vec<&'static str> {
    // A mutant has its parent's traits, so only the gain of other mutants predicts its own.
    if *is_mutant { vec![MUTANTS] } else { traits(case).into_iter().map(|it| it.name).dedup().collect() }
}

fn stored(path: &Path) -> Option<Case> {
    let mut case = Case { found: None, ..Case::load(path).ok()? };
    case.ir_mut()?;
    repair(&mut case).ok().map(|_| case)
}

impl Guide<'_> {
    /// The attempt with which new cases run.
    pub fn attempt(&self) -> Attempt<'static> {
        Attempt { watch: (self.options.coverage != Coverage::Off).then_some(&[]), ..Attempt::default() }
    }

    /// A case of the corpus, or now and then a finding or a known issue, as bugs live beside bugs.
    fn parent(&self, dice: &mut Dice, store: &Mutex<Store>, known: &Known) -> Option<Case> {
        let path = match dice.below(8) {
            0 => dice.maybe_pick(&store.lock().findings.iter().map(|it| it.folder.join(CASE_FILE)).collect_vec()),
            1 if !known.issues.is_empty() => return Some(known.issues[dice.index(known.issues.len())].case.clone()),
            _ => None,
        };
        stored(&path.or_else(|| self.corpus.lock().pick(dice.bits()))?)
    }

    /// The most promising of a few new cases and a mutant, unless the corpus is still being replayed.
    pub fn next_case(&self, device: &Device, index: u64, store: &Mutex<Store>, known: &Known) -> Generated {
        let (seed, selection) = (self.options.seed, &self.options.selection);
        // A stored case or its mutant may have what the user left out.
        let entry = self.unreplayed[device.id].lock().pop().filter(|_| selection.is_default());
        if let Some(case) = entry.and_then(|path| stored(&path)) {
            return Generated::from(case);
        }
        let mut candidates =
            (0..CANDIDATES).map(|rival| seeded(seed, index * CANDIDATES + rival, selection)).collect_vec();
        let bytes = stream(!seed, index, 64);
        let mut dice = Dice::new(&bytes);
        // One mutant in so many runs whatever its promise, or that could never recover.
        let is_forced = index.is_multiple_of(16);
        let mutants_pay = {
            let yields = self.yields[device.id].lock();
            let promise = |it: &Generated| {
                if device.lacks(&it.case).is_some() { -1.0 } else { yields.promise(&names_of(it)) }
            };
            candidates.sort_by_cached_key(|it| ordered_float::OrderedFloat(-promise(it)));
            yields.promise(&[MUTANTS]) > promise(&candidates[0])
        };
        let best = candidates.swap_remove(0);
        let parent = (selection.is_default() && (mutants_pay || is_forced))
            .then(|| self.parent(&mut dice, store, known))
            .flatten();
        parent
            .and_then(|it| mutant(&it, &best.case, dice.bits()))
            .map_or(best, |case| Generated { is_mutant: true, ..Case { note: "A mutant.".into(), ..case }.into() })
    }

    /// Credits `cases` with what their `executions` reached, and keeps each case that reaches new points when it runs alone.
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
        let (yields, own) = (&self.yields[device.id], |at: usize| reached[at].in_launch.len());
        let built: usize = reached.iter().map(|it| it.in_build.len()).sum();
        let mut open: Vec<Point> = reached.iter().flat_map(|it| it.points()).sorted().collect();
        // Unless a case runs alone below, it gets an equal share of what the builds reached.
        let mut gains = (0..cases.len()).map(|at| own(at) as f64 + built as f64 / cases.len() as f64).collect_vec();
        let promise = |at: usize| ordered_float::OrderedFloat(yields.lock().promise(&names_of(cases[at])));
        for at in (0..cases.len()).sorted_by_cached_key(|&at| std::cmp::Reverse((own(at), promise(at)))) {
            let has_time = {
                let yields = yields.lock();
                yields.splitting_seconds <= SPLITTING_SHARE * yields.fuzzing_seconds
            };
            if open.is_empty() || (!has_time && cases.len() > 1) || (own(at) == 0 && built == 0) {
                break;
            }
            // What does not come again varies between identical runs, and earns nothing.
            let start = Instant::now();
            let attempt = Attempt { watch: Some(&open), ..Attempt::REDUCING };
            let again = self.testbed.run_alone(device, &cases[at].case, level, attempt)?.reached.concat();
            yields.lock().splitting_seconds += start.elapsed().as_secs_f64();
            let (before, again) = (open.len(), std::collections::HashSet::<Point>::from_iter(again));
            open.retain(|point| !again.contains(point));
            gains[at] = (before - open.len()) as f64;
            if open.len() < before {
                self.corpus.lock().add(&cases[at].case, before - open.len())?;
            }
        }
        // One rich case must not make its traits the only ones.
        cases.iter().zip(gains).for_each(|(case, gain)| yields.lock().credit(&names_of(case), gain.sqrt()));
        Ok(())
    }
}

/// Runs each entry alone, the most valuable first, and removes those that reach nothing more. Gives how many stay and go.
pub fn minimise(testbed: &Testbed, out: &Path) -> Result<(usize, usize)> {
    let mut corpus = Corpus::open(out);
    let (entries, mut removed) = (corpus.entries().rev().collect_vec(), 0);
    for entry in &entries {
        let Some(case) = stored(entry) else { continue };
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
