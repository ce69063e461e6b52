//! The meaning of the PTX instructions, as NVIDIA's PTX ISA defines them.

use super::fault::refuse_if;
use super::{Fault, apply};
use crate::ir::{Limb, Opcode, Ptx, Scalar, VideoOp, VideoResult};

/// Returns the result of a valid instruction on `operands`.
pub fn apply_ptx(ptx: &Ptx, operands: &[u64]) -> Result<u64, Fault> {
    let [a, b, c, d] = [0, 1, 2, 3].map(|at| operands.get(at).copied().unwrap_or(0));
    Ok(match *ptx {
        Ptx::Plain(opcode, ty) => {
            let (result, _) = ptx.signature().expect("the instruction is valid");
            result.wrap(plain(opcode, ty, [a, b, c, d])?)
        }
        Ptx::Lop3(table) => {
            let literal = |row: u8, bit: u8, value: u64| if row >> bit & 1 == 1 { value } else { !value };
            let rows = (0..8).filter(|row| table >> row & 1 == 1);
            Scalar::UInt
                .wrap(rows.fold(0, |sum, row| sum | literal(row, 2, a) & literal(row, 1, b) & literal(row, 0, c)))
        }
        Ptx::Set(op, ty) => apply(op, ty, [a, b, 0])? * u64::from(u32::MAX),
        Ptx::Select(op, ty) => [d, c][apply(op, ty, [a, b, 0])? as usize],
        Ptx::Convert { to, from, saturate: true } => {
            from.to_integer(from.wrap(a)).clamp(to.lowest(), to.highest()) as u64
        }
        Ptx::Convert { to, from, saturate: false } => to.wrap(from.wrap(a)),
        Ptx::CarryChain { ty, ref limbs, uses_all_limbs } => carry_chain(ty, limbs, uses_all_limbs, operands),
        Ptx::Video { op, lanes, signed, result } => video(op, lanes, signed, result, [a, b, c]),
    })
}

fn ones(count: u64) -> u64 {
    ((1u128 << count.min(64)) - 1) as u64
}

/// Lane `at` of `register`, where a lane has type `ty`.
fn lane(register: u64, ty: Scalar, at: u32) -> i128 {
    ty.to_integer(ty.wrap(register >> (at * ty.bits())))
}

/// The result before it is truncated to its type.
fn plain(opcode: Opcode, ty: Scalar, [a, b, c, d]: [u64; 4]) -> Result<u64, Fault> {
    use Opcode::*;
    let (x, y, z, width) = (ty.to_integer(a), ty.to_integer(b), ty.to_integer(c), u64::from(ty.bits()));
    let (bits, product) = (ty.unsigned().wrap(a), x.wrapping_mul(y));
    let (joined, saturated) = (b << 32 | bits, |value: i128| value.clamp(ty.lowest(), ty.highest()) as u64);
    let product_24 = || {
        let range = ty.lowest() >> 8..=ty.highest() >> 8;
        refuse_if(!range.contains(&x) || !range.contains(&y), Fault::Domain).map(|()| product)
    };
    // The ISA restricts a field's position and length to eight bits.
    let field = |position: u64, length: u64| refuse_if(position.max(length) > 255, Fault::Domain);
    let low_bits = |value: i128, length: u64| match length {
        0 => 0,
        _ if ty.is_signed() => (value << (128 - length) >> (128 - length)) as u64,
        _ => value as u64 & ones(length),
    };
    let highest_bit = (if x < 0 { !x } else { x }).checked_ilog2().map(u64::from);
    let permuted = |selectors: [u64; 4]| {
        let selector = if opcode == Prmt { c } else { selectors[c as usize & 3] };
        let byte = |at: u64| {
            let nibble = selector >> (4 * at);
            let byte = (joined >> (8 * (nibble & 7))) as i8;
            u64::from(if nibble & 8 == 0 { byte } else { byte >> 7 } as u8) << (8 * at)
        };
        (0..4).map(byte).sum::<u64>()
    };
    let dot = |lanes: u32, first: u32, is_signed: bool| {
        let (left, right) = (Scalar::integer(4 / lanes, ty.is_signed()), Scalar::integer(1, is_signed));
        c.wrapping_add((0..lanes).map(|at| lane(a, left, at) * lane(b, right, first + at)).sum::<i128>() as u64)
    };
    Ok(match opcode {
        Add => a.wrapping_add(b),
        Sub => a.wrapping_sub(b),
        AddSat => saturated(x + y),
        SubSat => saturated(x - y),
        MulLo | MulWide | MadLo | MadWide => c.wrapping_add(product as u64),
        MulHi | MadHi => c.wrapping_add((product >> width) as u64),
        MadHiSat => saturated((product >> width) + z),
        Mul24Lo | Mad24Lo => c.wrapping_add(product_24()? as u64),
        Mul24Hi | Mad24Hi => c.wrapping_add((product_24()? >> 16) as u64),
        Sad => c.wrapping_add(x.abs_diff(y) as u64),
        Div => a.checked_div(b).ok_or(Fault::DivisionByZero)?,
        Rem => a.checked_rem(b).ok_or(Fault::DivisionByZero)?,
        // The ISA does not say what the absolute value of the lowest integer is.
        Abs => refuse_if(x == ty.lowest(), Fault::Domain).map(|()| x.unsigned_abs() as u64)?,
        Neg => a.wrapping_neg(),
        Min => x.min(y) as u64,
        Max => x.max(y) as u64,
        And => a & b,
        Or => a | b,
        Xor => a ^ b,
        Not => !a,
        Cnot => (a == 0).into(),
        Shl => (x << b.min(width)) as u64,
        Shr => (x >> b.min(width)) as u64,
        ShfLeftWrap => joined << (c & 31) >> 32,
        ShfLeftClamp => joined << c.min(32) >> 32,
        ShfRightWrap => joined >> (c & 31),
        ShfRightClamp => joined >> c.min(32),
        Popc => bits.count_ones().into(),
        Clz => u64::from(bits.leading_zeros()) - (64 - width),
        Bfind => highest_bit.unwrap_or(u64::MAX),
        BfindShift => highest_bit.map_or(u64::MAX, |at| width - 1 - at),
        Brev => bits.reverse_bits() >> (64 - width),
        Bfe => field(b, c).map(|()| low_bits(x >> b.min(width), c.min(width)))?,
        Bfi => {
            field(c, d)?;
            let shifted = |value: u64| (u128::from(value) << c.min(width)) as u64;
            b & !shifted(ones(d)) | shifted(a & ones(d))
        }
        BmskWrap => ones(b & 31) << (a & 31),
        BmskClamp => ones(b.min(32)) << a.min(32),
        SzextWrap => low_bits(x, b & 31),
        SzextClamp => low_bits(x, b.min(32)),
        Slct => [a, b][usize::from((c as i32) < 0)],
        Prmt => permuted([0; 4]),
        PrmtF4e => permuted([0x3210, 0x4321, 0x5432, 0x6543]),
        PrmtB4e => permuted([0x5670, 0x6701, 0x7012, 0x0123]),
        PrmtRc8 => permuted([0x0000, 0x1111, 0x2222, 0x3333]),
        PrmtEcl => permuted([0x3210, 0x3211, 0x3222, 0x3333]),
        PrmtEcr => permuted([0x0000, 0x1110, 0x2210, 0x3210]),
        PrmtRc16 => permuted([0x1010, 0x3232, 0x1010, 0x3232]),
        Dp4aUnsigned | Dp4aSigned => dot(4, 0, opcode == Dp4aSigned),
        Dp2aLoUnsigned | Dp2aLoSigned => dot(2, 0, opcode == Dp2aLoSigned),
        Dp2aHiUnsigned | Dp2aHiSigned => dot(2, 2, opcode == Dp2aHiSigned),
    })
}

fn carry_chain(ty: Scalar, limbs: &[Limb], uses_all_limbs: bool, mut operands: &[u64]) -> u64 {
    let unsigned = |bits: u64| i128::from(ty.unsigned().wrap(bits));
    // A borrow is a carry of -1.
    let (mut carry, mut result) = (0, 0);
    for limb in limbs {
        let own = operands.split_off(..limb.arity()).expect("the instruction is valid");
        let product = ty.to_integer(own[0]).wrapping_mul(ty.to_integer(own[1]));
        let sum = carry
            + match limb {
                Limb::Add => unsigned(own[0]) + unsigned(own[1]),
                Limb::Sub => unsigned(own[0]) - unsigned(own[1]),
                Limb::MadLo => unsigned(product as u64) + unsigned(own[2]),
                Limb::MadHi => unsigned((product >> ty.bits()) as u64) + unsigned(own[2]),
            };
        (carry, result) = (sum >> ty.bits(), sum as u64 ^ if uses_all_limbs { result } else { 0 });
    }
    ty.wrap(result)
}

fn video(op: VideoOp, lanes: u8, signed: [bool; 3], result: VideoResult, [a, b, c]: [u64; 3]) -> u64 {
    let [ty, first, second] = signed.map(|is_signed| Scalar::integer(4 / u32::from(lanes), is_signed));
    let part = |at: u32| {
        let (x, y) = (lane(a, first, at), lane(b, second, at));
        let exact = match op {
            VideoOp::Add => x + y,
            VideoOp::Sub => x - y,
            VideoOp::Absdiff => (x - y).abs(),
            VideoOp::Min => x.min(y),
            VideoOp::Max => x.max(y),
            VideoOp::Avrg => (x + y + i128::from(x + y >= 0)) >> 1,
        };
        let placed = |value: i128| ty.unsigned().wrap(value as u64) << (at * ty.bits());
        match result {
            VideoResult::Wrapped => placed(exact),
            VideoResult::Saturated => placed(exact.clamp(ty.lowest(), ty.highest())),
            VideoResult::Accumulated => exact as u64,
        }
    };
    Scalar::integer(4, signed[0]).wrap((0..lanes.into()).map(part).fold(c, u64::wrapping_add))
}
