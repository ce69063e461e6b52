//! The operands of each sub-group function, and plain code that computes its result from the tables of operands. This code
//! is a second definition of each function, and shares nothing with the reference's.

use crate::generate::builder::Builder;
use crate::ir::{Block, Collective, Expr, Kind, Num, Op, Query, Space, Stmt, SubGroup};

pub fn lane() -> Expr {
    Query::SubGroupLocalId.at(0)
}

pub fn size() -> Expr {
    Query::SubGroupSize.at(0)
}

pub fn max_size() -> Expr {
    Query::MaxSubGroupSize.at(0)
}

fn is_true(value: Expr) -> Expr {
    value.op(Op::Ne, Expr::int(0))
}

/// Whether `function` is checked with only some lanes active.
pub fn allows_divergence(function: SubGroup) -> bool {
    use SubGroup::*;
    !function.needs_whole_group()
        && !matches!(function, Rotate | ClusteredRotate(_) | IntelShuffleUp | IntelShuffleDown | BallotFindLsb)
}

/// The data with which one call is checked.
pub struct Check {
    pub function: SubGroup,
    pub ty: Num,
    /// The buffers from which each lane takes its value and its predicate.
    pub table: Expr,
    pub votes: Expr,
    /// The index in those buffers of the operand of lane 0.
    pub offset: Expr,
    /// Only the lanes whose id has these bits clear take part in the call, so lane 0 always does.
    pub mask: u32,
}

impl Check {
    fn value(&self, lane: Expr) -> Expr {
        self.table.clone().index(lane.op(Op::Add, self.offset.clone()))
    }

    pub fn vote(&self, lane: Expr) -> Expr {
        is_true(self.votes.clone().index(lane.op(Op::Add, self.offset.clone())).op(Op::And, Expr::int(3)))
    }

    pub fn is_active(&self, lane: Expr) -> Expr {
        lane.op(Op::And, Expr::uint(self.mask)).op(Op::Eq, Expr::int(0))
    }

    /// An active lane that is not above `lane`.
    fn active_below(&self, lane: Expr) -> Expr {
        if self.mask == 0 { lane } else { lane.op(Op::And, Expr::uint(!self.mask)) }
    }
}

pub struct Call {
    pub args: Vec<Expr>,
    /// A condition that is uniform in the sub-group, and without which the call is not defined.
    pub guard: Option<Expr>,
    pub expected: Expr,
}

impl Call {
    fn new(args: impl Into<Vec<Expr>>, expected: Expr) -> Call {
        Call { args: args.into(), guard: None, expected }
    }

    fn only_if(self, guard: Expr) -> Call {
        Call { guard: Some(guard), ..self }
    }
}

impl Builder<'_> {
    /// Folds `step` over the active lanes in `lanes`.
    fn over_lanes(
        &mut self,
        out: &mut Block,
        check: Option<&Check>,
        start: Expr,
        lanes: std::ops::Range<Expr>,
        step: impl Fn(Expr, Expr) -> Expr,
    ) -> Expr {
        let total = self.temporary(out, self.num_of(&start), start);
        let var = self.program.declare(Num::UINT, Space::Private);
        let mut body = vec![Stmt::set(total.clone(), step(total.clone(), Expr::var(var)))];
        if let Some(check) = check.filter(|check| check.mask != 0) {
            body = vec![Stmt::if_then(check.is_active(Expr::var(var)), body)];
        }
        let (init, next) =
            (Stmt::Let { var, init: Some(lanes.start) }, Stmt::update(Expr::var(var), Op::Add, Expr::int(1)));
        out.push(Stmt::for_loop(init, Expr::var(var).op(Op::Lt, lanes.end), next, body));
        total
    }

    /// Chooses the operands of a call, and adds to `out` the statements that its expected result needs.
    pub(super) fn expected_call(&mut self, out: &mut Block, check: &Check) -> Call {
        self.expected_fold(out, check)
            .or_else(|| self.expected_vote(out, check))
            .unwrap_or_else(|| self.expected_move(check))
    }

    fn expected_fold(&mut self, out: &mut Block, check: &Check) -> Option<Call> {
        let (fold, scalar) = (check.function.fold()?, check.ty.scalar);
        let cluster = check.function.cluster_size().map(|size| Expr::uint(size.into()));
        let lanes = match (check.function.collective()?, &cluster) {
            (_, Some(cluster)) => {
                let first = lane().op(Op::Div, cluster.clone()).op(Op::Mul, cluster.clone());
                first.clone()..first.op(Op::Add, cluster.clone()).op(Op::Min, size())
            }
            (Collective::Inclusive(_), _) => Expr::int(0)..lane().op(Op::Add, Expr::int(1)),
            (Collective::Exclusive(_), _) => Expr::int(0)..lane(),
            _ => Expr::int(0)..size(),
        };
        let operand = |at: Expr| if fold.is_logical() { is_true(check.value(at)) } else { check.value(at) };
        let start = Expr::literal(scalar, fold.identity(scalar));
        let total = self.over_lanes(out, Some(check), start, lanes, |total, at| total.op(fold.op(scalar), operand(at)));
        let guard = cluster.map(|cluster| cluster.op(Op::Le, max_size()));
        Some(Call { args: vec![check.value(lane())], guard, expected: total })
    }

    fn expected_vote(&mut self, out: &mut Block, check: &Check) -> Option<Call> {
        use SubGroup::*;
        let (zero, one) = (|| Expr::uint(0), || Expr::uint(1));
        let (last, first_word) = (size().op(Op::Sub, one()), |end: Expr| zero()..end.op(Op::Min, Expr::uint(32)));
        // The functions that search a ballot need a bit to find.
        let vote = |at: Expr| match check.function {
            BallotFindLsb => check.vote(at.clone()).op(Op::Or, at.op(Op::Eq, last.clone())),
            BallotFindMsb => check.vote(at.clone()).op(Op::Or, at.op(Op::Eq, zero())),
            _ => check.vote(at),
        };
        let mut over = |start: Expr, lanes, step: &dyn Fn(Expr, Expr) -> Expr| {
            self.over_lanes(out, Some(check).filter(|it| !matches!(it.function, Mask(_))), start, lanes, step)
        };
        let count = |sum: Expr, at: Expr| sum.op(Op::Add, vote(at));
        let with_bit = |bits: Expr, bit: Expr, at: Expr| bits.op(Op::Or, bit.cast(Num::UINT).op(Op::Shl, at));
        let where_set =
            |found: Expr, at: Expr, op: Op| Op::Ternary.of([vote(at.clone()), found.clone().op(op, at), found]);
        let expected = match (check.function, check.function.collective()) {
            (_, Some(Collective::Any)) => over(Expr::int(0), zero()..size(), &|any, at| any.op(Op::Or, vote(at))),
            (_, Some(Collective::All)) => over(Expr::int(1), zero()..size(), &|all, at| all.op(Op::And, vote(at))),
            (Ballot, _) => over(zero(), first_word(size()), &|bits, at| with_bit(bits, vote(at.clone()), at)),
            (BallotBitCount, _) => over(zero(), zero()..size(), &count),
            (BallotInclusiveScan, _) => over(zero(), zero()..lane().op(Op::Add, one()), &count),
            (BallotExclusiveScan, _) => over(zero(), zero()..lane(), &count),
            (BallotFindLsb, _) => over(size(), zero()..size(), &|found, at| where_set(found, at, Op::Min)),
            (BallotFindMsb, _) => over(zero(), zero()..size(), &|found, at| where_set(found, at, Op::Max)),
            (InverseBallot, _) => vote(lane()),
            (BallotBitExtract, _) => {
                let index = lane().op(Op::Add, one()).op(Op::Rem, size());
                let expected = vote(index.clone()).op(Op::And, check.is_active(index.clone()));
                return Some(Call::new([vote(lane()), index], expected));
            }
            (Mask(op), _) => {
                let step = |bits: Expr, at: Expr| with_bit(bits, at.clone().op(op, lane()), at);
                return Some(Call::new([], over(zero(), first_word(max_size()), &step)));
            }
            (Elect, _) => return Some(Call::new([], lane().op(Op::Eq, zero()))),
            (AllEqual, _) => {
                let is_like_first =
                    |all: Expr, at: Expr| all.op(Op::And, check.value(at).op(Op::Eq, check.value(zero())));
                return Some(Call::new([check.value(lane())], over(Expr::int(1), zero()..size(), &is_like_first)));
            }
            _ => return None,
        };
        Some(Call::new([vote(lane())], expected))
    }

    /// The call of a function that moves values between lanes.
    fn expected_move(&mut self, check: &Check) -> Call {
        use SubGroup::*;
        let (own, distance) = (check.value(lane()), self.dice.between(1, 5));
        // A driver has other code for a selector that it knows.
        let is_literal = check.mask == 0 && self.dice.chance(40);
        let step = if is_literal { Expr::uint(distance) } else { self.opaque(Num::UINT.scalar, 0, 5) };
        let ahead = lane().op(Op::Add, step.clone());
        let (is_full, next) = (size().op(Op::Eq, max_size()), check.active_below(ahead.clone().op(Op::Rem, size())));
        let divides_size = |divisor: u32| size().op(Op::Rem, Expr::uint(divisor)).op(Op::Eq, Expr::int(0));
        let from = |selector: Expr, source: Expr| Call::new([own.clone(), selector], check.value(source));
        // Intel's relative shuffles select from the values of two sub-groups, which follow each other here.
        let of_pair = |delta: Expr, index: Expr| {
            let second = check.value(lane().op(Op::Add, Expr::int(1)));
            let source = index.clone().op(Op::Rem, max_size()).op(Op::Add, index.op(Op::Div, max_size()));
            Call::new([own.clone(), second, delta], check.value(source)).only_if(is_full.clone())
        };
        let delta = step.clone().op(Op::Min, max_size());
        match check.function {
            BroadcastFirst => Call::new([own.clone()], check.value(Expr::int(0))),
            Uniform(_) | NonUniform(_) if is_literal => {
                from(step.clone(), step.clone()).only_if(step.op(Op::Lt, size()))
            }
            Uniform(_) | NonUniform(_) => {
                let source = check.active_below(step.op(Op::Rem, size()));
                from(source.clone(), source)
            }
            ShuffleXor | IntelShuffleXor if is_literal => {
                from(step.clone(), lane().op(Op::Xor, step)).only_if(divides_size((distance + 1).next_power_of_two()))
            }
            ShuffleXor | IntelShuffleXor => from(next.clone().op(Op::Xor, lane()), next),
            ShuffleUp => {
                let source = check.active_below(lane().op(Op::SubSat, step));
                from(lane().op(Op::Sub, source.clone()), source)
            }
            ShuffleDown => {
                let source =
                    check.active_below(ahead.op(Op::Min, size().op(Op::Sub, Expr::int(1)))).op(Op::Max, lane());
                from(source.clone().op(Op::Sub, lane()), source)
            }
            Rotate => from(step.cast(Num::INT), next).only_if(is_full),
            ClusteredRotate(cluster) => {
                let [inside, moved] = [lane(), ahead].map(|it| it.op(Op::Rem, Expr::uint(cluster.into())));
                from(step.cast(Num::INT), lane().op(Op::Sub, inside).op(Op::Add, moved))
                    .only_if(divides_size(cluster.into()))
            }
            IntelShuffleDown => of_pair(delta.clone(), lane().op(Op::Add, delta)),
            IntelShuffleUp => of_pair(delta.clone(), lane().op(Op::Add, max_size()).op(Op::Sub, delta)),
            BlockRead(lanes) => {
                let first = check.offset.clone().op(Op::Mul, Expr::int(16));
                let element = |at: u8| {
                    let row = max_size().op(Op::Mul, Expr::int(at));
                    check.table.clone().index(first.clone().op(Op::Add, row).op(Op::Add, lane()))
                };
                let expected = if lanes == 1 {
                    element(0)
                } else {
                    Kind::Vector(check.ty).of(Vec::from_iter((0..lanes).map(element)))
                };
                Call::new([Kind::Offset.of([check.table.clone(), first.clone()])], expected).only_if(is_full)
            }
            _ => from(next.clone(), next),
        }
    }
}
