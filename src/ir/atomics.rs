//! The C11-style atomics that have a memory order and a scope.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::Atomic;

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
