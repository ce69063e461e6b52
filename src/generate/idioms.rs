//! Loops in the shapes that optimisers look for: fills, copies, maps, reductions, searches, bit counts, fixed points.

use strum::VariantArray;

use super::Feature;
use super::builder::{Builder, Fate, Slot};
use super::places::Reach;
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
            (2 * u32::from(self.frame.repeats == 1), Idiom::FixedPoint),
        ]) {
            Idiom::Array => self.array_idiom(out),
            Idiom::Bits => self.bit_idiom(out),
            Idiom::FixedPoint => self.fixed_point(out),
        }
        Some(())
    }

    /// A private array that a loop fills.
    fn filled_array(&mut self, out: &mut Block, element: Num, length: u32) -> Expr {
        let ty = Type::from(element).array(length);
        let var = self.program.declare(ty.clone(), Space::Private);
        out.push(Stmt::Let { var, init: None });
        self.for_each(out, length, |builder, body, at| {
            let value = builder.varied(element, 0);
            let value =
                if element.scalar.is_float() { value.op(Op::Add, at.clone()) } else { value.op(Op::Xor, at.clone()) };
            body.push(Stmt::set(Expr::var(var).index(at), value));
        });
        self.frame.slots.push(Slot::mutable(Expr::var(var), ty, Fate::Pinned));
        Expr::var(var)
    }

    fn row(&mut self, writable: bool) -> Option<Reach> {
        let is_row = |slot: &Slot| slot.length.is_some() || matches!(slot.ty, Type::Array(..));
        let reach = self.reach(writable, is_row)?;
        (reach.length >= 4 && reach.ty.to.as_num().is_some_and(|num| !num.is_vector())).then_some(reach)
    }

    fn array_idiom(&mut self, out: &mut Block) {
        let longest = if self.frame.repeats == 1 && self.items() <= 16 { 40 } else { 9 };
        let (row, element, length) = match self.row(true).filter(|_| self.dice.chance(60)) {
            Some(Reach { pointer, ty, length }) => (pointer, ty.to.as_num().expect("a row of numbers"), length),
            None => {
                let (element, length) = (self.scalar().times(1), self.dice.between(4, longest));
                (self.filled_array(out, element, length), element, length)
            }
        };
        let other = self.row(false);
        let most = other.as_ref().map_or(length, |other| other.length.min(length)).min(longest) - 1;
        let bound = if self.dice.chance(50) {
            self.opaque(Scalar::Int, (most / 2).into(), most.into())
        } else {
            Expr::int(most)
        };
        let start = self.expr(element, 0);
        let total = Expr::var(self.variable(out, element, start));
        let combine = if element.scalar.is_signed() { Op::Xor } else { Op::Add };
        self.for_each_below(out, bound, most, |builder, body, at| {
            let (here, next) = (row.clone().index(at.clone()), row.clone().index(at.clone().op(Op::Add, Expr::int(1))));
            let mirrored = row.clone().index(Expr::int(most).op(Op::Sub, at.clone()));
            let source =
                other.map_or(next.clone(), |other| builder.assignable(other.pointer.index(at.clone()), element));
            match builder.dice.pick(ArrayIdiom::VARIANTS) {
                ArrayIdiom::Fill => {
                    body.push(Stmt::set(here, if builder.dice.chance(50) { Expr::number(element, 0) } else { total }))
                }
                ArrayIdiom::Copy => body.push(Stmt::set(here, source)),
                ArrayIdiom::PrefixSum => body.push(Stmt::update(next, combine, here)),
                ArrayIdiom::DotProduct => body.push(Stmt::update(total, combine, here.op(Op::Mul, source))),
                ArrayIdiom::Maximum => {
                    body.push(Stmt::when(here.clone().op(Op::Gt, total.clone()), vec![Stmt::set(total, here)]))
                }
                ArrayIdiom::Search => {
                    body.push(Stmt::when(here.op(Op::Gt, source), vec![Stmt::set(total, at), Stmt::Break]))
                }
                ArrayIdiom::Reverse => {
                    let held = builder.temporary(body, element, here.clone());
                    body.extend([Stmt::set(here, mirrored.clone()), Stmt::set(mirrored, held)]);
                }
                map @ (ArrayIdiom::Map | ArrayIdiom::GuardedMap) => {
                    let operands =
                        [here.clone(), source].map(|value| Slot::input(value.clone(), builder.num_of(&value), false));
                    builder.frame.slots.extend(operands.into_iter().map(|slot| Slot { fate: Fate::Unread, ..slot }));
                    let store = Stmt::set(here, builder.expr(element, 2));
                    body.push(if map == ArrayIdiom::Map {
                        store
                    } else {
                        Stmt::when(builder.condition(0), vec![store])
                    });
                    builder.frame.slots.iter_mut().rev().take(2).for_each(|slot| slot.fate = Fate::Settled);
                }
            }
        });
    }

    /// Loops that compilers turn into `popcount`, `clz`, or a closed form.
    fn bit_idiom(&mut self, out: &mut Block) {
        let widest = if self.frame.repeats == 1 && self.items() <= 16 { Scalar::ULong } else { Scalar::UChar };
        let ty = self.integer().unsigned().min(widest).times(1);
        let start = self.varied(ty, 1);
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

    /// Rewrites small arrays with inner loops until their contents pass a test, as data-flow solvers do.
    fn fixed_point(&mut self, out: &mut Block) {
        let (element, length) = (self.integer().times(1), self.dice.between(2, 4));
        let mut array = |builder: &mut Self, first: Option<Expr>| {
            Expr::var(builder.variable(out, Type::from(element).array(length), Kind::List.of(Vec::from_iter(first))))
        };
        let first = self.varied(element, 1);
        let (goal, state) = (array(self, Some(first)), array(self, None));
        let body = self.scoped(|builder, body| {
            let mut pass = |builder: &mut Self, merges: bool| {
                builder.over_arrays(body, [&state, &goal], length, |state, goal| match merges {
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

    /// One statement on the elements of two arrays, in a loop here or in a helper.
    fn over_arrays(&mut self, out: &mut Block, arrays: [&Expr; 2], length: u32, stmt: impl Fn(Expr, Expr) -> Stmt) {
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
