//! The PTX instructions that a kernel may hold as inline assembly. They compute on integer registers, and neither access
//! memory nor branch.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Op, Scalar, TypeRule};

/// What an instruction does with an operand. The generator draws suitable values for each role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Data,
    /// A shift count, or the position or length of a bit field.
    BitCount,
    /// An integer that must fit in 24 bits.
    Factor24,
}

macro_rules! opcodes {
    ($($opcode:ident $text:literal $types:literal $signature:literal;)*) => {
        /// An instruction whose only variable part is its type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
        #[serde(rename_all = "snake_case")]
        pub enum Opcode { $($opcode),* }

        impl Opcode {
            fn row(self) -> [&'static str; 3] { match self { $(Opcode::$opcode => [$text, $types, $signature]),* } }
        }
    };
}

// Each row has the mnemonic, the types that may replace its `#`, and the signature. The signature's first letter is the
// result: `t` is the instruction's type, `w` is twice as wide, `u` is `uint`, `s` is `int`, `n` is a bit count, and `f` is a
// 24-bit factor.
opcodes! {
    Add "add.#" "u16 s16 u32 s32 u64 s64" "ttt";
    Sub "sub.#" "u16 s16 u32 s32 u64 s64" "ttt";
    AddSat "add.sat.#" "s32" "ttt";
    SubSat "sub.sat.#" "s32" "ttt";
    MulLo "mul.lo.#" "u16 s16 u32 s32 u64 s64" "ttt";
    MulHi "mul.hi.#" "u16 s16 u32 s32 u64 s64" "ttt";
    MulWide "mul.wide.#" "u16 s16 u32 s32" "wtt";
    MadLo "mad.lo.#" "u16 s16 u32 s32 u64 s64" "tttt";
    MadHi "mad.hi.#" "u16 s16 u32 s32 u64 s64" "tttt";
    MadHiSat "mad.hi.sat.#" "s32" "tttt";
    MadWide "mad.wide.#" "u16 s16 u32 s32" "wttw";
    Mul24Lo "mul24.lo.#" "u32 s32" "tff";
    Mul24Hi "mul24.hi.#" "u32 s32" "tff";
    Mad24Lo "mad24.lo.#" "u32 s32" "tfft";
    Mad24Hi "mad24.hi.#" "u32 s32" "tfft";
    Sad "sad.#" "u16 s16 u32 s32 u64 s64" "tttt";
    Div "div.#" "u16 u32 u64" "ttt";
    Rem "rem.#" "u16 u32 u64" "ttt";
    Abs "abs.#" "s16 s32 s64" "tt";
    Neg "neg.#" "s16 s32 s64" "tt";
    Min "min.#" "u16 s16 u32 s32 u64 s64" "ttt";
    Max "max.#" "u16 s16 u32 s32 u64 s64" "ttt";
    And "and.#" "b16 b32 b64" "ttt";
    Or "or.#" "b16 b32 b64" "ttt";
    Xor "xor.#" "b16 b32 b64" "ttt";
    Not "not.#" "b16 b32 b64" "tt";
    Cnot "cnot.#" "b16 b32 b64" "tt";
    Shl "shl.#" "b16 b32 b64" "ttn";
    Shr "shr.#" "u16 s16 u32 s32 u64 s64" "ttn";
    ShfLeftWrap "shf.l.wrap.#" "b32" "tttn";
    ShfLeftClamp "shf.l.clamp.#" "b32" "tttn";
    ShfRightWrap "shf.r.wrap.#" "b32" "tttn";
    ShfRightClamp "shf.r.clamp.#" "b32" "tttn";
    Popc "popc.#" "b32 b64" "ut";
    Clz "clz.#" "b32 b64" "ut";
    Bfind "bfind.#" "u32 s32 u64 s64" "ut";
    BfindShift "bfind.shiftamt.#" "u32 s32 u64 s64" "ut";
    Brev "brev.#" "b32 b64" "tt";
    Bfe "bfe.#" "u32 s32 u64 s64" "ttnn";
    Bfi "bfi.#" "b32 b64" "tttnn";
    BmskWrap "bmsk.wrap.#" "b32" "tnn";
    BmskClamp "bmsk.clamp.#" "b32" "tnn";
    SzextWrap "szext.wrap.#" "u32 s32" "ttn";
    SzextClamp "szext.clamp.#" "u32 s32" "ttn";
    Slct "slct.#.s32" "u16 s16 u32 s32 u64 s64" "ttts";
    Prmt "prmt.#" "b32" "tttu";
    PrmtF4e "prmt.#.f4e" "b32" "tttu";
    PrmtB4e "prmt.#.b4e" "b32" "tttu";
    PrmtRc8 "prmt.#.rc8" "b32" "tttu";
    PrmtEcl "prmt.#.ecl" "b32" "tttu";
    PrmtEcr "prmt.#.ecr" "b32" "tttu";
    PrmtRc16 "prmt.#.rc16" "b32" "tttu";
    Dp4aUnsigned "dp4a.#.u32" "u32 s32" "ttut";
    Dp4aSigned "dp4a.#.s32" "u32 s32" "stss";
    Dp2aLoUnsigned "dp2a.lo.#.u32" "u32 s32" "ttut";
    Dp2aLoSigned "dp2a.lo.#.s32" "u32 s32" "stss";
    Dp2aHiUnsigned "dp2a.hi.#.u32" "u32 s32" "ttut";
    Dp2aHiSigned "dp2a.hi.#.s32" "u32 s32" "stss";
}

impl Opcode {
    /// The instruction that does what `op` does for operands in range.
    pub fn like(op: Op) -> Option<Opcode> {
        use Opcode::*;
        let pairs = [
            (Op::Add, Add),
            (Op::Sub, Sub),
            (Op::Mul, MulLo),
            (Op::MulHi, MulHi),
            (Op::MadHi, MadHi),
            (Op::AddSat, AddSat),
            (Op::SubSat, SubSat),
            (Op::Div, Div),
            (Op::Rem, Rem),
            (Op::Abs, Abs),
            (Op::Negate, Neg),
            (Op::Min, Min),
            (Op::Max, Max),
            (Op::And, And),
            (Op::Or, Or),
            (Op::Xor, Xor),
            (Op::Complement, Not),
            (Op::Shl, Shl),
            (Op::Shr, Shr),
            (Op::Popcount, Popc),
            (Op::Clz, Clz),
        ];
        pairs.into_iter().find_map(|(like, opcode)| (like == op).then_some(opcode))
    }

    /// The name that the instruction gives to `ty`, if the instruction takes that type.
    fn type_name(self, ty: Scalar) -> Option<&'static str> {
        let (exact, mut names) = (type_name(ty), self.row()[1].split(' '));
        names.find(|name| *name == exact || name.strip_prefix('b') == Some(&exact[1..]))
    }
}

/// One limb of a multi-word addition or subtraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Limb {
    Add,
    Sub,
    MadLo,
    MadHi,
}

impl Limb {
    pub fn arity(self) -> usize {
        if matches!(self, Limb::Add | Limb::Sub) { 2 } else { 3 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "lowercase", prefix = "v")]
pub enum VideoOp {
    Add,
    Sub,
    Absdiff,
    Min,
    Max,
    Avrg,
}

/// What a video instruction does with the exact result of each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum VideoResult {
    Wrapped,
    Saturated,
    /// The lanes are added to a third operand.
    Accumulated,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ptx {
    Plain(Opcode, Scalar),
    /// `lop3.b32` with its truth table.
    Lop3(u8),
    /// `set`, which gives all ones if the comparison holds.
    Set(Op, Scalar),
    /// `setp` on the first two operands, and `selp` between the other two.
    Select(Op, Scalar),
    /// `cvt`. An 8-bit type is held in a 32-bit register.
    Convert {
        to: Scalar,
        from: Scalar,
        saturate: bool,
    },
    /// Instructions that pass a carry from one to the next. The result is the last limb, or the XOR of all limbs.
    CarryChain {
        ty: Scalar,
        limbs: Vec<Limb>,
        uses_all_limbs: bool,
    },
    /// A video instruction on 1, 2 or 4 lanes of a register. `signed` is for the result and the first two operands.
    Video {
        op: VideoOp,
        lanes: u8,
        signed: [bool; 3],
        result: VideoResult,
    },
}

fn type_name(ty: Scalar) -> String {
    format!("{}{}", if ty.is_signed() { 's' } else { 'u' }, ty.bits())
}

impl Ptx {
    /// The instruction's name without its modifiers.
    pub fn name(&self) -> &'static str {
        match self {
            Ptx::Plain(opcode, _) => opcode.row()[0].split('.').next().unwrap_or_default(),
            Ptx::Lop3(_) => "lop3",
            Ptx::Set(..) => "set",
            Ptx::Select(..) => "selp",
            Ptx::Convert { .. } => "cvt",
            Ptx::CarryChain { .. } => "carry chain",
            Ptx::Video { op, .. } => op.into(),
        }
    }

    /// The result's type, and each operand's type and role. Returns `None` if PTX has no such instruction.
    pub fn signature(&self) -> Option<(Scalar, Vec<(Scalar, Role)>)> {
        let is_register = |ty: Scalar| !ty.is_float() && ty.size() > 1;
        let data =
            |result: Scalar, operands: &[Scalar]| (result, operands.iter().map(|&it| (it, Role::Data)).collect());
        match *self {
            Ptx::Plain(opcode, ty) => {
                opcode.type_name(ty).filter(|_| is_register(ty))?;
                let mut parts = opcode.row()[2].chars().map(|letter| match letter {
                    'w' => (Scalar::integer(2 * ty.size(), ty.is_signed()), Role::Data),
                    'u' => (Scalar::UInt, Role::Data),
                    's' => (Scalar::Int, Role::Data),
                    'n' => (Scalar::UInt, Role::BitCount),
                    'f' => (ty, Role::Factor24),
                    _ => (ty, Role::Data),
                });
                Some((parts.next()?.0, parts.collect()))
            }
            Ptx::Lop3(_) => Some(data(Scalar::UInt, &[Scalar::UInt; 3])),
            Ptx::Set(op, ty) | Ptx::Select(op, ty) if op.type_rule() != TypeRule::Compare || !is_register(ty) => None,
            Ptx::Set(_, ty) => Some(data(Scalar::UInt, &[ty; 2])),
            Ptx::Select(_, ty) => Some(data(ty, &[ty; 4])),
            Ptx::Convert { to, from, saturate } => {
                let register = |ty: Scalar| if ty.size() == 1 { Scalar::integer(4, ty.is_signed()) } else { ty };
                let is_integer = !to.is_float() && !from.is_float();
                // PTX forbids `.sat` where no value could be out of range.
                let can_overflow = || from.lowest() < to.lowest() || from.highest() > to.highest();
                (is_integer && (!saturate || can_overflow())).then(|| data(register(to), &[register(from)]))
            }
            Ptx::CarryChain { ty, ref limbs, .. } => {
                // PTX does not say how a borrow relates to a carry, so a chain has only one of them.
                let is_uniform = limbs.iter().map(|limb| *limb == Limb::Sub).all_equal();
                let is_valid = is_register(ty) && ty.size() >= 4 && (2..=4).contains(&limbs.len()) && is_uniform;
                is_valid.then(|| data(ty, &vec![ty; limbs.iter().map(|limb| limb.arity()).sum()]))
            }
            Ptx::Video { op, lanes, signed, result } => {
                let [ty, first, second] = signed.map(|is_signed| Scalar::integer(4, is_signed));
                let arity = if result == VideoResult::Accumulated { 3 } else { 2 };
                let is_valid = matches!(lanes, 2 | 4) || (lanes == 1 && op != VideoOp::Avrg);
                is_valid.then(|| data(ty, &[first, second, ty][..arity]))
            }
        }
    }

    /// The assembly text of a valid instruction, with `%0` for the result and `%1` onwards for the operands. Only the last
    /// instruction writes `%0`, so the result may share a register with an operand.
    pub fn text(&self) -> String {
        let arity = self.signature().map_or(0, |(_, operands)| operands.len());
        let registers = (0..=arity).map(|at| format!("%{at}")).join(", ");
        match *self {
            Ptx::Plain(opcode, ty) => {
                format!("{} {registers};", opcode.row()[0].replace('#', opcode.type_name(ty).unwrap_or_default()))
            }
            Ptx::Lop3(table) => format!("lop3.b32 {registers}, {table:#04x};"),
            Ptx::Set(op, ty) => format!("set.{}.u32.{} {registers};", op.name(), type_name(ty)),
            Ptx::Select(op, ty) => {
                format!("{{ .reg .pred p; setp.{0}.{1} p, %1, %2; selp.{1} %0, %3, %4, p; }}", op.name(), type_name(ty))
            }
            Ptx::Convert { to, from, saturate } => {
                format!("cvt{}.{}.{} {registers};", if saturate { ".sat" } else { "" }, type_name(to), type_name(from))
            }
            Ptx::CarryChain { ty, ref limbs, uses_all_limbs } => carry_chain_text(ty, limbs, uses_all_limbs),
            Ptx::Video { op, lanes, signed, result } => {
                let types = signed.map(|is_signed| type_name(Scalar::integer(4, is_signed))).join(".");
                let mode = ["", ".sat", ".add"][result as usize];
                let (count, unused) = match lanes {
                    1 => (String::new(), ""),
                    // The forms with several lanes always have a third operand, for lanes that they do not write.
                    _ => (lanes.to_string(), if arity == 2 { ", %1" } else { "" }),
                };
                format!("{}{count}.{types}{mode} {registers}{unused};", <&str>::from(op))
            }
        }
    }
}

fn carry_chain_text(ty: Scalar, limbs: &[Limb], uses_all_limbs: bool) -> String {
    let (name, last, mut operands) = (type_name(ty), limbs.len() - 1, 1..);
    let mut text = format!("{{ .reg .{name} t<{}>;", limbs.len());
    for (at, limb) in limbs.iter().enumerate() {
        let (stem, half) = [("add", ""), ("sub", ""), ("mad", ".lo"), ("mad", ".hi")][*limb as usize];
        let (carry_in, carry_out) = (if at > 0 { "c" } else { "" }, if at < last { ".cc" } else { "" });
        let sources = operands.by_ref().take(limb.arity()).map(|at| format!("%{at}")).join(", ");
        text += &format!(" {stem}{carry_in}{half}{carry_out}.{name} t{at}, {sources};");
    }
    for at in (0..last).filter(|_| uses_all_limbs) {
        text += &format!(" xor.b{} t{last}, t{last}, t{at};", ty.bits());
    }
    text + &format!(" mov.{name} %0, t{last}; }}")
}
