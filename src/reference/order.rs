//! Whether a plan's queues and wait lists order every two steps that really touch the same memory.
//!
//! The reference runs steps one after another. That is the one right answer only if no other order is open to a driver.

use std::collections::BTreeSet;

use crate::case::{Call, Plan};

/// The allocations that a step touched, by where they start, each with whether it was written.
pub type Footprint = Vec<(usize, bool)>;

struct Command<'a> {
    touched: &'a [(usize, bool)],
    /// The commands that surely end before it starts.
    after: BTreeSet<usize>,
}

fn conflict(first: &[(usize, bool)], second: &[(usize, bool)]) -> bool {
    first.iter().any(|(memory, writes)| second.iter().any(|other| other.0 == *memory && (*writes || other.1)))
}

/// The first step that conflicts with an earlier one and may overtake it. `footprints` has one for each step.
pub fn first_unordered(plan: &Plan, footprints: &[Footprint]) -> Option<usize> {
    // Since the last finish. A command's event is its place here.
    let mut commands: Vec<Command> = Vec::new();
    let mut latest: Vec<Option<usize>> = vec![None; plan.queues];
    for call in &plan.calls {
        if let Call::Finish { .. } = call {
            commands.clear();
            latest.fill(None);
        }
        let Call::Enqueue { step, queue, waits, event: Some(event), .. } = call else { continue };
        let in_queue = latest[*queue].replace(*event).filter(|_| !plan.out_of_order);
        let direct = waits.iter().copied().chain(in_queue);
        let after: BTreeSet<usize> = direct.flat_map(|it| commands[it].after.iter().copied().chain([it])).collect();
        let touched = step.map_or(&[][..], |step| &footprints[step]);
        if commands.iter().enumerate().any(|(at, earlier)| !after.contains(&at) && conflict(earlier.touched, touched)) {
            return *step;
        }
        commands.push(Command { touched, after });
    }
    None
}
