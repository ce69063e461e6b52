//! Cases that are aimed at the rules of optimisers.
//!
//! A rewrite rule fires on a few operations whose constants are related, which random operands almost never are. A family
//! states such a pattern as a template. A folds case nests a few families, and places them across branches and loops.

mod array_loops;
mod assembly;
mod compose;
mod constants;
mod family;
mod kernel;
mod lower;
mod outputs;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;
mod vary;

pub use family::{ARRAY_LOOPS, FOLDS, Family};

/// The random bytes of a case. Its many constants need more bytes than a fuzzer's input has.
const BYTES_PER_CASE: usize = 1 << 15;
