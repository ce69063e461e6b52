//! Sub-groups. How a work-group is divided is the device's choice, so a case must give one result for many divisions.

use std::cmp::Ordering;

use itertools::Itertools;

use super::Fault;
use super::code::{Instruction, Meeting};
use super::fault::refuse_if;
use super::machine::{Item, Machine};
use super::schedule::gather;
use crate::ir::{Fence, Scalar, SubGroup};

/// One way to divide a work-group. All sub-groups but the last have `size` work-items.
#[derive(Clone, Copy)]
pub struct Division {
    /// Without one, the group is one sub-group.
    size: Option<usize>,
    /// Neighbours in the group are not neighbours in a sub-group.
    scattered: bool,
}

/// A work-item's place among the sub-groups.
#[derive(Clone, Copy, Default)]
pub struct Membership {
    pub id: u64,
    pub lane: u64,
    pub size: u64,
    pub max_size: u64,
    pub count: u64,
}

impl Division {
    pub const WHOLE: Division = Division { size: None, scattered: false };

    /// The sizes that devices have, and two that none has, in both orders between them.
    pub fn all() -> impl Iterator<Item = Division> {
        let in_order = [4, 1, 2, 3, 8, 16, 32, 64, 128].map(|size| Division { size: Some(size), scattered: false });
        let scattered = [Some(4), Some(5), None].map(|size| Division { size, scattered: true });
        in_order.into_iter().chain(scattered).chain([Division::WHOLE])
    }

    /// Tells each of `items` its place, and gives the members of each sub-group.
    pub fn divide(self, items: &mut [Item]) -> Vec<Vec<usize>> {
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
    /// Runs `members` until each has ended, or waits for the whole work-group.
    pub fn run_sub_group(
        &mut self,
        items: &mut [Item],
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
            ready.iter().try_for_each(|&at| self.run(&mut items[at]).map_err(|fault| (fault, items[at].at)))?;
            let waiting = members.iter().filter_map(|&at| Some((at, self.awaited(&items[at])?))).collect_vec();
            let hindmost = waiting.iter().min_by(|a, b| self.progress(&items[a.0], &items[b.0]));
            let Some(&(first, (function, ty))) = hindmost else { return Ok(()) };
            ready = waiting.iter().map(|(at, _)| *at).filter(|&at| self.together(&items[first], &items[at])).collect();
            let (at, is_short) = (items[first].at, function.needs_everyone() && ready.len() < members.len());
            let active = ready.iter().map(|&member| &items[member]).collect_vec();
            // Only a function that the whole sub-group must reach is sure to bring diverged work-items together again.
            let may_be_apart = !function.needs_everyone() && !active.iter().map(|item| item.path).all_equal();
            let results = refuse_if(is_short, Fault::Divergence)
                .and(refuse_if(may_be_apart, Fault::Reconvergence))
                .and_then(|()| results(function, ty, &active));
            for (&member, result) in ready.iter().zip(results.map_err(|fault| (fault, at))?) {
                (items[member].message, items[member].at) = (vec![result], at + 1);
                if function.needs_everyone() {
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

    fn awaited(&self, item: &Item) -> Option<(SubGroup, Scalar)> {
        match self.code.instructions[item.at] {
            Instruction::Meet { meeting: Meeting::SubGroup(function, ty), .. } => Some((function, ty)),
            _ => None,
        }
    }

    /// Which of two waiting work-items is further on. Within a loop that both are in, the round counts first.
    fn progress(&self, first: &Item, second: &Item) -> Ordering {
        let places = first.calls.iter().chain([&first.at]).zip(second.calls.iter().chain([&second.at]));
        let compare = |(&a, &b): (&usize, &usize)| {
            let shared = self.loops_around(a).iter().zip(self.loops_around(b)).take_while(|(a, b)| a == b);
            let rounds = shared.map(|(&counter, _)| first.iterations[counter].cmp(&second.iterations[counter]));
            rounds.fold(Ordering::Equal, Ordering::then).then(a.cmp(&b))
        };
        places.map(compare).fold(Ordering::Equal, Ordering::then)
    }
}

fn results(function: SubGroup, ty: Scalar, active: &[&Item]) -> Result<Vec<u64>, Fault> {
    refuse_if(!active[0].position.has_sub_groups(), Fault::UnspecifiedGroups)?;
    let lane = |item: &Item| item.position.sub_group.lane;
    let values = active.iter().filter_map(|item| item.message.first().copied()).collect_vec();
    let everyone = |value: u64| Ok(vec![value; active.len()]);
    let fetch = |source: fn(u64, u64) -> u64| {
        let of = |item: &&Item| active.iter().find(|other| lane(other) == source(lane(item), item.message[1]));
        active.iter().map(|item| of(item).map(|other| other.message[0]).ok_or(Fault::OutOfBounds)).collect()
    };
    let voters = || active.iter().filter(|item| item.message[0] != 0).map(|item| lane(item));
    match function {
        _ if function.collective().is_some() && function.takes_lane() => {
            refuse_if(!active.iter().map(|item| item.message[1]).all_equal(), Fault::Divergence)?;
            fetch(|_, named| named)
        }
        SubGroup::Uniform(collective) | SubGroup::NonUniform(collective) => gather(collective, ty, active),
        SubGroup::Barrier(_) => everyone(0),
        SubGroup::Elect => Ok((0..active.len()).map(|at| (at == 0).into()).collect()),
        SubGroup::AllEqual => everyone(values.iter().all_equal().into()),
        SubGroup::Ballot => everyone(voters().filter(|&lane| lane < 32).map(|lane| 1 << lane).sum()),
        SubGroup::BallotBitCount => everyone(voters().count() as u64),
        SubGroup::BroadcastFirst => everyone(values[0]),
        SubGroup::Shuffle => fetch(|_, named| named),
        SubGroup::ShuffleXor => fetch(|own, mask| own ^ mask),
        SubGroup::ShuffleUp => fetch(u64::wrapping_sub),
        SubGroup::ShuffleDown => fetch(u64::wrapping_add),
    }
}
