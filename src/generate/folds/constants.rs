//! Draws the related constants of a family. They have no type until they meet an operand.

use std::cmp::Ordering;

use super::syntax::{Step, Template, Term};
use crate::generate::Dice;
use crate::ir::{Op, Scalar};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Integer(i128),
    Float(f64),
}

/// Lane orders that shuffle instructions have, with one lane's source in each hexadecimal digit.
const LANE_PATTERNS: [u64; 7] = [
    0x0123_4567_89AB_CDEF,
    0xEFCD_AB89_6745_2301,
    0xDCFE_98BA_5476_1032,
    0x0FED_CBA9_8765_4321,
    0xECA8_6420_ECA8_6420,
    0x7766_5544_3322_1100,
    0x1010_1010_1010_1010,
];

pub fn is_constant_function(name: &str) -> bool {
    let random = ["between", "pick", "count", "byte", "small", "value", "divisor", "pattern", "near"];
    random.contains(&name) || ["min", "max", "ones", "log2"].contains(&name)
}

impl Number {
    pub fn parse(word: &str) -> Option<Number> {
        let integer = word.strip_prefix("0x").map_or_else(|| word.parse(), |digits| i128::from_str_radix(digits, 16));
        integer.map(Number::Integer).ok().or_else(|| word.parse().ok().map(Number::Float))
    }

    fn of(scalar: Scalar, bits: u64) -> Number {
        if scalar.is_float() { Number::Float(scalar.to_float(bits)) } else { Number::Integer(scalar.to_integer(bits)) }
    }

    pub fn integer(self) -> i128 {
        match self {
            Number::Integer(value) => value,
            Number::Float(value) => value as i128,
        }
    }

    pub fn float(self) -> f64 {
        match self {
            Number::Integer(value) => value as f64,
            Number::Float(value) => value,
        }
    }

    /// The bits of the nearest value of `scalar` that is neither a subnormal that a device may flush nor a negative NaN.
    pub fn bits(self, scalar: Scalar) -> u64 {
        match self.float() {
            _ if !scalar.is_float() => scalar.wrap(self.integer() as u64),
            value if value.is_nan() => scalar.float_bits(f64::NAN),
            value if value != 0.0 && value.abs() < scalar.least_normal() => {
                scalar.float_bits(scalar.least_normal().copysign(value))
            }
            value => scalar.float_bits(value),
        }
    }
}

/// The constants of one instance of a family, for one lane.
#[derive(Clone)]
pub struct Constants {
    scalar: Scalar,
    defined: Vec<(String, Number)>,
}

impl Constants {
    /// Draws the constants that `definitions` assign, for an instance at type `scalar`.
    pub fn draw(definitions: &Template, scalar: Scalar, dice: &mut Dice) -> Option<Constants> {
        let mut constants = Constants { scalar, defined: Vec::new() };
        for step in &definitions.steps {
            let Step::Assign(Term::Name(name), term) = step else { return None };
            let value = constants.evaluate(term, dice)?;
            constants.defined.push((name.clone(), value));
        }
        Some(constants)
    }

    fn named(&self, name: &str) -> Option<Number> {
        let (scalar, signed) = (self.scalar, self.scalar.signed());
        if let Some((_, value)) = self.defined.iter().find(|(defined, _)| defined == name) {
            return Some(*value);
        }
        Some(match name {
            "W" => Number::Integer(scalar.bits().into()),
            "UMAX" => Number::Integer(scalar.unsigned().highest()),
            "SMAX" => Number::Integer(signed.highest()),
            "SMIN" => Number::Integer(signed.lowest()),
            "SIGN" => Number::Integer(-signed.lowest()),
            "MAX" if !scalar.is_float() => Number::Integer(scalar.highest()),
            "MIN" if !scalar.is_float() => Number::Integer(scalar.lowest()),
            _ if !scalar.is_float() => return None,
            "MAX" => Number::Float(scalar.largest_finite()),
            "TINY" => Number::Float(scalar.least_normal()),
            "INF" => Number::Float(f64::INFINITY),
            "NAN" => Number::Float(f64::NAN),
            "P" => Number::Integer(scalar.fraction_bits().into()),
            _ => return None,
        })
    }

    /// The value of a constant term, or `None` if the term divides by zero or shifts by a negative count.
    pub fn evaluate(&self, term: &Term, dice: &mut Dice) -> Option<Number> {
        match term {
            Term::Number(number) => Some(*number),
            Term::Name(name) => self.named(name),
            Term::Operator(Op::Ternary, args) => {
                let arm = if self.evaluate(&args[0], dice)?.integer() == 0 { 2 } else { 1 };
                self.evaluate(&args[arm], dice)
            }
            Term::Operator(op, args) => {
                let first = self.evaluate(&args[0], dice)?;
                operate(*op, first, args.get(1).map_or(Some(first), |second| self.evaluate(second, dice))?)
            }
            Term::Call(name, args) if name == "pick" => self.evaluate(&args[dice.index(args.len())], dice),
            Term::Call(name, args) => {
                let args: Vec<Number> = args.iter().map(|arg| self.evaluate(arg, dice)).collect::<Option<_>>()?;
                self.call(name, &args, dice)
            }
            Term::Element(..) => None,
        }
    }

    fn call(&self, name: &str, args: &[Number], dice: &mut Dice) -> Option<Number> {
        let (scalar, width) = (self.scalar, self.scalar.bits());
        Some(Number::Integer(match (name, args) {
            ("small", []) => return Some(Number::of(scalar, dice.small_value(scalar))),
            ("value", []) => return Some(Number::of(scalar, dice.value(scalar))),
            ("near", [Number::Float(value)]) => {
                let next = scalar.to_float(scalar.float_bits(*value) ^ 1);
                return Some(Number::Float(if next.is_normal() && dice.chance(50) { next } else { -value }));
            }
            ("near", [Number::Integer(value)]) => {
                let flipped = value ^ 1 << dice.below(width);
                dice.pick(&[value.wrapping_add(1), value.wrapping_sub(1), flipped, value.wrapping_neg()])
            }
            ("between", [low, high]) => {
                low.integer() + i128::from(dice.between(0, (high.integer() - low.integer()).max(0) as u32))
            }
            ("count", []) if dice.chance(45) => dice.between(1, width - 1).into(),
            ("count", []) => dice.pick(&[1, width - 1, width / 2, width / 4, width * 3 / 4, 8.min(width - 1)]).into(),
            ("byte", []) => (8 * dice.below(scalar.size())).into(),
            ("divisor", []) => {
                let bits = if dice.chance(50) { dice.small_value(scalar) } else { dice.value(scalar) };
                Some(scalar.to_integer(bits)).filter(|it| it.abs() > 1).unwrap_or(7)
            }
            ("pattern", []) => if dice.chance(50) { dice.pick(&LANE_PATTERNS) } else { dice.bits() }.into(),
            ("min", [first, second]) => first.integer().min(second.integer()),
            ("max", [first, second]) => first.integer().max(second.integer()),
            ("ones", [count]) => !(-1 << u8::try_from(count.integer()).ok().filter(|count| *count < 128)?),
            ("log2", [value]) => value.integer().checked_ilog2()?.into(),
            _ => return None,
        }))
    }
}

fn operate(op: Op, left: Number, right: Number) -> Option<Number> {
    let (Number::Integer(x), Number::Integer(y)) = (left, right) else {
        let (x, y) = (left.float(), right.float());
        let results = [(Op::Add, x + y), (Op::Sub, x - y), (Op::Mul, x * y), (Op::Div, x / y), (Op::Negate, -x)];
        return results.into_iter().find_map(|(own, result)| (own == op).then_some(Number::Float(result)));
    };
    let holds = |test: fn(Ordering) -> bool| i128::from(test(x.cmp(&y)));
    Some(Number::Integer(match op {
        Op::Add => x.wrapping_add(y),
        Op::Sub => x.wrapping_sub(y),
        Op::Mul => x.wrapping_mul(y),
        Op::Div => x.checked_div(y)?,
        Op::Rem => x.checked_rem(y)?,
        Op::Negate => x.wrapping_neg(),
        Op::Complement => !x,
        Op::And => x & y,
        Op::Or => x | y,
        Op::Xor => x ^ y,
        Op::Shl => x.checked_shl(y.try_into().ok()?)?,
        Op::Shr => x.checked_shr(y.try_into().ok()?)?,
        Op::Lt => holds(Ordering::is_lt),
        Op::Le => holds(Ordering::is_le),
        Op::Gt => holds(Ordering::is_gt),
        Op::Ge => holds(Ordering::is_ge),
        Op::Eq => holds(Ordering::is_eq),
        Op::Ne => holds(Ordering::is_ne),
        _ => return None,
    }))
}
