//! The far end of a launcher. It watches over a worker there, and tells all that it sees through its pipes.

use std::io::{self, BufReader, Write};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;

use super::protocol::{Answer, Request, Setup, receive, send};
use super::{Process, halt, is_halted};

/// Starts the first line, which tells our bytes from a shell's greeting.
pub(super) const GREETING: &str = "clfuzz relay ";
/// Ends that line. The number changes with the messages, as both ends must have the same.
pub(super) const PROTOCOL: &str = concat!(env!("CARGO_PKG_VERSION"), " 4");
const PULSE: Duration = Duration::from_secs(1);

/// `None` only says that the link is alive.
fn tell(answer: Option<Answer>) -> io::Result<()> {
    let mut output = io::stdout().lock();
    send(&mut output, &answer).and_then(|()| output.flush())
}

pub fn relay() -> Result<()> {
    println!("\n{GREETING}{PROTOCOL}");
    let mut input = BufReader::new(io::stdin());
    let setup: Setup = receive(&mut input)?;
    let mut worker = Process::start(&setup)?;
    let (sender, requests) = mpsc::channel::<(Request, Duration)>();
    // Either pipe closes however the other end goes, and that must end a worker that hangs.
    std::thread::spawn(move || {
        while receive(&mut input).is_ok_and(|request| sender.send(request).is_ok()) {}
        halt();
    });
    std::thread::spawn(|| {
        while tell(None).is_ok() {
            std::thread::sleep(PULSE);
        }
        halt();
    });
    for (request, timeout) in requests {
        let answer = worker.ask(&request, timeout);
        // A wait that was cut short says nothing of the driver.
        if is_halted() {
            break;
        }
        tell(Some(answer))?;
    }
    Ok(())
}
