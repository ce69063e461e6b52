//! Sub-group functions. The kernel computes in plain code what each function should return and stores the difference,
//! so the output is the same however the device divides work-groups into sub-groups.

mod expected;
#[cfg(test)]
mod tests;

use itertools::{Itertools, iproduct};
use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use super::interface::ArgSource;
use crate::case::{Case, Range, Std};
use crate::ir::{
    Block, Collective, Contribution, Expr, Fence, Fold, Kind, Loop, LoopKind, Num, Op, Query, Scalar, Space, Stmt,
    SubGroup, Type,
};
use expected::{Call, Check, lane, max_size, size};

const MAX_GROUP_ITEMS: u32 = 48;
/// The length of a table of values. It exceeds any sum of a sub-group id, a lane and a loop counter.
const TABLE_LENGTH: u32 = MAX_GROUP_ITEMS + 8;

/// The functions of the extensions, in groups that are drawn equally often.
fn extension_functions(fold: Fold, cluster_size: u8) -> [Vec<SubGroup>; 9] {
    use Collective::{All, Any, Broadcast, Exclusive, Inclusive, Reduce};
    use SubGroup::*;
    [
        vec![NonUniform(Reduce(fold)), Clustered(fold, cluster_size)],
        vec![NonUniform(Inclusive(fold)), NonUniform(Exclusive(fold)), Clustered(fold, cluster_size)],
        vec![Elect, AllEqual, NonUniform(Any), NonUniform(All), NonUniform(Broadcast), BroadcastFirst],
        vec![Ballot, BallotBitCount, InverseBallot, BallotBitExtract, BallotInclusiveScan, BallotExclusiveScan],
        [Op::Eq, Op::Ge, Op::Gt, Op::Le, Op::Lt].map(Mask).into_iter().chain([BallotFindLsb, BallotFindMsb]).collect(),
        vec![Shuffle, ShuffleXor],
        vec![ShuffleUp, ShuffleDown, Rotate, ClusteredRotate(cluster_size)],
        vec![IntelShuffle, IntelShuffleXor, IntelShuffleUp, IntelShuffleDown],
        [1, 2, 4, 8].map(BlockRead).into(),
    ]
}

impl Builder<'_> {
    pub fn sub_group_case(&mut self) -> Case {
        // Few devices have every extension, so a case uses at most one extension function.
        let mut functions = vec![if self.dice.chance(75) { self.extension_function() } else { self.core_function() }];
        functions.extend(self.dice.chance(30).then(|| self.core_function()));
        self.sub_group_case_of(&functions)
    }

    fn sub_group_case_of(&mut self, functions: &[SubGroup]) -> Case {
        self.used.insert(Feature::SubGroups);
        let local = self.dice.pick(&[8, 16, 4, 12, 5, 20, 3, 32, 1, 33, 16, MAX_GROUP_ITEMS.into()]);
        self.range = Range::one_dimensional(local * if local < 9 { self.dice.pick(&[1, 2]) } else { 1 }, Some(local));
        let mut body = Block::new();
        let id = self.begin_kernel(&mut body);
        functions.iter().for_each(|&function| body.extend(self.sub_group_statements(function, &id)));
        let required = self.dice.chance(20).then(|| self.dice.pick(&[8, 4, 16, 32]));
        if required.is_some() || self.dice.chance(30) {
            let invariant = self.sub_group_invariant(required);
            body.push(Stmt::set(self.buffer(Num::INT, ArgSource::Output(self.items())).index(id), invariant));
        }
        self.end_kernel("k", body, None);
        let kernel = self.program.functions.last_mut().and_then(|function| function.kernel.as_mut());
        kernel.expect("the kernel was just added").sub_group_size = required;
        Case { std: Std::Cl30, ..self.finish_case() }
    }

    fn sub_group_invariant(&mut self, required_size: Option<u8>) -> Expr {
        let count = Query::NumSubGroups.at(0);
        let rounded_up =
            Query::LocalSize.at(0).op(Op::Add, max_size()).op(Op::Sub, Expr::int(1)).op(Op::Div, max_size());
        let mut invariants = vec![
            count.clone().op(Op::Eq, rounded_up),
            size().op(Op::Le, max_size()),
            Query::SubGroupId.at(0).op(Op::Lt, count),
            lane().op(Op::Lt, size()),
        ];
        invariants.extend(required_size.map(|required| max_size().op(Op::Eq, Expr::int(required))));
        self.dice.pick(&invariants)
    }

    fn core_function(&mut self) -> SubGroup {
        use Collective::{All, Any, Broadcast, Exclusive, Inclusive, Reduce};
        if self.dice.chance(15) && self.permits(Feature::LocalMemory) {
            return SubGroup::Barrier(Fence::Local);
        }
        let fold = self.dice.pick(&Fold::BASIC);
        SubGroup::Uniform(self.dice.pick(&[
            Reduce(fold),
            Inclusive(fold),
            Exclusive(fold),
            Any,
            All,
            Broadcast,
            Broadcast,
        ]))
    }

    fn extension_function(&mut self) -> SubGroup {
        let groups = extension_functions(self.dice.pick(Fold::VARIANTS), self.dice.pick(&[2, 4, 8, 1, 16]));
        let group = self.dice.pick(&groups);
        self.dice.pick(&group)
    }

    /// Draws the type of the values that `function` works on.
    fn sub_group_type(&mut self, function: SubGroup) -> Num {
        if function.row().contribution == Contribution::Predicate {
            return Num::INT;
        }
        let floats = [
            (Feature::Floats, Scalar::Float),
            (Feature::Doubles, Scalar::Double),
            (Feature::HalfArithmetic, Scalar::Half),
        ];
        let floats = floats.into_iter().filter(|(feature, _)| self.permits(*feature) && self.permits(Feature::Floats));
        let scalars = Scalar::INTEGERS.into_iter().chain(floats.map(|(_, scalar)| scalar));
        let weight = |ty: Num| match ty.is_vector() {
            true => u32::from(self.permits(Feature::Vectors) || matches!(function, SubGroup::BlockRead(_))),
            false if ty.size() == 4 => 16,
            false => 8,
        };
        let types = iproduct!(scalars, Num::LANES).map(|(scalar, lanes)| scalar.with_lanes(lanes));
        let table = types.filter(|&ty| function.takes(ty)).map(|ty| (weight(ty), ty)).collect_vec();
        self.dice.weighted(&table)
    }

    /// Adds a table of `count` values whose fold is the same in any order, and seldom the same for two sets of lanes.
    fn sub_group_table(&mut self, function: SubGroup, ty: Num, count: u32) -> Expr {
        let (scalar, count) = (ty.scalar, (count * ty.size() / ty.scalar.size()) as usize);
        let may_overflow = scalar.is_signed() || scalar.is_float();
        let largest_term =
            if scalar.is_float() { 16 } else { (scalar.highest() / i128::from(TABLE_LENGTH)).min(9999) as u32 };
        let usual = self.dice.chance(50);
        let values = self.dice.bulk(2 * count, |dice| {
            let value = |at: usize| match function.fold() {
                Some(Fold::Add) if may_overflow => {
                    scalar.number(i64::from(dice.below(2 * largest_term)) - i64::from(largest_term))
                }
                Some(Fold::Mul) if may_overflow => scalar.number(dice.pick(&[1, -1]) << u8::from(at % 11 == 1)),
                Some(Fold::Mul) => dice.value(scalar) | 1,
                Some(Fold::And) => scalar.wrap(!(1 << dice.below(scalar.bits()))),
                Some(Fold::Or) => scalar.wrap(1 << dice.below(scalar.bits())),
                // A true predicate need not be 1.
                Some(fold) if fold.is_logical() => {
                    scalar.number(dice.pick(&[1, 2, -1, 256]) * i64::from(dice.chance(20) != usual))
                }
                _ if function == SubGroup::AllEqual => scalar.number(if dice.chance(8) { 6 } else { 5 }),
                _ if scalar.is_float() => scalar.float_bits((f64::from(dice.below(2000)) - 999.5) / 4.0),
                _ => dice.value(scalar),
            };
            (0..count).map(value).collect_vec()
        });
        self.input_table(ty, &values)
    }

    /// Returns a call of `function` with its check, sometimes inside a helper, a branch or a loop.
    fn sub_group_statements(&mut self, function: SubGroup, id: &Expr) -> Block {
        let ty = self.sub_group_type(function);
        let counter = self.sometimes(Feature::Loops, 40).then(|| self.program.declare(Num::UINT, Space::Private));
        let offset = counter.iter().fold(Query::SubGroupId.at(0), |offset, &var| offset.op(Op::Add, Expr::var(var)));
        let table = match function {
            SubGroup::BlockRead(_) => self.sub_group_table(function, ty.scalar.with_lanes(1), 24 * TABLE_LENGTH),
            _ => self.sub_group_table(function, ty, TABLE_LENGTH),
        };
        let votes = self.buffer(Num::UINT, ArgSource::Input(TABLE_LENGTH));
        let mask = if expected::allows_divergence(function) { self.dice.pick(&[1, 2, 0, 5, 0]) } else { 0 };
        let check = Check { function, ty, table, votes, offset, mask };
        let (guard, mut block) = self.checked_call(&check, id);
        if mask != 0 {
            block = vec![Stmt::if_then(check.is_active(lane()), block)];
        }
        // These conditions are uniform within each sub-group.
        for condition in guard.into_iter().chain(self.dice.chance(25).then(|| check.vote(Expr::int(0)))) {
            block = vec![Stmt::if_then(condition, block)];
        }
        let Some(var) = counter else { return block };
        if !function.needs_whole_group() {
            // The work-items have diverged in this iteration, and must reconverge before the next.
            block.push(Stmt::Do(Kind::SubGroup(SubGroup::Barrier(Fence::Local)).of([])));
        }
        let rounds =
            if self.dice.chance(50) { self.opaque(Scalar::UInt, 1, 3) } else { Expr::int(self.dice.between(2, 4)) };
        vec![Stmt::Loop(Loop {
            kind: LoopKind::For,
            init: vec![Stmt::Let { var, init: Some(Expr::int(0)) }],
            condition: Expr::var(var).op(Op::Lt, rounds),
            step: vec![Stmt::update(Expr::var(var), Op::Add, Expr::int(1))],
            body: block,
            unroll: (self.permits(Feature::Hints) && self.dice.chance(30)).then(|| self.dice.pick(&[0, 2])),
        })]
    }

    /// Returns the condition under which the call is defined, and the statements that make the call and add its error to
    /// an output.
    fn checked_call(&mut self, check: &Check, id: &Expr) -> (Option<Expr>, Block) {
        let (mut block, mut expected_code) = (Block::new(), Block::new());
        let Call { args, guard, expected } = self.expected_call(&mut expected_code, check);
        // The loop that computes a scan's expected result diverges. Only a function that all work-items must reach can
        // rely on reconvergence after that loop, so any other function is called before the loop.
        if check.function.needs_whole_group() {
            block.append(&mut expected_code);
        }
        let actual = match check.function {
            SubGroup::Barrier(fence) => self.through_tile(&mut block, fence, check, args),
            function => self.emit_call(&mut block, function, args),
        };
        block.append(&mut expected_code);
        let ty = self.num_of(&actual);
        let unsigned = ty.of(ty.scalar.unsigned());
        let bits =
            |value: Expr| if ty == unsigned || ty.is_integer_scalar() { value } else { value.reinterpret(unsigned) };
        let difference = bits(actual).op(Op::Xor, bits(expected));
        let difference = if ty.is_vector() { difference } else { difference.cast(unsigned) };
        let place = self.buffer(unsigned, ArgSource::InOut(self.items())).index(id.clone());
        block.push(Stmt::update(place, Op::Add, difference));
        (guard, block)
    }

    fn emit_call(&mut self, out: &mut Block, function: SubGroup, args: Vec<Expr>) -> Expr {
        let ty = self.num_of(&Kind::SubGroup(function).of(args.clone()));
        if !self.sometimes(Feature::Helpers, 40) {
            return self.temporary(out, ty, Kind::SubGroup(function).of(args));
        }
        let params = args.iter().map(|arg| self.program.declare(self.type_of(arg), Space::Private)).collect_vec();
        let mut body = Block::new();
        let call = Kind::SubGroup(function).of(Vec::from_iter(params.iter().copied().map(Expr::var)));
        let result = self.temporary(&mut body, ty, call);
        body.push(Stmt::Return(Some(result)));
        let helper = self.add_helper(params, ty.into(), body);
        self.temporary(out, ty, Kind::Call(helper).of(args))
    }

    /// Passes a value through local memory, as `sub_group_shuffle` would with the operands `args`.
    fn through_tile(&mut self, out: &mut Block, fence: Fence, check: &Check, args: Vec<Expr>) -> Expr {
        let [value, source] = args.try_into().expect("a shuffle has two operands");
        let tile = self.local_array(Type::from(check.ty), self.group_items());
        let element =
            |lane: Expr| tile.clone().index(Query::SubGroupId.at(0).op(Op::Mul, max_size()).op(Op::Add, lane));
        let barrier = Stmt::Do(Kind::SubGroup(SubGroup::Barrier(fence)).of([]));
        out.extend([Stmt::set(element(lane()), value), barrier.clone()]);
        let passed = self.temporary(out, check.ty, element(source));
        out.push(barrier);
        passed
    }
}
