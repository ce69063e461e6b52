//! Sub-group functions. The kernel computes in plain code what each function should return and stores the difference,
//! so the output is the same however the device divides work-groups into sub-groups.

use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use super::interface::ArgSource;
use crate::case::{Case, Range, Std};
use crate::ir::{Block, Collective, Expr, Fence, Fold, Kind, Num, Op, Query, Scalar, Space, Stmt, SubGroup, Type};

/// The length of the table of values. It exceeds any sum of a sub-group id, a lane and a loop counter.
const TABLE_LENGTH: u32 = 48;

fn lane() -> Expr {
    Query::SubGroupLocalId.at(0)
}

fn size() -> Expr {
    Query::SubGroupSize.at(0)
}

/// The data with which one call is checked.
struct Check {
    ty: Num,
    /// The buffer from which each lane takes its operand.
    table: Expr,
    /// The index in `table` of the operand of lane 0.
    offset: Expr,
    /// Only the lanes whose id has these bits clear take part in the call.
    mask: u32,
}

impl Check {
    fn value(&self, lane: Expr) -> Expr {
        self.table.clone().index(lane.op(Op::Add, self.offset.clone()))
    }

    fn vote(&self, lane: Expr) -> Expr {
        self.value(lane).op(Op::And, Expr::int(3)).op(Op::Ne, Expr::int(0))
    }

    fn is_active(&self, lane: Expr) -> Expr {
        lane.op(Op::And, Expr::uint(self.mask)).op(Op::Eq, Expr::int(0))
    }
}

impl Builder<'_> {
    pub fn sub_group_case(&mut self) -> Case {
        self.used.insert(Feature::SubGroups);
        let local = self.dice.pick(&[8, 16, 4, 12, 5, 20, 3, 32, 1, 33]);
        self.range = Range::one_dimensional(local * if local < 9 { self.dice.pick(&[1, 2]) } else { 1 }, Some(local));
        let mut body = Block::new();
        let id = self.begin_kernel(&mut body);
        // Few devices have the sub-group extensions, so a case uses at most one extension function.
        for round in 0..self.dice.between(1, 2) {
            let is_extended = round == 0 && self.dice.chance(45);
            let function = self.sub_group_function(is_extended);
            body.extend(self.sub_group_statements(function, &id));
        }
        if self.dice.chance(30) {
            let (max, count) = (Query::MaxSubGroupSize.at(0), Query::NumSubGroups.at(0));
            let rounded_up =
                Query::LocalSize.at(0).op(Op::Add, max.clone()).op(Op::Sub, Expr::int(1)).op(Op::Div, max.clone());
            let invariants = [
                count.clone().op(Op::Eq, rounded_up),
                size().op(Op::Le, max),
                Query::SubGroupId.at(0).op(Op::Lt, count),
                lane().op(Op::Lt, size()),
            ];
            body.push(Stmt::set(
                self.buffer(Num::INT, ArgSource::Output(self.items())).index(id),
                self.dice.pick(&invariants),
            ));
        }
        self.end_kernel("k", body, None);
        Case { std: Std::Cl30, ..self.finish_case() }
    }

    fn sub_group_function(&mut self, is_extended: bool) -> SubGroup {
        use Collective::{All, Any, Broadcast, Exclusive, Inclusive, Reduce};
        use SubGroup::*;
        let fold = self.dice.pick(Fold::VARIANTS);
        let collective =
            self.dice.pick(&[Reduce(fold), Inclusive(fold), Exclusive(fold), Reduce(fold), Any, All, Broadcast]);
        let others =
            [Elect, AllEqual, Ballot, BallotBitCount, BroadcastFirst, Shuffle, ShuffleXor, ShuffleUp, ShuffleDown];
        match (is_extended, self.dice.below(6)) {
            (false, 0) if self.permits(Feature::LocalMemory) => Barrier(Fence::Local),
            (false, _) => Uniform(collective),
            (true, 0 | 1) => NonUniform(collective),
            (true, _) => self.dice.pick(&others),
        }
    }

    /// Returns a call of `function` with its check, sometimes inside a helper, a branch or a loop.
    fn sub_group_statements(&mut self, function: SubGroup, id: &Expr) -> Block {
        let sums = matches!(
            function.collective(),
            Some(Collective::Reduce(Fold::Add) | Collective::Inclusive(Fold::Add) | Collective::Exclusive(Fold::Add))
        );
        let scalar = self.dice.pick(&[Scalar::UInt, Scalar::Int, Scalar::UInt, Scalar::ULong, Scalar::Long]);
        let ty = if sums { scalar.unsigned() } else { scalar }.with_lanes(1);
        let counter = self.sometimes(Feature::Loops, 40).then(|| self.program.declare(Num::UINT, Space::Private));
        let offset = counter.iter().fold(Query::SubGroupId.at(0), |offset, &var| offset.op(Op::Add, Expr::var(var)));
        let mask =
            if function.needs_whole_group() || function.takes_lane() { 0 } else { self.dice.pick(&[1, 2, 0, 5]) };
        let check = Check { ty, table: self.buffer(ty, ArgSource::Input(TABLE_LENGTH)), offset, mask };
        let place = self.buffer(ty.scalar.unsigned(), ArgSource::InOut(self.items())).index(id.clone());
        let mut block = Block::new();
        let (actual, expected) = self.checked_call(&mut block, function, &check);
        let difference = actual.op(Op::Xor, expected).cast(ty.of(ty.scalar.unsigned()));
        block.push(Stmt::update(place, Op::Add, difference));
        if mask != 0 {
            block = vec![Stmt::if_then(check.is_active(lane()), block)];
        }
        if self.dice.chance(30) {
            // This condition is uniform within each sub-group.
            block = vec![Stmt::if_then(check.vote(Expr::int(0)), block)];
        }
        let Some(var) = counter else { return block };
        if !function.needs_whole_group() {
            // The work-items have diverged in this iteration, and must reconverge before the next.
            block.push(Stmt::Do(Kind::SubGroup(SubGroup::Barrier(Fence::Local)).of([])));
        }
        let rounds = Expr::var(var).op(Op::Lt, self.opaque(Scalar::UInt, 1, 3));
        vec![Stmt::for_loop(
            Stmt::Let { var, init: Some(Expr::int(0)) },
            rounds,
            Stmt::update(Expr::var(var), Op::Add, Expr::int(1)),
            block,
        )]
    }

    fn emit_call(&mut self, out: &mut Block, function: SubGroup, args: Vec<Expr>) -> Expr {
        let ty = self.num_of(&Kind::SubGroup(function).of(args.clone()));
        if !self.sometimes(Feature::Helpers, 40) {
            return self.temporary(out, ty, Kind::SubGroup(function).of(args));
        }
        let params: Vec<_> = args.iter().map(|arg| self.program.declare(self.num_of(arg), Space::Private)).collect();
        let mut body = Block::new();
        let result = self.temporary(
            &mut body,
            ty,
            Kind::SubGroup(function).of(Vec::from_iter(params.iter().copied().map(Expr::var))),
        );
        body.push(Stmt::Return(Some(result)));
        let helper = self.add_helper(params, ty.into(), body);
        self.temporary(out, ty, Kind::Call(helper).of(args))
    }

    /// Folds `step` over the active lanes below `end`.
    fn fold_over_lanes(
        &mut self,
        out: &mut Block,
        check: &Check,
        start: Expr,
        end: Expr,
        step: impl Fn(Expr, Expr) -> Expr,
    ) -> Expr {
        let (total, var) =
            (self.temporary(out, self.num_of(&start), start), self.program.declare(Num::UINT, Space::Private));
        let mut body = vec![Stmt::set(total.clone(), step(total.clone(), Expr::var(var)))];
        if check.mask != 0 {
            body = vec![Stmt::if_then(check.is_active(Expr::var(var)), body)];
        }
        let (init, next) =
            (Stmt::Let { var, init: Some(Expr::int(0)) }, Stmt::update(Expr::var(var), Op::Add, Expr::int(1)));
        out.push(Stmt::for_loop(init, Expr::var(var).op(Op::Lt, end), next, body));
        total
    }

    /// Returns the function's actual result and its expected result. Lane 0 is always active.
    fn checked_call(&mut self, out: &mut Block, function: SubGroup, check: &Check) -> (Expr, Expr) {
        let (own, vote, step) = (check.value(lane()), check.vote(lane()), Expr::uint(self.dice.between(1, 5)));
        let (last, next) = (size().op(Op::Sub, Expr::int(1)), lane().op(Op::Add, step.clone()).op(Op::Rem, size()));
        let mut expected_code = Block::new();
        let mut count = |builder: &mut Self, start: Expr, end: Expr, step: &dyn Fn(Expr, Expr) -> Expr| {
            builder.fold_over_lanes(&mut expected_code, check, start, end, step)
        };
        let (args, expected) = match (function, function.collective()) {
            (SubGroup::Barrier(fence), _) => {
                return (self.through_tile(out, fence, check, next.clone()), check.value(next));
            }
            (_, Some(it @ (Collective::Reduce(fold) | Collective::Inclusive(fold) | Collective::Exclusive(fold)))) => {
                let (op, identity) = match fold {
                    Fold::Add => (Op::Add, 0),
                    Fold::Min => (Op::Min, check.ty.scalar.highest()),
                    Fold::Max => (Op::Max, check.ty.scalar.lowest()),
                };
                let end = match it {
                    Collective::Inclusive(_) => lane().op(Op::Add, Expr::int(1)),
                    Collective::Exclusive(_) => lane(),
                    _ => size(),
                };
                (
                    vec![own],
                    count(self, Expr::literal(check.ty.scalar, identity as u64), end, &|total, at| {
                        total.op(op, check.value(at))
                    }),
                )
            }
            (_, Some(Collective::Any)) => {
                (vec![vote], count(self, Expr::int(0), size(), &|any, at| any.op(Op::Or, check.vote(at))))
            }
            (_, Some(Collective::All)) => {
                (vec![vote], count(self, Expr::int(1), size(), &|all, at| all.op(Op::And, check.vote(at))))
            }
            (_, Some(Collective::Broadcast)) => {
                let source = step.op(Op::Rem, size());
                (vec![own, source.clone()], check.value(source))
            }
            (SubGroup::Elect, _) => (Vec::new(), lane().op(Op::Eq, Expr::int(0))),
            (SubGroup::AllEqual, _) => {
                let is_like_first =
                    |all: Expr, at: Expr| all.op(Op::And, check.vote(at).op(Op::Eq, check.vote(Expr::int(0))));
                (vec![vote], count(self, Expr::int(1), size(), &is_like_first))
            }
            (SubGroup::Ballot, _) => {
                let add_bit =
                    |bits: Expr, at: Expr| bits.op(Op::Or, check.vote(at.clone()).cast(Num::UINT).op(Op::Shl, at));
                (vec![vote], count(self, Expr::uint(0), size().op(Op::Min, Expr::uint(32)), &add_bit))
            }
            (SubGroup::BallotBitCount, _) => {
                (vec![vote], count(self, Expr::uint(0), size(), &|sum, at| sum.op(Op::Add, check.vote(at))))
            }
            (SubGroup::BroadcastFirst, _) => (vec![own], check.value(Expr::int(0))),
            (SubGroup::ShuffleXor, _) => (vec![own, next.clone().op(Op::Xor, lane())], check.value(next)),
            (SubGroup::ShuffleUp, _) => {
                let delta = step.op(Op::Min, lane());
                (vec![own, delta.clone()], check.value(lane().op(Op::Sub, delta)))
            }
            (SubGroup::ShuffleDown, _) => {
                let delta = step.op(Op::Min, last.op(Op::Sub, lane()));
                (vec![own, delta.clone()], check.value(lane().op(Op::Add, delta)))
            }
            (SubGroup::Shuffle | SubGroup::Uniform(_) | SubGroup::NonUniform(_), _) => {
                (vec![own, next.clone()], check.value(next))
            }
        };
        // The loop that computes a scan's expected result diverges. Only a function that all work-items must reach can
        // rely on reconvergence after that loop, so any other function is called before the loop.
        if function.needs_whole_group() {
            out.append(&mut expected_code);
        }
        let actual = self.emit_call(out, function, args);
        out.append(&mut expected_code);
        (actual, expected)
    }

    /// Returns the value of lane `source`, passed through local memory.
    fn through_tile(&mut self, out: &mut Block, fence: Fence, check: &Check, source: Expr) -> Expr {
        let tile = self.local_array(Type::from(check.ty), self.group_items());
        let element = |lane: Expr| {
            tile.clone().index(Query::SubGroupId.at(0).op(Op::Mul, Query::MaxSubGroupSize.at(0)).op(Op::Add, lane))
        };
        let barrier = Stmt::Do(Kind::SubGroup(SubGroup::Barrier(fence)).of([]));
        out.extend([Stmt::set(element(lane()), check.value(lane())), barrier.clone()]);
        let passed = self.temporary(out, check.ty, element(source));
        out.push(barrier);
        passed
    }
}
