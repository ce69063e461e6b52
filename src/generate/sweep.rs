//! Sweeps: cases that apply one operation to each type of a family, on hundreds of operands from buffers and literals.

use itertools::{Itertools, iproduct};
use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use super::dice::Dice;
use super::expr::operand_types;
use super::interface::ArgSource;
use crate::case::{Action, Arg, Buffer, Case, Code, Launch, Range};
use crate::ir::{Block, Conversion, Expr, Kind, Num, Op, Rounding, Scalar, Stmt, TypeRule};
use crate::reference::{apply, convert};

/// How many lanes of operands are loaded from buffers, for each type.
const LOADED_LANES: u32 = 256;
/// How many lanes of operands are literals, in total over the types of a family.
const LITERAL_LANES: u32 = 120;
/// How many statements combine loaded operands with a literal, which invites strength reduction. This is a total over
/// the types of a family.
const MIXED_STATEMENTS: u32 = 4;

/// The first vectors of each buffer have equal lanes, because libraries take other paths if all lanes are special.
pub const SPECIAL_VECTORS: usize = 5;

/// The value of all lanes of special vector `at`: zero, NaN or all ones, an infinity, and then ordinary values.
pub fn special_value(ty: Scalar, at: usize) -> Option<u64> {
    let floats = [0.0, f64::NAN, f64::INFINITY].into_iter().filter(|_| ty.is_float()).map(|it| ty.float_bits(it));
    floats.chain([0, -1].into_iter().filter(|_| !ty.is_float()).map(|it| ty.number(it))).nth(at)
}

/// Types that are swept in the same case, because a case with four types costs little more than a case with one.
type Family = &'static [Scalar];

const SIGNED: Family = &[Scalar::Char, Scalar::Short, Scalar::Int, Scalar::Long];
const UNSIGNED: Family = &[Scalar::UChar, Scalar::UShort, Scalar::UInt, Scalar::ULong];

#[derive(Clone, Copy)]
enum Row {
    Op(Op, Family),
    Convert(Scalar, Family),
}

/// An operation with the types of its operands.
type Subject = (Kind, Vec<Num>);

impl Builder<'_> {
    fn sweep_table(&self) -> Vec<Row> {
        let wanted = |feature: Feature| self.selection.wants(feature) != Some(false);
        let floats: [(bool, Family); 3] = [
            (wanted(Feature::Floats), &[Scalar::Float]),
            (wanted(Feature::Doubles), &[Scalar::Double]),
            (wanted(Feature::HalfArithmetic) && wanted(Feature::Floats), &[Scalar::Half]),
        ];
        let floats = floats.into_iter().filter_map(|(is_wanted, family)| is_wanted.then_some(family));
        let families = [SIGNED, UNSIGNED].into_iter().chain(floats).collect_vec();
        let offered = |op: Op| {
            let needs_lanes = matches!(op.type_rule(), TypeRule::Shuffle | TypeRule::Across);
            self.selection.may_focus_on(op.name())
                && (!op.is_builtin() || wanted(Feature::Builtins))
                && (!needs_lanes || wanted(Feature::Vectors))
                && (op != Op::Ctz || wanted(Feature::Version2Functions))
        };
        let ops = iproduct!(Op::VARIANTS, &families)
            .filter(|(op, family)| offered(**op) && family.iter().any(|&scalar| op.domain().holds(scalar)))
            .map(|(&op, family)| Row::Op(op, family));
        let conversions = iproduct!(families.concat(), &families)
            .filter(|_| wanted(Feature::Conversions) && self.selection.may_focus_on("convert"));
        let rows = ops.chain(conversions.map(|(from, to)| Row::Convert(from, to))).collect_vec();
        let has_halves = |row: &Row| {
            matches!(row, Row::Op(_, [Scalar::Half]) | Row::Convert(Scalar::Half, _) | Row::Convert(_, [Scalar::Half]))
        };
        if self.selection.wants(Feature::HalfArithmetic) == Some(true) && rows.iter().any(has_halves) {
            return rows.into_iter().filter(has_halves).collect();
        }
        // Integer built-ins have the most bugs and float conversions have the most modes, so both appear twice.
        let appears_twice = |row: &&Row| match row {
            Row::Op(op, family) => op.is_builtin() && !family[0].is_float(),
            Row::Convert(from, to) => from.is_float() || to[0].is_float(),
        };
        rows.iter().chain(rows.iter().filter(appears_twice)).copied().collect()
    }

    fn sweep_subjects(&mut self, table: &[Row], turn: u64) -> Vec<Subject> {
        // A prime stride spreads consecutive turns over the table, and still visits every row.
        let row = table[(turn % table.len() as u64 * 7919) as usize % table.len()];
        let scalar_only = self.selection.wants(Feature::Vectors) == Some(false);
        let lanes = if scalar_only { 1 } else { self.dice.pick(&[1, 1, 1, 1, 1, 1, 2, 3, 4, 4, 8, 16]) };
        match row {
            Row::Op(op, family) => {
                let types =
                    |scalar: &Scalar| [lanes, 4].into_iter().find_map(|it| operand_types(op, scalar.with_lanes(it)));
                family.iter().filter_map(types).map(|types| (Kind::Op(op), types)).collect()
            }
            Row::Convert(from, family) => {
                let saturate = !family[0].is_float() && self.dice.chance(70);
                let rounding = self.dice.chance(80).then(|| self.dice.pick(Rounding::VARIANTS));
                let kind = |to: &Scalar| Kind::Convert(Conversion { to: to.with_lanes(lanes), saturate, rounding });
                family.iter().map(|to| (kind(to), vec![from.with_lanes(lanes)])).collect()
            }
        }
    }

    pub fn sweep_case(&mut self, turn: u64) -> Option<Case> {
        let table = Some(self.sweep_table()).filter(|table| !table.is_empty())?;
        self.used.insert(Feature::Sweep);
        let subjects = self.sweep_subjects(&table, turn);
        let items = (LOADED_LANES / u32::from(subjects[0].1[0].lanes)).next_power_of_two();
        self.range = Range::one_dimensional(items.into(), self.dice.chance(50).then_some(16));
        let (mut case, mut body) = (Case::new(Code::Text(Vec::new())), Block::new());
        self.begin_kernel(&mut body);
        for subject in &subjects {
            body.extend(self.sweep(&mut case, subject, subjects.len() as u32));
        }
        self.end_kernel("k", body, None);
        let args = case.buffers.keys().map(Arg::buffer).collect();
        case.steps.push(Action::Launch(Launch { kernel: "k".into(), range: self.range.clone(), args }).into());
        Some(Case { code: Code::Ir(std::mem::take(&mut self.program)), ..case })
    }

    /// Returns the statements for one of `subject_count` subjects, and adds their buffers to `case`.
    fn sweep(&mut self, case: &mut Case, (kind, types): &Subject, subject_count: u32) -> Block {
        let (id, items, lanes) =
            (self.frame.id.clone().expect("this is a kernel"), self.items(), u32::from(types[0].lanes));
        let (literals, mixes) = (
            LITERAL_LANES.div_ceil(lanes * subject_count),
            if types.len() > 1 { MIXED_STATEMENTS / subject_count } else { 0 },
        );
        let count = ((items + literals) * lanes + mixes) as usize;
        let mut tuples =
            self.dice.bulk(count * 4, |dice| (0..count).map(|_| operands(dice, kind, types)).collect_vec());
        for (at, vector) in
            tuples[..(items * lanes) as usize].chunks_mut(lanes as usize).take(SPECIAL_VECTORS).enumerate()
        {
            let special = [0, 1, 2]
                .map(|arg| types.get(arg).and_then(|ty| special_value(ty.scalar, at)).unwrap_or(vector[0][arg]));
            vector.fill(if is_defined(kind, types, special) { special } else { vector[0] });
        }
        let (loaded, literal) = tuples.split_at((items * lanes) as usize);
        let (folded, mixed) = literal.split_at((literals * lanes) as usize);
        let column = |tuples: &[[u64; 3]], arg: usize| tuples.iter().map(|tuple| tuple[arg]).collect_vec();
        let constants = |tuples: &[[u64; 3]]| {
            types.iter().enumerate().map(|(arg, &ty)| Expr::constant(ty, &column(tuples, arg))).collect_vec()
        };

        let mut inputs = Vec::new();
        for (arg, &ty) in types.iter().enumerate() {
            let padded = |vector: &[[u64; 3]]| {
                column(vector, arg).into_iter().pad_using((ty.size() / ty.scalar.size()) as usize, |_| 0)
            };
            let bytes = loaded.chunks(lanes as usize).flat_map(padded).flat_map(|bits| ty.scalar.bytes(bits));
            case.buffers.insert(format!("in{}", case.buffers.len()), Buffer::with_contents(ty.scalar, bytes.collect()));
            inputs.push(self.buffer(ty, ArgSource::Input(items)).index(id.clone()));
        }
        let result = self.num_of(&kind.clone().of(inputs.clone()));
        let mut output = |builder: &mut Self, count: u32| {
            let zeros = vec![0; (result.size() * count) as usize];
            case.buffers
                .insert(format!("out{}", case.buffers.len()), Buffer::with_contents(result.scalar, zeros).checked());
            builder.buffer(result, ArgSource::Output(count))
        };
        let mut body = vec![Stmt::set(output(self, items).index(id.clone()), kind.clone().of(inputs.clone()))];
        for tuple in mixed {
            let arg = self.dice.index(types.len()).max(usize::from(self.dice.chance(70)));
            let with_literal = |mut other: [u64; 3]| {
                other[arg] = tuple[arg];
                other
            };
            if loaded.iter().all(|&other| is_defined(kind, types, with_literal(other))) {
                let mut args = inputs.clone();
                args[arg] = Expr::constant(types[arg], &[tuple[arg]]);
                body.push(Stmt::set(output(self, items).index(id.clone()), kind.clone().of(args)));
            }
        }
        let out = output(self, literals);
        let stores = folded.chunks(lanes as usize).zip(0..);
        let stores =
            stores.map(|(tuples, at)| Stmt::set(out.clone().index(Expr::int(at)), kind.clone().of(constants(tuples))));
        body.push(Stmt::if_then(id.op(Op::Eq, Expr::int(0)), stores.collect()));
        body
    }
}

fn is_defined(kind: &Kind, types: &[Num], tuple: [u64; 3]) -> bool {
    match *kind {
        Kind::Convert(conversion) => convert(types[0].scalar, conversion, tuple[0]).is_ok(),
        Kind::Op(op) => match op.type_rule() {
            TypeRule::Choose | TypeRule::Select | TypeRule::Shuffle | TypeRule::Across => true,
            _ if op.is_builtin() => apply(op, types[0].scalar, tuple).is_ok(),
            _ => apply(op, crate::ir::operand_type(op, types).scalar, tuple).is_ok(),
        },
        _ => unreachable!("only operations and conversions are swept"),
    }
}

#[derive(Clone, Copy)]
enum Operand {
    Nan,
    SameAsFirst,
    Extreme,
    Any,
}

/// Returns the operands for one lane, chosen so that the operation has exactly one correct result.
fn operands(dice: &mut Dice, kind: &Kind, types: &[Num]) -> [u64; 3] {
    for attempt in 0..8 {
        let mut tuple = [0; 3];
        for (arg, ty) in types.iter().map(|ty| ty.scalar).enumerate() {
            let table = [
                (u32::from(ty.is_float()), Operand::Nan),
                (2 * u32::from(arg > 0 && types[0].scalar == ty), Operand::SameAsFirst),
                (if ty.is_float() { 6 } else { 4 }, Operand::Extreme),
                (13, Operand::Any),
            ];
            tuple[arg] = match dice.weighted(&table) {
                _ if attempt > 4 => dice.small_value(ty),
                Operand::Nan => ty.float_bits(f64::NAN),
                Operand::SameAsFirst => tuple[0],
                Operand::Extreme if ty.is_float() => dice.extreme_float(ty),
                Operand::Extreme => ty.wrap(dice.pick(&[ty.highest(), ty.lowest(), -1, 0, 1]) as u64),
                Operand::Any => dice.value(ty),
            };
        }
        if is_defined(kind, types, tuple) {
            return tuple;
        }
    }
    [0, 1, 2].map(|arg| types.get(arg).map_or(0, |ty| ty.scalar.number(1)))
}
