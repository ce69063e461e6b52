//! A log of the errors under `cargo fuzz` that are not findings. libFuzzer starts a process for each job, so a job must
//! record a retired device for the jobs that follow.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use procfs::process::Process;
use serde::{Deserialize, Serialize};

use super::Statistics;

#[derive(Serialize, Deserialize)]
struct Entry {
    session: String,
    /// The key of the retired device. An entry without a device is a fatal error, which ends the whole session.
    device: Option<String>,
    message: String,
}

pub struct SessionErrorLog {
    path: PathBuf,
    /// Identifies the top-level libFuzzer process, which starts all jobs.
    session: String,
    /// Whether this process is a job, rather than the top-level process.
    pub is_job: bool,
}

impl SessionErrorLog {
    pub fn open(out: &Path) -> Result<SessionErrorLog> {
        let own = Process::myself()?;
        let (program, id) = (own.exe()?, own.pid);
        let ancestors = std::iter::successors(Some(own), |process| Process::new(process.stat().ok()?.ppid).ok());
        let first =
            ancestors.filter(|it| it.exe().is_ok_and(|exe| exe == program)).last().context("no such process")?;
        let session = format!("{}-{}", first.pid, first.stat()?.starttime);
        Ok(SessionErrorLog { path: Statistics::path(out).with_file_name("trouble"), session, is_job: first.pid != id })
    }

    fn entries(&self) -> Vec<Entry> {
        let text = fs::read_to_string(&self.path).unwrap_or_default();
        let entries = text.lines().filter_map(|line| serde_json::from_str::<Entry>(line).ok());
        entries.filter(|entry| entry.session == self.session).collect()
    }

    /// Each retired device's key, with the reason.
    pub fn retired(&self) -> Vec<(String, String)> {
        self.entries().into_iter().filter_map(|entry| Some((entry.device?, entry.message))).collect()
    }

    pub fn fatal(&self) -> Option<String> {
        self.entries().into_iter().find(|entry| entry.device.is_none()).map(|entry| entry.message)
    }

    pub fn add(&self, device: Option<String>, message: String) -> Result<()> {
        let line = serde_json::to_string(&Entry { session: self.session.clone(), device, message })? + "\n";
        let append = || {
            fs::create_dir_all(self.path.with_file_name(""))?;
            File::options().create(true).append(true).open(&self.path)?.write_all(line.as_bytes())
        };
        append().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_retirement_lasts_for_one_session() {
        let out = tempfile::tempdir().unwrap();
        SessionErrorLog::open(out.path()).unwrap().add(Some("gpu".into()), "it hung".into()).unwrap();
        let next_job = SessionErrorLog::open(out.path()).unwrap();
        assert_eq!((next_job.retired(), next_job.fatal()), (vec![("gpu".into(), "it hung".into())], None));
        assert_eq!(SessionErrorLog { session: "tomorrow".into(), ..next_job }.retired(), []);
    }
}
