//! Checks each PTX instruction against a second definition, which works on single bits as the ISA's pseudo-code does.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use strum::VariantArray;

use crate::generate::{Dice, stream};
use crate::ir::{Kind, Limb, Op, Opcode, Program, Ptx, Role, Scalar, VideoOp, VideoResult};
use crate::reference::apply_ptx;

fn bit(value: i128, at: i128) -> bool {
    value >> at & 1 == 1
}

fn from_bits(width: i128, bit_at: impl Fn(i128) -> bool) -> i128 {
    (0..width).filter(|&at| bit_at(at)).map(|at| 1 << at).sum()
}

/// The `width` bits of `value` from bit `low`, as a signed or an unsigned number.
fn part(value: i128, low: i128, width: i128, is_signed: bool) -> i128 {
    from_bits(width, |at| bit(value, low + at)) - if is_signed && bit(value, low + width - 1) { 1 << width } else { 0 }
}

fn saturated(value: i128, width: i128, is_signed: bool) -> i128 {
    if is_signed { value.clamp(-1 << (width - 1), (1 << (width - 1)) - 1) } else { value.clamp(0, (1 << width) - 1) }
}

/// The meaning of a single instruction, found from its assembly text. Each operand has the value of its C type.
fn single(text: &str, operands: &[i128]) -> i128 {
    let words = text.split([' ', ';']).next().unwrap().split('.').collect_vec();
    let has = |word: &str| words.contains(&word);
    let types = words
        .iter()
        .filter_map(|it| Some((it.strip_prefix(['u', 's', 'b'])?.parse::<i128>().ok()?, it.starts_with('s'))))
        .collect_vec();
    let ((width, is_signed), [a, b, c, d]) = (types[0], [0, 1, 2, 3].map(|at| operands.get(at).copied().unwrap_or(0)));
    let limited = |count: i128| if has("clamp") { count.min(32) } else { count % 32 };
    let joined = |at: i128| if at < 32 { bit(a, at) } else { bit(b, at - 32) };
    let finished = |value: i128| if has("sat") { saturated(value, width, is_signed) } else { value };
    match words[0] {
        "add" => finished(a + b),
        "sub" => finished(a - b),
        "mul" | "mad" if has("hi") => finished(part(a.wrapping_mul(b), width, width, is_signed) + c),
        "mul24" | "mad24" if has("hi") => part(a * b, 16, 32, false) + c,
        "mul" | "mad" | "mul24" | "mad24" => a.wrapping_mul(b).wrapping_add(c),
        "sad" => c + if a < b { b - a } else { a - b },
        "div" => a / b,
        "rem" => a % b,
        "abs" => a.abs(),
        "neg" => -a,
        "min" => a.min(b),
        "max" => a.max(b),
        "and" => from_bits(width, |at| bit(a, at) && bit(b, at)),
        "or" => from_bits(width, |at| bit(a, at) || bit(b, at)),
        "xor" => from_bits(width, |at| bit(a, at) != bit(b, at)),
        "not" => from_bits(width, |at| !bit(a, at)),
        "cnot" => i128::from(a == 0),
        "lop3" => {
            let table = i128::from_str_radix(&text[text.len() - 3..][..2], 16).unwrap();
            from_bits(32, |at| bit(table, [a, b, c].iter().fold(0, |row, &it| 2 * row + i128::from(bit(it, at)))))
        }
        "shl" => from_bits(width, |at| at >= b && bit(a, at - b)),
        "shr" => from_bits(width, |at| if at + b < width { bit(a, at + b) } else { a < 0 }),
        "shf" => from_bits(32, |at| joined(if has("l") { at + 32 - limited(c) } else { at + limited(c) })),
        "popc" => (0..width).filter(|&at| bit(a, at)).count() as i128,
        "clz" => (0..width).rev().take_while(|&at| !bit(a, at)).count() as i128,
        "bfind" => (0..width)
            .rfind(|&at| bit(a, at) != (a < 0))
            .map_or(-1, |at| if has("shiftamt") { width - 1 - at } else { at }),
        "brev" => from_bits(width, |at| bit(a, width - 1 - at)),
        "bfe" => {
            let sign = is_signed && c > 0 && bit(a, (b + c - 1).min(width - 1));
            from_bits(width, |at| if at < c && b + at < width { bit(a, b + at) } else { sign })
        }
        "bfi" => from_bits(width, |at| if (c..c + d).contains(&at) { bit(a, at - c) } else { bit(b, at) }),
        "bmsk" => {
            from_bits(32, |at| (0..limited(part(b, 0, 32, false))).contains(&(at - limited(part(a, 0, 32, false)))))
        }
        "szext" if limited(b) == 0 => 0,
        "szext" => part(a, 0, limited(b), is_signed),
        "slct" => {
            if c >= 0 {
                a
            } else {
                b
            }
        }
        "prmt" => from_bits(32, |at| {
            let (byte, mode) = (at / 8, c % 4);
            let source = match words[words.len() - 1] {
                "f4e" => byte + mode,
                "b4e" => (mode - byte).rem_euclid(8),
                "rc8" => mode,
                "ecl" => byte.max(mode),
                "ecr" => byte.min(mode),
                "rc16" => byte % 2 + mode % 2 * 2,
                _ => part(c, 4 * byte, 4, false),
            };
            joined(source % 8 * 8 + if source >= 8 { 7 } else { at % 8 })
        }),
        "dp4a" => c + (0..4).map(|at| part(a, 8 * at, 8, is_signed) * part(b, 8 * at, 8, types[1].1)).sum::<i128>(),
        "dp2a" => {
            let first = if has("hi") { 16 } else { 0 };
            c + (0..2).map(|at| part(a, 16 * at, 16, is_signed) * part(b, first + 8 * at, 8, types[1].1)).sum::<i128>()
        }
        "cvt" => part(finished(part(a, 0, types[1].0, types[1].1)), 0, width, is_signed),
        "set" | "setp" => {
            let tests = [("lt", a < b), ("le", a <= b), ("gt", a > b), ("ge", a >= b), ("eq", a == b), ("ne", a != b)];
            -i128::from(tests.into_iter().any(|(name, holds)| has(name) && holds))
        }
        video => {
            let width = 32 / video[video.len() - 1..].parse().unwrap_or(1);
            let lane = |low: i128| {
                let (x, y) = (part(a, low, width, types[1].1), part(b, low, width, types[2].1));
                let exact = match video.trim_end_matches(['2', '4']) {
                    "vadd" => x + y,
                    "vsub" => x - y,
                    "vabsdiff" => x.max(y) - x.min(y),
                    "vmin" => x.min(y),
                    "vmax" => x.max(y),
                    _ => (x + y) / 2 + (x + y) % 2,
                };
                let kept = if has("sat") { saturated(exact, width, is_signed) } else { exact };
                if has("add") { kept } else { part(kept, 0, width, false) << low }
            };
            c + (0..32).step_by(width as usize).map(lane).sum::<i128>()
        }
    }
}

/// Runs the instructions of a carry chain's text with a ripple-carry adder.
fn carry_chain(text: &str, ty: Scalar, operands: &[i128]) -> i128 {
    let (width, mut carry, mut registers) = (i128::from(ty.bits()), false, HashMap::new());
    registers.extend(operands.iter().zip(1..).map(|(value, at)| (format!("%{at}"), *value)));
    for instruction in text.split(';').skip(1).filter(|it| it.contains(',')) {
        let words = instruction.split([' ', ',']).filter(|it| !it.is_empty()).collect_vec();
        let (mnemonic, sources) = (words[0], words[2..].iter().map(|it| registers[*it]).collect_vec());
        let result = match &mnemonic[..3] {
            "mov" => sources[0],
            "xor" => sources[0] ^ sources[1],
            stem => {
                let low = if mnemonic.contains(".hi") { width } else { 0 };
                let left = if stem == "mad" { sources[0].wrapping_mul(sources[1]) >> low } else { sources[0] };
                let (mut sum, mut ripple) = (0, carry && mnemonic[3..].starts_with('c'));
                for at in 0..width {
                    let (x, y) = (bit(left, at), bit(sources[sources.len() - 1], at));
                    sum += i128::from(x ^ y ^ ripple) << at;
                    ripple = [x != (stem == "sub"), y, ripple].iter().filter(|it| **it).count() > 1;
                }
                carry = if mnemonic.contains(".cc") { ripple } else { carry };
                sum
            }
        };
        registers.insert(words[1].into(), result);
    }
    registers["%0"]
}

fn all_instructions() -> Vec<Ptx> {
    let (types, flags) = (Scalar::INTEGERS, [false, true]);
    let comparisons = iproduct!([Op::Lt, Op::Le, Op::Gt, Op::Ge, Op::Eq, Op::Ne], types);
    let limbs = [2, 3].into_iter().flat_map(|count| {
        vec![[Limb::Add, Limb::Sub, Limb::MadLo, Limb::MadHi]; count].into_iter().multi_cartesian_product()
    });
    let videos = iproduct!(VideoOp::VARIANTS, [1, 2, 4], flags, flags, flags, VideoResult::VARIANTS);
    iproduct!(Opcode::VARIANTS, types)
        .map(|(&opcode, ty)| Ptx::Plain(opcode, ty))
        .chain((0..=255).map(Ptx::Lop3))
        .chain(comparisons.flat_map(|(op, ty)| [Ptx::Set(op, ty), Ptx::Select(op, ty)]))
        .chain(iproduct!(types, types, flags).map(|(to, from, saturate)| Ptx::Convert { to, from, saturate }))
        .chain(iproduct!(limbs, types, flags).map(|(limbs, ty, uses_all_limbs)| Ptx::CarryChain {
            ty,
            limbs,
            uses_all_limbs,
        }))
        .chain(videos.map(|(&op, lanes, d, a, b, &result)| Ptx::Video { op, lanes, signed: [d, a, b], result }))
        .filter(|ptx| ptx.signature().is_some())
        .collect()
}

#[test]
fn each_instruction_matches_its_bitwise_definition() {
    for (ptx, seed) in all_instructions().iter().zip(0..) {
        let ((result, signature), text, bytes) = (ptx.signature().unwrap(), ptx.text(), stream(seed, 0, 1 << 13));
        let (mut dice, mut defined) = (Dice::new(&bytes), 0);
        for _ in 0..if matches!(ptx, Ptx::Plain(..)) { 200 } else { 30 } {
            let draw = |&(ty, role): &(Scalar, Role)| match role {
                Role::BitCount => dice.below(70).into(),
                Role::Factor24 => ty.wrap((ty.to_integer(dice.value(ty)) >> 8) as u64),
                Role::Data => dice.value(ty),
            };
            let operands = signature.iter().map(draw).collect_vec();
            let values = operands.iter().zip(&signature).map(|(bits, (ty, _))| ty.to_integer(*bits)).collect_vec();
            let Ok(found) = apply_ptx(ptx, &operands) else { continue };
            let expected = match ptx {
                Ptx::CarryChain { ty, .. } => carry_chain(&text, *ty, &values),
                Ptx::Select(..) => values[if single(text.split("; ").nth(1).unwrap(), &values) == 0 { 3 } else { 2 }],
                _ => single(&text, &values),
            };
            assert_eq!(found, result.wrap(expected as u64), "{text} on {values:?}");
            defined += 1;
        }
        assert!(defined >= 25, "{text}");
    }
}

#[test]
fn different_instructions_are_printed_as_different_functions() {
    let name = |ptx: Ptx| crate::emit::print_expression(&Program::default(), &Kind::Ptx(ptx).of([]));
    assert_eq!(all_instructions().into_iter().map(name).duplicates().collect_vec(), [""; 0]);
}
