//! What every command ends with: an exit status, and perhaps one JSON object.

use anstream::println;

use crate::report::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Clean = 0,
    Diverged = 1,
    Trouble = 2,
    /// `git bisect run` skips a commit that gives this status.
    Untestable = 125,
    /// `git bisect run` stops at this status. Any lower status would mark a commit.
    AbortBisection = 128,
}

impl Exit {
    /// Prints each problem, and returns the status for those problems and for whether anything new `diverged`.
    pub fn after(problems: &[String], diverged: bool) -> Exit {
        problems.iter().for_each(|problem| eprintln!("error: {}", printable(problem)));
        match (problems, diverged) {
            ([_, ..], _) => Exit::Trouble,
            (_, true) => Exit::Diverged,
            _ => Exit::Clean,
        }
    }
}

pub fn print_json(value: serde_json::Value) {
    println!("{value:#}");
}
