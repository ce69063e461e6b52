//! The order in which candidates are offered. A build costs far more than one more kernel in it, so each offer holds
//! what several passes propose, and after successes a candidate holds several edits.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use itertools::Itertools;

use super::{PASSES, Predicate, cleanup, edits, vetted, weight};
use crate::case::Case;

/// After failures, up to so many times the least number of candidates are offered at once.
const MAX_GROWTH: usize = 8;
const MAX_LEAP: usize = 32;

/// A pass, and one of its edits.
type Position = (usize, usize);

#[derive(Default)]
struct Search {
    refused: HashSet<u64>,
    hasher: RandomState,
}

/// Shrinks `best` in place, so that it holds the best so far even if the predicate ends the work with an error.
/// The predicate is offered at least `least_width` candidates at once, while there are so many.
pub fn reduce(best: &mut Case, least_width: usize, predicate: &mut Predicate) -> Result<()> {
    let mut search = Search::default();
    while search.round(best, least_width, predicate)? {}
    cleanup::rename(best);
    Ok(())
}

impl Search {
    fn identity(&self, case: &Case) -> u64 {
        let buffers = case.buffers.iter().collect_vec();
        let history = case.earlier.iter().map(|earlier| &earlier.code).collect_vec();
        self.hasher.hash_one((
            &case.code,
            case.std,
            case.route,
            case.out_of_order,
            buffers,
            &case.steps,
            &case.mistakes,
            history,
        ))
    }

    /// The lighter cases that one edit makes of `case`, from a position to the end of the last pass.
    fn gains<'a>(&'a self, case: &'a Case, (first, place): Position) -> impl Iterator<Item = (Position, Case)> + 'a {
        let limit = weight(case);
        (first..PASSES.len()).flat_map(move |pass| {
            let proposals = edits(PASSES[pass], case).into_iter().enumerate();
            proposals.skip(if pass == first { place } else { 0 }).filter_map(move |(place, proposal)| {
                let mut candidate = case.clone();
                proposal(&mut candidate);
                let is_gain = |it: &Case| weight(it) < limit && !self.refused.contains(&self.identity(it));
                Some(((pass, place), vetted(candidate).filter(is_gain)?))
            })
        })
    }

    /// What `case` would come to if the next `length` edits were all accepted, or half of them, or a quarter.
    fn leaps(&self, case: &Case, from: Position, length: usize) -> Vec<(Position, Case)> {
        let further = |(position, case): &(Position, Case)| self.gains(case, *position).next();
        let mut path = std::iter::successors(Some((from, case.clone())), further).take(length + 1).collect_vec();
        let lengths = std::iter::successors(Some(path.len() - 1), |length| Some(length / 2));
        lengths.take_while(|&length| length > 1).map(|length| path.remove(length)).collect()
    }

    /// Goes once through all passes, and says whether that gained anything.
    fn round(&mut self, best: &mut Case, least_width: usize, predicate: &mut Predicate) -> Result<bool> {
        let (mut from, mut width, mut leap, mut has_gained) = ((0, 0), least_width, 1, false);
        loop {
            let mut offer = if leap > 1 { self.leaps(best, from, leap) } else { Vec::new() };
            offer.truncate(width.div_ceil(2));
            let leaps = offer.len();
            let steps = self.gains(best, from).unique_by(|(_, case)| self.identity(case));
            offer.extend(steps.take(width - leaps));
            if offer.is_empty() {
                return Ok(has_gained);
            }
            let (positions, mut candidates): (Vec<Position>, Vec<Case>) = offer.into_iter().unzip();
            let accepted = predicate(&candidates)?;
            let refused = candidates[..accepted.unwrap_or(candidates.len())].iter().map(|it| self.identity(it));
            self.refused.extend(refused.collect_vec());
            // Successes come in runs, and so do failures, which are cheaper to find out together.
            let Some(accepted) = accepted else {
                if let Some((pass, place)) = positions[leaps..].last() {
                    (from, width) = ((*pass, place + 1), (width * 2).min(MAX_GROWTH * least_width));
                }
                leap = 1;
                continue;
            };
            // Where a further candidate costs little, a leap is always worth a try.
            let least_leap = if least_width > 1 { 4 } else { 1 };
            leap = if accepted == 0 { leap * 2 } else { leap / 2 }.clamp(least_leap, MAX_LEAP);
            (*best, from, width, has_gained) =
                (candidates.swap_remove(accepted), positions[accepted], least_width, true);
        }
    }
}
