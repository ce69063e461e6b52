//! A worker behind a launcher such as `ssh`. A failure of the connection is reported as `Answer::trouble`, and never
//! blamed on the driver.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use itertools::Itertools;
use rustix::process::{Pid, Signal, kill_process_group};

use super::process::{exits_within, log_file, log_tail};
use super::protocol::{Answer, Request, Setup, encoded, receive};
use super::relay::{GREETING, PROTOCOL};
use super::usage::{add_ended_worker_cpu, cpu_time, stat_of};
use super::{WORKER_COMMAND, is_halted};

/// The link counts as dead after this long without a heartbeat. The relay sends one every second, whatever the driver
/// does.
const HEARTBEAT_TIMEOUT: Duration = Duration::from_secs(30);
const CLEANUP_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq)]
pub struct Launcher {
    /// The program and its arguments. The last element is the path of clfuzz at the far end.
    pub command: Vec<String>,
    /// The command's working directory.
    pub folder: PathBuf,
}

enum RelayMessage {
    Heartbeat,
    Answer(Box<Answer>),
    ProtocolMismatch(String),
}

struct Link {
    child: Child,
    /// The channel to the thread that writes requests. A direct write to a dead link would block for ever.
    requests: Option<Sender<Vec<u8>>>,
    messages: Receiver<RelayMessage>,
    log: File,
}

pub struct Remote(Result<Link, String>);

fn read_messages(output: ChildStdout, messages: &Sender<RelayMessage>) {
    let mut output = BufReader::new(output);
    let mut lines = (&mut output).split(b'\n').map_while(Result::ok);
    let greeting = lines.find_map(|line| Some(String::from_utf8_lossy(line.strip_prefix(GREETING.as_bytes())?).into()));
    if let Some(other) = greeting.filter(|protocol: &String| protocol != PROTOCOL) {
        _ = messages.send(RelayMessage::ProtocolMismatch(other));
        return;
    }
    while let Ok(answer) = receive::<Option<Box<Answer>>>(&mut output) {
        _ = messages.send(answer.map_or(RelayMessage::Heartbeat, RelayMessage::Answer));
    }
}

fn write_requests(mut input: ChildStdin, requests: Receiver<Vec<u8>>) {
    _ = requests.iter().try_for_each(|bytes| std::io::Write::write_all(&mut input, &bytes));
}

impl Link {
    fn open(Launcher { command, folder }: &Launcher, setup: &Setup) -> Result<Link> {
        let log = log_file()?;
        let mut child = Command::new(&command[0])
            .args(&command[1..])
            .arg(WORKER_COMMAND)
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.try_clone()?)
            .process_group(0)
            .spawn()
            .with_context(|| format!("its launcher `{}` cannot be started", command[0]))?;
        let (input, output) = (child.stdin.take().expect("piped"), child.stdout.take().expect("piped"));
        let ((requests, unsent), (sender, messages)) = (mpsc::channel(), mpsc::channel());
        _ = requests.send(encoded(setup));
        std::thread::spawn(move || write_requests(input, unsent));
        std::thread::spawn(move || read_messages(output, &sender));
        Ok(Link { child, requests: Some(requests), messages, log })
    }

    fn ask(&mut self, request: &Request, timeout: Duration) -> Result<Answer, String> {
        _ = self.requests.as_ref().map(|requests| requests.send(encoded(&(request, timeout))));
        let mut last_heartbeat = Instant::now();
        let failure = loop {
            match self.messages.recv_timeout(Duration::from_millis(200)) {
                Ok(RelayMessage::Answer(answer)) => return Ok(*answer),
                Ok(RelayMessage::Heartbeat) => last_heartbeat = Instant::now(),
                Ok(RelayMessage::ProtocolMismatch(other)) => {
                    break format!("leads to a clfuzz of protocol {other:?}, and this one speaks {PROTOCOL:?}");
                }
                Err(RecvTimeoutError::Disconnected) => {
                    exits_within(&self.child, CLEANUP_TIMEOUT);
                    break "ended, or garbled what it passed on".into();
                }
                Err(_) if last_heartbeat.elapsed() > HEARTBEAT_TIMEOUT || is_halted() => break "went silent".into(),
                Err(_) => {}
            }
        };
        let stderr = log_tail(&self.log, 0).lines().tail(5).map(|line| format!("\n{line}")).join("");
        Err(format!("its launcher {failure}{stderr}"))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // When its input closes, the relay kills the worker and removes the worker's files.
        self.requests = None;
        exits_within(&self.child, CLEANUP_TIMEOUT);
        add_ended_worker_cpu(stat_of(&self.child).map_or(Duration::ZERO, |stat| cpu_time(&stat)));
        _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        _ = self.child.wait();
    }
}

impl Remote {
    pub fn start(launcher: &Launcher, setup: &Setup) -> Remote {
        Remote(Link::open(launcher, setup).map_err(|error| format!("{error:#}")))
    }

    pub fn ask(&mut self, request: &Request, timeout: Duration) -> Answer {
        let answer = self.0.as_mut().map_err(|trouble| trouble.clone()).and_then(|link| link.ask(request, timeout));
        answer.unwrap_or_else(|trouble| {
            self.0 = Err(trouble.clone());
            Answer::environment_failure(trouble)
        })
    }
}
