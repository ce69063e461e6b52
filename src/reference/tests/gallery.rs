//! Checks that no published finding relies on behaviour that the reference treats as undefined or unspecified.

use std::path::Path;

use crate::case::{Case, find_cases};
use crate::reference::{Options, run};

#[test]
fn every_published_case_is_well_defined_and_expects_no_more_than_the_reference_does() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut checked, mut mismatches) = (0, Vec::new());
    for path in ["triage", "corpus"].into_iter().flat_map(|folder| find_cases(&root.join(folder)).unwrap()) {
        let stored = Case::load(&path).unwrap();
        let mut recomputed = stored.clone();
        if stored.ir().is_none() {
            continue;
        }
        let result = run(&mut recomputed, Options::default()).map(drop).map_err(|refusals| refusals[0].fault);
        let expectations = |case: &Case| case.buffers.values().map(|it| it.expect.clone()).collect::<Vec<_>>();
        if result.is_err() || expectations(&stored) != expectations(&recomputed) {
            mismatches.push((path, result));
        }
        checked += 1;
    }
    assert!(checked > 0 && mismatches.is_empty(), "{mismatches:#?}");
}
