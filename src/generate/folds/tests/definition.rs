//! An interpreter of templates that shares no code with the lowering or the reference. Integers are `i128`s, and floats are
//! rounded by `rustc_apfloat`.

use std::collections::HashMap;

use itertools::Itertools;
use rustc_apfloat::ieee::{Double, Half, Quad, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::generate::Dice;
use crate::generate::folds::constants::{Constants, Number};
use crate::generate::folds::syntax::{Step, Template, Term};
use crate::ir::{Op, Scalar};
use Number::{Float as F, Integer as I};

/// A constant or a truth value has no type. A scalar has one lane.
#[derive(Clone, Debug)]
pub struct Value {
    pub ty: Option<Scalar>,
    pub lanes: Vec<Number>,
}

/// Every method returns `None` where OpenCL C leaves the result open.
pub struct Interpreter<'a> {
    pub ty: Scalar,
    pub lanes: usize,
    pub counter: Scalar,
    pub constants: &'a [Constants],
    pub variables: Vec<(String, Value)>,
    pub arrays: HashMap<String, Value>,
}

enum Flow {
    Next,
    Break,
    Continue,
}

fn range(ty: Scalar) -> (i128, i128) {
    let size = 1 << ty.bits();
    if ty.is_signed() { (-size / 2, size / 2 - 1) } else { (0, size - 1) }
}

fn wrapped(ty: Scalar, value: i128) -> i128 {
    value.wrapping_sub(range(ty).0).rem_euclid(1 << ty.bits()) + range(ty).0
}

fn quad(number: Number) -> Quad {
    match number {
        I(value) => Quad::from_i128(value).value,
        F(value) => Double::from_bits(value.to_bits().into()).convert(&mut false).value,
    }
}

fn rounded(ty: Scalar, exact: Quad, mode: Round) -> Option<Number> {
    fn through<T: Float + FloatConvert<Double>>(exact: Quad, mode: Round) -> (Double, bool)
    where
        Quad: FloatConvert<T>,
    {
        let result: T = exact.convert_r(mode, &mut false).value;
        let least: Quad = FloatConvert::<Quad>::convert(result_of::<T>(T::smallest_normalized()), &mut false).value;
        (result_of(result), !exact.is_zero() && exact.abs() < least)
    }
    fn result_of<T: FloatConvert<Double>>(value: T) -> Double {
        value.convert(&mut false).value
    }
    let (result, is_tiny) = match ty {
        Scalar::Half => through::<Half>(exact, mode),
        Scalar::Float => through::<Single>(exact, mode),
        _ => (exact.convert_r(mode, &mut false).value, false),
    };
    (!is_tiny).then(|| F(f64::from_bits(result.to_bits() as u64)))
}

fn convert(number: Number, to: Scalar, modes: &str) -> Option<Number> {
    let named = [
        ("rte", Round::NearestTiesToEven),
        ("rtz", Round::TowardZero),
        ("rtp", Round::TowardPositive),
        ("rtn", Round::TowardNegative),
    ];
    let mode = named.into_iter().find(|(name, _)| modes.contains(name)).map(|(_, mode)| mode);
    let ((low, high), saturates) = (range(to), modes.contains("sat"));
    match number {
        _ if to.is_float() => rounded(to, quad(number), mode.unwrap_or(Round::NearestTiesToEven)),
        I(value) => Some(I(if saturates { value.clamp(low, high) } else { wrapped(to, value) })),
        F(value) => {
            let is_defined =
                !value.is_nan() && (saturates || (low <= value.floor() as i128 && value.ceil() as i128 <= high));
            let integer = quad(number).to_i128_r(128, mode.unwrap_or(Round::TowardZero), &mut false).value;
            is_defined.then(|| I(integer.clamp(low, high)))
        }
    }
}

fn integer_function(name: &str, ty: Scalar, [x, y, z]: [i128; 3]) -> Option<i128> {
    let ((low, high), width) = (range(ty), i128::from(ty.bits()));
    let bit = |at: i128| x >> at & 1;
    let shift = (0..width).contains(&y).then_some(y);
    let fits_24_bits = [x, y].iter().all(|it| (low / 256..=high / 256).contains(it));
    let high_half = wrapped(ty, x.wrapping_mul(y) >> width);
    Some(match name {
        "add" => x + y,
        "sub" => x - y,
        "mul" => x.wrapping_mul(y),
        "negate" => -x,
        "div" | "rem" if y == 0 || x / y > high => return None,
        "div" => x / y,
        "rem" => x % y,
        "and" => x & y,
        "or" => x | y,
        "xor" => x ^ y,
        "complement" => -x - 1,
        "shl" => x.wrapping_mul(1 << shift?),
        "shr" => x.div_euclid(1 << shift?),
        "abs" => x.abs(),
        "abs_diff" => (x - y).abs(),
        "add_sat" => (x + y).clamp(low, high),
        "sub_sat" => (x - y).clamp(low, high),
        "mad_sat" => x.checked_mul(y).and_then(|it| it.checked_add(z)).map_or(high, |it| it.clamp(low, high)),
        "hadd" => (x + y).div_euclid(2),
        "rhadd" => (x + y + 1).div_euclid(2),
        "min" => x.min(y),
        "max" => x.max(y),
        "clamp" => (y <= z).then(|| x.clamp(y, z))?,
        "clz" => (0..width).rev().take_while(|&at| bit(at) == 0).count() as i128,
        "ctz" => (0..width).take_while(|&at| bit(at) == 0).count() as i128,
        "popcount" => (0..width).map(bit).sum(),
        "rotate" => (0..width).map(|at| bit(at) << (at + y).rem_euclid(width)).sum(),
        "mul_hi" => high_half,
        "mad_hi" => Some(high_half + z).filter(|it| !ty.is_signed() || (low..=high).contains(it))?,
        "mul24" | "mad24" => {
            Some(x * y + z).filter(|it| fits_24_bits && (!ty.is_signed() || (low..=high).contains(it)))?
        }
        "upsample" => x.wrapping_mul(1 << width) + y.rem_euclid(1 << width),
        "bitselect" => x & !z | y & z,
        _ => panic!("no definition of {name}"),
    })
}

fn float_function(name: &str, ty: Scalar, [x, y, z]: [f64; 3]) -> Option<Number> {
    let [a, b, c] = [x, y, z].map(|it| quad(F(it)));
    let integral = |mode: Round| a.round_to_integral(mode).value;
    let is_ambiguous = x == y && x.to_bits() != y.to_bits();
    let exact = match name {
        "add" => (a + b).value,
        "sub" => (a - b).value,
        "mul" => (a * b).value,
        "div" => (a / b).value,
        "fma" => a.mul_add(b, c).value,
        "negate" => -a,
        "fabs" => a.abs(),
        "sqrt" => quad(F(x.sqrt())),
        "ldexp" => a.scalbn(y as i32),
        "floor" => integral(Round::TowardNegative),
        "ceil" => integral(Round::TowardPositive),
        "trunc" => integral(Round::TowardZero),
        "rint" => integral(Round::NearestTiesToEven),
        "round" => integral(Round::NearestTiesToAway),
        "copysign" => (!y.is_nan()).then(|| a.copy_sign(b))?,
        "fmin" | "fmax" | "minmag" if is_ambiguous => return None,
        "minmag" if x.abs() < y.abs() || y.abs() < x.abs() => [b, a][usize::from(x.abs() < y.abs())],
        "fmin" | "minmag" => [a, b][usize::from(x.is_nan() || y < x)],
        "fmax" => [a, b][usize::from(x.is_nan() || y > x)],
        "fdim" => {
            if x <= y {
                Quad::ZERO
            } else {
                (a - b).value
            }
        }
        "sign" => quad(F(if x.is_nan() {
            0.0
        } else if x == 0.0 {
            x
        } else {
            x.signum()
        })),
        "step" => (!x.is_nan() && !y.is_nan()).then(|| quad(I((y >= x).into())))?,
        _ => panic!("no definition of {name}"),
    };
    rounded(ty, exact, Round::NearestTiesToEven)
}

fn predicate(name: &str, left: Number, right: Number) -> Option<Option<bool>> {
    let (x, order) = (left.float(), quad(left).partial_cmp(&quad(right)));
    Some(Some(match name {
        "lt" | "isless" => order.is_some_and(|it| it.is_lt()),
        "le" => order.is_some_and(|it| it.is_le()),
        "gt" | "isgreater" => order.is_some_and(|it| it.is_gt()),
        "ge" => order.is_some_and(|it| it.is_ge()),
        "eq" => order.is_some_and(|it| it.is_eq()),
        "ne" => !order.is_some_and(|it| it.is_eq()),
        "islessgreater" => order.is_some_and(|it| it.is_ne()),
        "isunordered" => order.is_none(),
        "isnan" => x.is_nan(),
        "isinf" => x.is_infinite(),
        "isfinite" => x.is_finite(),
        "isnormal" => x.is_normal(),
        "signbit" => return Some((!x.is_nan()).then(|| x.is_sign_negative())),
        "logical_and" => left != I(0) && right != I(0),
        "logical_or" => left != I(0) || right != I(0),
        "logical_not" => left == I(0),
        _ => return None,
    }))
}

/// Reinterprets the bits of a float as an integer, or those of an integer as a float of type `ty`.
fn reinterpreted(number: Number, ty: Scalar) -> Option<Number> {
    fn of<T: Float + FloatConvert<Quad>>(number: Number, ty: Scalar) -> Option<Number>
    where
        Quad: FloatConvert<T>,
    {
        match number {
            F(value) => (!value.is_nan())
                .then(|| I(FloatConvert::<T>::convert(quad(number), &mut false).value.to_bits() as i128)),
            I(bits) => {
                rounded(ty, T::from_bits(wrapped(ty, bits) as u128).convert(&mut false).value, Round::TowardZero)
            }
        }
    }
    [of::<Half>, of::<Single>, of::<Double>][ty.size() as usize / 4](number, ty)
}

impl Value {
    fn lane(&self, at: usize) -> Number {
        self.lanes[at % self.lanes.len()]
    }

    /// A constant is rounded to nearest whatever its size, and a truth value is 0 or 1.
    pub fn as_type(&self, ty: Scalar) -> Option<Value> {
        let lane = |&number: &Number| match self.ty {
            None if !ty.is_float() => Some(I(wrapped(ty, number.integer()))),
            None => convert(number, ty, "").or(Some(F(ty.least_normal().copysign(number.float())))),
            Some(_) => convert(number, ty, ""),
        };
        Some(Value { ty: Some(ty), lanes: self.lanes.iter().map(lane).collect::<Option<_>>()? })
    }
}

fn lanewise(args: &[Value], ty: Option<Scalar>, lane: impl Fn([Number; 3]) -> Option<Number>) -> Option<Value> {
    let count = args.iter().map(|arg| arg.lanes.len()).max()?;
    let lanes = (0..count).map(|at| lane([0, 1, 2].map(|arg| args.get(arg).map_or(I(0), |it| it.lane(at)))));
    Some(Value { ty, lanes: lanes.collect::<Option<_>>()? })
}

impl Interpreter<'_> {
    pub fn run(&mut self, template: &Template) -> Option<Option<Value>> {
        template.steps.iter().try_for_each(|step| self.step(step).map(drop))?;
        template.result.as_ref().map_or(Some(None), |result| self.term(result).map(Some))
    }

    fn holds(&self, condition: &Term) -> Option<bool> {
        Some(self.term(condition)?.lanes[0] != I(0))
    }

    fn block(&mut self, steps: &[Step]) -> Option<Flow> {
        let outer = self.variables.len();
        let jump = steps.iter().map(|step| self.step(step)).find(|flow| !matches!(flow, Some(Flow::Next)));
        self.variables.truncate(outer);
        jump.unwrap_or(Some(Flow::Next))
    }

    fn step(&mut self, step: &Step) -> Option<Flow> {
        match step {
            Step::Assign(place, value) => self.assign(place, self.term(value)?)?,
            Step::If { condition, then, otherwise } => {
                return self.block(if self.holds(condition)? { then } else { otherwise });
            }
            Step::Loop { init, condition, step, body } => {
                let outer = self.variables.len();
                init.iter().try_for_each(|it| self.step(it).map(drop))?;
                while self.holds(condition)? && !matches!(self.block(body)?, Flow::Break) {
                    self.block(step)?;
                }
                self.variables.truncate(outer);
            }
            Step::Switch(value, arms) => {
                let value = self.term(value)?;
                let matches =
                    |label: &Term| self.term(label).unwrap().as_type(value.ty.unwrap()).unwrap().lanes == value.lanes;
                let first = arms.iter().position(|(label, _)| label.as_ref().is_some_and(matches));
                let first = first.or(arms.iter().position(|(label, _)| label.is_none())).unwrap_or(arms.len());
                self.block(&arms[first..].iter().flat_map(|(_, body)| body.clone()).collect_vec())?;
            }
            Step::Break => return Some(Flow::Break),
            Step::Continue => return Some(Flow::Continue),
        }
        Some(Flow::Next)
    }

    fn assign(&mut self, place: &Term, value: Value) -> Option<()> {
        match place {
            Term::Element(name, index) if name == "bytes" => {
                let (at, size) = (self.term(index)?.lanes[0].integer() as usize, self.ty.size() as usize);
                let (word, shift) = (&mut self.arrays.get_mut("d")?.lanes[at / size], 8 * (at % size));
                *word =
                    I(wrapped(self.ty, word.integer() & !(255 << shift) | (value.lanes[0].integer() & 255) << shift));
            }
            Term::Element(name, index) => {
                let at = self.term(index)?.lanes[0].integer() as usize;
                let array = self.arrays.get_mut(name)?;
                array.lanes[at] = value.as_type(array.ty?)?.lanes[0];
            }
            Term::Name(name) => match self.variables.iter_mut().find(|(own, _)| own == name) {
                Some((_, old)) => *old = value.as_type(old.ty?)?,
                None => {
                    let ty = if name == "i" || name == "j" { self.counter } else { value.ty.unwrap_or(self.ty) };
                    self.variables.push((name.clone(), value.as_type(ty)?));
                }
            },
            _ => panic!("{place:?} is no place"),
        }
        Some(())
    }

    fn term(&self, term: &Term) -> Option<Value> {
        match term {
            _ if term.is_constant() => {
                let lanes = self.constants.iter().map(|it| it.evaluate(term, &mut Dice::new(&[])));
                Some(Value { ty: None, lanes: lanes.collect::<Option<_>>()? })
            }
            Term::Number(_) => unreachable!(),
            Term::Name(name) => Some(self.variables.iter().find(|(own, _)| own == name).unwrap().1.clone()),
            Term::Element(name, index) if name == "bytes" => {
                let (at, size) = (self.term(index)?.lanes[0].integer() as usize, self.ty.size() as usize);
                let byte = self.arrays["d"].lanes[at / size].integer() >> (8 * (at % size)) & 255;
                Some(Value { ty: Some(Scalar::UChar), lanes: vec![I(byte)] })
            }
            Term::Element(name, index) => {
                let array = &self.arrays[name];
                Some(Value { ty: array.ty, lanes: vec![array.lanes[self.term(index)?.lanes[0].integer() as usize]] })
            }
            Term::Operator(Op::Ternary, args) if args[0].is_constant() => {
                self.term(&args[if self.holds(&args[0])? { 1 } else { 2 }])
            }
            // The array loops guard accesses with `&&`.
            Term::Operator(Op::LogicalAnd, args) if !self.arrays.is_empty() && !self.holds(&args[0])? => {
                self.term(&args[0])
            }
            Term::Operator(op, args) => self.call(op.name(), args),
            Term::Call(name, args) => self.call(name, args),
        }
    }

    fn call(&self, name: &str, terms: &[Term]) -> Option<Value> {
        let args: Vec<Value> = terms.iter().map(|it| self.term(it)).collect::<Option<_>>()?;
        let first = args[0].ty;
        let common = args.iter().filter_map(|arg| arg.ty).max().unwrap_or(self.ty);
        let all_as = |args: &[Value], ty: Scalar| args.iter().map(|arg| arg.as_type(ty)).collect::<Option<Vec<_>>>();
        let are_truths = args.iter().zip(terms).all(|(arg, term)| arg.ty.is_none() && !term.is_constant());
        let digit = |at: usize| (args[args.len() - 1].lanes[0].integer() >> (4 * at) & 15) as usize;
        let (stem, modes) = name.split_once('_').unwrap_or((name, ""));
        let cast = match (stem, common) {
            ("t", _) => Some(self.ty),
            ("s" | "u", _) => Some(Scalar::integer(common.size(), stem == "s")),
            ("wide", Scalar::Half) => Some(Scalar::Float),
            ("wide", Scalar::Float) => Some(Scalar::Double),
            ("wide", _) => Some(Scalar::integer(common.size() * 2, common.is_signed())),
            ("narrow", _) => Some(Scalar::integer(common.size() / 2, common.is_signed())),
            _ => stem.parse().ok(),
        };
        match name {
            _ if cast.is_some() && modes.is_empty() => args[0].as_type(cast?),
            _ if cast.is_some() => lanewise(&args, cast, |[value, ..]| convert(value, cast?, modes)),
            "f" => lanewise(&all_as(&args, self.ty)?, Some(self.ty), |lanes| self.function("sub", self.ty, lanes)),
            "bits" => lanewise(&args, Some(common.unsigned()), |[value, ..]| reinterpreted(value, common)),
            "real" => lanewise(&args, Some(self.ty), |[value, ..]| reinterpreted(value, self.ty)),
            "any" | "all" => {
                let holds = args[0].lanes.contains(&I((name == "any").into())) == (name == "any");
                Some(Value { ty: None, lanes: vec![I(holds.into())] })
            }
            "permute" => Some(Value {
                ty: first,
                lanes: (0..self.lanes).map(|at| args[0].lane(digit(at) % self.lanes)).collect(),
            }),
            "blend" => {
                let sources = all_as(&args[..2], common)?;
                Some(Value {
                    ty: Some(common),
                    lanes: (0..self.lanes).map(|at| sources[digit(at) % 2].lane(at)).collect(),
                })
            }
            "ternary" if are_truths => lanewise(&args, None, |[test, a, b]| Some(if test == I(0) { b } else { a })),
            "ternary" | "select" => {
                let [test, a, b] = if name == "select" { [2, 1, 0] } else { [0, 1, 2] }.map(|at| args[at].clone());
                lanewise(&[test, a.as_type(common)?, b.as_type(common)?], Some(common), |[test, a, b]| {
                    Some(if test == I(0) { b } else { a })
                })
            }
            "and" | "or" | "xor" if are_truths => {
                lanewise(&args, None, |lanes| self.function(name, Scalar::Int, lanes))
            }
            _ if predicate(name, I(0), I(0)).is_some() => {
                let args = if are_truths { args } else { all_as(&args, common)? };
                lanewise(&args, None, |[a, b, _]| Some(I(predicate(name, a, b)??.into())))
            }
            "ldexp" => lanewise(&[args[0].clone(), args[1].as_type(Scalar::Int)?], first, |lanes| {
                self.function(name, first?, lanes)
            }),
            _ => {
                let ty = first.filter(|_| ["shl", "shr", "upsample"].contains(&name)).unwrap_or(common);
                let result = match name {
                    "abs" | "abs_diff" => ty.unsigned(),
                    "upsample" => Scalar::integer(2 * ty.size(), ty.is_signed()),
                    _ => ty,
                };
                let exact = |lanes: [Number; 3]| match ty.is_float() {
                    true => self.function(name, ty, lanes),
                    false => Some(I(wrapped(result, integer_function(name, ty, lanes.map(Number::integer))?))),
                };
                lanewise(&all_as(&args, ty)?, Some(result), exact)
            }
        }
    }

    fn function(&self, name: &str, ty: Scalar, lanes: [Number; 3]) -> Option<Number> {
        match ty.is_float() {
            true => float_function(name, ty, lanes.map(Number::float)),
            false => Some(I(wrapped(ty, integer_function(name, ty, lanes.map(Number::integer))?))),
        }
    }
}
