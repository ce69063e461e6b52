//! A run: decides what the next second is spent on, new cases or triage, and keeps the output folder's statistics.

mod avoid;
mod batch;
mod budget;
mod folder;
mod guide;
mod history;
mod merge;
mod options;
mod panics;
mod points;
mod queue;
mod recheck;
mod run;
mod schedule;
mod shard;
mod state;
#[cfg(test)]
mod tests;
mod tracked;
mod trouble;
mod vary;
mod visited;

pub use folder::OutputFolder;
pub use guide::FOCUS_SIZE;
pub use history::{BugHistory, BugState, History};
pub use merge::{merge, output_folders};
pub use options::{Coverage, Options};
pub use run::Campaign;
pub use schedule::Tally;
pub use shard::Shard;
pub use state::{Statistics, TimelinePoint};
pub use tracked::{Standing, TrackedBug};
pub use trouble::SessionErrorLog;
pub use visited::Visited;
