//! The reference interpreter. It computes a case's expected results, and rejects a case whose behaviour is undefined or
//! unspecified.

mod allowed;
mod arithmetic;
mod code;
mod collectives;
mod convert;
mod extensions;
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
mod ptx;
mod schedule;
mod sub_groups;
#[cfg(test)]
mod tests;
mod trace;

pub use arithmetic::apply;
pub use convert::{convert, reinterpret};
pub use fault::{Fault, LocatedFault};
pub use ptx::apply_ptx;
pub use trace::{IntegerSummary, ObservedValues, Options, Trace};

use crate::case::Case;
use crate::ir::{NodeId, validate};
use sub_groups::Partition;

/// Runs `case`, and updates the expected contents of every checked buffer.
///
/// A run continues past arithmetic faults and stops at any other fault. The error lists every fault up to that point.
pub fn run(case: &mut Case, options: Options) -> Result<Trace, Vec<LocatedFault>> {
    let reject_case =
        |fault: Fault| vec![LocatedFault { fault, step: None, statement: NodeId::default(), expr: NodeId::default() }];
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
