//! Checks that a plan's queues and wait lists order every pair of steps with conflicting memory accesses.
//!
//! The reference runs steps in sequence. Its result is the only correct one only if a driver cannot reorder conflicting
//! steps.

use std::collections::BTreeSet;

use crate::case::{Call, Enqueued, Plan};

/// The allocations that a step accessed: the start address of each, and whether the step wrote to it.
pub type Footprint = Vec<(usize, bool)>;

struct Command<'a> {
    footprint: &'a [(usize, bool)],
    /// The commands that are guaranteed to finish before this command starts.
    predecessors: BTreeSet<usize>,
}

fn conflict(first: &[(usize, bool)], second: &[(usize, bool)]) -> bool {
    first.iter().any(|(memory, writes)| second.iter().any(|other| other.0 == *memory && (*writes || other.1)))
}

/// The first step that conflicts with an earlier step and is not ordered after it. `footprints` has one entry for each
/// step.
pub fn first_unordered(plan: &Plan, footprints: &[Footprint]) -> Option<usize> {
    // The commands since the last `Finish`. A command's event number is its index in this list.
    let mut commands: Vec<Command> = Vec::new();
    let mut latest: Vec<Option<usize>> = vec![None; plan.queues];
    for call in &plan.calls {
        if let Call::Finish = call {
            commands.clear();
            latest.fill(None);
        }
        let Call::Enqueue(Enqueued { step, queue, waits, event: Some(event), .. }) = call else { continue };
        let previous_in_queue = latest[*queue].replace(*event).filter(|_| !plan.out_of_order);
        let direct = waits.iter().copied().chain(previous_in_queue);
        let predecessors: BTreeSet<usize> =
            direct.flat_map(|it| commands[it].predecessors.iter().copied().chain([it])).collect();
        let footprint = step.map_or(&[][..], |step| &footprints[step]);
        if commands
            .iter()
            .enumerate()
            .any(|(at, earlier)| !predecessors.contains(&at) && conflict(earlier.footprint, footprint))
        {
            return *step;
        }
        commands.push(Command { footprint, predecessors });
    }
    None
}
