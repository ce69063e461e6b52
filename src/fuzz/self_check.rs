//! The `self_check` target, which tests clfuzz itself and needs no driver.

use super::setup::or_exit;
use crate::case::{CASE_FILE, Case, write_folder};
use crate::emit;
use crate::generate::{Selection, from_bytes};
use crate::reference::{self, Options};

/// Checks clfuzz itself on the case that is generated from `bytes`. No driver is needed.
///
/// # Panics
///
/// Panics if the case is invalid, depends on the order of work-items, or changes when it is saved and loaded.
pub fn self_check(bytes: &[u8]) {
    let case = from_bytes(bytes, &Selection::default()).case;
    let mut reversed = case.clone();
    reference::run(&mut reversed, Options { reversed: true, ..Options::default() })
        .expect("the case is valid in any order");
    assert!(reversed == case, "the order of work-items changes the result");

    let scratch = or_exit(tempfile::tempdir().map_err(Into::into));
    let folder = scratch.path().join("case");
    or_exit(write_folder(&folder, &emit::files(&case)));
    let mut loaded = Case::load(&folder.join(CASE_FILE)).expect("a saved case can be loaded");
    assert_eq!(emit::source(&loaded), emit::source(&case));
    loaded.ir_mut();
    assert!(emit::with_module(&loaded) == emit::with_module(&case), "saving and loading changed the case");
}
