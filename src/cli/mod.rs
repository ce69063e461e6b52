//! The command line: arguments in, an exit status out.

mod args;
mod capture;
mod devices;
mod folders;
mod generate;
mod guess;
mod init;
mod inputs;
mod replay;
mod run;
mod transcript;
mod triage;

use std::process::ExitCode;

use anstream::println;
use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::check::halt_on_signals;
use crate::report::printable;
use args::{Cli, Command};
pub use run::fresh_seed;

/// A higher one wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Clean = 0,
    Diverged = 1,
    Trouble = 2,
    /// What `git bisect run` takes as "cannot be tested".
    Untestable = 125,
}

impl Exit {
    /// Prints each problem, and gives the status for those together with whether anything new `diverged`.
    fn after(problems: &[String], diverged: bool) -> Exit {
        problems.iter().for_each(|problem| eprintln!("error: {}", printable(problem)));
        match (problems, diverged) {
            ([_, ..], _) => Exit::Trouble,
            (_, true) => Exit::Diverged,
            _ => Exit::Clean,
        }
    }
}

/// Runs the `clfuzz` command with this process's arguments.
///
/// Workers are started from the running executable, so that must do nothing but call this.
pub fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    ExitCode::from(execute(command, json).unwrap_or_else(|error| Exit::after(&[format!("{error:#}")], false) as u8))
}

fn execute(command: Command, json: bool) -> Result<u8> {
    let exit = match command {
        Command::Capture(args) => return capture::run(&args, json),
        Command::Devices(args) => devices::run(&args, json),
        Command::Run(args) => run::run(args, json),
        Command::Gen(args) => generate::run(&args, json),
        Command::Triage(args) => triage::run(&args, json),
        Command::Replay(args) => replay::run(&args, json),
        Command::Init(args) => init::run(&args, json),
        Command::Accept(args) => folders::accept(args, json),
        Command::Export(args) => folders::export(&args, json),
        Command::Report(args) => folders::report(&args, json),
        Command::Merge(args) => folders::merge(&args, json),
        Command::Minimise(args) => run::minimise(&args, json),
        Command::Completions { shell } => {
            clap_complete::generate(shell, &mut Cli::command(), "clfuzz", &mut std::io::stdout());
            Ok(Exit::Clean)
        }
        Command::Worker { library: Some(library), scratch: Some(scratch) } => {
            Ok(crate::driver::serve(&library, scratch).map(|()| Exit::Clean)?)
        }
        Command::Worker { .. } => crate::driver::relay().map(|()| Exit::Clean),
        Command::Interesting { socket } => Ok(Exit::after(&[], !crate::triage::is_interesting(&socket)?)),
    };
    exit.map(|exit| exit as u8)
}

fn print_json(value: serde_json::Value) {
    println!("{value:#}");
}
