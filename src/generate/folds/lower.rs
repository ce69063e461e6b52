//! Lowers a template's terms to IR. A template computes in one type without promotions, and its truth values are 0 and 1
//! at every width, so the lowering adds the casts that C needs for that.

use itertools::Itertools;
use strum::VariantArray;

use super::compose::Composer;
use super::constants::{Constants, Number};
use super::syntax::Term;
use crate::generate::Feature;
use crate::generate::expr::operand_types;
use crate::ir::{Block, Conversion, Expr, Kind, Num, Op, Rounding, Scalar, TypeRule};

/// A taller expression is stored in a variable, because each repair can add two levels to a node.
const MAX_HEIGHT: usize = 8;

#[derive(Clone)]
pub enum Value {
    /// One number, or one for each lane.
    Constant(Vec<Number>),
    Number(Expr, Num),
    /// The result of a comparison: 0 or 1 in an `int`, or 0 or -1 in the lanes of a vector.
    Truth(Expr, Num),
}

impl Value {
    pub fn number_type(&self) -> Option<Num> {
        if let Value::Number(_, ty) = self { Some(*ty) } else { None }
    }

    /// The truth value as an `int` if `ty` is a scalar, and otherwise as a mask for selecting lanes of `ty`.
    pub fn mask(self, ty: Num) -> Option<Expr> {
        let Value::Truth(truth, from) = self else { return None };
        let mask = ty.of(ty.scalar.signed());
        match (from.is_vector(), ty.is_vector()) {
            (true, true) => Some(truth.converted(from, mask.scalar)),
            (false, true) => Some(Op::Negate.of([truth]).cast(mask)),
            (is_vector, false) => (!is_vector).then_some(truth),
        }
    }

    pub fn converted(self, to: Num) -> Option<Expr> {
        let (value, from) = match self {
            Value::Constant(lanes) => {
                let lanes = lanes.iter().map(|it| it.bits(to.scalar)).collect_vec();
                return (to.is_vector() || lanes.iter().all_equal()).then(|| Expr::constant(to, &lanes));
            }
            Value::Truth(mask, from) if from.is_vector() => (Op::Negate.of([mask]), from),
            Value::Number(value, from) | Value::Truth(value, from) => (value, from),
        };
        let value = match from.scalar.is_float() && !to.scalar.is_float() {
            // Unlike a cast, a `convert_` call can be repaired by making it saturate.
            true => Kind::Convert(Conversion::plain(from.of(to.scalar))).of([value]),
            false => value.converted(from, to.scalar),
        };
        if from.lanes == to.lanes { Some(value) } else { (from.lanes == 1).then(|| value.cast(to)) }
    }
}

/// One use of a family. Its methods return `None` if the template is ill-typed at this type, or needs a feature that the
/// case must not have.
pub struct Instance<'c, 'b, 'a> {
    pub composer: &'c mut Composer<'b, 'a>,
    pub ty: Num,
    /// One set of constants, or one for each lane.
    pub constants: Vec<Constants>,
    /// The operands, arrays and variables that are in scope.
    pub names: Vec<(String, Expr)>,
}

impl Instance<'_, '_, '_> {
    pub fn named(&self, name: &str) -> Option<Expr> {
        self.names.iter().find(|(own, _)| own == name).map(|(_, expr)| expr.clone())
    }

    fn number(&self, expr: Expr) -> Option<Value> {
        self.composer.builder.program.num_of(&expr).map(|ty| Value::Number(expr, ty))
    }

    /// The value of a constant term, if it is the same in all lanes.
    pub fn uniform_constant(&mut self, term: &Term) -> Option<i128> {
        let Value::Constant(lanes) = self.term(term, &mut Block::new())? else { return None };
        lanes.iter().map(|it| it.integer()).all_equal_value().ok()
    }

    /// The type in which `values` are combined: the widest of their types, or else the instance's type.
    pub fn common_type(&self, values: &[Value]) -> Num {
        let types = || values.iter().filter_map(Value::number_type);
        let has_vector_truth = values.iter().any(|it| matches!(it, Value::Truth(_, ty) if ty.is_vector()));
        let lanes = types().map(|ty| ty.lanes).max().filter(|_| !has_vector_truth);
        types().map(|ty| ty.scalar).max().unwrap_or(self.ty.scalar).with_lanes(lanes.unwrap_or(self.ty.lanes))
    }

    pub fn term(&mut self, term: &Term, out: &mut Block) -> Option<Value> {
        if term.is_constant() {
            let lanes = self.constants.iter().map(|it| it.evaluate(term, &mut self.composer.builder.dice));
            return lanes.collect::<Option<_>>().map(Value::Constant);
        }
        let value = match term {
            Term::Number(_) => unreachable!("a number is constant"),
            Term::Name(name) => self.number(self.named(name)?)?,
            Term::Element(array, index) => {
                let index = self.term(index, out)?;
                let ty = index.number_type().unwrap_or(Num::INT);
                self.number(self.named(array)?.index(index.converted(ty)?))?
            }
            Term::Operator(Op::Ternary, args) if args[0].is_constant() => {
                let arm = if self.uniform_constant(&args[0])? == 0 { 2 } else { 1 };
                self.term(&args[arm], out)?
            }
            Term::Operator(op, args) => {
                let args = self.terms(args, out)?;
                self.operator(*op, args)?
            }
            Term::Call(name, args) => {
                let args = self.terms(args, out)?;
                self.call(name, args, out)?
            }
        };
        Some(match value {
            Value::Number(expr, ty) if expr.height() > MAX_HEIGHT => {
                Value::Number(self.composer.builder.temporary(out, ty, expr), ty)
            }
            other => other,
        })
    }

    fn terms(&mut self, terms: &[Term], out: &mut Block) -> Option<Vec<Value>> {
        terms.iter().map(|term| self.term(term, out)).collect()
    }

    /// Applies `op`, and undoes C's promotion of the result.
    fn operation(&mut self, op: Op, args: Vec<Expr>, ty: Num) -> Option<Value> {
        let plain = op.of(args);
        let result = self.composer.builder.program.num_of(&plain)?;
        if matches!(op.type_rule(), TypeRule::Compare | TypeRule::Logical | TypeRule::ToTruth) {
            return Some(Value::Truth(plain, result));
        }
        let to = if op.is_builtin() { result } else { ty };
        let (expr, from) = self.composer.as_assembly(&plain, op, ty).unwrap_or((plain, result));
        Some(Value::Number(expr.converted(from, to.scalar), to))
    }

    /// Applies `op` to truth values, of which the result is one too.
    fn logic(&mut self, op: Op, args: Vec<Value>) -> Option<Value> {
        let ty = args.iter().filter_map(|it| if let Value::Truth(_, ty) = it { Some(*ty) } else { None });
        let ty = ty.max_by_key(|ty| ty.lanes)?;
        Some(Value::Truth(op.of(args.into_iter().map(|arg| arg.mask(ty)).collect::<Option<Vec<_>>>()?), ty))
    }

    fn operator(&mut self, op: Op, mut args: Vec<Value>) -> Option<Value> {
        let keeps_truth = matches!(op, Op::And | Op::Or | Op::Xor | Op::Eq | Op::Ne | Op::Ternary);
        let are_truths = args.iter().all(|arg| matches!(arg, Value::Truth(..)));
        if op.type_rule() == TypeRule::Logical || (keeps_truth && are_truths) {
            return self.logic(op, args);
        }
        let ty = match op {
            Op::Shl | Op::Shr => {
                let common = self.common_type(&args);
                args[0].number_type().map_or(common, |own| common.of(own.scalar))
            }
            // The condition is a truth value, and so has no say in the type.
            _ => self.common_type(&args),
        };
        let condition = match (op, &args[0]) {
            (Op::Ternary, Value::Truth(_, from)) if !from.is_vector() => Some(args.remove(0).mask(Num::INT)?),
            (Op::Ternary, _) => Some(args.remove(0).mask(ty)?),
            _ => None,
        };
        let operands = condition.into_iter().map(Some).chain(args.into_iter().map(|arg| arg.converted(ty)));
        self.operation(op, operands.collect::<Option<_>>()?, ty)
    }

    fn call(&mut self, name: &str, mut args: Vec<Value>, out: &mut Block) -> Option<Value> {
        let ty = self.common_type(&args);
        match (name, &args[..]) {
            ("f", _) => {
                let operands =
                    args.into_iter().map(|arg| arg.converted(ty.of(self.ty.scalar))).collect::<Option<_>>()?;
                let filled = self.composer.fill_hole(out, ty.of(self.ty.scalar), operands)?;
                self.number(filled)
            }
            ("permute" | "blend", [.., Value::Constant(pattern)]) if ty.is_vector() => {
                let pattern = pattern[0].integer();
                args.pop();
                let sources: Vec<Expr> = args.into_iter().map(|arg| arg.converted(ty)).collect::<Option<_>>()?;
                let digits = (0..ty.lanes).map(|lane| (pattern >> (4 * lane) & 15) as u8);
                let [first, second] = match <[Expr; 2]>::try_from(sources) {
                    Ok(sources) => sources.map(|it| self.composer.builder.temporary(out, ty, it)),
                    Err(mut only) => {
                        return self.number(only.pop()?.swizzle(digits.map(|it| it % ty.lanes).collect_vec()));
                    }
                };
                let lanes = digits
                    .zip(0..)
                    .map(|(digit, lane)| [&first, &second][usize::from(digit & 1)].clone().swizzle([lane]));
                self.number(Kind::Vector(ty).of(lanes.collect_vec()))
            }
            ("bits" | "real", [Value::Number(value, from)]) => {
                let to = from.of(if name == "bits" { from.scalar.unsigned() } else { self.ty.scalar });
                self.number(value.clone().reinterpret(to))
                    .filter(|_| self.composer.builder.permits(Feature::Conversions))
            }
            _ => match Op::VARIANTS.iter().find(|op| op.is_builtin() && op.name() == name) {
                Some(&op) => self.builtin(op, args),
                None => self.cast(name, args.pop()?, ty),
            },
        }
    }

    fn builtin(&mut self, op: Op, mut args: Vec<Value>) -> Option<Value> {
        let builder = &mut self.composer.builder;
        let is_allowed = builder.permits(Feature::Builtins) && builder.selection.allows(op.name());
        if !is_allowed || (op == Op::Ctz && !builder.uses(Feature::Version2Functions)) {
            return None;
        }
        if op.type_rule() == TypeRule::Across {
            let Value::Truth(mask, ty) = args.pop()? else { return None };
            return ty.is_vector().then(|| Value::Truth(op.of([mask]), Num::INT));
        }
        let common = self.common_type(&args);
        let follows_first = matches!(op.type_rule(), TypeRule::Scale | TypeRule::Upsample);
        let ty = args[0].number_type().filter(|_| follows_first).map_or(common, |first| common.of(first.scalar));
        let operand = |(arg, to): (Value, Num)| match arg {
            Value::Truth(..) if op == Op::Select && to.is_vector() => Some(arg.mask(to)?.reinterpret(to)),
            _ => arg.converted(to),
        };
        let operands = args.into_iter().zip(operand_types(op, ty)?).map(operand).collect::<Option<_>>()?;
        self.operation(op, operands, ty)
    }

    /// Applies a cast such as `wide` or `int_sat_rte` to `value`, whose type is `from`.
    fn cast(&mut self, name: &str, value: Value, from: Num) -> Option<Value> {
        let (mut words, own) = (name.split('_'), from.scalar);
        let resized =
            |size: u32| (!own.is_float() && (1..=8).contains(&size)).then(|| Scalar::integer(size, own.is_signed()));
        let to = from.of(match (words.next()?, own) {
            ("t", _) => self.ty.scalar,
            ("s" | "u", _) if !own.is_float() => Scalar::integer(own.size(), name == "s"),
            ("wide", Scalar::Half) => Scalar::Float,
            ("wide", Scalar::Float) => Scalar::Double,
            ("wide", _) => resized(own.size() * 2)?,
            ("narrow", _) => resized(own.size() / 2)?,
            (scalar, _) => scalar.parse().ok()?,
        });
        let modes = words.collect_vec();
        if !self.composer.scalars.contains(&to.scalar) {
            return None;
        }
        if modes.is_empty() {
            return Some(Value::Number(value.converted(to)?, to));
        }
        let rounding = Rounding::VARIANTS.iter().copied().find(|it| modes.contains(&&it.to_string()[1..]));
        let conversion = Conversion { to, saturate: modes.contains(&"sat"), rounding };
        let converted = self.number(Kind::Convert(conversion).of([value.converted(from)?]));
        converted.filter(|_| self.composer.builder.permits(Feature::Conversions))
    }
}
