//! Reduces a case to a smaller case that still satisfies a predicate. This module knows nothing about drivers.
//!
//! A pass may propose invalid edits. A candidate reaches the predicate only if its weight is lower than that of the
//! best case so far, and the reference finds exactly one correct output for it. That output becomes the candidate's
//! expectation.

mod cleanup;
mod edit;
mod expressions;
mod focus;
mod host;
mod interface;
mod library;
mod passes;
mod range;
mod search;
mod statements;
#[cfg(test)]
mod tests;
mod types;
mod variations;
mod weight;

pub use focus::focus;
pub use search::{deletions, reduce};
pub use types::narrow;
pub use variations::{at_other_types, small_edits, with_other_built_ins};

use edit::{
    Edit, View, edit, edit_program, fresh_buffer_name, program, replace_expr, replace_statement, replace_statements,
    validated,
};
