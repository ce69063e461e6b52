//! The commands and their flags.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Parser, Subcommand, ValueEnum};
use semver::VersionReq;

use crate::campaign::{Coverage, Shard};
use crate::case::check_added_options;
use crate::check::{GpuPolicy, Settings};
use crate::driver::WORKER_COMMAND;
use crate::findings::Known;
use crate::generate::Selection;
use crate::report::quoted;
use crate::triage::TEST_COMMAND;

const EXAMPLES: &str = "\
Examples:
  clfuzz run --time 8h                         fuzz every device overnight
  clfuzz report                                write triage/report.html
  clfuzz replay corpus --junit results.xml     run saved cases in CI
  clfuzz init blur.cl && clfuzz replay .       compare your own kernel across devices

Exit status: 0 nothing diverged but known issues; 1 something else did; 2 bad usage, bad input,
a device missing or lost, or a result that could not be judged.";

/// A differential fuzzer for OpenCL compilers and drivers
#[derive(Parser)]
#[command(name = "clfuzz", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// List every driver and device, what it offers, and why one is unusable
    Devices(Devices),
    /// Fuzz: generate cases, run them at O0 and O2 everywhere, and reduce what diverges
    #[command(
        after_help = "Examples:\n  clfuzz run --time 8h\n  clfuzz run --icd build/pocl.icd --with barriers --cases 500"
    )]
    Run(Run),
    /// Write generated cases, and measure how alive they are; needs no driver
    #[command(after_help = "Example:\n  clfuzz gen --seed 1 --count 100 --out cases")]
    Gen(Gen),
    /// Confirm, reduce and deduplicate cases, folders of cases and libFuzzer artifacts
    #[command(after_help = "Examples:\n  clfuzz triage\n  clfuzz triage fuzz/artifacts/differential")]
    Triage(Triage),
    /// Run saved cases
    #[command(
        after_help = "Examples:\n  clfuzz replay --junit results.xml\n  git bisect run clfuzz replay CASE --icd build/pocl.icd --bisect"
    )]
    Replay(Replay),
    /// Write a case.toml for your own kernel, from its signature
    #[command(after_help = "Example:\n  clfuzz init blur.cl --global 256 --ulps 4 && clfuzz replay .")]
    Init(Init),
    /// Run a program, and save its launches as cases
    #[command(
        after_help = "Example:\n  clfuzz capture --out launches -- ./app input.png && clfuzz replay launches\n\nIt exits as the program does."
    )]
    Capture(Capture),
    /// Copy findings into the corpus, and list them as known issues
    #[command(after_help = "Example:\n  clfuzz accept triage/rusticl-wrong-code-add-sat-3fa9c1 --versions '<23.1'")]
    Accept(Accept),
    /// Write findings as regression tests
    #[command(after_help = "Example:\n  clfuzz export --piglit triage --out piglit/tests/cl/program/execute")]
    Export(Export),
    /// Write DIR/report.html
    Report(Report),
    /// Make one set of findings from the folders of many runs
    Merge(Merge),
    /// Drop the cases of a guided run's corpus that reach nothing that others do not
    Minimise(Minimise),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker { library: Option<String>, scratch: Option<PathBuf> },
    #[command(name = TEST_COMMAND, hide = true)]
    Interesting { socket: PathBuf },
}

fn duration(text: &str) -> Result<Duration> {
    let duration = humantime::parse_duration(text)?;
    anyhow::ensure!(
        !duration.is_zero() && duration.as_secs() < 1 << 32,
        "it must be more than zero, and less than a century"
    );
    Ok(duration)
}

#[derive(Args)]
#[command(next_help_heading = "Devices")]
pub struct Devices {
    /// Use only this target, as `clfuzz devices` names it (repeatable)
    #[arg(long, value_name = "NAME")]
    pub target: Vec<String>,
    /// The targets file [default: clfuzz.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    pub targets: Option<PathBuf>,
    /// Use only this driver: an .icd file or a library (repeatable)
    #[arg(long, value_name = "PATH")]
    pub icd: Vec<PathBuf>,
    /// Use only devices whose name holds this text, such as "pocl 7.1" (repeatable)
    #[arg(long, value_name = "TEXT")]
    pub device: Vec<String>,
    /// How long a build or a run may stay silent
    #[arg(long, value_parser = duration, default_value = "20s")]
    pub timeout: Duration,
    /// When to stop using a GPU
    #[arg(long, value_name = "AFTER", value_enum, default_value_t)]
    pub retire_gpu: GpuPolicy,
    #[command(flatten)]
    pub known: KnownFile,
}

/// ` --name value` for each value, as it is typed in a shell.
fn flags<Value: AsRef<Path>>(name: &str, values: impl IntoIterator<Item = Value>) -> String {
    values.into_iter().map(|value| format!(" --{name} {}", quoted(value.as_ref()))).collect()
}

impl Devices {
    /// The flags that were given, for a hint at a further command that must use the same devices in the same way.
    pub fn flags(&self) -> String {
        let usual = Settings::default();
        let timeout = (self.timeout != usual.timeout).then(|| humantime::format_duration(self.timeout).to_string());
        let policy = self.retire_gpu.to_possible_value().filter(|_| self.retire_gpu != usual.retire_gpu);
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
    /// Fail only on what passes on this target, and list what regressed, was cured and is the same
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
    /// The flag as it was given, for a hint at a further command.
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
    /// Turn a feature on in every case that can have it (repeatable, or a comma-separated list)
    #[arg(long, value_name = "FEATURE", value_delimiter = ',')]
    pub with: Vec<String>,
    /// Leave out a feature or a built-in function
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
    /// How many workers are busy at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get), usize::from)
    }
}

#[derive(Args)]
pub struct Run {
    /// Stop after this long, such as 90s or 8h [default: at Ctrl-C]
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// Stop after this many cases
    #[arg(long, value_name = "N")]
    pub cases: Option<NonZero<u64>>,
    /// With a seed that the folder has seen, carry on where that run stopped [default: a fresh one]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Where findings go
    #[arg(long, value_name = "DIR", default_value = "triage")]
    pub out: PathBuf,
    /// Only save divergences, for `clfuzz triage` to reduce
    #[arg(long)]
    pub no_triage: bool,
    /// Take the I-th of N disjoint parts of the seed's cases
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    pub shard: Shard,
    /// How many cases share a program [default: what measures cheapest on each device]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    pub batch: Option<u8>,
    /// Run no case through a driver's other pipelines, or with further build options
    #[arg(long)]
    pub no_vary: bool,
    /// What to do with the coverage of the drivers' code
    #[arg(long, value_enum, default_value_t)]
    pub coverage: Coverage,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub features: Features,
    #[command(flatten)]
    pub comparison: Comparison,
}

#[derive(Args)]
pub struct Gen {
    /// [default: a fresh one]
    #[arg(long)]
    pub seed: Option<u64>,
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: NonZero<u64>,
    /// Case n goes to DIR/n; without this, only the figures are printed
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub features: Features,
}

#[derive(Args)]
pub struct Triage {
    /// [default: what `run` and `cargo fuzz` left in DIR/pending and DIR/deferred]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Where findings go
    #[arg(long, value_name = "DIR", default_value = "triage")]
    pub out: PathBuf,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub devices: Devices,
}

#[derive(Args)]
pub struct Replay {
    /// Case files, or folders to search
    #[arg(value_name = "PATH", default_value = "corpus")]
    pub paths: Vec<PathBuf>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// For `git bisect run`: exit 125 if the driver does not load or cannot run the cases, 128 on bad usage or input, and 1 on known issues too
    #[arg(long)]
    pub bisect: bool,
    /// Also hold every kernel to Oclgrind's checks, not only hand-written ones that diverge
    #[arg(long)]
    pub sanitize: bool,
    /// Show what each driver prints [default: if one of its debug variables is set]
    #[arg(long)]
    pub show_output: bool,
    /// Keep what each driver prints and writes, under DIR/CASE/TARGET/LEVEL
    #[arg(long, value_name = "DIR")]
    pub keep_files: Option<PathBuf>,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub comparison: Comparison,
}

#[derive(Args)]
pub struct Init {
    /// The .cl file; case.toml is written beside it
    pub source: PathBuf,
    /// The kernel to launch, if the file has several
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// The global size, such as 256 or 16,16 [default: 64, or four work-groups]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    pub global: Vec<u64>,
    /// The local size [default: what the kernel requires, or up to 16]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    pub local: Vec<u64>,
    /// How far float outputs may differ, in units in the last place
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub ulps: u32,
    /// How far they may differ, as a share of the expected value
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    pub rtol: f64,
    /// How far they may differ besides that, whatever the value
    #[arg(long, value_name = "AMOUNT", default_value_t = 0.0)]
    pub atol: f64,
    /// For the buffers' contents
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
    /// The OpenCL C version
    #[arg(long, default_value = "CL1.2")]
    pub std: crate::case::Std,
    /// Build options, such as "-DN=4"
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    pub options: String,
    #[command(flatten)]
    pub devices: Devices,
}

#[derive(Args)]
pub struct Accept {
    /// Findings' folders
    #[arg(value_name = "FINDING", required = true)]
    pub findings: Vec<PathBuf>,
    /// The driver's affected versions, such as ">=3.1, <8" [default: those it was seen on]
    #[arg(long, value_name = "RANGE")]
    pub versions: Option<VersionReq>,
    /// The upstream report
    #[arg(long, value_name = "URL")]
    pub link: Option<String>,
    #[command(flatten)]
    pub known: KnownFile,
}

#[derive(Args)]
pub struct Export {
    /// As tests for piglit's cl-program-tester
    #[arg(long, required = true)]
    pub piglit: bool,
    /// Findings' folders, or folders to search
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Each test goes to DIR/<id>.cl
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Report {
    #[arg(default_value = "triage")]
    pub dir: PathBuf,
    #[command(flatten)]
    pub known: KnownFile,
}

#[derive(Args)]
pub struct Merge {
    /// The folders of runs, or a folder that holds them
    #[arg(value_name = "DIR", required = true)]
    pub dirs: Vec<PathBuf>,
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Minimise {
    #[arg(default_value = "triage")]
    pub dir: PathBuf,
    #[command(flatten)]
    pub devices: Devices,
}

fn launches(text: &str) -> Result<std::ops::RangeInclusive<u64>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.trim().parse()?..=last.trim().parse()?;
    anyhow::ensure!(*range.start() > 0 && !range.is_empty(), "launches count from 1, and the first comes first");
    Ok(range)
}

#[derive(Args)]
pub struct Capture {
    /// Where the cases go
    #[arg(long, value_name = "DIR", default_value = "captured")]
    pub out: PathBuf,
    /// Keep only this kernel's launches (repeatable)
    #[arg(long, value_name = "NAME")]
    pub kernel: Vec<String>,
    /// Which launches of each kernel to keep, such as 7 or 100-104
    #[arg(long, value_name = "NUMBERS", value_parser = launches, default_value = "1-3")]
    pub launches: std::ops::RangeInclusive<u64>,
    /// Skip a launch with more data than this
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub max_size: u16,
    /// Give the program only this driver: an .icd file or a library (repeatable) [default: those that it would have]
    #[arg(long, value_name = "PATH")]
    pub icd: Vec<PathBuf>,
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    pub program: Vec<std::ffi::OsString>,
}
