//! How the outputs of a run differ from the expected outputs.

use std::fmt;

use itertools::Itertools;

use super::{Verdict, show_number};
use crate::ir::Scalar;

/// One element of a buffer that does not hold its expected value.
#[derive(Clone, Debug, PartialEq)]
pub struct WrongValue {
    pub buffer: String,
    pub index: usize,
    pub scalar: Scalar,
    /// The bits of the expected value and of the actual value.
    pub expected: u64,
    pub actual: u64,
    /// If the result has an error bound, a text in brackets that gives the error and the bound.
    pub excess: String,
}

impl fmt::Display for WrongValue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [expected, actual] = [self.expected, self.actual].map(|bits| show_number(self.scalar, bits));
        write!(f, "{}[{}]: expected {expected}, got {actual}{}", self.buffer, self.index, self.excess)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mismatch {
    /// The first few wrong values of each buffer.
    pub values: Vec<WrongValue>,
    /// A line for each buffer that has further wrong values, and for each buffer whose guard bytes changed.
    pub remarks: Vec<String>,
    /// The first line that `printf` got wrong, quoted beside the expected line.
    pub misprint: Option<String>,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let misprint = self.misprint.iter().map(|lines| format!("printed {lines}"));
        misprint.chain(self.values.iter().map(WrongValue::to_string)).chain(self.remarks.clone()).format("\n").fmt(f)
    }
}

/// Whether two or more drivers ran a case to its end and all gave the same wrong outputs. Each result is the name of a
/// driver, its verdict, and the hash of its outputs if it has any.
pub fn are_wrong_alike<'a>(results: impl Iterator<Item = (&'a str, Verdict, Option<String>)>) -> bool {
    let ran = results.filter(|(_, _, hash)| hash.is_some()).collect_vec();
    ran.iter().map(|(driver, ..)| driver).unique().count() >= 2
        && ran.iter().all(|(_, verdict, hash)| *verdict == Verdict::WrongCode && *hash == ran[0].2)
}
