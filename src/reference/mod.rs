//! The right answer: an interpreter for whole cases, which refuses any that has no single one.

mod answer;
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
use sub_groups::Division;

/// How to run a case.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// Run work-groups and work-items last to first, which must change nothing.
    pub reversed: bool,
    pub trace: bool,
}

/// The values that an expression took.
#[derive(Clone, Debug)]
pub struct Seen {
    pub first: Vec<u64>,
    pub last: Vec<u64>,
    pub varies: bool,
}

/// What ran. Its sites hold until the program is edited.
#[derive(Default)]
pub struct Trace {
    pub executed: HashSet<Site>,
    pub values: HashMap<Site, Seen>,
    /// What a device must have for the values that it met, such as the full profile for a negative zero.
    pub needs: BTreeSet<Need>,
}

/// Runs `case` and stores the result as the expectation of every buffer that has one.
///
/// A run goes on past faults in arithmetic, so a refusal lists all of those that came before the first other fault.
pub fn run(case: &mut Case, options: Options) -> Result<Trace, Vec<Refusal>> {
    let whole = |fault: Fault| vec![Refusal { fault, step: None, statement: Site::default(), expr: Site::default() }];
    let program = case.ir().ok_or_else(|| whole(Fault::Invalid("there is no IR")))?;
    validate(program).map_err(|invalid| whole(Fault::Invalid(invalid.0)))?;
    let has_sub_groups = program.expressions().iter().any(|expr| expr.kind.involves_sub_group());
    let mut divisions = Division::all().filter(|_| has_sub_groups);
    let (results, mut trace) = host::run(case, program, options, divisions.next().unwrap_or(Division::WHOLE))?;
    for division in divisions {
        let (others, more) = host::run(case, program, options, division)?;
        trace.executed.extend(more.executed);
        if others != results {
            return Err(whole(Fault::UnspecifiedSubGroups));
        }
    }
    case.printed = results.printed;
    for (buffer, result) in case.buffers.values_mut().zip(results.buffers) {
        (buffer.expect, buffer.bounds) = result.map_or((None, Vec::new()), |(expect, bounds)| (Some(expect), bounds));
    }
    Ok(trace)
}
