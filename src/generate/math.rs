//! Cases that call one math function on one scalar type, at several vector widths, on operands from buffers and
//! literals.

use std::f64::consts::FRAC_PI_2;

use itertools::{Itertools, iproduct};

use super::Feature;
use super::builder::Builder;
use super::dice::{Dice, stream};
use super::interface::ArgSource;
use super::sweep::{SPECIAL_VECTORS, special_value};
use crate::case::{Case, Range, Std};
use crate::ir::{Block, Expr, Formula, Kind, Math, Num, Op, Scalar, Space, Stmt};

const ITEMS: u32 = 48;
const LITERAL_LANES: u32 = 12;

#[derive(Clone, Copy)]
enum Magnitude {
    Special,
    BelowOne,
    Moderate,
    AnyExponent,
    ModerateExponent,
    MultipleOfHalf,
    NearOne,
    NearMultipleOfHalfPi,
    NearOverflowOfExp,
}

const MAGNITUDES: [(u32, Magnitude); 9] = [
    (3, Magnitude::Special),
    (4, Magnitude::BelowOne),
    (4, Magnitude::Moderate),
    (2, Magnitude::AnyExponent),
    (2, Magnitude::ModerateExponent),
    (2, Magnitude::MultipleOfHalf),
    (2, Magnitude::NearOne),
    (2, Magnitude::NearMultipleOfHalfPi),
    (1, Magnitude::NearOverflowOfExp),
];

/// Returns one lane of an operand. Each lane draws its own magnitude, because vectorised implementations often choose
/// one code path for all lanes.
fn operand(dice: &mut Dice, formula: Formula, ty: Scalar) -> u64 {
    if !ty.is_float() {
        return if dice.chance(15) { dice.value(ty) } else { ty.number(i64::from(dice.below(19)) - 9) };
    }
    let fraction = (dice.bits() >> 11) as f64 / (1u64 << 53) as f64;
    let prefers_small = formula.is_geometric() || matches!(formula, Formula::Mad | Formula::Mix | Formula::Smoothstep);
    let (least, most) = (ty.least_normal(), ty.largest_finite());
    let exponent = |dice: &mut Dice, limit: i32| dice.below(2 * limit as u32) as i32 - limit;
    let magnitude = match dice.weighted(&MAGNITUDES) {
        _ if prefers_small && dice.chance(90) => fraction * dice.pick(&[1.0, 1.0, 30.0]),
        Magnitude::Special => {
            dice.pick(&[0.0, 0.0, 1.0, 1.0, 0.5, 2.0, f64::INFINITY, f64::INFINITY, f64::NAN, least, most])
        }
        Magnitude::BelowOne => fraction,
        Magnitude::Moderate => fraction * dice.pick(&[4.0, 12.0, 40.0, 180.0, 1100.0]),
        Magnitude::AnyExponent => libm::ldexp(1.0 + fraction, exponent(dice, libm::ilogb(most))),
        Magnitude::ModerateExponent => libm::ldexp(1.0 + fraction, exponent(dice, 56)),
        Magnitude::MultipleOfHalf => (fraction * dice.pick(&[8.0, 300.0, 1e5, 1e8])).floor() / 2.0,
        Magnitude::NearOne => 1.0 + libm::ldexp(fraction - 0.5, -(dice.below(ty.fraction_bits()) as i32)),
        Magnitude::NearMultipleOfHalfPi => (fraction * dice.pick(&[8.0, 1e3, 1e6])).ceil() * FRAC_PI_2,
        Magnitude::NearOverflowOfExp => most.ln() + dice.pick(&[1.0, 0.01, 40.0]) * (fraction - 0.5),
    };
    // A device may flush a subnormal operand to zero.
    let magnitude = if magnitude < least && magnitude > 0.0 { least } else { magnitude };
    ty.float_bits(if dice.chance(35) && !magnitude.is_nan() { -magnitude } else { magnitude })
}

impl Builder<'_> {
    fn math_table(&self) -> Vec<(Math, Scalar)> {
        let types = [
            (Feature::Floats, Scalar::Float),
            (Feature::Doubles, Scalar::Double),
            (Feature::HalfArithmetic, Scalar::Half),
        ];
        let is_asked_for = |feature: Feature| self.selection.wants(feature) == Some(true);
        let any_is_asked_for = types.iter().any(|(feature, _)| is_asked_for(*feature));
        let types = types
            .iter()
            .filter(|(feature, _)| if any_is_asked_for { is_asked_for(*feature) } else { self.permits(*feature) });
        let rows = iproduct!(Math::all().filter(|math| self.selection.may_focus_on(math.name())).collect_vec(), types);
        rows.map(|(math, (_, scalar))| (math, *scalar))
            .filter(|(math, scalar)| !math.overloads(scalar.with_lanes(3)).is_empty())
            .collect()
    }

    pub fn math_case(&mut self, turn: u64) -> Option<Case> {
        let mut table = self.math_table();
        // A fixed shuffle spreads consecutive turns over the table, and still visits every row.
        Dice::new(&stream(0, 0, 2 * table.len())).shuffle(&mut table);
        let (math, scalar) = table[turn.checked_rem(table.len() as u64)? as usize];
        self.used.insert(Feature::Math);
        self.used.extend((scalar == Scalar::Half).then_some(Feature::HalfArithmetic));
        self.range = Range::one_dimensional(ITEMS.into(), self.dice.chance(50).then_some(16));
        let mut widths =
            Num::LANES.into_iter().filter(|&lanes| !math.overloads(scalar.with_lanes(lanes)).is_empty()).collect_vec();
        self.dice.shuffle(&mut widths[1..]);
        widths.truncate(if self.permits(Feature::Vectors) { 3 } else { 1 });
        let mut body = Block::new();
        let id = self.begin_kernel(&mut body);
        for lanes in widths {
            let ty = scalar.with_lanes(lanes);
            let types = self.dice.pick(&math.overloads(ty));
            let mut loaded = Vec::new();
            for &ty in &types {
                let count = (ITEMS * ty.size() / ty.scalar.size()) as usize;
                let mut lanes = self
                    .dice
                    .bulk(2 * count, |dice| (0..count).map(|_| operand(dice, math.formula, ty.scalar)).collect_vec());
                for (at, vector) in lanes.chunks_mut(count / ITEMS as usize).take(SPECIAL_VECTORS).enumerate() {
                    vector.fill(special_value(ty.scalar, at).unwrap_or(vector[0]));
                }
                loaded.push(self.input_table(ty, &lanes).index(id.clone()));
            }
            let calls = self.math_calls(math, ty, vec![(id.clone(), loaded)], ITEMS);
            body.extend(calls);
            let count = LITERAL_LANES.div_ceil(lanes.into());
            let literals = self.dice.bulk(6 * LITERAL_LANES as usize + 48, |dice| {
                let mut literal = |ty: &Num| {
                    Expr::constant(*ty, &(0..ty.lanes).map(|_| operand(dice, math.formula, ty.scalar)).collect_vec())
                };
                (0..count).map(|at| (Expr::int(at), types.iter().map(&mut literal).collect())).collect()
            });
            let calls = self.math_calls(math, ty, literals, count);
            body.push(Stmt::if_then(id.clone().op(Op::Eq, Expr::int(0)), calls));
        }
        self.end_kernel("k", body, None);
        // Only OpenCL C 2.0 and later specify an error bound for `mad`.
        let std = if math.formula == Formula::Mad && self.dice.chance(75) { Std::Cl30 } else { Std::Cl12 };
        Some(Case { std, ..self.finish_case() })
    }

    /// Stores the result for each list of operands at its index in a new output of `count` elements.
    fn math_calls(&mut self, math: Math, ty: Num, calls: Vec<(Expr, Vec<Expr>)>, count: u32) -> Block {
        let out = self.buffer(math.formula.result(ty), ArgSource::Output(count));
        let mut block = Block::new();
        let second = math.formula.stored(ty).map(|stored| match self.dice.chance(70) {
            true => (self.buffer(stored, ArgSource::Output(count)), true),
            false => {
                let var = self.program.declare(stored, Space::Private);
                block.push(Stmt::Let { var, init: None });
                (Expr::var(var), false)
            }
        });
        for (index, mut args) in calls {
            args.extend(
                second
                    .clone()
                    .map(|(root, is_output)| if is_output { root.index(index.clone()) } else { root }.address()),
            );
            block.push(Stmt::set(out.clone().index(index), Kind::Math(math).of(args)));
        }
        block
    }
}
