//! The command line: parses the arguments, runs the command, and returns an exit status.

mod args;
mod capture;
mod devices;
mod exit;
mod folders;
mod generate;
mod guess;
mod init;
mod inputs;
mod replay;
mod run;
mod transcript;
mod triage;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use exit::{Exit, print_json};

/// Runs the `clfuzz` command with this process's arguments.
///
/// Workers are started from the running executable, so that executable must do nothing but call this function.
pub fn main() -> ExitCode {
    let Cli { command, json } = Cli::try_parse().unwrap_or_else(|error| {
        if error.use_stderr() && has_bisect_flag(&error) {
            _ = error.print();
            std::process::exit(Exit::AbortBisection as i32);
        }
        error.exit()
    });
    let is_bisecting = matches!(&command, Command::Replay(args) if args.bisect);
    let run = || execute(command, json).map_err(|error| Exit::after(&[format!("{error:#}")], false));
    ExitCode::from(match is_bisecting {
        true => catch_unwind(AssertUnwindSafe(run)).ok().and_then(Result::ok).unwrap_or(Exit::AbortBisection as u8),
        false => run().unwrap_or_else(|exit| exit as u8),
    })
}

/// Whether a command line that clap has rejected contains `--bisect` or a misspelling of that flag.
fn has_bisect_flag(error: &clap::Error) -> bool {
    const FLAG: &str = "--bisect";
    std::env::args_os().any(|word| word.as_encoded_bytes().starts_with(FLAG.as_bytes()))
        || error.get(ContextKind::SuggestedArg) == Some(&ContextValue::String(FLAG.into()))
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
