//! Sub-group functions, and the C11-style atomics that have a memory order and a scope.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Atomic, Collective, Fence, Fold};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SubGroup {
    Barrier(Fence),
    /// The sub-group version of a work-group function. Every work-item of the sub-group must reach it.
    Uniform(Collective),
    /// A `sub_group_non_uniform_*` function. This variant and the following ones involve only the active work-items,
    /// which are those that reach the call.
    NonUniform(Collective),
    Elect,
    AllEqual,
    /// The first 32 bits of `sub_group_ballot`.
    Ballot,
    BallotBitCount,
    BroadcastFirst,
    Shuffle,
    ShuffleXor,
    ShuffleUp,
    ShuffleDown,
}

impl SubGroup {
    /// One function of each base name that takes a single operand.
    pub fn with_one_operand() -> impl Iterator<Item = SubGroup> {
        use Collective::{All, Any, Exclusive, Inclusive, Reduce};
        let collectives = [Any, All, Reduce(Fold::Max), Inclusive(Fold::Max), Exclusive(Fold::Max)].into_iter();
        let others = [Self::AllEqual, Self::Ballot, Self::BallotBitCount, Self::BroadcastFirst];
        collectives.flat_map(|it| [Self::Uniform(it), Self::NonUniform(it)]).chain(others)
    }

    /// The built-in's name, without the suffix `_add`, `_min` or `_max`.
    pub fn base_name(self) -> &'static str {
        match self {
            Self::Barrier(_) => "sub_group_barrier",
            Self::Uniform(Collective::Reduce(_)) => "sub_group_reduce",
            Self::Uniform(Collective::Inclusive(_)) => "sub_group_scan_inclusive",
            Self::Uniform(Collective::Exclusive(_)) => "sub_group_scan_exclusive",
            Self::Uniform(Collective::Any) => "sub_group_any",
            Self::Uniform(Collective::All) => "sub_group_all",
            Self::Uniform(Collective::Broadcast) => "sub_group_broadcast",
            Self::NonUniform(Collective::Reduce(_)) => "sub_group_non_uniform_reduce",
            Self::NonUniform(Collective::Inclusive(_)) => "sub_group_non_uniform_scan_inclusive",
            Self::NonUniform(Collective::Exclusive(_)) => "sub_group_non_uniform_scan_exclusive",
            Self::NonUniform(Collective::Any) => "sub_group_non_uniform_any",
            Self::NonUniform(Collective::All) => "sub_group_non_uniform_all",
            Self::NonUniform(Collective::Broadcast) => "sub_group_non_uniform_broadcast",
            Self::Elect => "sub_group_elect",
            Self::AllEqual => "sub_group_non_uniform_all_equal",
            Self::Ballot => "sub_group_ballot",
            Self::BallotBitCount => "sub_group_ballot_bit_count",
            Self::BroadcastFirst => "sub_group_broadcast_first",
            Self::Shuffle => "sub_group_shuffle",
            Self::ShuffleXor => "sub_group_shuffle_xor",
            Self::ShuffleUp => "sub_group_shuffle_up",
            Self::ShuffleDown => "sub_group_shuffle_down",
        }
    }

    pub fn collective(self) -> Option<Collective> {
        if let Self::Uniform(collective) | Self::NonUniform(collective) = self { Some(collective) } else { None }
    }

    /// Whether every work-item of the sub-group must reach the call.
    pub fn needs_whole_group(self) -> bool {
        matches!(self, Self::Barrier(_) | Self::Uniform(_))
    }

    /// Whether the function has a second operand, a `uint` that selects the source lane.
    pub fn takes_lane(self) -> bool {
        self.collective() == Some(Collective::Broadcast)
            || matches!(self, Self::Shuffle | Self::ShuffleXor | Self::ShuffleUp | Self::ShuffleDown)
    }

    /// Whether the function returns a truth value, for which any non-zero number means true.
    pub fn is_vote(self) -> bool {
        matches!(self, Self::Elect | Self::AllEqual)
            || matches!(self.collective(), Some(Collective::Any | Collective::All))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", prefix = "memory_order_")]
pub enum MemoryOrder {
    Relaxed,
    Acquire,
    Release,
    AcqRel,
    SeqCst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", prefix = "memory_scope_")]
pub enum MemoryScope {
    WorkGroup,
    Device,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AtomicAction {
    Init,
    Load,
    Store,
    /// A read-modify-write atomic that takes one operand after the pointer.
    Fetch(Atomic),
    /// A strong compare-exchange. The object is followed by a pointer to the expected value, and by the desired value.
    CompareExchange,
}

/// A C11-style atomic operation, with an explicit memory order and scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Explicit {
    pub action: AtomicAction,
    pub order: MemoryOrder,
    pub scope: MemoryScope,
}

impl Explicit {
    pub fn is_valid(self) -> bool {
        use MemoryOrder::{AcqRel, Acquire, Release};
        match self.action {
            AtomicAction::Load => !matches!(self.order, Release | AcqRel),
            AtomicAction::Store => !matches!(self.order, Acquire | AcqRel),
            AtomicAction::Fetch(atomic) => atomic.operands() == 1,
            AtomicAction::Init | AtomicAction::CompareExchange => true,
        }
    }

    pub fn name(self) -> String {
        match self.action {
            AtomicAction::Init => "atomic_init".into(),
            AtomicAction::Load => "atomic_load_explicit".into(),
            AtomicAction::Store => "atomic_store_explicit".into(),
            AtomicAction::Fetch(Atomic::Xchg) => "atomic_exchange_explicit".into(),
            AtomicAction::Fetch(atomic) => <&str>::from(atomic).replace('_', "_fetch_") + "_explicit",
            AtomicAction::CompareExchange => "atomic_compare_exchange_strong_explicit".into(),
        }
    }
}
