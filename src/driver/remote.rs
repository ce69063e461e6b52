//! A worker behind a launcher. Whatever goes wrong on the way to it is trouble, and never the driver's failure.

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

use super::process::{end_of, ends_within, log_file};
use super::protocol::{Answer, Request, Setup, encoded, receive};
use super::relay::{GREETING, PROTOCOL};
use super::usage::{cpu_time, note_ended_worker, stat_of};
use super::{WORKER_COMMAND, is_halted};

/// The relay speaks every second, whatever the driver does. After this long without, the link is dead.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
const TIME_TO_CLEAN_UP: Duration = Duration::from_secs(3);

#[derive(Clone, Debug, PartialEq)]
pub struct Launcher {
    /// Ends with the path of clfuzz at the far end.
    pub command: Vec<String>,
    /// Where it is run.
    pub folder: PathBuf,
}

enum Heard {
    Pulse,
    Answer(Box<Answer>),
    OtherProtocol(String),
}

struct Link {
    child: Child,
    /// Written by a thread, as a dead link would block a write for ever.
    requests: Option<Sender<Vec<u8>>>,
    heard: Receiver<Heard>,
    log: File,
}

pub struct Remote(Result<Link, String>);

fn listen(output: ChildStdout, heard: &Sender<Heard>) {
    let mut output = BufReader::new(output);
    let mut lines = (&mut output).split(b'\n').map_while(Result::ok);
    let greeting = lines.find_map(|line| Some(String::from_utf8_lossy(line.strip_prefix(GREETING.as_bytes())?).into()));
    if let Some(other) = greeting.filter(|protocol: &String| protocol != PROTOCOL) {
        _ = heard.send(Heard::OtherProtocol(other));
        return;
    }
    while let Ok(answer) = receive::<Option<Box<Answer>>>(&mut output) {
        _ = heard.send(answer.map_or(Heard::Pulse, Heard::Answer));
    }
}

fn speak(mut input: ChildStdin, requests: Receiver<Vec<u8>>) {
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
        let ((requests, unsent), (sender, heard)) = (mpsc::channel(), mpsc::channel());
        _ = requests.send(encoded(setup));
        std::thread::spawn(move || speak(input, unsent));
        std::thread::spawn(move || listen(output, &sender));
        Ok(Link { child, requests: Some(requests), heard, log })
    }

    fn ask(&mut self, request: &Request, timeout: Duration) -> Result<Answer, String> {
        _ = self.requests.as_ref().map(|requests| requests.send(encoded(&(request, timeout))));
        let mut last_heard = Instant::now();
        let failure = loop {
            match self.heard.recv_timeout(Duration::from_millis(200)) {
                Ok(Heard::Answer(answer)) => return Ok(*answer),
                Ok(Heard::Pulse) => last_heard = Instant::now(),
                Ok(Heard::OtherProtocol(other)) => {
                    break format!("leads to a clfuzz of protocol {other:?}, and this one speaks {PROTOCOL:?}");
                }
                Err(RecvTimeoutError::Disconnected) => {
                    ends_within(&self.child, TIME_TO_CLEAN_UP);
                    break "ended, or garbled what it passed on".into();
                }
                Err(_) if last_heard.elapsed() > LONGEST_SILENCE || is_halted() => break "went silent".into(),
                Err(_) => {}
            }
        };
        let said = end_of(&self.log, 0).lines().tail(5).map(|line| format!("\n{line}")).join("");
        Err(format!("its launcher {failure}{said}"))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // At the end of its input the relay ends the worker and removes its files.
        self.requests = None;
        ends_within(&self.child, TIME_TO_CLEAN_UP);
        note_ended_worker(stat_of(&self.child).map_or(Duration::ZERO, |stat| cpu_time(&stat)));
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
            Answer::troubled(trouble)
        })
    }
}
