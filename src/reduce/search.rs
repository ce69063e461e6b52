//! The order in which candidates are tested. Starting a build costs far more than adding a kernel to it, so each batch
//! holds candidates from several passes. After a success, a candidate may combine several edits.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use itertools::Itertools;

use super::passes::{PASSES, edits};
use super::weight::weight;
use super::{Edit, cleanup, statements, validated};
use crate::case::Case;

/// A function that returns the index of the first candidate that still shows the bug.
pub type Predicate<'a> = dyn FnMut(&[Case]) -> Result<Option<usize>> + 'a;

/// After failures, a batch grows to at most this multiple of the minimum batch size.
const MAX_GROWTH: usize = 8;
/// The most edits that one candidate combines.
const MAX_COMBINED_EDITS: usize = 32;

/// The index of a pass, and the index of one of its edits.
type Position = (usize, usize);

#[derive(Default)]
struct Search {
    rejected: HashSet<u64>,
    hasher: RandomState,
}

/// Shrinks `best` in place, so that it holds the best case so far even if the predicate returns an error. The predicate
/// receives at least `min_batch` candidates at once, as long as that many exist.
pub fn reduce(best: &mut Case, min_batch: usize, predicate: &mut Predicate) -> Result<()> {
    let mut search = Search::default();
    while search.round(best, min_batch, predicate)? {}
    cleanup::rename(best);
    Ok(())
}

/// The valid cases that have fewer statements than `case`, and are otherwise the same.
pub fn deletions(case: &Case) -> Vec<Case> {
    let limit = weight(case);
    edits(statements::delete_runs, case).into_iter().filter_map(|proposal| edited(case, proposal, limit)).collect()
}

/// `case` with `proposal` applied, if the result is valid and weighs less than `limit`.
fn edited(case: &Case, proposal: Edit, limit: u64) -> Option<Case> {
    let mut candidate = case.clone();
    proposal(&mut candidate);
    validated(candidate).filter(|it| weight(it) < limit)
}

impl Search {
    fn hash_of(&self, case: &Case) -> u64 {
        let buffers = case.buffers.iter().collect_vec();
        let history = case.earlier.iter().map(|earlier| &earlier.code).collect_vec();
        self.hasher.hash_one((
            &case.code,
            case.std,
            case.route,
            (case.out_of_order, &case.ways),
            buffers,
            &case.steps,
            &case.mistakes,
            history,
        ))
    }

    /// Returns the lighter, not yet rejected cases that are one edit away from `case`, from the given position to the
    /// end of the last pass.
    fn single_edits<'a>(
        &'a self,
        case: &'a Case,
        (first, index): Position,
    ) -> impl Iterator<Item = (Position, Case)> + 'a {
        let limit = weight(case);
        (first..PASSES.len()).flat_map(move |pass| {
            let proposals = edits(PASSES[pass], case).into_iter().enumerate();
            proposals.skip(if pass == first { index } else { 0 }).filter_map(move |(index, proposal)| {
                let is_new = |it: &Case| !self.rejected.contains(&self.hash_of(it));
                Some(((pass, index), edited(case, proposal, limit).filter(is_new)?))
            })
        })
    }

    /// Returns `case` with the next `length` edits applied, then with half as many, a quarter as many, and so on.
    fn combined_candidates(&self, case: &Case, from: Position, length: usize) -> Vec<(Position, Case)> {
        let further = |(position, case): &(Position, Case)| self.single_edits(case, *position).next();
        let mut path = std::iter::successors(Some((from, case.clone())), further).take(length + 1).collect_vec();
        let lengths = std::iter::successors(Some(path.len() - 1), |length| Some(length / 2));
        lengths.take_while(|&length| length > 1).map(|length| path.remove(length)).collect()
    }

    /// Runs all passes once, and returns whether the case became smaller.
    fn round(&mut self, best: &mut Case, min_batch: usize, predicate: &mut Predicate) -> Result<bool> {
        let (mut from, mut batch_size, mut combined_edits, mut has_shrunk) = ((0, 0), min_batch, 1, false);
        loop {
            let mut batch =
                if combined_edits > 1 { self.combined_candidates(best, from, combined_edits) } else { Vec::new() };
            batch.truncate(batch_size.div_ceil(2));
            let combined_count = batch.len();
            let singles = self.single_edits(best, from).unique_by(|(_, case)| self.hash_of(case));
            batch.extend(singles.take(batch_size - combined_count));
            if batch.is_empty() {
                return Ok(has_shrunk);
            }
            let (positions, mut candidates): (Vec<Position>, Vec<Case>) = batch.into_iter().unzip();
            let accepted = predicate(&candidates)?;
            let rejected = candidates[..accepted.unwrap_or(candidates.len())].iter().map(|it| self.hash_of(it));
            self.rejected.extend(rejected.collect_vec());
            // Successes come in runs, and so do failures. A run of failures is cheaper to test in large batches.
            let Some(accepted) = accepted else {
                if let Some((pass, index)) = positions[combined_count..].last() {
                    (from, batch_size) = ((*pass, index + 1), (batch_size * 2).min(MAX_GROWTH * min_batch));
                }
                combined_edits = 1;
                continue;
            };
            // If batching makes an extra candidate cheap, combining edits is always worth a try.
            let min_combined = if min_batch > 1 { 4 } else { 1 };
            combined_edits = if accepted == 0 { combined_edits * 2 } else { combined_edits / 2 }
                .clamp(min_combined, MAX_COMBINED_EDITS);
            (*best, from, batch_size, has_shrunk) =
                (candidates.swap_remove(accepted), positions[accepted], min_batch, true);
        }
    }
}
