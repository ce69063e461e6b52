//! Evaluates bit-field functions and integer dot products.

use super::Fault;
use super::fault::refuse_if;
use crate::ir::{Extension, Num, Scalar};

/// Computes lane `lane` of a result of type `result`. Each operand is given as its type and its lanes.
pub fn apply_extension(function: Extension, result: Scalar, args: &[(Num, &[u64])], lane: usize) -> Result<u64, Fault> {
    if function.is_dot_product() {
        let factor = |arg: usize, at: usize| match function.packed_types() {
            Some(types) => types[arg].to_integer(types[arg].wrap(args[arg].1[0] >> (8 * at))),
            None => args[arg].0.scalar.to_integer(args[arg].1[at]),
        };
        let accumulator = args.get(2).map_or(0, |(_, lanes)| result.to_integer(lanes[0]));
        let sum = accumulator + (0..4).map(|at| factor(0, at) * factor(1, at)).sum::<i128>();
        return Ok(sum.clamp(result.lowest(), result.highest()) as u64);
    }
    let (base, width) = (result.unsigned().wrap(args[0].1[lane]), result.bits());
    let [.., (_, &[offset]), (_, &[count])] = *args else {
        return Ok(result.wrap(base.reverse_bits() >> (64 - width)));
    };
    refuse_if(offset + count > width.into(), Fault::Domain)?;
    let (base, mask) = (u128::from(base), (1u128 << count) - 1);
    let field = base >> offset & mask;
    let bits = match function {
        Extension::BitfieldInsert => base & !(mask << offset) | (u128::from(args[1].1[lane]) & mask) << offset,
        Extension::BitfieldExtractSigned if field > mask / 2 => field | !mask,
        _ => field,
    };
    Ok(result.wrap(bits as u64))
}
