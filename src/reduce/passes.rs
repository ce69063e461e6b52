//! The table of passes.

use super::{Edit, View, cleanup, expressions, host, interface, library, range, statements, types};
use crate::case::Case;
use crate::reference::{self, Options};

pub(super) type Pass = fn(&View) -> Vec<Edit>;

/// The passes, with the passes that remove the most code first.
pub(super) const PASSES: [Pass; 18] = [
    host::coarse,
    cleanup::dead_code,
    range::shrink,
    statements::delete_runs,
    cleanup::dead_code,
    statements::flatten,
    statements::store_intermediate,
    library::simplify,
    types::narrow_vectors,
    expressions::simplify,
    statements::forward_substitute,
    cleanup::dead_code,
    expressions::to_arguments,
    interface::trim,
    host::fine,
    types::canonical,
    expressions::canonical,
    range::shrink_data,
];

pub(super) fn edits(pass: Pass, case: &Case) -> Vec<Edit> {
    let mut case = case.clone();
    let Ok(trace) = reference::run(&mut case, Options { trace: true, ..Options::default() }) else { return Vec::new() };
    pass(&View { case: &case, program: case.ir().expect("the reference only runs cases with IR"), trace })
}
