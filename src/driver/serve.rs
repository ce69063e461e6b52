//! The worker's main loop, which loads one driver and serves the parent's requests.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};
use std::env::set_current_dir;
use std::fs::File;
use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, mpsc};

use opencl3::context::Context;
use opencl3::device::Device;
use parking_lot::Mutex;
use rustix::process::{Signal, kill_current_process_group};

use super::build::{BuiltProgram, api_error};
use super::coverage::Tracker;
use super::protocol::{Build, Reply, Request, receive, send};
use super::{build_id, crash, describe, llvm, usage, watch};
use crate::case::{Capabilities, Outcome};

/// The hidden subcommand that starts a worker if a library and a scratch folder follow it, and otherwise a relay.
pub const WORKER_COMMAND: &str = "worker";

/// An environment variable that names a file in the scratch folder. If the variable is set, a worker writes each
/// program's binary, which must be text, to that file.
pub const KEEP_BINARY: &str = "CLFUZZ_KEEP_BINARY";

/// How many programs a worker keeps for later requests.
const MAX_REUSABLE_PROGRAMS: usize = 48;

pub fn serve(library: &str, scratch: PathBuf) -> io::Result<()> {
    // Drivers print to standard output, so the protocol moves to separate descriptors.
    let mut input = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let output = Arc::new(Mutex::new(File::from(io::stdout().as_fd().try_clone_to_owned()?)));
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    crash::install();
    std::thread::spawn(usage::enforce_memory_limit);
    let announcements = output.clone();
    std::thread::spawn(move || watch::watch(|calls| _ = send(&mut *announcements.lock(), &Reply::Waiting(calls))));

    let mut server = Server {
        library,
        scratch: scratch.clone(),
        devices: Vec::new(),
        contexts: HashMap::new(),
        program: None,
        reusable: VecDeque::new(),
        coverage: None,
    };
    let (sender, requests) = mpsc::channel();
    // The pipe closes however the parent exits, and this thread notices even while the driver hangs.
    std::thread::spawn(move || {
        while receive(&mut input).is_ok_and(|request| sender.send(request).is_ok()) {}
        // Retry, because the driver may still be adding files.
        _ = (0..5).any(|_| std::fs::remove_dir_all(&scratch).is_ok());
        _ = kill_current_process_group(Signal::KILL);
    });
    for request in requests {
        let reply = server.answer(request);
        // If the parent has gone, the thread above cleans up.
        _ = send(&mut *output.lock(), &reply);
    }
    Ok(())
}

struct Server<'a> {
    library: &'a str,
    scratch: PathBuf,
    devices: Vec<Device>,
    /// The context and capabilities of each device that has been used, by device index.
    contexts: HashMap<usize, (Context, Capabilities)>,
    program: Option<Rc<BuiltProgram>>,
    /// The latest programs that may be used again, oldest first.
    reusable: VecDeque<(Build, Rc<BuiltProgram>)>,
    coverage: Option<Tracker>,
}

impl Server<'_> {
    fn answer(&mut self, request: Request) -> Reply {
        match request {
            Request::Describe => Reply::Described(describe::describe(self.library)),
            Request::Load => {
                self.devices = describe::devices();
                llvm::apply_options();
                Reply::Built
            }
            Request::Build(build) => self.build(&build).map_or_else(Reply::Finished, |()| Reply::Built),
            Request::Run { script, last } => {
                let (spoils_context, program) =
                    (script.spoils_context, self.program.as_ref().expect("a run follows a build"));
                let outcome = program.run(script);
                // After a failure, commands may still be using the program, and releasing it could wait for them for ever.
                std::mem::forget((spoils_context || outcome.outputs().is_none()).then(|| program.clone()));
                self.program.take_if(|_| last);
                Reply::Finished(outcome)
            }
            Request::Signatures => {
                Reply::Signatures(self.program.as_deref().map(BuiltProgram::signatures).unwrap_or_default())
            }
            Request::Disassemble => {
                let binary = self.program.as_ref().and_then(|program| program.binary()).unwrap_or_default();
                let text = llvm::Module::parse(&binary).and_then(|module| module.text());
                Reply::Disassembled(text.map_err(|error| format!("{error:#}")))
            }
            Request::HashLibraries => Reply::LibraryHash(build_id::hash_libraries(&self.scratch)),
            Request::Cover(known) => Reply::Covering(
                Tracker::start(&known, &self.scratch).map(|coverage| self.coverage.insert(coverage).libraries.clone()),
            ),
            Request::Reached => Reply::Reached(self.coverage.as_ref().map(Tracker::collect).unwrap_or_default()),
            Request::Log | Request::Files | Request::Reproduce(_) => {
                unreachable!("the worker's parent answers these requests")
            }
        }
    }

    fn build(&mut self, build: &Build) -> Result<(), Outcome> {
        self.program = self.reusable.iter().find(|(earlier, _)| earlier == build).map(|(_, program)| program.clone());
        if self.program.is_some() {
            return Ok(());
        }
        let gone = || api_error("clGetDeviceIDs", opencl3::error_codes::CL_DEVICE_NOT_FOUND);
        let device = self.devices.get(build.device).ok_or_else(gone)?;
        let (context, limits) = match self.contexts.entry(build.device) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert((
                Context::from_device(device).map_err(|error| api_error("clCreateContext", error.0))?,
                describe::capabilities(device).map_err(|error| api_error("clGetDeviceInfo", error.0))?,
            )),
        };
        // Drivers leave files in the working directory, so the worker leaves the user's directory once it has loaded.
        let prepared = set_current_dir(&self.scratch).and_then(|()| build.headers.write_to(&self.scratch));
        prepared.map_err(|error| Outcome::Unsupported(format!("cannot write its headers: {error}")))?;
        let built = self.program.insert(BuiltProgram::new(context.get(), device.id(), limits, build)?.into());
        crash::reinstall_abort_handler();
        self.reusable.extend(build.is_reusable.then(|| (build.clone(), built.clone())));
        self.reusable.drain(..self.reusable.len().saturating_sub(MAX_REUSABLE_PROGRAMS));
        if let Some(name) = std::env::var_os(KEEP_BINARY) {
            // PTX comes as a C string.
            let text = |binary: Vec<u8>| binary.into_iter().take_while(|&byte| byte != 0).collect::<Vec<u8>>();
            _ = built.binary().map(|binary| std::fs::write(self.scratch.join(name), text(binary)));
        }
        Ok(())
    }
}
