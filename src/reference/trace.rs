//! How the reference runs a case, and what it records of the run.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::case::Need;
use crate::ir::NodeId;

/// How to run a case.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether to run work-groups and work-items in reverse order, which must not change the results.
    pub reversed: bool,
    pub trace: bool,
    /// How many values of each expression the trace keeps in [`ObservedValues::history`].
    pub history_length: usize,
}

/// The first and last values that an expression had during a run, and whether its value ever changed.
#[derive(Clone, Debug)]
pub struct ObservedValues {
    pub first: Vec<u64>,
    pub last: Vec<u64>,
    pub varies: bool,
    /// The earliest values, in the order in which they were computed.
    pub history: Vec<Vec<u64>>,
    pub summary: IntegerSummary,
}

/// What holds for all the values of an integer expression.
#[derive(Clone, Copy, Debug)]
pub struct IntegerSummary {
    /// The least and the greatest value, when the bits are read as signed and as unsigned.
    pub signed: [i64; 2],
    pub unsigned: [u64; 2],
    pub always_set: u64,
    pub ever_set: u64,
}

impl IntegerSummary {
    pub(super) const EMPTY: IntegerSummary =
        IntegerSummary { signed: [i64::MAX, i64::MIN], unsigned: [u64::MAX, 0], always_set: u64::MAX, ever_set: 0 };

    pub(super) fn add(&mut self, bits: u64) {
        self.signed = [self.signed[0].min(bits as i64), self.signed[1].max(bits as i64)];
        self.unsigned = [self.unsigned[0].min(bits), self.unsigned[1].max(bits)];
        self.always_set &= bits;
        self.ever_set |= bits;
    }
}

/// A record of what a run executed. The sites are valid until the program is edited.
#[derive(Default)]
pub struct Trace {
    pub executed: HashSet<NodeId>,
    pub values: HashMap<NodeId, ObservedValues>,
    /// The device capabilities that the computed values require, such as the full profile for a negative zero.
    pub needs: BTreeSet<Need>,
}
