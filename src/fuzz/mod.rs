//! The functions that the `cargo fuzz` targets call.

mod differential;
mod overnight;
mod self_check;
mod setup;

pub use differential::differential;
pub use overnight::{mutate, overnight};
pub use self_check::self_check;
pub use setup::init;
