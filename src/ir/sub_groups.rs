//! The table of sub-group functions, with the name, the operands and the result of each.

use serde::{Deserialize, Serialize};

use super::{Collective, Fence, Fold, Num, Op, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SubGroup {
    Barrier(Fence),
    /// The sub-group version of a work-group function. Every work-item of the sub-group must reach it.
    Uniform(Collective),
    /// `intel_sub_group_block_read` of this many elements. Every work-item of a full sub-group must reach it.
    BlockRead(u8),
    /// A `sub_group_non_uniform_*` function. This variant and the following ones involve only the active work-items,
    /// which are those that reach the call.
    NonUniform(Collective),
    /// A reduction over clusters of this many lanes.
    Clustered(Fold, u8),
    Elect,
    AllEqual,
    /// The first 32 bits of `sub_group_ballot`.
    Ballot,
    // These seven functions are applied to the ballot of their first operand.
    BallotBitCount,
    InverseBallot,
    BallotBitExtract,
    BallotInclusiveScan,
    BallotExclusiveScan,
    BallotFindLsb,
    BallotFindMsb,
    /// The first 32 bits of the mask of the lanes whose id compares in this way with the work-item's own.
    Mask(Op),
    BroadcastFirst,
    Shuffle,
    ShuffleXor,
    ShuffleUp,
    ShuffleDown,
    Rotate,
    ClusteredRotate(u8),
    IntelShuffle,
    IntelShuffleXor,
    IntelShuffleUp,
    IntelShuffleDown,
}

/// What a sub-group function takes from each work-item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contribution {
    Nothing,
    Predicate,
    /// A predicate, which is passed through `sub_group_ballot`.
    Ballot,
    Value,
    TwoValues,
    Pointer,
}

/// What a sub-group function returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Nothing,
    /// An `int`, for which any non-zero number means true.
    Truth,
    UInt,
    /// A `uint4`, of which the IR has only the first lane.
    Bits,
    Value,
}

#[derive(Clone, Copy, Debug)]
pub struct SubGroupRow {
    /// The built-in's name, without a suffix such as `_add`.
    pub name: &'static str,
    pub contribution: Contribution,
    /// The type of a last operand that selects a lane.
    pub selector: Option<Scalar>,
    pub returns: Returns,
}

impl SubGroup {
    /// One function of each base name that takes a single operand.
    pub fn with_one_operand() -> impl Iterator<Item = SubGroup> {
        use Collective::{All, Any, Exclusive, Inclusive, Reduce};
        let collectives = [Any, All, Reduce(Fold::Max), Inclusive(Fold::Max), Exclusive(Fold::Max)].into_iter();
        let others = [Self::AllEqual, Self::Ballot, Self::BallotBitCount, Self::BroadcastFirst];
        collectives.flat_map(|it| [Self::Uniform(it), Self::NonUniform(it)]).chain(others)
    }

    #[rustfmt::skip]
    pub fn row(self) -> SubGroupRow {
        use Collective::{All, Any, Broadcast, Exclusive, Inclusive, Reduce};
        use Contribution::{Ballot, Nothing, Pointer, Predicate, TwoValues, Value};
        use Returns::{Bits, Truth, UInt};
        const LANE: Option<Scalar> = Some(Scalar::UInt);
        const DELTA: Option<Scalar> = Some(Scalar::Int);
        const SAME: Returns = Returns::Value;
        let (folded, total) = if self.fold().is_some_and(Fold::is_logical) { (Predicate, Truth) } else { (Value, SAME) };
        let (name, contribution, selector, returns) = match self {
            Self::Barrier(_) => ("sub_group_barrier", Nothing, None, Returns::Nothing),
            Self::Uniform(Reduce(_)) => ("sub_group_reduce", folded, None, total),
            Self::Uniform(Inclusive(_)) => ("sub_group_scan_inclusive", folded, None, total),
            Self::Uniform(Exclusive(_)) => ("sub_group_scan_exclusive", folded, None, total),
            Self::Uniform(Any) => ("sub_group_any", Predicate, None, Truth),
            Self::Uniform(All) => ("sub_group_all", Predicate, None, Truth),
            Self::Uniform(Broadcast) => ("sub_group_broadcast", Value, LANE, SAME),
            Self::BlockRead(_) => ("intel_sub_group_block_read", Pointer, None, SAME),
            Self::NonUniform(Reduce(_)) => ("sub_group_non_uniform_reduce", folded, None, total),
            Self::NonUniform(Inclusive(_)) => ("sub_group_non_uniform_scan_inclusive", folded, None, total),
            Self::NonUniform(Exclusive(_)) => ("sub_group_non_uniform_scan_exclusive", folded, None, total),
            Self::NonUniform(Any) => ("sub_group_non_uniform_any", Predicate, None, Truth),
            Self::NonUniform(All) => ("sub_group_non_uniform_all", Predicate, None, Truth),
            Self::NonUniform(Broadcast) => ("sub_group_non_uniform_broadcast", Value, LANE, SAME),
            Self::Clustered(..) => ("sub_group_clustered_reduce", folded, None, total),
            Self::Elect => ("sub_group_elect", Nothing, None, Truth),
            Self::AllEqual => ("sub_group_non_uniform_all_equal", Value, None, Truth),
            Self::Ballot => ("sub_group_ballot", Predicate, None, Bits),
            Self::BallotBitCount => ("sub_group_ballot_bit_count", Ballot, None, UInt),
            Self::InverseBallot => ("sub_group_inverse_ballot", Ballot, None, Truth),
            Self::BallotBitExtract => ("sub_group_ballot_bit_extract", Ballot, LANE, Truth),
            Self::BallotInclusiveScan => ("sub_group_ballot_inclusive_scan", Ballot, None, UInt),
            Self::BallotExclusiveScan => ("sub_group_ballot_exclusive_scan", Ballot, None, UInt),
            Self::BallotFindLsb => ("sub_group_ballot_find_lsb", Ballot, None, UInt),
            Self::BallotFindMsb => ("sub_group_ballot_find_msb", Ballot, None, UInt),
            Self::Mask(Op::Ge) => ("get_sub_group_ge_mask", Nothing, None, Bits),
            Self::Mask(Op::Gt) => ("get_sub_group_gt_mask", Nothing, None, Bits),
            Self::Mask(Op::Le) => ("get_sub_group_le_mask", Nothing, None, Bits),
            Self::Mask(Op::Lt) => ("get_sub_group_lt_mask", Nothing, None, Bits),
            Self::Mask(_) => ("get_sub_group_eq_mask", Nothing, None, Bits),
            Self::BroadcastFirst => ("sub_group_broadcast_first", Value, None, SAME),
            Self::Shuffle => ("sub_group_shuffle", Value, LANE, SAME),
            Self::ShuffleXor => ("sub_group_shuffle_xor", Value, LANE, SAME),
            Self::ShuffleUp => ("sub_group_shuffle_up", Value, LANE, SAME),
            Self::ShuffleDown => ("sub_group_shuffle_down", Value, LANE, SAME),
            Self::Rotate => ("sub_group_rotate", Value, DELTA, SAME),
            Self::ClusteredRotate(_) => ("sub_group_clustered_rotate", Value, DELTA, SAME),
            Self::IntelShuffle => ("intel_sub_group_shuffle", Value, LANE, SAME),
            Self::IntelShuffleXor => ("intel_sub_group_shuffle_xor", Value, LANE, SAME),
            Self::IntelShuffleUp => ("intel_sub_group_shuffle_up", TwoValues, LANE, SAME),
            Self::IntelShuffleDown => ("intel_sub_group_shuffle_down", TwoValues, LANE, SAME),
        };
        SubGroupRow { name, contribution, selector, returns }
    }

    pub fn collective(self) -> Option<Collective> {
        match self {
            Self::Uniform(collective) | Self::NonUniform(collective) => Some(collective),
            Self::Clustered(fold, _) => Some(Collective::Reduce(fold)),
            _ => None,
        }
    }

    pub fn fold(self) -> Option<Fold> {
        self.collective()?.fold()
    }

    pub fn cluster_size(self) -> Option<u8> {
        if let Self::Clustered(_, size) | Self::ClusteredRotate(size) = self { Some(size) } else { None }
    }

    /// Whether every work-item of the sub-group must reach the call.
    pub fn needs_whole_group(self) -> bool {
        matches!(self, Self::Barrier(_) | Self::Uniform(_) | Self::BlockRead(_))
    }

    pub fn is_intels(self) -> bool {
        self.row().name.starts_with("intel_")
    }

    /// Whether some extension has this function for values of type `ty`. For a block read, that is the result's type.
    pub fn takes(self, ty: Num) -> bool {
        let is_valid = match self {
            Self::Uniform(collective) => collective.fold().is_none_or(|fold| Fold::BASIC.contains(&fold)),
            Self::Mask(op) => [Op::Eq, Op::Ge, Op::Gt, Op::Le, Op::Lt].contains(&op),
            _ => self.cluster_size().is_none_or(u8::is_power_of_two),
        };
        let has_overload = match self {
            Self::BlockRead(lanes) => {
                lanes == ty.lanes && [1, 2, 4, 8].contains(&lanes) && ty.scalar == ty.scalar.unsigned()
            }
            // Older revisions of the extensions for `char` and `short` have no vectors of three.
            _ if self.is_intels() => {
                !ty.is_vector()
                    || ty.scalar.size() == 4
                    || (ty.scalar.size() < 4 && !ty.scalar.is_float() && ty.lanes != 3)
            }
            _ if self.collective() == Some(Collective::Broadcast) => true,
            _ => !ty.is_vector() && self.fold().is_none_or(|fold| fold.op(ty.scalar).domain().holds(ty.scalar)),
        };
        is_valid && has_overload
    }
}
