//! The commands and their flags.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use semver::VersionReq;

use super::flags::{BuildName, Comparison, Devices, Features, Jobs, KnownFile, duration};
use crate::campaign::{Coverage, Shard};
use crate::driver::WORKER_COMMAND;
use crate::triage::TEST_COMMAND;

const EXAMPLES: &str = "\
Examples:
  clfuzz replay --published                        see which published bugs your devices have
  clfuzz run --time 8h                             fuzz every device overnight
  clfuzz report                                    write triage/report.html
  clfuzz replay --published --junit results.xml    use the published bugs as tests in CI
  clfuzz init blur.cl && clfuzz replay .           compare your own kernel across devices

A case is a kernel with its host calls and data. A case diverges on a device if it gives wrong
results, crashes, hangs or is rejected there. A finding is a reduced case with a bug report.

Exit status:
  0  nothing diverged, apart from known issues
  1  a case diverged, and no known issue explains it
  2  bad usage or input, a missing or lost device, or a result that could not be judged";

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
    /// List the drivers and devices, what each supports, and why any of them cannot be used
    Devices(Devices),
    /// Generate cases, run them at O0 and O2 on every device, and reduce the cases that diverge
    #[command(
        after_help = "Examples:\n  clfuzz run --time 8h\n  clfuzz run --icd build/pocl.icd --with barriers --cases 500"
    )]
    Run(Run),
    /// Generate cases without running them on a driver, and measure how much of their code executes
    #[command(after_help = "Example:\n  clfuzz gen --seed 1 --count 100 --out cases")]
    Gen(Gen),
    /// Confirm, reduce and deduplicate failing cases or libFuzzer artifacts, and write findings
    #[command(after_help = "Examples:\n  clfuzz triage\n  clfuzz triage fuzz/artifacts/differential")]
    Triage(Triage),
    /// Write findings again with what the drivers do today, without reducing them again
    #[command(after_help = "Example:\n  clfuzz refresh triage --icd build/pocl.icd --out retested")]
    Refresh(Refresh),
    /// Run saved cases or the published bugs, and check their results
    #[command(
        after_help = "Examples:\n  clfuzz replay --published\n  clfuzz replay --published my-cases --icd build/pocl.icd --junit results.xml\n  git bisect run clfuzz replay CASE --icd build/pocl.icd --bisect"
    )]
    Replay(Replay),
    /// Write a case.toml for your own kernel, based on the kernel's signature
    #[command(after_help = "Example:\n  clfuzz init blur.cl --global 256 --ulps 4 && clfuzz replay .")]
    Init(Init),
    /// Run an OpenCL program, and save its kernel launches as cases
    #[command(
        after_help = "Example:\n  clfuzz capture --out launches -- ./app input.png && clfuzz replay launches\n\nclfuzz exits with the program's exit status."
    )]
    Capture(Capture),
    /// Copy findings or published bugs into the corpus, and list them as known issues
    #[command(
        after_help = "Examples:\n  clfuzz accept --published --icd build/pocl.icd\n  clfuzz accept triage/rusticl-wrong-code-add-sat-3fa9c1 --versions '<23.1'"
    )]
    Accept(Accept),
    /// Convert findings to regression tests
    #[command(after_help = "Example:\n  clfuzz export --piglit triage --out piglit/tests/cl/program/execute")]
    Export(Export),
    /// Write DIR/report.html, a page with all findings and statistics of an output folder
    Report(Report),
    /// List the bugs of an output folder, and fail if any is neither fixed nor a known issue
    #[command(after_help = "Example:\n  clfuzz status findings --junit results.xml")]
    Status(Status),
    /// Merge the output folders of several runs, and deduplicate their findings
    Merge(Merge),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    #[command(name = WORKER_COMMAND, hide = true)]
    Worker { library: Option<String>, scratch: Option<PathBuf> },
    #[command(name = TEST_COMMAND, hide = true)]
    Interesting { socket: PathBuf },
}

impl Command {
    pub fn junit(&self) -> Option<&Path> {
        match self {
            Command::Run(Run { junit, .. })
            | Command::Replay(Replay { junit, .. })
            | Command::Status(Status { junit, .. }) => junit.as_deref(),
            _ => None,
        }
    }
}

#[derive(Args)]
pub struct Run {
    /// Stop after this much time, such as 90s or 8h [default: run until Ctrl-C]
    #[arg(long, value_parser = duration)]
    pub time: Option<Duration>,
    /// Stop after this many cases
    #[arg(long, value_name = "N")]
    pub cases: Option<NonZero<u64>>,
    /// Generator seed; reusing a seed with the same output folder resumes that run [default: a new seed]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Output folder for findings
    #[arg(long, value_name = "DIR", default_value = "triage")]
    pub out: PathBuf,
    /// Save diverging cases without reducing them; `clfuzz triage` can reduce them later
    #[arg(long)]
    pub no_triage: bool,
    /// Split the seed's cases into N disjoint shards, and run only shard I
    #[arg(long, value_name = "I/N", default_value = "0/1")]
    pub shard: Shard,
    /// Number of cases to build as one program [default: the number measured to be fastest on each device]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    pub batch: Option<u8>,
    /// Do not run any cases with a driver's alternative compiler pipelines or with extra build options
    #[arg(long)]
    pub no_vary: bool,
    /// Fuzz as if no bug had been published: reduce and report the published bugs again, and avoid none of them
    #[arg(long)]
    pub no_published: bool,
    /// How to use code coverage of the drivers
    #[arg(long, value_enum, default_value_t)]
    pub coverage: Coverage,
    /// Also write the results as JUnit XML, with a test for each target and bug
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub name: BuildName,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub features: Features,
    #[command(flatten)]
    pub comparison: Comparison,
}

#[derive(Args)]
pub struct Gen {
    /// Generator seed [default: a new seed]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Number of cases to generate
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: NonZero<u64>,
    /// Write case n to DIR/n [default: only print statistics]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub features: Features,
}

#[derive(Args)]
pub struct Triage {
    /// Case files, folders of cases, or libFuzzer artifacts [default: the cases that `run` and `cargo fuzz` left in
    /// DIR/pending and DIR/deferred]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Output folder for findings
    #[arg(long, value_name = "DIR", default_value = "triage")]
    pub out: PathBuf,
    #[command(flatten)]
    pub name: BuildName,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub devices: Devices,
}

#[derive(Args)]
pub struct Refresh {
    /// Folders of findings, or output folders
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// The folder for the new findings; a finding that is there already is left as it is
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub devices: Devices,
}

#[derive(Args)]
pub struct Replay {
    /// Case files, or folders to search for cases [default: corpus, unless --published is given]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Run the published bugs, which are built into clfuzz, and show which of them each device has
    #[arg(long)]
    pub published: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    /// Use exit statuses for `git bisect run`: 1 even for a known issue, 125 if the driver does not load or cannot run
    /// the cases, and 128 for bad usage or input
    #[arg(long)]
    pub bisect: bool,
    /// Check every kernel for undefined behaviour [default: only hand-written kernels whose results differ]
    #[arg(long)]
    pub sanitize: bool,
    /// Show each driver's output [default: only if one of the driver's debug variables is set]
    #[arg(long)]
    pub show_output: bool,
    /// Save each driver's output and the files that it writes under DIR/CASE/TARGET/LEVEL
    #[arg(long, value_name = "DIR")]
    pub keep_files: Option<PathBuf>,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub comparison: Comparison,
}

#[derive(Args)]
pub struct Init {
    /// The .cl file; case.toml is written to the same folder
    pub source: PathBuf,
    /// The kernel to launch, if the file has several
    #[arg(long, value_name = "NAME")]
    pub kernel: Option<String>,
    /// The global size, such as 256 or 16,16 [default: 64, or four work-groups]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    pub global: Vec<u64>,
    /// The local size [default: the size that the kernel requires, or else up to 16]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    pub local: Vec<u64>,
    /// Tolerance for floating-point outputs, in units in the last place
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub ulps: u32,
    /// Relative tolerance for floating-point outputs, as a fraction of the expected value
    #[arg(long, value_name = "SHARE", default_value_t = 0.0)]
    pub rtol: f64,
    /// Absolute tolerance for floating-point outputs, added to the relative tolerance
    #[arg(long, value_name = "AMOUNT", default_value_t = 0.0)]
    pub atol: f64,
    /// Seed for the random contents of the buffers
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
    /// The OpenCL C version [default: the first of CL1.2, CL3.0 and CL2.0 in which the kernel builds]
    #[arg(long)]
    pub std: Option<crate::case::Std>,
    /// Build options, such as "-DN=4"
    #[arg(long, default_value = "", allow_hyphen_values = true)]
    pub options: String,
    #[command(flatten)]
    pub devices: Devices,
}

#[derive(Args)]
pub struct Accept {
    /// Folders of the findings to accept
    #[arg(value_name = "FINDING", required_unless_present = "published")]
    pub findings: Vec<PathBuf>,
    /// Run the published bugs, and accept those that the devices have
    #[arg(long)]
    pub published: bool,
    /// The affected driver versions, such as ">=3.1, <8" [default: the versions on which the case failed]
    #[arg(long, value_name = "RANGE")]
    pub versions: Option<VersionReq>,
    /// Link to the upstream bug report
    #[arg(long, value_name = "URL")]
    pub link: Option<String>,
    #[command(flatten)]
    pub jobs: Jobs,
    #[command(flatten)]
    pub devices: Devices,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("form").required(true))]
pub struct Export {
    /// Write tests for piglit's cl-program-tester
    #[arg(long, group = "form")]
    pub piglit: bool,
    /// Write tests for LLVM's lit, for the findings that stock LLVM tools reproduce
    #[arg(long, group = "form")]
    pub lit: bool,
    /// Write regression tests for PoCL's source tree
    #[arg(long, group = "form")]
    pub pocl: bool,
    /// Folders of findings, or folders to search for findings
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// The folder for the tests, which are named after their findings
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

#[derive(Args)]
pub struct Report {
    /// The output folder of `run`, `triage` or `merge`
    #[arg(default_value = "triage")]
    pub dir: PathBuf,
    #[command(flatten)]
    pub known: KnownFile,
}

#[derive(Args)]
pub struct Status {
    /// The output folder of `run`, `triage` or `merge`
    #[arg(default_value = "triage")]
    pub dir: PathBuf,
    /// Also write the results as JUnit XML, with a test for each target and bug
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
    #[command(flatten)]
    pub known: KnownFile,
}

#[derive(Args)]
pub struct Merge {
    /// Output folders of runs, or a folder that contains them
    #[arg(value_name = "DIR", required = true)]
    pub dirs: Vec<PathBuf>,
    /// Output folder for the merged findings
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
}

fn launches(text: &str) -> Result<std::ops::RangeInclusive<u64>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.trim().parse()?..=last.trim().parse()?;
    anyhow::ensure!(
        *range.start() > 0 && !range.is_empty(),
        "launches are numbered from 1, and a range must not be descending"
    );
    Ok(range)
}

#[derive(Args)]
pub struct Capture {
    /// Output folder for the cases
    #[arg(long, value_name = "DIR", default_value = "captured")]
    pub out: PathBuf,
    /// Save only the launches of this kernel (repeatable)
    #[arg(long, value_name = "NAME")]
    pub kernel: Vec<String>,
    /// Which launches of each kernel to save, such as 7 or 100-104
    #[arg(long, value_name = "NUMBERS", value_parser = launches, default_value = "1-3")]
    pub launches: std::ops::RangeInclusive<u64>,
    /// Skip launches that have more than this many MiB of data
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub max_size: u16,
    /// Show the program only this driver: an .icd file or a library (repeatable) [default: the program's usual drivers]
    #[arg(long, value_name = "PATH")]
    pub icd: Vec<PathBuf>,
    /// The program to run, and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    pub program: Vec<std::ffi::OsString>,
}
