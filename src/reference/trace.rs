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
}

/// A record of what a run executed. The sites are valid until the program is edited.
#[derive(Default)]
pub struct Trace {
    pub executed: HashSet<NodeId>,
    pub values: HashMap<NodeId, ObservedValues>,
    /// The device capabilities that the computed values require, such as the full profile for a negative zero.
    pub needs: BTreeSet<Need>,
}
