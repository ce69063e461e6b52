//! What a work-group function or a sub-group function returns to each work-item that takes part in it.

use itertools::Itertools;

use super::fault::refuse_if;
use super::machine::WorkItem;
use super::{Fault, apply};
use crate::ir::{Collective, Fold, Num, Op, Scalar, SubGroup};

/// The alignment in bytes that suffices for a block read of any type.
const BLOCK_ALIGNMENT: u32 = 16;

/// Refuses `values` unless folding them gives the same result in every order, which the specification leaves open.
fn check_order_independent(fold: Fold, ty: Scalar, values: &[u64]) -> Result<(), Fault> {
    if ty.is_float() {
        let floats = values.iter().map(|&bits| ty.to_float(bits)).collect_vec();
        let is_plain =
            |value: &f64| value.to_bits() == 0 || (ty.least_normal()..=ty.largest_finite()).contains(&value.abs());
        let total = |measure: fn(f64) -> f64| floats.iter().map(|value| measure(value.abs())).sum::<f64>();
        let is_exact = match fold {
            Fold::Add => floats.iter().all(|it| it.fract() == 0.0) && total(|it| it) <= f64::from(1 << 10),
            Fold::Mul => floats.iter().all(|it| libm::frexp(it.abs()).0 == 0.5) && total(|it| it.log2().abs()) <= 14.0,
            _ => true,
        };
        return refuse_if(!is_exact || !floats.iter().all(is_plain), Fault::UnspecifiedFloat);
    }
    let magnitudes = values.iter().map(|&bits| ty.to_integer(bits).abs());
    let bound = match fold {
        Fold::Add => magnitudes.sum(),
        Fold::Mul => magnitudes.fold(1, |product: i128, it| product.saturating_mul(it.max(1))),
        _ => 0,
    };
    refuse_if(ty.is_signed() && bound > ty.highest(), Fault::Overflow)
}

/// The folds of the first 0, 1, 2, … of `values`.
fn prefixes(fold: Fold, ty: Scalar, values: &[u64]) -> Result<Vec<u64>, Fault> {
    check_order_independent(fold, ty, values)?;
    let mut prefixes = vec![fold.identity(ty)];
    for (index, &value) in values.iter().enumerate() {
        let value = if fold.is_logical() { (value != 0).into() } else { value };
        prefixes.push(apply(fold.op(ty), ty, [prefixes[index], value, 0])?);
    }
    Ok(prefixes)
}

/// The result of `collective` for each of `items`, in order. The list may have a surplus entry at the end.
pub fn collective_results(collective: Collective, ty: Scalar, items: &[&WorkItem]) -> Result<Vec<u64>, Fault> {
    let values = items.iter().map(|item| item.sync_values[0]).collect_vec();
    let broadcast = |value: u64| vec![value; values.len()];
    Ok(match collective {
        Collective::Reduce(fold) => broadcast(prefixes(fold, ty, &values)?[values.len()]),
        Collective::Inclusive(fold) => prefixes(fold, ty, &values)?.split_off(1),
        Collective::Exclusive(fold) => prefixes(fold, ty, &values)?,
        // A device may return any non-zero value for true, so the printer adds `!!` to these calls.
        Collective::Any => broadcast(values.iter().any(|&value| value != 0).into()),
        Collective::All => broadcast(values.iter().all(|&value| value != 0).into()),
        Collective::Broadcast => {
            let source =
                items.iter().map(|item| item.sync_values[1]).all_equal_value().map_err(|_| Fault::Divergence)?;
            refuse_if(items[0].position.dimensions > 1, Fault::OutOfBounds)?;
            broadcast(*values.get(source as usize).ok_or(Fault::OutOfBounds)?)
        }
    })
}

fn lane(item: &WorkItem) -> u64 {
    item.position.sub_group.lane
}

fn selector(item: &WorkItem) -> u64 {
    item.sync_values.last().copied().unwrap_or(0)
}

/// If `function` moves values between lanes, the lane from which `item` takes its result, and which of that lane's
/// operands it takes.
fn source(function: SubGroup, item: &WorkItem) -> Option<(u64, usize)> {
    let (own, selector, width) = (lane(item), selector(item), item.position.sub_group.max_size);
    let in_pair =
        |index: u64| if index / width < 2 { (index % width, (index / width) as usize) } else { (u64::MAX, 0) };
    let rotated = |size: u64| (own - own % size + own.wrapping_add(selector) % size, 0);
    Some(match function {
        _ if function.collective() == Some(Collective::Broadcast) => (selector, 0),
        SubGroup::Shuffle | SubGroup::IntelShuffle => (selector, 0),
        SubGroup::ShuffleXor | SubGroup::IntelShuffleXor => (own ^ selector, 0),
        SubGroup::ShuffleUp => (own.wrapping_sub(selector), 0),
        SubGroup::ShuffleDown => (own + selector, 0),
        SubGroup::IntelShuffleUp => in_pair((width + own).wrapping_sub(selector)),
        SubGroup::IntelShuffleDown => in_pair(own + selector),
        SubGroup::Rotate => rotated(width),
        SubGroup::ClusteredRotate(size) => rotated(size.into()),
        _ => return None,
    })
}

fn check_operands(function: SubGroup, active: &[&WorkItem]) -> Result<(), Fault> {
    let (first, sub_group) = (active[0], active[0].position.sub_group);
    refuse_if(!first.position.has_sub_groups(), Fault::UnspecifiedGroups)?;
    refuse_if(function.cluster_size().is_some_and(|size| u64::from(size) > sub_group.max_size), Fault::OutOfBounds)?;
    let is_rotation = matches!(function, SubGroup::Rotate | SubGroup::ClusteredRotate(_));
    let is_block_read = matches!(function, SubGroup::BlockRead(_));
    let must_be_uniform = is_rotation || is_block_read || function.collective() == Some(Collective::Broadcast);
    refuse_if(must_be_uniform && !active.iter().map(|item| selector(item)).all_equal(), Fault::Divergence)?;
    // The specification does not say which sign the remainder of a negative sum has.
    refuse_if(is_rotation && (selector(first) as i64) < 0, Fault::OutOfBounds)?;
    if is_block_read {
        let pointer = super::memory::Pointer::unpack(selector(first));
        refuse_if(sub_group.size < sub_group.max_size, Fault::UnspecifiedSubGroups)?;
        refuse_if(!(pointer.address - pointer.low).is_multiple_of(BLOCK_ALIGNMENT), Fault::Misaligned)?;
    }
    Ok(())
}

/// The lanes of the result of `function` for each of the `active` work-items. `ty` is the type of their values.
pub fn sub_group_results(function: SubGroup, ty: Num, active: &[&WorkItem]) -> Result<Vec<Vec<u64>>, Fault> {
    check_operands(function, active)?;
    let lanes = usize::from(ty.lanes);
    let operand = |item: &WorkItem, at: usize| item.sync_values[at * lanes..][..lanes].to_vec();
    let result = |item: &&WorkItem| match (function, source(function, item)) {
        (_, Some((source, at))) => {
            active.iter().find(|other| lane(other) == source).map(|other| operand(other, at)).ok_or(Fault::OutOfBounds)
        }
        (SubGroup::BlockRead(_), _) => Ok(operand(item, 0)),
        _ => scalar_result(function, ty.scalar, active, item).map(|result| vec![result]),
    };
    let Some(collective) = function.collective().filter(|it| *it != Collective::Broadcast) else {
        return active.iter().map(result).collect();
    };
    let cluster = |item: &WorkItem| function.cluster_size().map(|size| lane(item) / u64::from(size));
    let mut results = Vec::new();
    for members in active.chunk_by(|first, second| cluster(first) == cluster(second)) {
        results
            .extend(collective_results(collective, ty.scalar, members)?.iter().take(members.len()).map(|&it| vec![it]));
    }
    Ok(results)
}

fn scalar_result(function: SubGroup, ty: Scalar, active: &[&WorkItem], item: &WorkItem) -> Result<u64, Fault> {
    let (own, sub_group) = (lane(item), item.position.sub_group);
    let voters = || active.iter().filter(|item| item.sync_values[0] != 0).map(|item| lane(item));
    let as_bits = |lanes: &mut dyn Iterator<Item = u64>| lanes.filter(|&lane| lane < 32).map(|lane| 1 << lane).sum();
    Ok(match function {
        SubGroup::Elect => (own == lane(active[0])).into(),
        SubGroup::AllEqual => {
            let is_like_first = |it: &&WorkItem| apply(Op::Eq, ty, [it.sync_values[0], active[0].sync_values[0], 0]);
            active.iter().map(is_like_first).fold_ok(1, |all, it| all & it)?
        }
        SubGroup::Ballot => as_bits(&mut voters()),
        SubGroup::BallotBitCount => voters().count() as u64,
        SubGroup::InverseBallot => voters().contains(&own).into(),
        SubGroup::BallotBitExtract if selector(item) >= sub_group.size => return Err(Fault::OutOfBounds),
        SubGroup::BallotBitExtract => voters().contains(&selector(item)).into(),
        SubGroup::BallotInclusiveScan => voters().filter(|&lane| lane <= own).count() as u64,
        SubGroup::BallotExclusiveScan => voters().filter(|&lane| lane < own).count() as u64,
        SubGroup::BallotFindLsb => voters().min().ok_or(Fault::OutOfBounds)?,
        SubGroup::BallotFindMsb => voters().max().ok_or(Fault::OutOfBounds)?,
        SubGroup::Mask(op) => {
            as_bits(&mut (0..sub_group.max_size).filter(|&lane| apply(op, Scalar::UInt, [lane, own, 0]) == Ok(1)))
        }
        SubGroup::BroadcastFirst => active[0].sync_values[0],
        _ => 0,
    })
}
