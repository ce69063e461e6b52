//! The one way to execute cases on a device. Cases share programs, and each case still gets an outcome of its own.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use super::attempt::Purpose;
use super::{Attempt, Device, Point, Testbed, judge};
use crate::case::{Case, Level, Outcome, Verdict};

/// The result of one case at one level.
pub struct Execution {
    pub level: Level,
    pub outcome: Outcome,
    pub verdict: Verdict,
    /// If the case diverged, all the cases that shared its program. A failure may need the other kernels.
    pub batch: Vec<Case>,
    /// The programs that the worker had run before, oldest first. A failure may need those too.
    pub history: Vec<Arc<Case>>,
    /// Whether coverage was asked for. A failure may be due to the measuring.
    pub measured_coverage: bool,
    /// The coverage points that the case's program was the first to reach. The program's first case holds them all.
    pub new_points: Vec<Point>,
}

impl Testbed {
    /// Executes each case at the levels listed with it, and returns the executions of each. `device` must have all that
    /// the cases need.
    pub fn execute(
        &self,
        device: &Device,
        cases: &[(&Case, &[Level])],
        attempt: Attempt,
    ) -> Result<Vec<Vec<Execution>>> {
        let mut executions: Vec<Vec<Execution>> = cases.iter().map(|_| Vec::new()).collect();
        for level in Level::BOTH {
            let indices = cases.iter().positions(|(_, levels)| levels.contains(&level)).collect_vec();
            let wanted = indices.iter().map(|&at| cases[at].0).collect_vec();
            let groups = match attempt.reuses_program {
                true => Case::groups_with_one_program(&wanted),
                false => Case::joinable_groups(&wanted, &device.info.capabilities),
            };
            for group in groups {
                let batch = group.iter().map(|&member| wanted[member]).collect_vec();
                for (member, execution) in group.into_iter().zip(self.execute_batch(device, &batch, level, attempt)?) {
                    executions[indices[member]].push(execution);
                }
            }
        }
        Ok(executions)
    }

    /// Executes cases that [`Case::join`] can put in one program, and returns their executions in order. When the
    /// attempt is part of a reduction, the list ends at the first case that diverges.
    pub fn execute_batch(
        &self,
        device: &Device,
        cases: &[&Case],
        level: Level,
        attempt: Attempt,
    ) -> Result<Vec<Execution>> {
        let mut run = self.run_batch(device, cases, level, attempt)?;
        let is_split = run.build_failed && cases.len() > 1;
        let to_execution = |(at, outcome): (usize, Outcome)| {
            let verdict = judge(cases[at], &outcome);
            let needs_batch = verdict.diverges() && attempt.purpose == Purpose::Judge;
            let batch = cases.iter().filter(|_| needs_batch).map(|&case| case.clone()).collect();
            let (measured_coverage, new_points) = (attempt.measures_coverage, std::mem::take(&mut run.new_points));
            Execution { level, outcome, verdict, batch, history: run.history.clone(), measured_coverage, new_points }
        };
        let mut executions = std::mem::take(&mut run.outcomes).into_iter().enumerate().map(to_execution).collect_vec();
        // A program that does not build is halved until the failing case is isolated. Halving a hang would cost the
        // whole time limit at each step, so after a hang the cases run one by one.
        let whole = executions.pop_if(|_| is_split);
        let part_size = match &whole {
            Some(whole) if whole.verdict == Verdict::Hang => 1,
            Some(_) => cases.len().div_ceil(2),
            None => cases.len(),
        };
        for part in cases[executions.len()..].chunks(part_size) {
            if attempt.purpose == Purpose::Reduce && executions.last().is_some_and(|it| it.verdict.diverges()) {
                break;
            }
            executions.extend(self.execute_batch(device, part, level, attempt)?);
        }
        // If no part fails as the whole program did, that failure is attributed to the first case that did not diverge.
        let fails_only_as_whole = |whole: &Execution| {
            !whole.batch.is_empty()
                && whole.verdict != Verdict::Hang
                && executions.iter().all(|it| it.verdict != whole.verdict)
        };
        if let Some(whole) = whole.filter(fails_only_as_whole)
            && let Some(carrier) = executions.iter_mut().find(|it| !it.verdict.diverges())
        {
            *carrier = whole;
        }
        Ok(executions)
    }
}
