//! Loops whose counter, bound and step each have a type of their own.

use super::Feature;
use super::builder::{Builder, Slot};
use super::interface::Supply;
use crate::ir::{Block, Expr, Kind, Loop, LoopKind, Num, Op, Query, Scalar, Space, Stmt, Type};

/// A loop's header.
struct Counting {
    ty: Scalar,
    start: Expr,
    test: Op,
    bound: Expr,
    step: (Op, Expr),
    /// As [`Slot::below`].
    below: Option<u32>,
}

#[derive(Clone, Copy)]
enum Direction {
    Up,
    Down,
    Mixed,
}

/// Who knows a loop's bound.
#[derive(Clone, Copy)]
enum KnownTo {
    Compiler,
    WorkItem,
    Host,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    For,
    While,
    Do,
    Goto,
}

impl Builder<'_> {
    /// The plain loop from 0 to `count`.
    pub fn for_each(&mut self, out: &mut Block, count: u32, body: impl FnOnce(&mut Self, &mut Block, Expr)) {
        self.for_each_below(out, Expr::int(count), count, body);
    }

    /// The plain loop from 0 to `bound`, which is at most `most`.
    pub fn for_each_below(
        &mut self,
        out: &mut Block,
        bound: Expr,
        most: u32,
        body: impl FnOnce(&mut Self, &mut Block, Expr),
    ) {
        let ty = self.counter_type(Scalar::Int);
        let var = self.program.declare(ty, Space::Private);
        let body = self.scoped(|builder, block| {
            builder.frame.repeats *= most;
            body(builder, block, Expr::var(var));
        });
        let (init, step) =
            (Stmt::Let { var, init: Some(Expr::int(0)) }, Stmt::update(Expr::var(var), Op::Add, Expr::int(1)));
        out.push(Stmt::counted(init, Expr::var(var).op(Op::Lt, bound), step, body));
    }

    fn counter_type(&mut self, usual: Scalar) -> Scalar {
        let table = [Scalar::Long, Scalar::ULong, Scalar::Int, Scalar::UInt, Scalar::Long, self.integer()];
        if self.sometimes(Feature::LoopMixes, 85) { self.dice.pick(&table) } else { usual }
    }

    /// A number of type `ty` up to `most`: known to the compiler, only to the host, or only to each work-item.
    /// The last may change while the loop runs, so it is not used where the bound must be `fixed`.
    fn trip_bound(&mut self, ty: Scalar, most: u32, fixed: bool) -> Expr {
        let least = if self.dice.chance(6) { 0 } else { most.div_ceil(2) };
        match self.dice.pick(&[KnownTo::Compiler, KnownTo::WorkItem, KnownTo::Host]) {
            KnownTo::Compiler => Expr::number(ty.times(1), most.into()),
            KnownTo::WorkItem if !fixed => {
                let source = self.integer().times(1);
                let value = self.varied(source, 0);
                let value = self.bounded(value, most + 1);
                self.adapt(value, ty.times(1))
            }
            KnownTo::WorkItem | KnownTo::Host => self.opaque(ty, least.into(), most.into()),
        }
    }

    fn counting(&mut self, trips: u32, together: bool) -> Counting {
        let [ty, bound_type, step_type] = [0; 3].map(|_| self.counter_type(Scalar::Int));
        let stride = self.dice.pick(&[1, 1, 1, 2, 3]);
        let number = |ty: Scalar, value: i64| Expr::number(ty.times(1), value);
        let step = match self.dice.chance(25) {
            true => self.opaque(step_type, stride.into(), stride.into()),
            false => number(step_type, stride.into()),
        };
        let span = trips * stride;
        let upward = |start: Expr, test: Op, bound: Expr, below: Option<u32>| Counting {
            ty,
            start,
            test,
            bound,
            step: (Op::Add, step.clone()),
            below,
        };
        match self.dice.weighted(&[
            (5, Direction::Up),
            (2, Direction::Down),
            (self.weight(Feature::LoopMixes, 4), Direction::Mixed),
        ]) {
            Direction::Up => {
                let test = if stride == 1 { self.dice.pick(&[Op::Lt, Op::Ne, Op::Le]) } else { Op::Lt };
                let bound = self.trip_bound(bound_type, span, together || test == Op::Ne);
                upward(Expr::int(0), test, bound, Some(span + u32::from(test == Op::Le)))
            }
            Direction::Down => {
                let start = self.trip_bound(bound_type, trips, together);
                let (test, step) = (if ty.is_signed() { Op::Ge } else { Op::Gt }, (Op::Sub, number(step_type, 1)));
                Counting { ty, start, test, bound: Expr::int(0), step, below: Some(trips + 1) }
            }
            // The counter runs across a boundary: of 32 bits if it is wider, and of its own type if that wraps.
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
                let bound = self.trip_bound(bound_type.signed(), span.div_ceil(2), together);
                upward(self.opaque(ty, -i64::from(span / 2), 0), Op::Lt, bound, None)
            }
            Direction::Mixed => {
                let start = ty.highest() as i64 - i64::from(trips / 2);
                let bound = self.trip_bound(ty, trips.div_ceil(2), true);
                Counting {
                    step: (Op::Add, Expr::uint(1)),
                    ..upward(self.opaque(ty, start, start), Op::Ne, bound, None)
                }
            }
        }
    }

    pub fn counted_loop(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Loops);
        let together = self.frame.together && self.dice.chance(60);
        let trips = self.dice.between(2, if self.frame.repeats > 1 { 3 } else { 6 });
        let Counting { ty, start, mut test, bound, step: (step_op, step), mut below } = self.counting(trips, together);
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
            below = None;
            test = if test == Op::Ge { Op::Gt } else { test };
        }
        let var = self.program.declare(ty, Space::Private);
        let (init, step) = (Stmt::Let { var, init: Some(start) }, Stmt::update(Expr::var(var), step_op, step));
        let mut body = self.scoped(|builder, block| {
            builder.frame.together = together;
            builder.frame.repeats *= trips;
            if kind == LoopKind::Goto {
                builder.uses(Feature::Goto);
                builder.frame.exits.retain(|exit| !matches!(exit.jump, Stmt::Break | Stmt::Continue));
            } else {
                builder.enter(vec![Stmt::Break, Stmt::Continue]);
            }
            let counter = Slot { below, ..Slot::input(Expr::var(var), ty, together) };
            builder.frame.slots.push(counter.clone());
            builder.statements(block, 3);
            if builder.dice.chance(40) {
                builder.use_slot(block, &counter);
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

    /// Every work-item takes each `get_global_size`th element of a buffer.
    pub fn grid_stride(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.id.clone().filter(|_| self.can_take_arguments())?;
        self.uses(Feature::GridStride);
        let count = self.dice.between(self.items().div_ceil(2), self.items() * 3);
        let element = self.scalar().times(1);
        let skipped = if self.sometimes(Feature::ByteOffsets, 80) { self.dice.between(1, 3) } else { 0 };
        let mut base = self.buffer(element, Supply::Output(count + skipped));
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
            builder.frame.slots.push(Slot::input(Expr::var(var), ty, false));
            block.push(Stmt::set(base.index(Expr::var(var)), builder.expr(element, 2)));
        });
        let init = Stmt::Let { var, init: Some(id.converted(Num::UINT, id_type)) };
        out.push(Stmt::counted(
            init,
            Expr::var(var).op(Op::Lt, bound),
            Stmt::update(Expr::var(var), Op::Add, stride),
            body,
        ));
        Some(())
    }

    /// More rounds than 16 bits count, for one work-item only.
    pub fn long_loop(&mut self, out: &mut Block, id: Expr) {
        let rounds = i64::from(self.dice.between(65_600, 70_000));
        let bound = if self.dice.chance(70) { self.opaque(Scalar::UInt, rounds, rounds) } else { Expr::int(rounds) };
        let (var, sink) = (self.program.declare(Num::UINT, Space::Private), self.frame.sinks[0].0.clone());
        let churn = Stmt::set(sink.clone(), sink.op(Op::Mul, Expr::uint(69_069)).op(Op::Add, Expr::var(var)));
        let (init, step) =
            (Stmt::Let { var, init: Some(Expr::int(0)) }, Stmt::update(Expr::var(var), Op::Add, Expr::int(1)));
        let looped = Stmt::counted(init, Expr::var(var).op(Op::Lt, bound), step, vec![churn]);
        out.push(Stmt::when(id.op(Op::Eq, Expr::int(0)), vec![looped]));
    }
}
