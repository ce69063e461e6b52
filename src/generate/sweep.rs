//! The sweep: one operation at one type, on hundreds of operands from buffers and from literals.

use itertools::{Itertools, iproduct};
use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use super::dice::Dice;
use super::expr::operand_types;
use super::interface::Supply;
use crate::case::{Action, Arg, Buffer, Case, Code, Launch, Range};
use crate::ir::{Block, Conversion, Expr, Kind, Num, Op, Rounding, Scalar, Signature, Stmt};
use crate::reference::{apply, convert};

/// Lanes taken from buffers, and from literals.
const LOADED: u32 = 256;
const FOLDED: u32 = 100;
/// Statements that pair loaded operands with a literal, which invites strength reduction.
const MIXED: u32 = 4;

#[derive(Clone, Copy)]
enum Row {
    Op(Op, Scalar),
    Convert(Scalar, Scalar),
}

impl Builder<'_> {
    fn sweep_table(&self) -> Vec<Row> {
        let wanted = |feature: Feature| self.selection.wants(feature) != Some(false);
        let floats = [(Feature::Floats, Scalar::Float), (Feature::Doubles, Scalar::Double)];
        let floats = floats.into_iter().filter_map(|(feature, scalar)| wanted(feature).then_some(scalar));
        let scalars = Scalar::INTEGERS.into_iter().chain(floats).collect_vec();
        let offered = |op: Op| {
            let needs_lanes = matches!(op.signature(), Signature::Shuffle | Signature::Across);
            self.selection.allows(op)
                && (!op.is_builtin() || wanted(Feature::Builtins))
                && (!needs_lanes || wanted(Feature::Vectors))
                && (op != Op::Ctz || wanted(Feature::Version2Functions))
        };
        let ops = iproduct!(Op::VARIANTS, &scalars).filter(|(op, scalar)| offered(**op) && op.domain().holds(**scalar));
        let conversions = iproduct!(&scalars, &scalars).filter(|_| wanted(Feature::Conversions));
        // Conversions with floats have many modes, so they come round more often.
        let turns = |from: Scalar, to: Scalar| if from.is_float() || to.is_float() { 3 } else { 1 };
        let conversions = conversions.flat_map(|(&from, &to)| vec![Row::Convert(from, to); turns(from, to)]);
        ops.map(|(&op, &scalar)| Row::Op(op, scalar)).chain(conversions).collect()
    }

    fn sweep_subject(&mut self, turn: u64) -> (Kind, Vec<Num>) {
        let table = self.sweep_table();
        // A prime stride spreads neighbouring turns over the table and still visits every row.
        let row = table[(turn % table.len() as u64 * 7919) as usize % table.len()];
        let scalar_only = self.selection.wants(Feature::Vectors) == Some(false);
        let lanes = if scalar_only { 1 } else { self.dice.pick(&[1, 1, 1, 1, 2, 3, 4, 8, 16]) };
        match row {
            Row::Op(op, scalar) => {
                let types = operand_types(op, scalar.times(lanes)).or_else(|| operand_types(op, scalar.times(4)));
                (Kind::Op(op), types.expect("the table holds only what exists"))
            }
            Row::Convert(from, to) => {
                let saturate = !to.is_float() && self.dice.chance(70);
                let rounding = self.dice.chance(80).then(|| self.dice.pick(Rounding::VARIANTS));
                (Kind::Convert(Conversion { to: to.times(lanes), saturate, rounding }), vec![from.times(lanes)])
            }
        }
    }

    pub fn sweep_case(&mut self, turn: u64) -> Case {
        self.used.insert(Feature::Sweep);
        let (kind, types) = self.sweep_subject(turn);
        let lanes = u32::from(types[0].lanes);
        let (items, literals) = ((LOADED / lanes).next_power_of_two(), FOLDED.div_ceil(lanes));
        self.range = Range::line(items.into(), self.dice.chance(50).then_some(16));
        let count = ((items + literals + MIXED) * lanes) as usize;
        let tuples = self.dice.bulk(count * 12, |dice| (0..count).map(|_| operands(dice, &kind, &types)).collect_vec());
        let (loaded, literal) = tuples.split_at((items * lanes) as usize);
        let (folded, mixed) = literal.split_at((literals * lanes) as usize);
        let column = |tuples: &[[u64; 3]], arg: usize| tuples.iter().map(|tuple| tuple[arg]).collect_vec();
        let constants = |tuples: &[[u64; 3]]| {
            types.iter().enumerate().map(|(arg, &ty)| Expr::constant(ty, &column(tuples, arg))).collect_vec()
        };

        let mut body = Block::new();
        let mut case = Case::new(Code::Text(String::new()));
        let id = self.begin_kernel(&mut body);
        let mut inputs = Vec::new();
        for (arg, &ty) in types.iter().enumerate() {
            let padded = |vector: &[[u64; 3]]| {
                column(vector, arg).into_iter().pad_using((ty.size() / ty.scalar.size()) as usize, |_| 0)
            };
            let bytes = loaded.chunks(lanes as usize).flat_map(padded).flat_map(|bits| ty.scalar.bytes(bits));
            case.buffers.insert(format!("in{arg}"), Buffer::holding(ty.scalar, bytes.collect()));
            inputs.push(self.buffer(ty, Supply::Input(items)).index(id.clone()));
        }
        let result = self.num_of(&kind.clone().of(inputs.clone()));
        let mut output = |builder: &mut Self, count: u32| {
            let zeros = vec![0; (result.size() * count) as usize];
            case.buffers.insert(format!("out{}", case.buffers.len()), Buffer::holding(result.scalar, zeros).checked());
            builder.buffer(result, Supply::Output(count))
        };
        body.push(Stmt::set(output(self, items).index(id.clone()), kind.clone().of(inputs.clone())));
        for tuple in mixed.iter().take(if types.len() > 1 { MIXED as usize } else { 0 }) {
            let arg = self.dice.index(types.len()).max(usize::from(self.dice.chance(70)));
            let with_literal = |mut other: [u64; 3]| {
                other[arg] = tuple[arg];
                other
            };
            if loaded.iter().all(|&other| is_defined(&kind, &types, with_literal(other))) {
                let mut args = inputs.clone();
                args[arg] = Expr::constant(types[arg], &[tuple[arg]]);
                body.push(Stmt::set(output(self, items).index(id.clone()), kind.clone().of(args)));
            }
        }
        let out = output(self, literals);
        let stores = folded.chunks(lanes as usize).zip(0..);
        let stores =
            stores.map(|(tuples, at)| Stmt::set(out.clone().index(Expr::int(at)), kind.clone().of(constants(tuples))));
        body.push(Stmt::when(id.op(Op::Eq, Expr::int(0)), stores.collect()));
        self.end_kernel("k", body, None);
        let args = case.buffers.keys().map(Arg::buffer).collect();
        case.steps.push(Action::Launch(Launch { kernel: "k".into(), range: self.range.clone(), args }).into());
        Case { code: Code::Ir(std::mem::take(&mut self.program)), ..case }
    }
}

fn is_defined(kind: &Kind, types: &[Num], tuple: [u64; 3]) -> bool {
    match *kind {
        Kind::Convert(conversion) => convert(types[0].scalar, conversion, tuple[0]).is_ok(),
        Kind::Op(op) => match op.signature() {
            Signature::Choose | Signature::Select | Signature::Shuffle | Signature::Across => true,
            _ if op.is_builtin() => apply(op, types[0].scalar, tuple).is_ok(),
            _ => apply(op, crate::ir::operand_type(op, types).scalar, tuple).is_ok(),
        },
        _ => unreachable!("only operations and conversions are swept"),
    }
}

/// One lane's operands, for which the operation has a single right result.
fn operands(dice: &mut Dice, kind: &Kind, types: &[Num]) -> [u64; 3] {
    for attempt in 0..8 {
        let mut tuple = [0; 3];
        for (arg, ty) in types.iter().map(|ty| ty.scalar).enumerate() {
            tuple[arg] = match dice.below(20) {
                _ if attempt > 4 => dice.tame_value(ty),
                0 if ty.is_float() => ty.float_bits(f64::NAN),
                1 | 2 if arg > 0 && types[0].scalar == ty => tuple[0],
                3..=8 if ty.is_float() => dice.extreme_float(ty),
                3..=6 => ty.wrap(dice.pick(&[ty.highest(), ty.lowest(), -1, 0, 1]) as u64),
                _ => dice.value(ty),
            };
        }
        if is_defined(kind, types, tuple) {
            return tuple;
        }
    }
    [0, 1, 2].map(|arg| types.get(arg).map_or(0, |ty| ty.scalar.number(1)))
}
