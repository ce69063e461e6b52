//! Runs an NDRange one work-group at a time. The work-items of a group take turns, each running to its next
//! synchronisation point.

use itertools::{Itertools, iproduct};

use super::Fault;
use super::code::{GroupOp, Instruction};
use super::collectives::collective_results;
use super::fault::refuse_if;
use super::machine::{Machine, WorkItem};
use super::memory::{Bytes, Pointer, Region, SEVERAL_ITEMS};
use super::sub_groups::{Membership, Partition};
use crate::case::Range;
use crate::ir::{Fence, Num, Query};

/// A work-item's position in its NDRange.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub dimensions: u8,
    global: [u64; 3],
    offset: [u64; 3],
    enqueued: [u64; 3],
    group: [u64; 3],
    local: [u64; 3],
    /// Whether the launch has a local size. If not, each work-item runs as its own group, and may not depend on the
    /// grouping.
    pub has_groups: bool,
    pub sub_group: Membership,
}

impl Position {
    fn first(range: &Range) -> Position {
        let padded = |sizes: Option<&Vec<u64>>, fill: u64| {
            [0, 1, 2].map(|dimension| sizes.and_then(|sizes| sizes.get(dimension)).copied().unwrap_or(fill))
        };
        Position {
            dimensions: range.global.len() as u8,
            global: padded(Some(&range.global), 1),
            offset: padded(range.offset.as_ref(), 0),
            enqueued: padded(range.local.as_ref(), 1),
            has_groups: range.local.is_some(),
            ..Position::default()
        }
    }

    fn groups(&self) -> [u64; 3] {
        [0, 1, 2].map(|d| self.global[d].div_ceil(self.enqueued[d]))
    }

    fn local_size(&self) -> [u64; 3] {
        [0, 1, 2].map(|d| self.enqueued[d].min(self.global[d] - self.group[d] * self.enqueued[d]))
    }

    /// The group ID and local ID, which identify the work-item within its launch.
    pub fn ids(&self) -> [[u64; 3]; 2] {
        [self.group, self.local]
    }

    /// Whether sub-groups may be used. They need a one-dimensional launch with a local size, because devices partition
    /// multi-dimensional groups in more ways than the reference tries.
    pub fn has_sub_groups(&self) -> bool {
        self.has_groups && self.dimensions == 1
    }

    pub fn query(&self, query: Query, dimension: u8) -> Result<u64, Fault> {
        refuse_if(query.depends_on_groups() && !self.has_groups, Fault::UnspecifiedGroups)?;
        refuse_if(query.is_sub_group_query() && !self.has_sub_groups(), Fault::UnspecifiedGroups)?;
        let ids = [0, 1, 2].map(|d| self.group[d] * self.enqueued[d] + self.local[d]);
        let linear = |id: [u64; 3], size: [u64; 3]| (id[2] * size[1] + id[1]) * size[0] + id[0];
        let (values, default_value) = match query {
            Query::WorkDim => return Ok(self.dimensions.into()),
            Query::GlobalLinearId => return Ok(linear(ids, self.global)),
            Query::LocalLinearId => return Ok(linear(self.local, self.local_size())),
            Query::SubGroupSize => return Ok(self.sub_group.size),
            Query::MaxSubGroupSize => return Ok(self.sub_group.max_size),
            Query::NumSubGroups => return Ok(self.sub_group.count),
            Query::SubGroupId => return Ok(self.sub_group.id),
            Query::SubGroupLocalId => return Ok(self.sub_group.lane),
            Query::GlobalId => ([0, 1, 2].map(|d| ids[d] + self.offset[d]), 0),
            Query::LocalId => (self.local, 0),
            Query::GroupId => (self.group, 0),
            Query::GlobalOffset => (self.offset, 0),
            Query::GlobalSize => (self.global, 1),
            Query::LocalSize => (self.local_size(), 1),
            Query::EnqueuedLocalSize => (self.enqueued, 1),
            Query::NumGroups => (self.groups(), 1),
        };
        let value = values.get(usize::from(dimension)).copied().unwrap_or(default_value);
        refuse_if(value > u32::MAX.into(), Fault::LimitExceeded).map(|()| value)
    }
}

fn grid(size: [u64; 3]) -> Vec<[u64; 3]> {
    iproduct!(0..size[2], 0..size[1], 0..size[0]).map(|(z, y, x)| [x, y, z]).collect()
}

/// A launch, ready to run.
pub struct Dispatch<'a> {
    pub entry: usize,
    pub range: &'a Range,
    /// The initial private memory of each work-item, which holds the arguments.
    pub private: Bytes,
    pub local_bytes: usize,
    pub reversed: bool,
    /// The sub-group size that the kernel requires.
    pub sub_group_size: Option<u8>,
}

impl Machine<'_> {
    /// Runs a launch. An error holds the fault and the index of the faulting instruction.
    pub fn dispatch(&mut self, dispatch: Dispatch) -> Result<(), (Fault, usize)> {
        let Dispatch { entry, range, private, local_bytes, reversed, sub_group_size } = dispatch;
        let partition = self.partition.with_required_size(sub_group_size);
        let setup_cost = range.items().saturating_mul(1 + private.values.len() as u64 / 256);
        self.consume_fuel(setup_cost).map_err(|fault| (fault, entry))?;
        let first = Position::first(range);
        let fresh = WorkItem { pc: entry, iterations: vec![0; self.code.loops], private, ..WorkItem::default() };
        let mut groups = grid(first.groups());
        if reversed {
            groups.reverse();
        }
        self.global.begin_launch();
        self.last_printer = None;
        for group in groups {
            self.global.begin_group();
            self.local.bytes.reset(local_bytes);
            self.local.begin_launch();
            let position = Position { group, ..first };
            let item = |(local, index)| WorkItem { position: Position { local, ..position }, index, ..fresh.clone() };
            let mut items = grid(position.local_size()).into_iter().zip(0..).map(item).collect_vec();
            self.run_group(&mut items, partition, reversed)?;
        }
        Ok(())
    }

    fn run_group(
        &mut self,
        items: &mut [WorkItem],
        partition: Partition,
        reversed: bool,
    ) -> Result<(), (Fault, usize)> {
        let mut sub_groups = partition.assign_sub_groups(items);
        if reversed {
            sub_groups.reverse();
        }
        loop {
            sub_groups.iter().try_for_each(|members| self.run_sub_group(items, members, reversed))?;
            let Some(pc) = items.iter().find(|item| !item.done).map(|item| item.pc) else { return Ok(()) };
            self.run_group_op(items, pc).map_err(|fault| (fault, pc))?;
            items.iter_mut().for_each(|item| item.pc += 1);
        }
    }

    /// The iteration counters of the loops around the `Call` or `Sync` at `pc`.
    pub fn loops_around(&self, pc: usize) -> &[usize] {
        match &self.code.instructions[pc] {
            Instruction::Call { loops, .. } | Instruction::Sync { loops, .. } => loops,
            _ => &[],
        }
    }

    /// Whether two work-items wait at the same instruction, with the same call stack, and in the same iteration of
    /// every enclosing loop.
    pub fn at_same_point(&self, first: &WorkItem, second: &WorkItem) -> bool {
        let mut loops = first.calls.iter().chain([&first.pc]).flat_map(|&pc| self.loops_around(pc));
        (first.pc, &first.calls) == (second.pc, &second.calls)
            && loops.all(|&counter| first.iterations[counter] == second.iterations[counter])
    }

    fn run_group_op(&mut self, items: &mut [WorkItem], pc: usize) -> Result<(), Fault> {
        refuse_if(!items[0].position.has_groups, Fault::UnspecifiedGroups)?;
        refuse_if(!items.iter().all(|item| !item.done && self.at_same_point(&items[0], item)), Fault::Divergence)?;
        let Instruction::Sync { group_op, .. } = &self.code.instructions[pc] else {
            unreachable!("work-items wait only at a Sync")
        };
        match *group_op {
            GroupOp::Barrier(fence) => {
                let fenced = [(Fence::Local, &mut self.local), (Fence::Global, &mut self.global)];
                fenced
                    .into_iter()
                    .filter(|(own, _)| [*own, Fence::Both].contains(&fence))
                    .for_each(|(_, it)| it.fence());
                Ok(())
            }
            GroupOp::Collective(collective, ty) => {
                let results = collective_results(collective, ty, &items.iter().collect_vec())?;
                items.iter_mut().zip(results).for_each(|(item, result)| item.sync_values[0] = result);
                Ok(())
            }
            GroupOp::SubGroup(..) => unreachable!("a sub-group does not wait for its work-group"),
            GroupOp::AsyncCopy(element) => {
                refuse_if(!items.iter().map(|item| &item.sync_values).all_equal(), Fault::Divergence)?;
                self.async_copy(&items[0], element)
            }
        }
    }

    /// Performs an async copy. The copy counts as an access by all work-items at once, so only a barrier orders it with
    /// their own accesses.
    fn async_copy(&mut self, item: &WorkItem, element: Num) -> Result<(), Fault> {
        let [to, from] = [0, 1].map(|arg| Pointer::unpack(item.sync_values[arg]));
        let (count, stride, size) = (item.sync_values[2], item.sync_values[3], element.size());
        refuse_if(stride == 0 || count == 0, Fault::OutOfBounds)?;
        let padding = (0..size).map(|byte| byte >= element.scalar.size() * u32::from(element.lanes)).collect_vec();
        let mut all_items = WorkItem { position: item.position, index: SEVERAL_ITEMS, ..WorkItem::default() };
        for index in 0..count {
            let nth = |pointer: Pointer| {
                let stride = if pointer.region == Region::Global { stride } else { 1 };
                pointer.offset_by(i128::from(index) * i128::from(stride) * i128::from(size), size)
            };
            self.copy(&mut all_items, nth(to)?, nth(from)?, &padding)?;
        }
        Ok(())
    }
}
