//! The groups of flags that several commands share.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, ValueEnum};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::case::check_added_options;
use crate::check::{GpuPolicy, Settings};
use crate::findings::Known;
use crate::generate::Selection;
use crate::report::quoted;

pub(super) fn duration(text: &str) -> Result<Duration> {
    let duration = humantime::parse_duration(text)?;
    anyhow::ensure!(
        !duration.is_zero() && duration.as_secs() < 1 << 32,
        "the duration must be more than zero and less than a century"
    );
    Ok(duration)
}

#[derive(Args)]
#[command(next_help_heading = "Devices")]
pub struct Devices {
    /// Use only the target with this name, as listed by `clfuzz devices` (repeatable)
    #[arg(long, value_name = "NAME")]
    pub target: Vec<String>,
    /// The file that defines targets, which are named driver setups [default: clfuzz.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    pub targets: Option<PathBuf>,
    /// Use only this driver: an .icd file or a library (repeatable)
    #[arg(long, value_name = "PATH")]
    pub icd: Vec<PathBuf>,
    /// Use only devices whose name contains this text, such as "pocl 7.1" (repeatable)
    #[arg(long, value_name = "TEXT")]
    pub device: Vec<String>,
    /// Time limit for a build or a run to respond
    #[arg(long, value_parser = duration, default_value = "20s")]
    pub timeout: Duration,
    /// When to stop using a GPU that has failed
    #[arg(long, value_name = "AFTER", value_enum, default_value_t)]
    pub retire_gpu: GpuPolicy,
    #[command(flatten)]
    pub known: KnownFile,
}

/// Returns ` --name value` for each value, quoted for a shell.
fn flags<Value: AsRef<Path>>(name: &str, values: impl IntoIterator<Item = Value>) -> String {
    values.into_iter().map(|value| format!(" --{name} {}", quoted(value.as_ref()))).collect()
}

impl Devices {
    /// The device flags that the user gave, for suggesting a follow-up command that must use the same devices and
    /// settings.
    pub fn flags(&self) -> String {
        let defaults = Settings::default();
        let timeout = (self.timeout != defaults.timeout).then(|| humantime::format_duration(self.timeout).to_string());
        let policy = self.retire_gpu.to_possible_value().filter(|_| self.retire_gpu != defaults.retire_gpu);
        [
            flags("targets", &self.targets),
            flags("target", &self.target),
            flags("icd", &self.icd),
            flags("device", &self.device),
            flags("timeout", timeout),
            flags("retire-gpu", policy.iter().map(|policy| policy.get_name())),
            self.known.flag(),
        ]
        .concat()
    }

    pub fn settings(&self) -> Settings {
        Settings {
            targets_file: self.targets.clone(),
            icds: self.icd.clone(),
            names: self.target.clone(),
            filters: self.device.clone(),
            timeout: self.timeout,
            retire_gpu: self.retire_gpu,
            ..Settings::default()
        }
    }
}

fn added_options(text: &str) -> Result<String> {
    check_added_options(text).map(|()| text.trim().to_owned())
}

#[derive(Args)]
#[command(next_help_heading = "Devices")]
pub struct Comparison {
    /// Add these build options to every case
    #[arg(long, value_name = "TEXT", value_parser = added_options, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    pub options: String,
    /// Compare with this target: fail only on regressions, and list the failures that are new, cured or the same
    #[arg(long, value_name = "NAME")]
    pub baseline: Option<String>,
    #[command(flatten)]
    pub devices: Devices,
}

impl Comparison {
    pub fn settings(&self) -> Settings {
        Settings { options: self.options.clone(), baseline: self.baseline.clone(), ..self.devices.settings() }
    }
}

#[derive(Args)]
pub struct KnownFile {
    /// The known-issues file [default: corpus/known.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    pub known: Option<PathBuf>,
}

impl KnownFile {
    /// The `--known` flag if the user gave it, for suggesting a follow-up command.
    pub fn flag(&self) -> String {
        flags("known", &self.known)
    }

    pub fn load(&self) -> Result<Known> {
        Known::load(self.known.as_deref())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Features")]
pub struct Features {
    /// Enable a feature in every case that can use it (repeatable, or a comma-separated list)
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    pub with: Vec<String>,
    /// Never generate this feature or built-in function (repeatable, or a comma-separated list)
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    pub without: Vec<String>,
}

impl Features {
    pub fn selection(&self) -> Result<Selection> {
        Selection::parse(&self.with, &self.without)
    }
}

#[derive(Args)]
pub struct Jobs {
    /// Number of parallel jobs [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }

    pub fn pool(&self) -> Result<ThreadPool> {
        Ok(ThreadPoolBuilder::new().num_threads(self.count()).build()?)
    }
}

#[derive(Args)]
pub struct BuildName {
    /// A name for this build of the driver, such as its git commit [default: its version and a hash of its libraries]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    pub build: Option<String>,
}
