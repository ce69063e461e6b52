//! Expressions of a given type. Operations have no safe-math wrappers; the reference later finds the operations that
//! need repair.

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use crate::ir::{Conversion, Expr, Kind, Num, Op, Query, Rounding, Scalar, TypeRule};

/// Returns the operand types of the built-in or operator `op` at type `ty`, or `None` if `op` has no such overload.
pub fn operand_types(op: Op, ty: Num) -> Option<Vec<Num>> {
    let mask = ty.of(ty.scalar.unsigned());
    let mut types = vec![ty; op.arity()];
    match op.type_rule() {
        _ if !op.domain().holds(ty.scalar) => return None,
        TypeRule::Shuffle if ty.lanes % 2 == 1 => return None,
        TypeRule::Across if !ty.is_vector() => return None,
        TypeRule::Shuffle | TypeRule::Upsample | TypeRule::Select => types[op.arity() - 1] = mask,
        TypeRule::Scale => types[1] = ty.of(Scalar::Int),
        TypeRule::Choose => types[0] = ty.of(ty.scalar.signed()),
        _ => {}
    }
    Some(types)
}

pub const COMPARISONS: [Op; 6] = [Op::Lt, Op::Gt, Op::Le, Op::Ge, Op::Ne, Op::Eq];

#[derive(Clone, Copy)]
enum Node {
    Leaf,
    Operator,
    Builtin,
    Conversion,
    Ternary,
    Test,
    Vector,
    Repeat,
    GuardedLoad,
    Extension,
}

#[derive(Clone, Copy)]
enum Condition {
    Comparison,
    Bit,
    Remainder,
    Logical,
}

#[derive(Clone, Copy)]
enum Leaf {
    Constant,
    Read,
    Query,
    VectorLoad,
    NamedConstant,
}

impl Builder<'_> {
    /// Returns an expression whose type is exactly `ty`.
    pub fn exact_expr(&mut self, ty: Num, depth: u32) -> Expr {
        let expr = self.expr(ty, depth);
        let found = self.num_of(&expr);
        expr.converted(found, ty.scalar)
    }

    /// Returns an expression that can be assigned to a `ty`. If `ty` is an integer scalar, the expression may have any
    /// integer scalar type, which exercises C's promotions and implicit conversions.
    pub fn expr(&mut self, ty: Num, depth: u32) -> Expr {
        let Some(child_depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        let repeatable = self.frame.recent.iter().filter(|(_, it)| *it == ty && !self.uniform_only).count() as u32;
        let float = ty.scalar.is_float();
        let choices = [
            (2, Node::Leaf),
            (12, Node::Operator),
            (self.weight(Feature::Builtins, if float { 10 } else { 7 }), Node::Builtin),
            (1 + self.weight(Feature::Conversions, 3), Node::Conversion),
            (1, Node::Ternary),
            (u32::from(!float), Node::Test),
            (3 * u32::from(ty.is_vector()), Node::Vector),
            (self.weight(Feature::Repeats, 4 * repeatable.min(1)), Node::Repeat),
            (self.weight(Feature::WildGuards, 2), Node::GuardedLoad),
            (self.extension_weight(3), Node::Extension),
        ];
        let expr = match self.dice.weighted(&choices) {
            Node::Leaf => return self.leaf(ty),
            Node::Operator => self.operator(ty, child_depth),
            Node::Builtin => self.builtin(ty, child_depth).unwrap_or_else(|| self.operator(ty, child_depth)),
            Node::Conversion => self.conversion(ty, child_depth),
            Node::Ternary => self.ternary(ty, child_depth),
            Node::Test => {
                let test = self.test(ty, child_depth);
                let test = self.convert_to(test, ty);
                self.expr(ty, child_depth).op(Op::Xor, test)
            }
            Node::Vector => self.vector(ty, child_depth),
            Node::Repeat => {
                self.uses(Feature::Repeats);
                let earlier = self.frame.recent.iter().filter(|(_, it)| *it == ty);
                return earlier
                    .clone()
                    .nth(self.dice.index(repeatable as usize))
                    .expect("the index is below the count")
                    .0
                    .clone();
            }
            Node::GuardedLoad => self.guarded_load(ty, child_depth).unwrap_or_else(|| self.leaf(ty)),
            Node::Extension => match self.extension_call(ty, child_depth) {
                Some(call) => self.assignable(call, ty),
                None => self.leaf(ty),
            },
        };
        if self.has(Feature::Repeats) && depth <= 2 && self.frame.recent.len() < 12 {
            self.frame.recent.push((expr.clone(), ty));
        }
        expr
    }

    pub fn constant(&mut self, ty: Num) -> Expr {
        let lanes = if self.dice.chance(75) { ty.lanes } else { 1 };
        let small_values = self.dice.chance(if self.small_values || ty.scalar.is_float() { 85 } else { 25 });
        let mut lane = || if small_values { self.dice.small_value(ty.scalar) } else { self.dice.value(ty.scalar) };
        Expr::constant(ty, &(0..lanes).map(|_| lane()).collect_vec())
    }

    fn leaf(&mut self, ty: Num) -> Expr {
        let value = match self.dice.weighted(&[
            (2, Leaf::Constant),
            (26, Leaf::Read),
            (1, Leaf::Query),
            (self.weight(Feature::Vload, 6), Leaf::VectorLoad),
            (self.weight(Feature::CForms, 1), Leaf::NamedConstant),
        ]) {
            _ if self.literals_only => None,
            Leaf::NamedConstant => self.named_constant(ty),
            Leaf::Constant => None,
            Leaf::Query => Some(self.query()),
            Leaf::VectorLoad => self.vector_load(ty).or_else(|| self.read(ty)),
            Leaf::Read => self.read(ty),
        };
        match value {
            Some(value) => self.assignable(value, ty),
            None => self.constant(ty),
        }
    }

    pub fn query(&mut self) -> Expr {
        let allowed = |query: &Query| {
            (!query.depends_on_groups() || self.range.local.is_some())
                && !query.is_sub_group_query()
                && (!query.varies_in_group() || !self.uniform_only)
                && (!query.needs_version_2() || self.has(Feature::Version2Functions))
        };
        let weight = |query: Query| if query.needs_version_2() { 4 } else { 1 };
        let table = Query::VARIANTS.iter().copied().filter(allowed).map(|query| (weight(query), query)).collect_vec();
        let query = self.dice.weighted(&table);
        if query.needs_version_2() {
            self.uses(Feature::Version2Functions);
        }
        let out_of_range_limit = 3 + self.weight(Feature::CForms, 3) as usize;
        let dimensions = if self.dice.chance(15) { out_of_range_limit } else { self.range.global.len() };
        query.at(if query.takes_dimension() { self.dice.index(dimensions) as u8 } else { 0 })
    }

    /// Like [`Self::convert_to`], but leaves conversions between integer scalars implicit.
    pub fn assignable(&mut self, value: Expr, ty: Num) -> Expr {
        let value = self.with_lanes(value, ty.lanes);
        if ty.is_integer_scalar() && self.num_of(&value).is_integer_scalar() {
            value
        } else {
            self.convert_to(value, ty)
        }
    }

    /// Converts any scalar or vector to `ty`.
    pub fn convert_to(&mut self, value: Expr, ty: Num) -> Expr {
        let value = self.with_lanes(value, ty.lanes);
        let from = self.num_of(&value);
        let value = match from.scalar.is_float() && !ty.scalar.is_float() {
            true => Kind::Convert(Conversion { saturate: true, ..Conversion::plain(from.of(ty.scalar)) }).of([value]),
            false if from.lanes == ty.lanes => value.converted(from, ty.scalar),
            false => value,
        };
        if from.lanes == ty.lanes { value } else { value.cast(ty) }
    }

    /// Swizzles a vector of another width to `lanes` lanes. A scalar is returned unchanged.
    fn with_lanes(&mut self, value: Expr, lanes: u8) -> Expr {
        let from = self.num_of(&value).lanes;
        if from == 1 || from == lanes {
            return value;
        }
        let (first, step) = (self.dice.below(from.into()) as u8, self.dice.pick(&[1, 2, from - 1, 3]));
        value.swizzle(
            (0..lanes).map(|lane| ((u32::from(first) + u32::from(lane * step)) % u32::from(from)) as u8).collect_vec(),
        )
    }

    fn operator(&mut self, ty: Num, depth: u32) -> Expr {
        let wide_signed = ty.scalar.is_signed() && (ty.is_vector() || ty.scalar.size() >= 4) && !self.small_values;
        let overflow_weight = if wide_signed { 1 } else { 3 };
        let table = [
            (2 * overflow_weight, Op::Add),
            (overflow_weight + 1, Op::Sub),
            (overflow_weight + 1, Op::Mul),
            (5, Op::Xor),
            (2, Op::Or),
            (2, Op::And),
            (3, Op::Shr),
            (if ty.scalar.is_signed() { 1 } else { 3 }, Op::Shl),
            (2, Op::Div),
            (2, Op::Rem),
            (1, Op::Negate),
            (1, Op::Complement),
        ];
        let is_enabled = |op: Op| op.domain().holds(ty.scalar) && !self.disabled_operators.contains(&op);
        let table = table.map(|(weight, op)| (weight * u32::from(is_enabled(op)), op));
        let op = self.dice.weighted(&table);
        let left = self.expr(ty, depth);
        if op.arity() == 1 {
            return op.of([left]);
        }
        // Equal operands, as in `x ^ x`, would hide any error in the operands.
        let right = Some(self.right_operand(op, ty, depth)).filter(|right| *right != left);
        let right = right.unwrap_or_else(|| self.constant(ty));
        let swap = matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Xor) && self.dice.chance(25);
        if swap { right.op(op, left) } else { left.op(op, right) }
    }

    pub fn right_operand(&mut self, op: Op, ty: Num, depth: u32) -> Expr {
        let element = ty.scalar.with_lanes(1);
        match op {
            Op::Shl | Op::Shr if self.dice.chance(70) => {
                let limit = self.dice.pick(&[4, ty.scalar.bits() / 2, ty.scalar.bits() + 2]);
                Expr::number(element, self.dice.between(1, limit).into())
            }
            Op::Div | Op::Rem if self.dice.chance(60) => Expr::literal(
                ty.scalar,
                if self.dice.chance(70) { self.dice.small_value(ty.scalar) } else { self.dice.value(ty.scalar) },
            ),
            _ if ty.is_vector() && self.dice.chance(20) => self.exact_expr(element, depth / 2),
            _ if self.dice.chance(25) => self.constant(ty),
            _ if ty.is_integer_scalar() && self.dice.chance(30) => {
                let other = self.integer().with_lanes(1);
                self.expr(other, depth)
            }
            _ => {
                let depth = self.dice.between(0, depth);
                self.expr(ty, depth)
            }
        }
    }

    fn builtin(&mut self, ty: Num, depth: u32) -> Option<Expr> {
        let base = if self.dice.chance(20) { self.num() } else { ty };
        let fitting = self.builtins.iter().filter_map(|&op| Some((op, operand_types(op, base)?))).collect_vec();
        let (op, mut types) = self.dice.maybe_pick(&fitting)?;
        self.uses(Feature::Builtins);
        if op == Op::Ctz {
            self.uses(Feature::Version2Functions);
        }
        if op.type_rule() == TypeRule::SameOrScalar && self.dice.chance(25) {
            types[1..].fill(base.scalar.with_lanes(1));
        } else if op.type_rule() == TypeRule::Shuffle && self.dice.chance(40) {
            types[op.arity() - 1].lanes = self.dice.pick(&[2, 4, 8, 16]);
        }
        let mut operand = |(index, &ty): (usize, &Num)| match index {
            0 => self.exact_expr(ty, depth),
            _ if op == Op::Ldexp => Expr::number(ty, i64::from(self.dice.below(20)) - 8),
            _ if self.dice.chance(30) => self.constant(ty),
            _ => self.exact_expr(ty, depth / 2),
        };
        let mut args = types.iter().enumerate().map(&mut operand).collect_vec();
        if matches!(op, Op::Mul24 | Op::Mad24) && !self.small_values {
            let shift = Expr::number(base.scalar.with_lanes(1), if base.scalar.is_signed() { 17 } else { 8 });
            args[..2].iter_mut().for_each(|arg| *arg = arg.take().op(Op::Shr, shift.clone()));
        } else if op == Op::Clamp {
            let mut bounds = [0; 2].map(|_| self.dice.value(base.scalar));
            let ordered = crate::reference::apply(Op::Le, base.scalar, [bounds[0], bounds[1], 0]) == Ok(1);
            bounds.rotate_left(usize::from(!ordered));
            args.splice(1.., bounds.map(|bound| Expr::constant(types[1], &[bound])));
        }
        Some(self.assignable(op.of(args), ty))
    }

    fn conversion(&mut self, ty: Num, depth: u32) -> Expr {
        let from = ty.of(self.scalar());
        let value = self.exact_expr(from, depth);
        if !self.sometimes(Feature::Conversions, 80) {
            return self.convert_to(value, ty);
        }
        if from.size() == ty.size() && from != ty && !ty.scalar.is_float() && self.dice.chance(60) {
            return value.reinterpret(ty);
        }
        let saturate = !ty.scalar.is_float() && self.dice.chance(if from.scalar.is_float() { 90 } else { 55 });
        let rounding = self.dice.chance(50).then(|| self.dice.pick(Rounding::VARIANTS));
        Kind::Convert(Conversion { to: ty, saturate, rounding }).of([value])
    }

    fn ternary(&mut self, ty: Num, depth: u32) -> Expr {
        let condition = match ty.is_vector() && self.dice.chance(70) {
            true if self.dice.chance(70) => self.test(ty, depth / 2),
            true => self.exact_expr(ty.of(ty.scalar.signed()), depth / 2),
            false => self.condition(depth / 2),
        };
        Op::Ternary.of([condition, self.expr(ty, depth), self.expr(ty, depth / 2)])
    }

    /// Returns a comparison or a logical operation on operands that are assignable to `ty`.
    fn test(&mut self, ty: Num, depth: u32) -> Expr {
        let op = match self.dice.chance(15) && !ty.scalar.is_float() {
            true => self.dice.pick(&[Op::LogicalAnd, Op::LogicalOr, Op::LogicalNot]),
            false => self.dice.pick(&COMPARISONS),
        };
        op.of((0..op.arity() as u32).map(|side| self.expr(ty, depth / (side + 1))).collect_vec())
    }

    /// Returns a scalar condition that tends to be true for some work-items and false for others.
    pub fn condition(&mut self, depth: u32) -> Expr {
        let ty = self.scalar().with_lanes(1);
        let integer = self.integer().with_lanes(1);
        let table = [
            (4, Condition::Comparison),
            (3, Condition::Bit),
            (2, Condition::Remainder),
            (depth.min(2), Condition::Logical),
        ];
        match self.dice.weighted(&table) {
            Condition::Comparison => {
                let (left, right) = (self.divergent_expr(ty, depth), self.expr(ty, 0));
                left.op(self.dice.pick(&COMPARISONS[..4]), right)
            }
            Condition::Bit => self.divergent_expr(integer, depth).op(Op::And, Expr::int(1 << self.dice.below(3))),
            Condition::Remainder => {
                let remainder = self.divergent_expr(integer, depth).op(Op::Rem, Expr::uint(self.dice.between(2, 4)));
                remainder.op(self.dice.pick(&[Op::Ne, Op::Eq]), Expr::int(self.dice.below(2)))
            }
            Condition::Logical if self.dice.chance(20) => Op::LogicalNot.of([self.condition(depth - 1)]),
            Condition::Logical => {
                self.dice.pick(&[Op::LogicalAnd, Op::LogicalOr]).of([self.condition(depth - 1), self.condition(0)])
            }
        }
    }

    /// Returns an expression that differs between work-items, unless only uniform values are allowed here.
    pub fn divergent_expr(&mut self, ty: Num, depth: u32) -> Expr {
        let expr = self.expr(ty, depth);
        let varying =
            |var| self.frame.bindings.iter().any(|binding| !binding.uniform && binding.root.root() == Some(var));
        if self.uniform_only || expr.contains(&|node| matches!(node.kind, Kind::Var(var) if varying(var))) {
            return expr;
        }
        let id = self.frame.id.clone().unwrap_or(Query::GlobalId.at(0));
        expr.op(if ty.scalar.is_float() { Op::Add } else { Op::Xor }, self.assignable(id, ty))
    }

    /// Returns the expression that `build` makes when it may use only values that are uniform across the work-group.
    pub fn uniform_expr(&mut self, build: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let before = std::mem::replace(&mut self.uniform_only, true);
        let expr = build(self);
        self.uniform_only = before;
        expr
    }

    /// Returns a condition on the work-item's id that evaluates to `holds` for every work-item. Only the run-time data
    /// make it so, and the compiler cannot prove it.
    pub fn opaque_predicate(&mut self, holds: bool) -> Expr {
        let (id, count) = match (self.frame.local_id.clone(), self.frame.id.clone()) {
            (Some(local_id), _) => (local_id, self.group_items()),
            (_, Some(id)) => (id, self.items()),
            _ => (Query::GlobalId.at(0), 1 << 21),
        };
        let limit = self.opaque(Scalar::UInt, count.into(), i64::from(count) + 2);
        id.op(if holds { Op::Lt } else { Op::Ge }, limit)
    }

    fn vector(&mut self, ty: Num, depth: u32) -> Expr {
        if self.dice.chance(40) {
            let whole = self.expr(ty, depth);
            return whole.swizzle((0..ty.lanes).map(|_| self.dice.below(ty.lanes.into()) as u8).collect_vec());
        }
        let (mut parts, mut left) = (Vec::new(), ty.lanes);
        while left > 0 {
            let fitting =
                Num::LANES.into_iter().filter(|&lanes| lanes <= left && lanes < ty.lanes && lanes * 4 >= left);
            let lanes = self.dice.pick(&fitting.collect_vec());
            parts.push(self.exact_expr(ty.scalar.with_lanes(lanes), if parts.is_empty() { depth } else { 0 }));
            left -= lanes;
        }
        Kind::Vector(ty).of(parts)
    }
}
