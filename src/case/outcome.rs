//! The outcome of running a case, and the verdict on that outcome.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use strum::Display;

/// The text that the evidence of [`Outcome::OverMemoryLimit`] starts with.
pub const RUNAWAY_MEMORY: &str = "the driver allocated more memory than a worker may have";
/// The text between a driver's wrong answer and the right one, in the evidence of an API error.
pub const DEMAND: &str = ": it must give ";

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
    /// Whether a guard byte around the buffer changed.
    pub stray_write: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumCount)]
pub enum Outcome {
    Ran(Vec<Output>),
    /// The program built, on a target that does not run kernels.
    Built,
    Rejected {
        log: String,
    },
    ApiError {
        call: String,
        code: String,
        stderr: String,
    },
    /// The worker's process ended unexpectedly.
    Died {
        phase: Phase,
        status: String,
        stderr: String,
    },
    /// The worker did not answer within the time limit.
    Silent {
        phase: Phase,
        /// The calls of a run that had not returned, if any are known.
        calls: String,
    },
    /// The driver took more memory than a worker may have, and the worker was ended.
    OverMemoryLimit {
        phase: Phase,
    },
    /// A kernel's name or arguments do not match the built program.
    Misfit(String),
    /// The case needs something that the device does not have.
    Unsupported(String),
}

impl Phase {
    /// The start of the evidence for a hang in this phase.
    pub fn silence(self) -> String {
        format!("no answer in the {self} phase")
    }
}

impl Outcome {
    pub fn silent(phase: Phase) -> Outcome {
        Outcome::Silent { phase, calls: String::new() }
    }

    pub fn outputs(&self) -> Option<&[Output]> {
        if let Outcome::Ran(outputs) = self { Some(outputs) } else { None }
    }

    /// Whether the driver ran out of memory, as any driver may with a large case or after many builds.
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
    /// The program built, on a target that does not run kernels.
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

    /// Whether this verdict is a build failure, which a build-only target can also give.
    pub fn is_build_failure(self) -> bool {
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
    /// The name of the target, if a targets file gave it one.
    pub target: Option<String>,
    /// The target's environment variables that are known to be harmless to publish.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub env: BTreeMap<String, String>,
    /// The names of the target's other variables, and of the driver's variables that the worker inherited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withheld: Vec<String>,
    /// The target's build options.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub options: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub cpu: String,
    /// The verdict of the runs that fail. It is never `flaky` or `suspect`.
    pub verdict: Verdict,
    pub levels: Vec<Level>,
    /// The build log, the failing call, or the stderr of the crashed worker.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub evidence: String,
    /// The fraction of runs that failed, unless all of them did.
    pub rate: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub suspect: bool,
}

/// The label of a target: its name, or else its driver and version, such as `pocl 7.1`.
pub fn label(target: Option<&str>, driver: &str, version: &str) -> String {
    target.map_or_else(|| format!("{driver} {version}"), Into::into)
}

pub fn major_version(version: &str) -> Option<u32> {
    version.split('.').next()?.parse().ok()
}

impl Found {
    /// Whether the evidence states the answer that the driver should have given.
    pub fn has_unmet_demand(&self) -> bool {
        self.evidence.contains(DEMAND)
    }

    pub(super) fn check(&self) -> Result<()> {
        ensure!(!self.levels.is_empty(), "levels: is empty; list \"O0\", \"O2\" or both");
        ensure!(self.verdict.diverges(), "verdict: `{}` is not a way to fail", self.verdict);
        ensure!(self.rate.is_none_or(|rate| rate > 0.0 && rate <= 1.0), "rate: must be above 0 and at most 1");
        Ok(())
    }

    /// Whether no behaviour of the running kernel can have caused the failure.
    pub fn precedes_launch(&self) -> bool {
        let hang = Phase::Build.silence();
        let starts = [&hang, "clBuildProgram", "clCompileProgram", "clLinkProgram", "clCreateProgram"];
        self.verdict.is_build_failure() || starts.iter().any(|start| self.evidence.starts_with(start))
    }

    /// The level at which the failure was confirmed.
    pub fn last_level(&self) -> Level {
        *self.levels.last().expect("a failure has at least one level")
    }

    /// The label of the target on which the case failed.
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
