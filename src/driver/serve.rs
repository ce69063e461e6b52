//! The worker's end: loads one driver and does what the parent asks.

use std::env::set_current_dir;
use std::fs::File;
use std::io::{self, BufReader};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::mpsc;

use opencl3::context::Context;
use opencl3::device::Device;
use rustix::process::{Signal, kill_current_process_group};

use super::build::{Built, api_error};
use super::protocol::{Build, Reply, Request, send};
use super::{crash, describe, execute, signature};
use crate::case::Outcome;

/// The hidden subcommand that makes a process a worker. The driver's library and a scratch folder follow it.
pub const WORKER_COMMAND: &str = "worker";

pub fn serve(library: &str, scratch: PathBuf) -> io::Result<()> {
    // Drivers print to standard output, so the protocol moves to descriptors of its own.
    let mut input = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let mut output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    rustix::stdio::dup2_stdin(File::open("/dev/null")?)?;
    rustix::stdio::dup2_stdout(io::stderr())?;
    crash::install();

    let folders = Folders { users: std::env::current_dir()?, scratch: scratch.clone() };
    let (sender, requests) = mpsc::channel();
    // The pipe closes however the parent ends, and this thread sees that even while the driver hangs.
    std::thread::spawn(move || {
        while rmp_serde::from_read(&mut input).is_ok_and(|request| sender.send(request).is_ok()) {}
        // The driver may still be adding files.
        _ = (0..5).any(|_| std::fs::remove_dir_all(&scratch).is_ok());
        _ = kill_current_process_group(Signal::KILL);
    });
    let mut server = Server { library, folders, devices: Vec::new(), contexts: Vec::new(), program: None };
    for request in requests {
        // If the parent has gone, the thread above cleans up.
        _ = send(&mut output, &server.answer(request));
    }
    Ok(())
}

/// Drivers leave files in the current folder, so that is the user's only while their relative paths matter: when the
/// driver loads, and when a hand-written kernel builds.
struct Folders {
    users: PathBuf,
    scratch: PathBuf,
}

struct Server<'a> {
    library: &'a str,
    folders: Folders,
    devices: Vec<Device>,
    contexts: Vec<(usize, Context)>,
    program: Option<Built>,
}

impl Server<'_> {
    fn answer(&mut self, request: Request) -> Reply {
        match request {
            Request::Describe => Reply::Described(describe::describe(self.library)),
            Request::Build(build) => self.build(&build).map_or_else(Reply::Finished, |()| Reply::Built),
            Request::Run { plan, last } => {
                let outcome = execute::execute(self.program.as_ref().expect("a run follows a build"), &plan);
                self.program.take_if(|_| last);
                Reply::Finished(outcome)
            }
            Request::Signatures => Reply::Signatures(self.program.as_ref().map(signature::all).unwrap_or_default()),
        }
    }

    fn build(&mut self, build: &Build) -> Result<(), Outcome> {
        self.program = None;
        if self.devices.is_empty() {
            self.devices = describe::devices();
        }
        let gone = || api_error("clGetDeviceIDs", opencl3::error_codes::CL_DEVICE_NOT_FOUND);
        let device = self.devices.get(build.device).ok_or_else(gone)?;
        if self.contexts.iter().all(|(index, _)| *index != build.device) {
            let context = Context::from_device(device).map_err(|error| api_error("clCreateContext", error.0))?;
            self.contexts.push((build.device, context));
        }
        let (_, context) = self.contexts.iter().find(|(index, _)| *index == build.device).expect("it was just made");
        _ = set_current_dir(if build.check_arguments { &self.folders.users } else { &self.folders.scratch });
        let built = Built::new(context.get(), device.id(), build);
        _ = set_current_dir(&self.folders.scratch);
        self.program = Some(built?);
        Ok(())
    }
}
