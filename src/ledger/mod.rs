//! The ledger of an output folder: one record for each divergence, from when it is seen until it ends with a reason.

mod accounts;
mod book;
mod journal;
mod operations;
mod record;
mod recovery;
#[cfg(test)]
mod tests;

pub use accounts::Summary;
pub use operations::{Caps, Ledger};
pub use record::{End, Reason, Record, State};
