//! Mutations of the NDRange and the input data.

use itertools::Itertools;

use crate::case::{Arg, Case};
use crate::generate::Dice;

/// Changes the local size, and sometimes shrinks the global size. The NDRange never grows, so the buffers stay large
/// enough.
pub fn resize(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    let mut range = case.launches().next()?.range.clone();
    let (old, axis) = (range.clone(), dice.index(range.global.len()));
    range.global[axis] = range.global[axis].div_ceil(dice.pick(&[1, 1, 2, 3]));
    let divisors = (1..=64).filter(|&size| range.global[axis].is_multiple_of(size)).collect_vec();
    range.local.get_or_insert(vec![1; old.global.len()])[axis] = dice.pick(&divisors);
    case.launches_mut().filter(|launch| launch.range == old).for_each(|launch| launch.range = range.clone());
    Some(())
}

pub fn change_data(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    for arg in case.launches_mut().flat_map(|launch| &mut launch.args) {
        if let (Arg::Scalar(scalar, bits), true) = (arg, dice.chance(20)) {
            *bits = dice.value(*scalar);
        }
    }
    let (_, buffer) = case.buffers.get_index_mut(dice.index(case.buffers.len()))?;
    for _ in 0..8 {
        let (at, bytes) = (dice.index(buffer.count), buffer.scalar.bytes(dice.value(buffer.scalar)).collect_vec());
        buffer.init.as_mut()?[at * bytes.len()..][..bytes.len()].copy_from_slice(&bytes);
    }
    Some(())
}
