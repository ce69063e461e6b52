//! The command line: parses the arguments, runs the command, and returns an exit status.

mod accept;
mod args;
mod capture;
mod conclude;
mod devices;
mod exit;
mod flags;
mod folders;
mod gallery;
mod generate;
mod guess;
mod init;
mod inputs;
mod junit;
mod refresh;
mod replay;
mod run;
mod status;
mod transcript;
mod triage;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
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
        if let Some(path) = junit::path_in_arguments().filter(|_| error.use_stderr()) {
            _ = junit::write_error(&path, &error.to_string());
        }
        if error.use_stderr() && has_bisect_flag(&error) {
            _ = error.print();
            std::process::exit(Exit::AbortBisection as i32);
        }
        error.exit()
    });
    crate::driver::use_executable_temp_dir();
    let is_bisecting = matches!(&command, Command::Replay(args) if args.bisect);
    let junit_path = command.junit().map(Path::to_owned);
    let run = || {
        let started = junit_path.as_deref().map_or(Ok(()), junit::write_placeholder);
        started.and_then(|()| execute(command, json)).map_err(|error| {
            let cause = format!("{error:#}");
            junit_path.iter().for_each(|path| _ = junit::write_error(path, &cause));
            Exit::after(&[cause], false)
        })
    };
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
        Command::Refresh(args) => refresh::run(&args, json),
        Command::Replay(args) => replay::run(&args, json),
        Command::Init(args) => init::run(&args, json),
        Command::Accept(args) => accept::run(&args, json),
        Command::Export(args) => folders::export(&args, json),
        Command::Report(args) => folders::report(&args, json),
        Command::Status(args) => status::run(&args, json),
        Command::Merge(args) => folders::merge(&args, json),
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
