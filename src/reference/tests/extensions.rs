//! The functions of the integer extensions, against definitions that work on single bits and on Rust's own byte types.

use itertools::{Itertools, iproduct};
use rand::{Rng, SeedableRng};

use crate::ir::{Extension, Num, Scalar};
use crate::reference::Fault;
use crate::reference::extensions::apply_extension;

fn apply(function: Extension, first: Num, second: Num, operands: &[&[u64]]) -> Result<u64, Fault> {
    let (result, types) = function.signature(first, second).unwrap();
    apply_extension(function, result.scalar, &types.into_iter().zip(operands.iter().copied()).collect_vec(), 0)
}

#[test]
fn bit_fields_agree_with_a_definition_bit_by_bit() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(30);
    for scalar in Scalar::INTEGERS {
        let (ty, width) = (scalar.with_lanes(1), u64::from(scalar.bits()));
        let bit = |value: u64, at: u64| value >> at & 1 == 1;
        for (offset, count) in iproduct!(0..=width + 1, 0..=width + 1) {
            let [base, insert] = [(); 2].map(|()| scalar.wrap(random.next_u64()));
            let check = |function, operands: &[u64], definition: &dyn Fn(u64) -> bool| {
                let result = apply(function, ty, ty, &operands.iter().map(std::slice::from_ref).collect_vec());
                if offset + count > width && function != Extension::BitReverse {
                    return assert_eq!(result, Err(Fault::Domain));
                }
                assert!((0..width).all(|at| bit(result.unwrap(), at) == definition(at)), "{function:?} {operands:?}");
            };
            let is_inside = |at| (offset..offset + count).contains(&at);
            check(Extension::BitfieldInsert, &[base, insert, offset, count], &|at| {
                if is_inside(at) { bit(insert, at - offset) } else { bit(base, at) }
            });
            check(Extension::BitfieldExtractUnsigned, &[base, offset, count], &|at| {
                at < count && bit(base, offset + at)
            });
            check(Extension::BitfieldExtractSigned, &[base, offset, count], &|at| {
                count > 0 && bit(base, offset + at.min(count - 1))
            });
            check(Extension::BitReverse, &[base], &|at| bit(base, width - 1 - at));
        }
    }
}

#[test]
fn dot_products_agree_with_saturating_arithmetic_on_bytes() {
    use Extension::*;
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(30);
    let rows = [
        ([false, false], PackedUu, PackedAccSatUu),
        ([true, true], PackedSs, PackedAccSatSs),
        ([false, true], PackedUs, PackedAccSatUs),
        ([true, false], PackedSu, PackedAccSatSu),
    ];
    for ((signs, packed, packed_with_accumulator), round) in iproduct!(rows, 0..200) {
        let words = [random.next_u32(), random.next_u32()];
        let accumulator = [0, 1 << 31][round % 2] ^ (random.next_u32() as i16 as u32);
        let [a, b] =
            [0, 1].map(|at| words[at].to_le_bytes().map(|it| if signs[at] { it as i8 as i32 } else { it.into() }));
        let sum: i32 = a.iter().zip(b).map(|(a, b)| a * b).sum();
        let (accumulator, saturated) = match signs {
            [false, false] => (accumulator.into(), accumulator.saturating_add(sum as u32).into()),
            _ => (accumulator as i32 as u64, (accumulator as i32).saturating_add(sum) as u64),
        };
        let [first, second] = signs.map(|signed| Scalar::integer(1, signed).with_lanes(4));
        let ([a, b], words) = ([a, b].map(|it| it.map(|lane| lane as u64)), words.map(|it| [u64::from(it)]));
        assert_eq!(apply(Dot, first, second, &[&a, &b]), Ok(sum as u64));
        assert_eq!(apply(packed, Num::UINT, Num::UINT, &[&words[0], &words[1]]), Ok(sum as u64));
        assert_eq!(apply(DotAccSat, first, second, &[&a, &b, &[accumulator]]), Ok(saturated));
        let operands: [&[u64]; 3] = [&words[0], &words[1], &[accumulator]];
        assert_eq!(apply(packed_with_accumulator, Num::UINT, Num::UINT, &operands), Ok(saturated));
    }
}
