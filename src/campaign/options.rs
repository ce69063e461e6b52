//! What the user asks of a run.

use std::time::Duration;

use super::Shard;
use crate::generate::Selection;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Coverage {
    #[default]
    Off,
    /// Count what is reached, and run the same cases
    Measure,
    /// Also prefer the fold and loop families that still reach something new
    Guide,
}

pub struct Options {
    pub seed: u64,
    pub selection: Selection,
    pub shard: Shard,
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    pub jobs: usize,
    /// Whether pending cases are triaged during the run.
    pub triage: bool,
    /// Whether a share of the cases runs under other pipelines and options.
    pub varies: bool,
    /// How many cases share one program. By default the run measures which number is cheapest.
    pub batch: Option<usize>,
    pub coverage: Coverage,
}
