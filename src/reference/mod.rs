//! The right answer: an interpreter for whole cases, which refuses any that has no single one.

mod arithmetic;
mod code;
mod convert;
mod fault;
mod float;
mod host;
mod lower;
mod lower_expr;
mod machine;
mod memory;
mod order;
mod schedule;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

pub use arithmetic::apply;
pub use convert::convert;
pub use fault::{Fault, Refusal};

use crate::case::Case;
use crate::ir::{Site, validate};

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
    /// It met a negative zero or a subnormal half, which the embedded profile may turn into zero.
    pub needs_full_profile: bool,
}

/// Runs `case` and stores the result as the expectation of every buffer that has one.
///
/// A run goes on past faults in arithmetic, so a refusal lists all of those that came before the first other fault.
pub fn run(case: &mut Case, options: Options) -> Result<Trace, Vec<Refusal>> {
    let whole = |fault: Fault| vec![Refusal { fault, step: None, statement: Site::default(), expr: Site::default() }];
    let program = case.ir().ok_or_else(|| whole(Fault::Invalid("there is no IR")))?;
    validate(program).map_err(|invalid| whole(Fault::Invalid(invalid.0)))?;
    let (results, trace) = host::run(case, program, options)?;
    for (buffer, result) in case.buffers.values_mut().zip(results) {
        buffer.expect = buffer.expect.take().and(Some(result));
    }
    Ok(trace)
}
