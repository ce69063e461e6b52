//! Runs sub-groups. The device chooses how to partition a work-group, so a case must give the same result for many
//! partitions.

use std::cmp::Ordering;

use itertools::Itertools;

use super::Fault;
use super::code::{GroupOp, Instruction};
use super::collectives::sub_group_results;
use super::fault::refuse_if;
use super::machine::{Machine, WorkItem};
use crate::ir::{Fence, Num, SubGroup};

/// One way to partition a work-group. Every sub-group but the last has `size` work-items.
#[derive(Clone, Copy)]
pub struct Partition {
    /// The sub-group size, or `None` if the whole work-group is one sub-group.
    size: Option<usize>,
    /// Whether work-items are assigned to sub-groups out of order, so that consecutive local IDs are not adjacent
    /// lanes.
    scattered: bool,
}

/// A work-item's sub-group and lane, as the sub-group queries report them.
#[derive(Clone, Copy, Default)]
pub struct Membership {
    pub id: u64,
    pub lane: u64,
    pub size: u64,
    pub max_size: u64,
    pub count: u64,
}

impl Partition {
    pub const WHOLE: Partition = Partition { size: None, scattered: false };

    /// The partitions to try. They cover the sizes that devices use and two sizes that none does, and both consecutive
    /// and scattered assignment.
    pub fn all() -> impl Iterator<Item = Partition> {
        let in_order = [4, 1, 2, 3, 8, 16, 32, 64, 128].map(|size| Partition { size: Some(size), scattered: false });
        let scattered = [Some(4), Some(5), None].map(|size| Partition { size, scattered: true });
        in_order.into_iter().chain(scattered).chain([Partition::WHOLE])
    }

    pub fn with_required_size(self, size: Option<u8>) -> Partition {
        Partition { size: size.map(usize::from).or(self.size), ..self }
    }

    /// Sets the [`Membership`] of each work-item, and returns the indices of each sub-group's members.
    pub fn assign_sub_groups(self, items: &mut [WorkItem]) -> Vec<Vec<usize>> {
        let mut order = (0..items.len()).collect_vec();
        if self.scattered {
            order.sort_by_key(|index| std::cmp::Reverse(index % 3));
        }
        let max_size = self.size.unwrap_or(items.len());
        let sub_groups = order.chunks(max_size).map(<[usize]>::to_vec).collect_vec();
        for (members, id) in sub_groups.iter().zip(0..) {
            let (size, count) = (members.len() as u64, sub_groups.len() as u64);
            for (&member, lane) in members.iter().zip(0..) {
                items[member].position.sub_group = Membership { id, lane, size, max_size: max_size as u64, count };
            }
        }
        sub_groups
    }
}

impl Machine<'_> {
    /// Runs `members` until each has finished or is waiting for the whole work-group.
    pub fn run_sub_group(
        &mut self,
        items: &mut [WorkItem],
        members: &[usize],
        reversed: bool,
    ) -> Result<(), (Fault, usize)> {
        self.global.begin_sub_group();
        self.local.begin_sub_group();
        let mut ready = members.to_vec();
        loop {
            if reversed {
                ready.reverse();
            }
            ready
                .iter()
                .try_for_each(|&index| self.run(&mut items[index]).map_err(|fault| (fault, items[index].pc)))?;
            let waiting =
                members.iter().filter_map(|&index| Some((index, self.pending_function(&items[index])?))).collect_vec();
            let least_advanced = waiting.iter().min_by(|a, b| self.compare_progress(&items[a.0], &items[b.0]));
            let Some(&(first, (function, ty))) = least_advanced else { return Ok(()) };
            ready = waiting
                .iter()
                .map(|(index, _)| *index)
                .filter(|&index| self.at_same_point(&items[first], &items[index]))
                .collect();
            let (pc, lacks_members) = (items[first].pc, function.needs_whole_group() && ready.len() < members.len());
            let active = ready.iter().map(|&member| &items[member]).collect_vec();
            // Diverged work-items are guaranteed to reconverge only at a function that the whole sub-group must reach.
            let may_be_diverged = !function.needs_whole_group() && !active.iter().map(|item| item.path).all_equal();
            let results = refuse_if(lacks_members, Fault::Divergence)
                .and(refuse_if(may_be_diverged, Fault::Reconvergence))
                .and_then(|()| sub_group_results(function, ty, &active));
            for (&member, result) in ready.iter().zip(results.map_err(|fault| (fault, pc))?) {
                (items[member].sync_values, items[member].pc) = (result, pc + 1);
                if function.needs_whole_group() {
                    items[member].path = 0;
                }
            }
            if let SubGroup::Barrier(fence) = function {
                let fenced = [(Fence::Local, &mut self.local), (Fence::Global, &mut self.global)];
                fenced
                    .into_iter()
                    .filter(|(own, _)| [*own, Fence::Both].contains(&fence))
                    .for_each(|(_, it)| it.fence_sub_group());
            }
        }
    }

    fn pending_function(&self, item: &WorkItem) -> Option<(SubGroup, Num)> {
        match self.code.instructions[item.pc] {
            Instruction::Sync { group_op: GroupOp::SubGroup(function, ty), .. } => Some((function, ty)),
            _ => None,
        }
    }

    /// Orders two waiting work-items by how far they have run. Inside a loop that contains both, the iteration count is
    /// compared before the instruction.
    fn compare_progress(&self, first: &WorkItem, second: &WorkItem) -> Ordering {
        let frames = first.calls.iter().chain([&first.pc]).zip(second.calls.iter().chain([&second.pc]));
        let compare = |(&a, &b): (&usize, &usize)| {
            let shared = self.loops_around(a).iter().zip(self.loops_around(b)).take_while(|(a, b)| a == b);
            let iteration_orders =
                shared.map(|(&counter, _)| first.iterations[counter].cmp(&second.iterations[counter]));
            iteration_orders.fold(Ordering::Equal, Ordering::then).then(a.cmp(&b))
        };
        frames.map(compare).fold(Ordering::Equal, Ordering::then)
    }
}
