//! Loops in the shapes that optimisers look for: fills, copies, maps, reductions, searches, bit counts, fixed points.

use strum::VariantArray;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState};
use super::places::Span;
use crate::ir::{Block, Expr, Kind, Loop, LoopKind, Num, Op, Scalar, Space, Stmt, Type};

fn repeat(kind: LoopKind, condition: Expr, body: Block) -> Stmt {
    Stmt::Loop(Loop { kind, init: Block::new(), step: Block::new(), condition, body, unroll: None })
}

#[derive(Clone, Copy)]
enum Idiom {
    Array,
    Bits,
    FixedPoint,
}

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum ArrayIdiom {
    Fill,
    Copy,
    PrefixSum,
    DotProduct,
    Maximum,
    Search,
    Reverse,
    Map,
    GuardedMap,
}

#[derive(Clone, Copy, VariantArray)]
enum BitIdiom {
    ClearLowest,
    ShiftRight,
    ShiftLeft,
    TriangularSum,
}

impl Builder<'_> {
    pub fn idiom(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::LoopIdioms);
        match self.dice.weighted(&[
            (6, Idiom::Array),
            (2, Idiom::Bits),
            (2 * u32::from(self.frame.max_executions == 1), Idiom::FixedPoint),
        ]) {
            Idiom::Array => self.array_idiom(out),
            Idiom::Bits => self.bit_idiom(out),
            Idiom::FixedPoint => self.fixed_point(out),
        }
        Some(())
    }

    /// Declares a private array, and adds a loop that fills it.
    fn filled_array(&mut self, out: &mut Block, element: Num, length: u32) -> Expr {
        let ty = Type::from(element).array(length);
        let var = self.program.declare(ty.clone(), Space::Private);
        out.push(Stmt::Let { var, init: None });
        self.for_each(out, length, |builder, body, at| {
            let value = builder.divergent_expr(element, 0);
            let value =
                if element.scalar.is_float() { value.op(Op::Add, at.clone()) } else { value.op(Op::Xor, at.clone()) };
            body.push(Stmt::set(Expr::var(var).index(at), value));
        });
        self.frame.bindings.push(Binding::mutable(Expr::var(var), ty, ChecksumState::AlwaysAdded));
        Expr::var(var)
    }

    fn scalar_array(&mut self, writable: bool) -> Option<Span> {
        let is_array = |binding: &Binding| binding.length.is_some() || matches!(binding.ty, Type::Array(..));
        let span = self.pick_span(writable, is_array)?;
        (span.length >= 4 && span.ty.to.as_num().is_some_and(|num| !num.is_vector())).then_some(span)
    }

    fn array_idiom(&mut self, out: &mut Block) {
        let max_length = if self.frame.max_executions == 1 && self.items() <= 16 { 40 } else { 9 };
        let (array, element, length) = match self.scalar_array(true).filter(|_| self.dice.chance(60)) {
            Some(Span { pointer, ty, length }) => (pointer, ty.to.as_num().expect("an array of numbers"), length),
            None => {
                let (element, length) = (self.scalar().with_lanes(1), self.dice.between(4, max_length));
                (self.filled_array(out, element, length), element, length)
            }
        };
        let other = self.scalar_array(false);
        let max_trips = other.as_ref().map_or(length, |other| other.length.min(length)).min(max_length) - 1;
        let bound = if self.dice.chance(50) {
            self.opaque(Scalar::Int, (max_trips / 2).into(), max_trips.into())
        } else {
            Expr::int(max_trips)
        };
        let start = self.expr(element, 0);
        let total = Expr::var(self.variable(out, element, start));
        let combine = if element.scalar.is_signed() { Op::Xor } else { Op::Add };
        self.for_each_below(out, bound, max_trips, |builder, body, at| {
            let (current, next) =
                (array.clone().index(at.clone()), array.clone().index(at.clone().op(Op::Add, Expr::int(1))));
            let mirrored = array.clone().index(Expr::int(max_trips).op(Op::Sub, at.clone()));
            let source =
                other.map_or(next.clone(), |other| builder.assignable(other.pointer.index(at.clone()), element));
            match builder.dice.pick(ArrayIdiom::VARIANTS) {
                ArrayIdiom::Fill => body
                    .push(Stmt::set(current, if builder.dice.chance(50) { Expr::number(element, 0) } else { total })),
                ArrayIdiom::Copy => body.push(Stmt::set(current, source)),
                ArrayIdiom::PrefixSum => body.push(Stmt::update(next, combine, current)),
                ArrayIdiom::DotProduct => body.push(Stmt::update(total, combine, current.op(Op::Mul, source))),
                ArrayIdiom::Maximum => {
                    body.push(Stmt::if_then(current.clone().op(Op::Gt, total.clone()), vec![Stmt::set(total, current)]))
                }
                ArrayIdiom::Search => {
                    body.push(Stmt::if_then(current.op(Op::Gt, source), vec![Stmt::set(total, at), Stmt::Break]))
                }
                ArrayIdiom::Reverse => {
                    let saved = builder.temporary(body, element, current.clone());
                    body.extend([Stmt::set(current, mirrored.clone()), Stmt::set(mirrored, saved)]);
                }
                map @ (ArrayIdiom::Map | ArrayIdiom::GuardedMap) => {
                    let operands = [current.clone(), source]
                        .map(|value| Binding::input(value.clone(), builder.num_of(&value), false));
                    builder.frame.bindings.extend(
                        operands
                            .into_iter()
                            .map(|binding| Binding { checksum_state: ChecksumState::Unread, ..binding }),
                    );
                    let store = Stmt::set(current, builder.expr(element, 2));
                    body.push(if map == ArrayIdiom::Map {
                        store
                    } else {
                        Stmt::if_then(builder.condition(0), vec![store])
                    });
                    builder
                        .frame
                        .bindings
                        .iter_mut()
                        .rev()
                        .take(2)
                        .for_each(|binding| binding.checksum_state = ChecksumState::NeverAdded);
                }
            }
        });
    }

    /// Adds a loop that compilers turn into `popcount`, `clz`, or a closed form.
    fn bit_idiom(&mut self, out: &mut Block) {
        let widest = if self.frame.max_executions == 1 && self.items() <= 16 { Scalar::ULong } else { Scalar::UChar };
        let ty = self.integer().unsigned().min(widest).with_lanes(1);
        let start = self.divergent_expr(ty, 1);
        let bits = self.temporary(out, ty, start);
        let count = Expr::var(self.variable(out, Num::UINT, Expr::int(0)));
        let (one, counted) = (Expr::int(1), Stmt::update(count.clone(), Op::Add, Expr::int(1)));
        let body = match self.dice.pick(BitIdiom::VARIANTS) {
            BitIdiom::ClearLowest => vec![Stmt::update(bits.clone(), Op::And, bits.clone().op(Op::Sub, one)), counted],
            BitIdiom::ShiftRight => vec![Stmt::update(bits.clone(), Op::Shr, one), counted],
            BitIdiom::ShiftLeft => vec![Stmt::update(bits.clone(), Op::Shl, one), counted],
            BitIdiom::TriangularSum => {
                out.push(Stmt::update(bits.clone(), Op::And, Expr::int(15)));
                vec![Stmt::update(count, Op::Add, bits.clone()), Stmt::update(bits.clone(), Op::Sub, one)]
            }
        };
        out.push(repeat(LoopKind::For, bits, body));
    }

    /// Adds a loop that updates a small array in inner loops until the array passes a test, as data-flow solvers do.
    fn fixed_point(&mut self, out: &mut Block) {
        let (element, length) = (self.integer().with_lanes(1), self.dice.between(2, 4));
        let mut array = |builder: &mut Self, first: Option<Expr>| {
            Expr::var(builder.variable(out, Type::from(element).array(length), Kind::List.of(Vec::from_iter(first))))
        };
        let first = self.divergent_expr(element, 1);
        let (goal, state) = (array(self, Some(first)), array(self, None));
        let body = self.scoped(|builder, body| {
            let mut pass = |builder: &mut Self, merges: bool| {
                builder.elementwise_loop(body, [&state, &goal], length, |state, goal| match merges {
                    true => Stmt::set(state.clone(), goal.op(Op::Or, state)),
                    false => Stmt::set(state, Expr::int(0)),
                });
            };
            if builder.dice.chance(70) {
                pass(builder, false);
            }
            pass(builder, true);
        });
        let differs = state.index(Expr::int(0)).op(Op::Ne, goal.index(Expr::int(0)));
        out.push(repeat(self.dice.pick(&[LoopKind::Do, LoopKind::For]), differs, body));
    }

    /// Adds a loop, inline or in a helper, that applies `stmt` to each pair of elements of two arrays.
    fn elementwise_loop(
        &mut self,
        out: &mut Block,
        arrays: [&Expr; 2],
        length: u32,
        stmt: impl Fn(Expr, Expr) -> Stmt,
    ) {
        let looped = |builder: &mut Self, out: &mut Block, [first, second]: [Expr; 2], bound: Expr| {
            builder.for_each_below(out, bound, length, |_, body, at| {
                body.push(stmt(first.index(at.clone()), second.index(at)))
            });
        };
        if !self.sometimes(Feature::Helpers, 70) {
            return looped(self, out, arrays.map(Expr::clone), Expr::int(length));
        }
        let args = arrays.map(|array| array.clone().index(Expr::int(0)).address());
        let ty = self.program.typed(&args[0]).expect("a private array").ty;
        let params =
            [ty.clone(), ty, self.integer().promoted().into()].map(|ty| self.program.declare(ty, Space::Private));
        let mut body = Block::new();
        looped(self, &mut body, [Expr::var(params[0]), Expr::var(params[1])], Expr::var(params[2]));
        let helper = self.add_helper(params.to_vec(), Type::Void, body);
        out.push(Stmt::Do(Kind::Call(helper).of([&args[..], &[Expr::int(length)]].concat())));
    }
}
