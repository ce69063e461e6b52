//! All that clfuzz knows about the files of earlier releases. The rest of the code sees only today's forms.

mod case;
mod finding;
mod state;

pub use case::include_folders;
pub use finding::mismatch_in;
pub use state::{is_old_sample, upgrade_state};
