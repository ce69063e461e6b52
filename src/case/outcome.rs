//! What happened when a case ran, and what was made of it.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use strum::Display;

/// Starts the evidence of [`Outcome::OverMemoryLimit`].
pub const RUNAWAY_MEMORY: &str = "the driver allocated more memory than a worker may have";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display)]
pub enum Level {
    O0,
    O2,
}

impl Level {
    pub const BOTH: [Level; 2] = [Level::O0, Level::O2];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    Build,
    Run,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Output {
    pub bytes: super::Contents,
    /// A guard byte around the buffer changed.
    pub stray_write: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumCount)]
pub enum Outcome {
    Ran(Vec<Output>),
    /// On a target that only builds.
    Built,
    Rejected {
        log: String,
    },
    ApiError {
        call: String,
        code: String,
        stderr: String,
    },
    Died {
        phase: Phase,
        status: String,
        stderr: String,
    },
    Silent {
        phase: Phase,
    },
    /// The driver took more memory than a worker may have, and the worker was ended.
    OverMemoryLimit {
        phase: Phase,
    },
    /// A kernel's name or arguments do not match the built program.
    Misfit(String),
    /// The case asks more than the device gives.
    Unsupported(String),
}

impl Outcome {
    pub fn outputs(&self) -> Option<&[Output]> {
        if let Outcome::Ran(outputs) = self { Some(outputs) } else { None }
    }

    /// Whether the driver ran short of memory, as any may with a large case or after many builds.
    pub fn is_out_of_memory(&self) -> bool {
        const CODES: [&str; 3] = ["CL_OUT_OF_HOST_MEMORY", "CL_OUT_OF_RESOURCES", "CL_MEM_OBJECT_ALLOCATION_FAILURE"];
        matches!(self, Outcome::ApiError { code, .. } if CODES.iter().any(|name| code.starts_with(name)))
            || matches!(self, Outcome::OverMemoryLimit { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verdict {
    Agree,
    /// Floats differ between configurations, by no more than the specification may allow.
    Rounding,
    /// It built, on a target that does no more.
    Built,
    /// The outputs differ between configurations, and nothing tells whether the specification allows that.
    Unjudged,
    Skip,
    Suspect,
    Flaky,
    WrongCode,
    ApiError,
    Rejected,
    Hang,
    RunCrash,
    BuildCrash,
}

impl Verdict {
    pub fn diverges(self) -> bool {
        self > Verdict::Skip
    }

    /// Whether a target that only builds could give it.
    pub fn is_of_build(self) -> bool {
        matches!(self, Verdict::Rejected | Verdict::BuildCrash)
    }

    pub fn passes(self) -> bool {
        self < Verdict::Unjudged
    }
}

/// Where and how a saved case failed: the `[found]` table of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Found {
    pub driver: String,
    pub version: String,
    pub device: String,
    /// Its name in a targets file.
    pub target: Option<String>,
    /// Those of the target's variables that are known to be harmless to publish.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
    /// The names of the target's other variables, and of the driver's own that were inherited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withheld: Vec<String>,
    /// The target's build options.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub options: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cpu: String,
    /// How it fails when it does; never `flaky` or `suspect`.
    pub verdict: Verdict,
    pub levels: Vec<Level>,
    /// The build log, the failing call, or the dying worker's last words.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub evidence: String,
    /// The share of runs that failed, where that was not all.
    pub rate: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub suspect: bool,
}

/// A target goes by its name, or else by its driver and version, such as `pocl 7.1`.
pub fn label(target: Option<&str>, driver: &str, version: &str) -> String {
    target.map_or_else(|| format!("{driver} {version}"), Into::into)
}

impl Found {
    pub(super) fn check(&self) -> Result<()> {
        ensure!(!self.levels.is_empty(), "levels: is empty; list \"O0\", \"O2\" or both");
        ensure!(self.verdict.diverges(), "verdict: `{}` is not a way to fail", self.verdict);
        ensure!(self.rate.is_none_or(|rate| rate > 0.0 && rate <= 1.0), "rate: must be above 0 and at most 1");
        Ok(())
    }

    /// The level that it was confirmed at.
    pub fn last_level(&self) -> Level {
        *self.levels.last().expect("it fails at some level")
    }

    /// The name of its target.
    pub fn label(&self) -> String {
        label(self.target.as_deref(), &self.driver, &self.version)
    }

    /// The verdict as users see it.
    pub fn shown(&self) -> Verdict {
        match self {
            Found { rate: Some(_), .. } => Verdict::Flaky,
            Found { suspect: true, .. } => Verdict::Suspect,
            _ => self.verdict,
        }
    }
}
