//! The folder that the shim shares with `clfuzz capture` and with the program's other processes.

use std::ffi::c_int;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use crate::api::Handle;

static ROOT: LazyLock<PathBuf> = LazyLock::new(|| crate::own_path().with_file_name("records"));

/// The file or folder `name` in the subfolder `kind`.
pub fn path(kind: &str, name: &str) -> PathBuf {
    ROOT.join(kind).join(name)
}

/// A file name that stands for `contents` in every process.
pub fn name_for(contents: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    contents.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Tells `clfuzz capture` that the program has loaded a driver whose launches are seen.
pub fn mark_hooked() {
    _ = fs::write(ROOT.join("hooked"), "");
}

/// Selects the launches to record.
pub struct Filter {
    /// The first and the last launch to record of each kernel.
    pub first: u64,
    pub last: u64,
    /// The most bytes of data for one launch.
    pub max_bytes: u64,
    /// An empty list selects every kernel.
    kernels: Vec<String>,
}

impl Filter {
    pub fn has_kernel(&self, name: &str) -> bool {
        self.kernels.is_empty() || self.kernels.iter().any(|it| it == name)
    }
}

pub static FILTER: LazyLock<Filter> = LazyLock::new(|| {
    let text = fs::read_to_string(ROOT.join("wanted")).unwrap_or_default();
    let [first, last, max_bytes] = [0, 1, 2].map(|at| text.lines().nth(at).and_then(|it| it.parse().ok()).unwrap_or(0));
    Filter { first, last, max_bytes, kernels: text.lines().skip(3).map(Into::into).collect() }
});

unsafe extern "C" {
    fn mmap(start: usize, length: usize, protection: c_int, flags: c_int, file: c_int, offset: i64) -> Handle;
    fn posix_fallocate(file: c_int, offset: i64, length: i64) -> c_int;
}

/// Opens or creates a file of `size` bytes, and maps it for the rest of the process.
pub fn map_file(path: &Path, size: usize) -> Result<Handle, String> {
    const READ_AND_WRITE: c_int = 3;
    const SHARED: c_int = 1;
    let file =
        File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(|it| it.to_string())?;
    // Writing to a map on a full disk would kill the program.
    let has_space = unsafe { posix_fallocate(file.as_raw_fd(), 0, size as i64) } == 0;
    let start = has_space.then(|| unsafe { mmap(0, size, READ_AND_WRITE, SHARED, file.as_raw_fd(), 0) });
    start
        .filter(|&start| start as isize != -1)
        .ok_or("there is no disk space for its data; free some on the disk that holds --out".into())
}
