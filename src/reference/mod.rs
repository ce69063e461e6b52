//! The reference interpreter. It computes a case's expected results, and rejects a case whose behaviour is undefined or
//! unspecified.

mod allowed;
mod arithmetic;
mod code;
mod convert;
mod fault;
mod float;
mod geometry;
mod host;
mod library;
mod lower;
mod lower_expr;
mod machine;
mod math;
mod memory;
mod order;
mod pixels;
mod print;
mod schedule;
mod sub_groups;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap, HashSet};

pub use arithmetic::apply;
pub use convert::convert;
pub use fault::{Fault, Refusal};

use crate::case::{Case, Need};
use crate::ir::{Site, validate};
use sub_groups::Partition;

/// How to run a case.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Whether to run work-groups and work-items in reverse order, which must not change the results.
    pub reversed: bool,
    pub trace: bool,
}

/// The first and last values that an expression had during a run, and whether its value ever changed.
#[derive(Clone, Debug)]
pub struct ObservedValues {
    pub first: Vec<u64>,
    pub last: Vec<u64>,
    pub varies: bool,
}

/// A record of what a run executed. The sites are valid until the program is edited.
#[derive(Default)]
pub struct Trace {
    pub executed: HashSet<Site>,
    pub values: HashMap<Site, ObservedValues>,
    /// The device capabilities that the computed values require, such as the full profile for a negative zero.
    pub needs: BTreeSet<Need>,
}

/// Runs `case`, and updates the expected contents of every checked buffer.
///
/// A run continues past arithmetic faults and stops at any other fault. The error lists every fault up to that point.
pub fn run(case: &mut Case, options: Options) -> Result<Trace, Vec<Refusal>> {
    let reject_case =
        |fault: Fault| vec![Refusal { fault, step: None, statement: Site::default(), expr: Site::default() }];
    let program = case.ir().ok_or_else(|| reject_case(Fault::Invalid("the case has no IR")))?;
    validate(program).map_err(|invalid| reject_case(Fault::Invalid(invalid.0)))?;
    let has_sub_groups = program.expressions().iter().any(|expr| expr.kind.involves_sub_group());
    let mut partitions = Partition::all().filter(|_| has_sub_groups);
    let (results, mut trace) = host::run(case, program, options, partitions.next().unwrap_or(Partition::WHOLE))?;
    for partition in partitions {
        let (other_results, other_trace) = host::run(case, program, options, partition)?;
        trace.executed.extend(other_trace.executed);
        if other_results != results {
            return Err(reject_case(Fault::UnspecifiedSubGroups));
        }
    }
    case.printed = results.printed;
    for (buffer, result) in case.buffers.values_mut().zip(results.buffers) {
        (buffer.expect, buffer.bounds) = result.map_or((None, Vec::new()), |(expect, bounds)| (Some(expect), bounds));
    }
    Ok(trace)
}
