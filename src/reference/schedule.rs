//! Runs an NDRange: one work-group after another, and its work-items in turn from meeting to meeting.

use itertools::{Itertools, iproduct};

use super::code::{Instruction, Meeting};
use super::fault::refuse_if;
use super::machine::{Item, Machine};
use super::memory::{Bytes, Pointer, Region, SEVERAL};
use super::sub_groups::Membership;
use super::{Fault, apply};
use crate::case::Range;
use crate::ir::{Collective, Fence, Fold, Num, Op, Query, Scalar};

/// Where a work-item is in its NDRange.
#[derive(Clone, Copy, Default)]
pub struct Position {
    dimensions: u8,
    global: [u64; 3],
    offset: [u64; 3],
    enqueued: [u64; 3],
    group: [u64; 3],
    local: [u64; 3],
    /// Without a local size each work-item is run as a group of its own, and may not ask about groups.
    pub has_groups: bool,
    pub sub_group: Membership,
}

impl Position {
    fn first(range: &Range) -> Position {
        let padded = |sizes: Option<&Vec<u64>>, absent: u64| {
            [0, 1, 2].map(|dimension| sizes.and_then(|sizes| sizes.get(dimension)).copied().unwrap_or(absent))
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

    /// Tells it from the others of its launch.
    pub fn number(&self) -> [[u64; 3]; 2] {
        [self.group, self.local]
    }

    /// Devices divide groups of several dimensions in more ways than are tried.
    pub fn has_sub_groups(&self) -> bool {
        self.has_groups && self.dimensions == 1
    }

    pub fn answer(&self, query: Query, dimension: u8) -> Result<u64, Fault> {
        refuse_if(query.depends_on_groups() && !self.has_groups, Fault::UnspecifiedGroups)?;
        refuse_if(query.is_of_sub_group() && !self.has_sub_groups(), Fault::UnspecifiedGroups)?;
        let ids = [0, 1, 2].map(|d| self.group[d] * self.enqueued[d] + self.local[d]);
        let linear = |id: [u64; 3], size: [u64; 3]| (id[2] * size[1] + id[1]) * size[0] + id[0];
        let (values, beyond) = match query {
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
        let value = values.get(usize::from(dimension)).copied().unwrap_or(beyond);
        refuse_if(value > u32::MAX.into(), Fault::Exhausted).map(|()| value)
    }
}

fn grid(size: [u64; 3]) -> Vec<[u64; 3]> {
    iproduct!(0..size[2], 0..size[1], 0..size[0]).map(|(z, y, x)| [x, y, z]).collect()
}

/// A launch, ready to run.
pub struct Dispatch<'a> {
    pub entry: usize,
    pub range: &'a Range,
    /// A work-item's memory, with the arguments in place.
    pub private: Bytes,
    pub local_bytes: usize,
    pub reversed: bool,
}

impl Machine<'_> {
    /// A fault comes with the instruction that met it.
    pub fn dispatch(&mut self, dispatch: Dispatch) -> Result<(), (Fault, usize)> {
        let Dispatch { entry, range, private, local_bytes, reversed } = dispatch;
        let frames = range.items().saturating_mul(1 + private.values.len() as u64 / 256);
        self.burn(frames).map_err(|fault| (fault, entry))?;
        let first = Position::first(range);
        let fresh = Item { at: entry, iterations: vec![0; self.code.loops], private, ..Item::default() };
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
            let item = |(local, index)| Item { position: Position { local, ..position }, index, ..fresh.clone() };
            let mut items = grid(position.local_size()).into_iter().zip(0..).map(item).collect_vec();
            self.run_group(&mut items, reversed)?;
        }
        Ok(())
    }

    fn run_group(&mut self, items: &mut [Item], reversed: bool) -> Result<(), (Fault, usize)> {
        let mut sub_groups = self.division.divide(items);
        if reversed {
            sub_groups.reverse();
        }
        loop {
            sub_groups.iter().try_for_each(|members| self.run_sub_group(items, members, reversed))?;
            let Some(at) = items.iter().find(|item| !item.done).map(|item| item.at) else { return Ok(()) };
            self.meet(items, at).map_err(|fault| (fault, at))?;
            items.iter_mut().for_each(|item| item.at += 1);
        }
    }

    /// The counters of the loops around a call or a meeting.
    pub fn loops_around(&self, at: usize) -> &[usize] {
        match &self.code.instructions[at] {
            Instruction::Call { loops, .. } | Instruction::Meet { loops, .. } => loops,
            _ => &[],
        }
    }

    /// Whether two waiting work-items came through the same calls, in the same round of every loop around them.
    pub fn together(&self, first: &Item, second: &Item) -> bool {
        let mut loops = first.calls.iter().chain([&first.at]).flat_map(|&at| self.loops_around(at));
        (first.at, &first.calls) == (second.at, &second.calls)
            && loops.all(|&counter| first.iterations[counter] == second.iterations[counter])
    }

    fn meet(&mut self, items: &mut [Item], at: usize) -> Result<(), Fault> {
        refuse_if(!items[0].position.has_groups, Fault::UnspecifiedGroups)?;
        refuse_if(!items.iter().all(|item| !item.done && self.together(&items[0], item)), Fault::Divergence)?;
        let Instruction::Meet { meeting, .. } = &self.code.instructions[at] else { unreachable!("items wait there") };
        match *meeting {
            Meeting::Barrier(fence) => {
                let fenced = [(Fence::Local, &mut self.local), (Fence::Global, &mut self.global)];
                fenced
                    .into_iter()
                    .filter(|(own, _)| [*own, Fence::Both].contains(&fence))
                    .for_each(|(_, it)| it.fence());
                Ok(())
            }
            Meeting::Collective(collective, ty) => {
                let results = gather(collective, ty, &items.iter().collect_vec())?;
                items.iter_mut().zip(results).for_each(|(item, result)| item.message[0] = result);
                Ok(())
            }
            Meeting::SubGroup(..) => unreachable!("a sub-group does not wait for its work-group"),
            Meeting::AsyncCopy(element) => {
                refuse_if(!items.iter().map(|item| &item.message).all_equal(), Fault::Divergence)?;
                self.async_copy(&items[0], element)
            }
        }
    }

    /// The copy counts as the work of all work-items at once, so only a barrier orders it with their own accesses.
    fn async_copy(&mut self, item: &Item, element: Num) -> Result<(), Fault> {
        let [to, from] = [0, 1].map(|arg| Pointer::unpack(item.message[arg]));
        let (count, stride, size) = (item.message[2], item.message[3], element.size());
        refuse_if(stride == 0 || count == 0, Fault::OutOfBounds)?;
        let padding = (0..size).map(|byte| byte >= element.scalar.size() * u32::from(element.lanes)).collect_vec();
        let mut everyone = Item { position: item.position, index: SEVERAL, ..Item::default() };
        for index in 0..count {
            let nth = |pointer: Pointer| {
                let stride = if pointer.region == Region::Global { stride } else { 1 };
                pointer.moved(i128::from(index) * i128::from(stride) * i128::from(size), size)
            };
            self.copy(&mut everyone, nth(to)?, nth(from)?, &padding)?;
        }
        Ok(())
    }
}

/// What each of `items` takes away. More results than work-items may follow.
pub fn gather(collective: Collective, ty: Scalar, items: &[&Item]) -> Result<Vec<u64>, Fault> {
    let values = items.iter().map(|item| item.message[0]).collect_vec();
    let prefixes = |fold: Fold| -> Result<Vec<u64>, Fault> {
        let (op, identity) = match fold {
            Fold::Add => (Op::Add, 0),
            Fold::Min => (Op::Min, ty.highest()),
            Fold::Max => (Op::Max, ty.lowest()),
        };
        // The order of the additions is open, so a signed sum must be safe in any.
        let magnitude: i128 = values.iter().map(|&value| ty.to_integer(value).abs()).sum();
        refuse_if(fold == Fold::Add && ty.is_signed() && magnitude > ty.highest(), Fault::Overflow)?;
        let mut prefixes = vec![identity as u64];
        for (index, &value) in values.iter().enumerate() {
            prefixes.push(apply(op, ty, [prefixes[index], value, 0])?);
        }
        Ok(prefixes)
    };
    let everyone = |value: u64| vec![value; values.len()];
    Ok(match collective {
        Collective::Reduce(fold) => everyone(prefixes(fold)?[values.len()]),
        Collective::Inclusive(fold) => prefixes(fold)?.split_off(1),
        Collective::Exclusive(fold) => prefixes(fold)?,
        // Truth is "non-zero" here; the printer turns it into 1.
        Collective::Any => everyone(values.iter().any(|&value| value != 0).into()),
        Collective::All => everyone(values.iter().all(|&value| value != 0).into()),
        Collective::Broadcast => {
            let source = items.iter().map(|item| item.message[1]).all_equal_value().map_err(|_| Fault::Divergence)?;
            refuse_if(items[0].position.dimensions > 1, Fault::OutOfBounds)?;
            everyone(*values.get(source as usize).ok_or(Fault::OutOfBounds)?)
        }
    })
}
