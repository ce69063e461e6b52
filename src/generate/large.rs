//! Cases that are each large in one respect, to test register allocation, spilling and compilers' size thresholds.

use itertools::Itertools;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState};
use crate::case::{Case, Range};
use crate::ir::{Block, Expr, Kind, Num, Op, Scalar, Space, Stmt, Type};

const DICE_BYTES: usize = 1 << 18;

#[derive(Clone, Copy)]
enum LargeIn {
    LiveValues,
    Lines,
    Calls,
    Array,
    Range,
}

impl Builder<'_> {
    pub fn large_case(&mut self) -> Case {
        self.dice.reseed(DICE_BYTES);
        self.widths.retain(|&lanes| lanes <= 4);
        self.disable(&[Feature::LongLoops]);
        (self.range, self.budget) = (Range::one_dimensional(8, Some(4)), 3);
        let helpers = u32::from(self.permits(Feature::Helpers));
        match self.dice.weighted(&[
            (3, LargeIn::LiveValues),
            (2, LargeIn::Lines),
            (2 * helpers, LargeIn::Calls),
            (2, LargeIn::Array),
            (3, LargeIn::Range),
        ]) {
            LargeIn::LiveValues => self.kernel(self.uses_group_features(), Self::live_values),
            LargeIn::Lines => {
                // This kernel has no barriers, because CPU compilers take minutes to compile hundreds of them.
                self.budget = self.dice.between(150, 600);
                self.kernel(false, |_, _| {});
            }
            LargeIn::Calls => self.kernel(false, Self::deep_calls),
            LargeIn::Array => self.kernel(self.uses_group_features(), Self::big_array),
            LargeIn::Range => {
                let (local, groups) = self.dice.pick(&[(256, 4), (1024, 2), (1, 2048), (8, 300), (512, 3), (1000, 1)]);
                self.range = Range::one_dimensional(local * groups, Some(local));
                self.widths.clear();
                self.disable(&[
                    Feature::StructArguments,
                    Feature::ProgramGlobals,
                    Feature::LoopIdioms,
                    Feature::GridStride,
                ]);
                self.kernel(self.uses_group_features(), |_, _| {});
            }
        }
        self.finish_case()
    }

    fn combine(&mut self, first: Expr, second: Expr) -> Expr {
        let ty = self.num_of(&first);
        let factor = Expr::number(ty, (2 * self.dice.below(50) + 3).into());
        let op = self.dice.pick(&[Op::Add, Op::Xor, Op::Sub]);
        match self.dice.chance(50) {
            true => first.op(Op::Mul, factor).op(op, second),
            false => first.op(op, second.op(Op::Shr, Expr::number(ty, self.dice.between(1, 7).into()))),
        }
    }

    fn wrapping_type(&mut self) -> Num {
        self.integer().unsigned().max(Scalar::UInt).with_lanes(1)
    }

    /// Adds hundreds of values that are all live across a loop and across the random statements in its body.
    fn live_values(&mut self, out: &mut Block) {
        let ty = self.wrapping_type();
        let seed = self.divergent_expr(ty, 1);
        let mut values = vec![self.temporary(out, ty, seed)];
        for at in 1..self.dice.between(100, 300) as usize {
            let other = self.dice.pick(&values);
            let value = self.combine(values[at - 1].clone(), other).op(Op::Add, Expr::uint(at as u32));
            values.push(self.temporary(out, ty, value));
        }
        let rounds = self.opaque(Scalar::Int, 1, 3);
        self.for_each_below(out, rounds, 3, |builder, body, _| {
            builder.frame.exits.clear();
            builder.statements(body, 2);
            for value in &values {
                let other = builder.dice.pick(&values);
                body.push(Stmt::set(value.clone(), builder.combine(value.clone(), other)));
            }
        });
        for chunk in values.chunks(8) {
            self.add_to_checksum(
                out,
                chunk.iter().cloned().reduce(|sum, value| sum.op(Op::Add, value)).expect("a chunk is not empty"),
            );
        }
    }

    /// Adds a chain of helpers, each of which keeps a value and a pointer live across its call to the next.
    fn deep_calls(&mut self, out: &mut Block) {
        let (ty, mut callee) = (self.wrapping_type(), None);
        for _ in 0..self.dice.between(12, 48) {
            let params = [ty.into(), Type::from(ty).pointer(Space::Private, false)]
                .map(|ty| self.program.declare(ty, Space::Private));
            let (value, caller_state, mut body) = (Expr::var(params[0]), Expr::var(params[1]).pointee(), Block::new());
            let local_state = self.combine(value.clone(), caller_state.clone());
            let local_state = self.temporary(&mut body, ty, local_state);
            let argument = self.combine(local_state.clone(), value.clone());
            let result =
                callee.map_or(argument.clone(), |it| Kind::Call(it).of([argument, local_state.clone().address()]));
            let result = self.temporary(&mut body, ty, result);
            body.extend([
                Stmt::update(caller_state, Op::Add, local_state),
                Stmt::Return(Some(self.combine(result, value))),
            ]);
            callee = Some(self.add_helper(params.into(), ty.into(), body));
        }
        let [start, argument] = [0; 2].map(|_| self.divergent_expr(ty, 1));
        let state = self.bind_result(out, ty, start);
        self.bind_result(out, ty, Kind::Call(callee.expect("there are helpers")).of([argument, state.address()]));
    }

    /// Adds a private array that is far larger than any register file, and accesses it with data-dependent indices.
    fn big_array(&mut self, out: &mut Block) {
        let (element, length) = (self.integer().with_lanes(1), self.dice.pick(&[256, 513, 1024, 4096]));
        let var = self.program.declare(Type::from(element).array(length), Space::Private);
        let (array, seed) = (Expr::var(var), self.divergent_expr(Num::UINT, 1));
        let seed = self.temporary(out, Num::UINT, seed);
        out.push(Stmt::Let { var, init: None });
        let mut header = Block::new();
        let at = self.temporary(&mut header, Num::UINT, Expr::int(0));
        let fill = Stmt::set(array.clone().index(at.clone()), self.combine(at.clone(), seed.clone()));
        let step = Stmt::update(at.clone(), Op::Add, Expr::int(1));
        out.push(Stmt::for_loop(header.remove(0), at.op(Op::Lt, Expr::uint(length)), step, vec![fill]));
        let binding = Binding::mutable(array.clone(), Type::from(element).array(length), ChecksumState::NeverAdded);
        self.frame.bindings.push(binding.clone());
        (0..4).for_each(|_| self.use_binding(out, &binding));
        self.statements(out, 2);
        let places = (0..3).map(|_| self.subscript(length)).collect_vec();
        places.into_iter().for_each(|place| self.add_to_checksum(out, array.clone().index(place)));
        self.for_each(out, 16, |builder, body, _| {
            body.push(Stmt::update(
                seed.clone(),
                Op::Add,
                array.index(seed.clone().op(Op::Rem, Expr::uint(length))).op(Op::Or, Expr::int(1)).cast(Num::UINT),
            ));
            builder.add_to_checksum(body, seed);
        });
    }
}
