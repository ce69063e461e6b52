//! Inline PTX in a folds case. NVIDIA's first compiler passes it on unchanged, so `ptxas` meets instructions and
//! combinations that C never compiles to.

use itertools::Itertools;
use strum::VariantArray;

use super::compose::Composer;
use super::lower::Value;
use crate::generate::Dice;
use crate::generate::expr::COMPARISONS;
use crate::ir::{Block, Expr, Kind, Limb, Num, Op, Opcode, Ptx, Role, Scalar, VideoOp, VideoResult};

/// A set of instructions that differ only in their types and modes.
#[derive(Clone, Copy)]
enum Group {
    Plain(Opcode),
    Lop3,
    Set,
    Select,
    Convert,
    CarryChain,
    Video,
}

pub struct Assembly {
    groups: Vec<Group>,
    /// How often an instruction takes the place of a family.
    instruction_percent: u32,
    /// How often an operation of a family is written as the instruction that does the same.
    operation_percent: u32,
}

impl Assembly {
    pub fn draw(dice: &mut Dice) -> Assembly {
        let others = [
            (5, Group::Lop3),
            (3, Group::Set),
            (3, Group::Select),
            (5, Group::Convert),
            (8, Group::CarryChain),
            (4, Group::Video),
        ];
        let table = Opcode::VARIANTS.iter().map(|&opcode| (1, Group::Plain(opcode))).chain(others).collect_vec();
        Assembly {
            groups: (0..dice.between(3, 12)).map(|_| dice.weighted(&table)).collect(),
            instruction_percent: dice.pick(&[25, 50, 80]),
            operation_percent: dice.pick(&[30, 70, 100]),
        }
    }
}

/// Draws an instruction of `group`, preferably one on `own`. The instruction need not be valid.
fn draw_instruction(dice: &mut Dice, group: Group, own: Scalar) -> Ptx {
    let is_signed = own.is_signed() != dice.chance(25);
    let ty = Scalar::integer(own.size(), is_signed);
    match group {
        Group::Plain(opcode) => {
            let types = [ty, Scalar::integer(4, is_signed), Scalar::Int, Scalar::UInt];
            let mut instructions = types.into_iter().map(|ty| Ptx::Plain(opcode, ty));
            instructions.find(|it| it.signature().is_some()).expect("every instruction has a 32-bit form")
        }
        Group::Lop3 => Ptx::Lop3(dice.below(256) as u8),
        Group::Set => Ptx::Set(dice.pick(&COMPARISONS), ty),
        Group::Select => Ptx::Select(dice.pick(&COMPARISONS), ty),
        Group::Convert => {
            let mut types = [ty, dice.pick(&Scalar::INTEGERS)];
            dice.shuffle(&mut types);
            Ptx::Convert { to: types[0], from: types[1], saturate: dice.chance(40) }
        }
        Group::CarryChain => {
            let kinds = dice.pick(&[&[Limb::Add][..], &[Limb::Sub], &[Limb::Add, Limb::MadLo, Limb::MadHi]]);
            let limbs = (0..dice.pick(&[2, 2, 3])).map(|_| dice.pick(kinds)).collect();
            Ptx::CarryChain { ty: ty.promoted(), limbs, uses_all_limbs: dice.chance(40) }
        }
        Group::Video => Ptx::Video {
            op: dice.pick(VideoOp::VARIANTS),
            lanes: dice.pick(&[4, 2, 1]),
            signed: [0; 3].map(|_| is_signed != dice.chance(20)),
            result: dice.pick(VideoResult::VARIANTS),
        },
    }
}

impl Composer<'_, '_> {
    /// Sometimes returns `operation`, which applies `op` at `ty`, as an instruction and that instruction's type.
    pub fn as_assembly(&mut self, operation: &Expr, op: Op, ty: Num) -> Option<(Expr, Num)> {
        let percent = self.assembly.as_ref().filter(|_| !ty.is_vector())?.operation_percent;
        let ptx = Ptx::Plain(Opcode::like(op)?, ty.scalar);
        let (result, types) = ptx.signature().filter(|_| self.builder.dice.chance(percent))?;
        let operands = operation.args.iter().zip(types).map(|(arg, (to, _))| arg.clone().converted(ty, to));
        Some((Kind::Ptx(ptx).of(operands.collect_vec()), result.with_lanes(1)))
    }

    /// Sometimes applies an instruction to the `given` operands, and to new ones.
    pub fn instruction(&mut self, out: &mut Block, ty: Num, given: &[Expr], depth: u32) -> Option<Value> {
        let (assembly, dice) = (self.assembly.as_ref().filter(|_| ty.is_integer_scalar())?, &mut self.builder.dice);
        let group = dice.maybe_pick(&assembly.groups).filter(|_| dice.chance(assembly.instruction_percent))?;
        let ptx = draw_instruction(dice, group, ty.scalar);
        let (result, signature) = ptx.signature()?;
        let types = signature.iter().map(|(ty, _)| ty.with_lanes(1)).collect_vec();
        let operands = self.operands(out, &types, given, depth)?;
        let (dice, width) = (&mut self.builder.dice, types[0].scalar.bits());
        let fitted = |((ty, role), operand): ((Scalar, Role), Expr)| match role {
            Role::BitCount if dice.chance(65) => {
                let any = dice.between(0, width + 1);
                Expr::uint(dice.pick(&[any, any, 0, 1, 8, 16, width - 1, width, 255]))
            }
            Role::BitCount => operand.op(Op::And, Expr::uint(dice.pick(&[width - 1, 2 * width - 1, 255]))),
            Role::Factor24 if ty.is_signed() || dice.chance(50) => operand.op(Op::Shr, Expr::int(8)),
            Role::Factor24 => operand.op(Op::And, Expr::uint(0xFF_FFFF)),
            Role::Data if !given.contains(&operand) && dice.chance(15) => Expr::literal(ty, dice.value(ty)),
            Role::Data => operand,
        };
        let operands = signature.into_iter().zip(operands).map(fitted).collect_vec();
        Some(Value::Number(Kind::Ptx(ptx).of(operands), result.with_lanes(1)))
    }
}
