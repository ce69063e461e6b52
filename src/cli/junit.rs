//! Keeps a CI job from reading the JUnit file of an earlier run, however this run ends.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use crate::report::Junit;

/// Writes a JUnit file that holds only the error `cause`.
pub fn write_error(path: &Path, cause: &str) -> Result<()> {
    Junit::new(&[cause.into()]).write("error", path)
}

/// Replaces an earlier file with an error, which stays if this process is killed. A stream holds no earlier
/// results, and must be written only once.
pub fn write_placeholder(path: &Path) -> Result<()> {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start));
    let leads_to_no_file = path.symlink_metadata().is_ok() && !path.is_file();
    if is_descriptor || leads_to_no_file {
        return Ok(());
    }
    write_error(path, "clfuzz was stopped before it had finished")
}

/// The value of `--junit` in a command line that clap has rejected.
pub fn path_in_arguments() -> Option<PathBuf> {
    let words = std::env::args_os().take_while(|word| word != "--").collect_vec();
    let separate = words.windows(2).find(|pair| pair[0] == "--junit" && !pair[1].as_bytes().starts_with(b"-"));
    let joined = words.iter().find_map(|word| word.as_bytes().strip_prefix(b"--junit="));
    separate.map(|pair| pair[1].as_os_str()).or(joined.map(OsStrExt::from_bytes)).map(PathBuf::from)
}
