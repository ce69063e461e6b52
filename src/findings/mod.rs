//! What makes two failures one bug, which bugs are known, and the folders that hold them.

mod finding;
mod fingerprint;
mod known;
mod markdown;
mod needs;
mod ranges;
mod signature;
mod store;
mod strip;
mod traits;

pub use finding::{Facts, Finding, Row};
pub use fingerprint::fingerprint;
pub use known::Known;
pub use markdown::Dossier;
pub use signature::Signature;
pub use store::Store;
pub use strip::strip;
pub use traits::{executed_pairs, traits};

/// PoCL's bug at an untaken barrier, and its read repeated after one.
#[cfg(test)]
fn two_barrier_bugs() -> [Finding; 2] {
    ["barrier-b6d5c9", "barrier-local-63b907"].map(|name| {
        Finding::load(format!("{}/triage/pocl-wrong-code-{name}", env!("CARGO_MANIFEST_DIR")).as_ref()).unwrap()
    })
}
