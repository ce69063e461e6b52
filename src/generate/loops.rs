//! Loops whose counter, bound and step can each have a different type.

use super::Feature;
use super::builder::{Binding, Builder};
use super::interface::ArgSource;
use crate::ir::{Block, Expr, Kind, Loop, LoopKind, Num, Op, Query, Scalar, Space, Stmt, Type};

/// A loop's header.
struct LoopHeader {
    ty: Scalar,
    start: Expr,
    test: Op,
    bound: Expr,
    step: (Op, Expr),
    /// The counter's bound, as in [`Binding::upper_bound`].
    upper_bound: Option<u32>,
}

#[derive(Clone, Copy)]
enum Direction {
    Up,
    Down,
    AcrossBoundary,
}

/// Where a loop's bound comes from.
#[derive(Clone, Copy)]
enum BoundSource {
    Literal,
    Computed,
    Argument,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    For,
    While,
    Do,
    Goto,
}

impl Builder<'_> {
    /// Adds a simple loop from 0 to `count`.
    pub fn for_each(&mut self, out: &mut Block, count: u32, body: impl FnOnce(&mut Self, &mut Block, Expr)) {
        self.for_each_below(out, Expr::int(count), count, body);
    }

    /// Adds a simple loop from 0 to `bound`, whose value is at most `max_trips`.
    pub fn for_each_below(
        &mut self,
        out: &mut Block,
        bound: Expr,
        max_trips: u32,
        body: impl FnOnce(&mut Self, &mut Block, Expr),
    ) {
        let ty = self.counter_type(Scalar::Int);
        let var = self.program.declare(ty, Space::Private);
        let body = self.scoped(|builder, block| {
            builder.frame.max_executions *= max_trips;
            body(builder, block, Expr::var(var));
        });
        let (init, step) =
            (Stmt::Let { var, init: Some(Expr::int(0)) }, Stmt::update(Expr::var(var), Op::Add, Expr::int(1)));
        out.push(Stmt::for_loop(init, Expr::var(var).op(Op::Lt, bound), step, body));
    }

    fn counter_type(&mut self, usual: Scalar) -> Scalar {
        let table = [Scalar::Long, Scalar::ULong, Scalar::Int, Scalar::UInt, Scalar::Long, self.integer()];
        if self.sometimes(Feature::LoopMixes, 85) { self.dice.pick(&table) } else { usual }
    }

    /// Returns a loop bound of type `ty`, at most `max_trips`: a literal, a kernel argument, or a value that each
    /// work-item computes. A computed value may change while the loop runs, so it is not used if the bound must be
    /// `invariant`.
    fn trip_bound(&mut self, ty: Scalar, max_trips: u32, invariant: bool) -> Expr {
        let min_trips = if self.dice.chance(6) { 0 } else { max_trips.div_ceil(2) };
        match self.dice.pick(&[BoundSource::Literal, BoundSource::Computed, BoundSource::Argument]) {
            BoundSource::Literal => Expr::number(ty.with_lanes(1), max_trips.into()),
            BoundSource::Computed if !invariant => {
                let source = self.integer().with_lanes(1);
                let value = self.divergent_expr(source, 0);
                let value = self.bounded(value, max_trips + 1);
                self.convert_to(value, ty.with_lanes(1))
            }
            BoundSource::Computed | BoundSource::Argument => self.opaque(ty, min_trips.into(), max_trips.into()),
        }
    }

    fn loop_header(&mut self, trips: u32, convergent: bool) -> LoopHeader {
        let [ty, bound_type, step_type] = [0; 3].map(|_| self.counter_type(Scalar::Int));
        let stride = self.dice.pick(&[1, 1, 1, 2, 3]);
        let number = |ty: Scalar, value: i64| Expr::number(ty.with_lanes(1), value);
        let step = match self.dice.chance(25) {
            true => self.opaque(step_type, stride.into(), stride.into()),
            false => number(step_type, stride.into()),
        };
        let span = trips * stride;
        let upward = |start: Expr, test: Op, bound: Expr, upper_bound: Option<u32>| LoopHeader {
            ty,
            start,
            test,
            bound,
            step: (Op::Add, step.clone()),
            upper_bound,
        };
        match self.dice.weighted(&[
            (5, Direction::Up),
            (2, Direction::Down),
            (self.weight(Feature::LoopMixes, 4), Direction::AcrossBoundary),
        ]) {
            Direction::Up => {
                let test = if stride == 1 { self.dice.pick(&[Op::Lt, Op::Ne, Op::Le]) } else { Op::Lt };
                let bound = self.trip_bound(bound_type, span, convergent || test == Op::Ne);
                upward(Expr::int(0), test, bound, Some(span + u32::from(test == Op::Le)))
            }
            Direction::Down => {
                let start = self.trip_bound(bound_type, trips, convergent);
                let (test, step) = (if ty.is_signed() { Op::Ge } else { Op::Gt }, (Op::Sub, number(step_type, 1)));
                LoopHeader { ty, start, test, bound: Expr::int(0), step, upper_bound: Some(trips + 1) }
            }
            // A 64-bit counter crosses a boundary such as 2^32, a narrower signed counter crosses zero, and a narrower
            // unsigned counter wraps around.
            _ if ty.size() == 8 => {
                let edges = [1 << 32, 1 << 31, 5 << 32, if ty.is_signed() { -(1 << 31) } else { 1 << 40 }];
                let start = self.dice.pick(&edges) - i64::from(span / 2);
                let end = start + i64::from(span);
                let fits = start > 0 && end <= u32::MAX.into() && self.dice.chance(50);
                upward(
                    self.opaque(ty, start, start),
                    Op::Lt,
                    self.opaque(if fits { Scalar::UInt } else { ty }, end, end),
                    None,
                )
            }
            _ if ty.is_signed() => {
                let bound = self.trip_bound(bound_type.signed(), span.div_ceil(2), convergent);
                upward(self.opaque(ty, -i64::from(span / 2), 0), Op::Lt, bound, None)
            }
            Direction::AcrossBoundary => {
                let start = ty.highest() as i64 - i64::from(trips / 2);
                let bound = self.trip_bound(ty, trips.div_ceil(2), true);
                LoopHeader {
                    step: (Op::Add, Expr::uint(1)),
                    ..upward(self.opaque(ty, start, start), Op::Ne, bound, None)
                }
            }
        }
    }

    pub fn counted_loop(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Loops);
        let convergent = self.frame.convergent && self.dice.chance(60);
        let trips = self.dice.between(2, if self.frame.max_executions > 1 { 3 } else { 6 });
        let LoopHeader { ty, start, mut test, bound, step: (step_op, step), mut upper_bound } =
            self.loop_header(trips, convergent);
        let may_test_last = test == Op::Lt;
        let form = self.dice.weighted(&[
            (6, Form::For),
            (2, Form::While),
            (2 * u32::from(may_test_last), Form::Do),
            (self.weight(Feature::Goto, 2 * u32::from(may_test_last)), Form::Goto),
        ]);
        let kind = match form {
            Form::For | Form::While => LoopKind::For,
            Form::Do => LoopKind::Do,
            Form::Goto => LoopKind::Goto,
        };
        if form != Form::For {
            // The step comes first in the body, where `continue` cannot skip it.
            upper_bound = None;
            test = if test == Op::Ge { Op::Gt } else { test };
        }
        let var = self.program.declare(ty, Space::Private);
        let (init, step) = (Stmt::Let { var, init: Some(start) }, Stmt::update(Expr::var(var), step_op, step));
        let mut body = self.scoped(|builder, block| {
            builder.frame.convergent = convergent;
            builder.frame.max_executions *= trips;
            if kind == LoopKind::Goto {
                builder.uses(Feature::Goto);
                builder.frame.exits.retain(|exit| !matches!(exit.jump, Stmt::Break | Stmt::Continue));
            } else {
                builder.allow_jumps(vec![Stmt::Break, Stmt::Continue]);
            }
            let counter = Binding { upper_bound, ..Binding::input(Expr::var(var), ty, convergent) };
            builder.frame.bindings.push(counter.clone());
            builder.statements(block, 3);
            if builder.dice.chance(40) {
                builder.use_binding(block, &counter);
            }
        });
        let (init, step) = match form {
            Form::For => (vec![init], vec![step]),
            _ => {
                out.push(init);
                body.insert(0, step);
                (Block::new(), Block::new())
            }
        };
        let unroll =
            (kind != LoopKind::Goto && self.sometimes(Feature::Hints, 50)).then(|| self.dice.pick(&[0, 1, 2, 3, 4]));
        out.push(Stmt::Loop(Loop { kind, init, step, condition: Expr::var(var).op(test, bound), body, unroll }));
        Some(())
    }

    /// Adds a grid-stride loop, in which each work-item writes every `get_global_size`th element of a buffer.
    pub fn grid_stride(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.id.clone().filter(|_| self.can_take_arguments())?;
        self.uses(Feature::GridStride);
        let count = self.dice.between(self.items().div_ceil(2), self.items() * 3);
        let element = self.scalar().with_lanes(1);
        let skipped = if self.sometimes(Feature::ByteOffsets, 80) { self.dice.between(1, 3) } else { 0 };
        let mut base = self.buffer(element, ArgSource::Output(count + skipped));
        if skipped > 0 {
            let bytes = i64::from((skipped - 1) * element.size());
            let moved = Kind::ByteOffset.of([base, self.opaque(Scalar::Long, bytes, bytes)]);
            base = self.temporary(out, Type::from(element).pointer(Space::Global, false), moved);
        }
        let [ty, bound_type, id_type] =
            [Scalar::Long, Scalar::Long, Scalar::Int].map(|usual| self.counter_type(usual).promoted());
        let sizes = (0..self.range.global.len()).map(|dimension| Query::GlobalSize.at(dimension as u8));
        let stride = self.temporary(out, id_type, sizes.reduce(|product, size| product.op(Op::Mul, size))?);
        let bound = self.opaque(bound_type, (count - count / 4).into(), count.into());
        let var = self.program.declare(ty, Space::Private);
        let body = self.scoped(|builder, block| {
            builder.frame.bindings.push(Binding::input(Expr::var(var), ty, false));
            block.push(Stmt::set(base.index(Expr::var(var)), builder.expr(element, 2)));
        });
        let init = Stmt::Let { var, init: Some(id.converted(Num::UINT, id_type)) };
        out.push(Stmt::for_loop(
            init,
            Expr::var(var).op(Op::Lt, bound),
            Stmt::update(Expr::var(var), Op::Add, stride),
            body,
        ));
        Some(())
    }

    /// Adds a loop whose trip count does not fit in 16 bits. Only work-item 0 runs the loop.
    pub fn long_loop(&mut self, out: &mut Block, id: Expr) {
        let rounds = i64::from(self.dice.between(65_600, 70_000));
        let bound = if self.dice.chance(70) { self.opaque(Scalar::UInt, rounds, rounds) } else { Expr::int(rounds) };
        let (var, checksum) = (self.program.declare(Num::UINT, Space::Private), self.frame.checksums[0].0.clone());
        let update = Stmt::set(checksum.clone(), checksum.op(Op::Mul, Expr::uint(69_069)).op(Op::Add, Expr::var(var)));
        let (init, step) =
            (Stmt::Let { var, init: Some(Expr::int(0)) }, Stmt::update(Expr::var(var), Op::Add, Expr::int(1)));
        let looped = Stmt::for_loop(init, Expr::var(var).op(Op::Lt, bound), step, vec![update]);
        out.push(Stmt::if_then(id.op(Op::Eq, Expr::int(0)), vec![looped]));
    }
}
