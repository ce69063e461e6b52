//! Measures the coverage of a driver's code inside the worker, without rebuilding the driver.

#[cfg(target_arch = "x86_64")]
mod blocks;
mod gaps;
mod image;
#[cfg(target_arch = "x86_64")]
mod traps;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU8, Ordering};

use itertools::Itertools;

pub use gaps::{Gap, gaps};
use image::LoadedLibrary;

/// Identifies a basic block or a counter. The high bits are a hash of the library's name, and the low `OFFSET_BITS` are
/// the block's address or the counter's index in that library.
pub type Point = u64;

const OFFSET_BITS: u32 = 36;

/// The libraries that are not measured: first the C front ends, which differ little between drivers and are seldom wrong,
/// and then the libraries that any program may load.
const IGNORED_LIBRARIES: &str = "\
    libclang libcommon_clang libopencl-clang \
    ld-linux libc libm libdl librt libpthread libgcc_s libstdc++ libgomp libatomic libasan \
    libOpenCL libz libzstd liblzma libxml2 libiconv libicu libtinfo libncurses libedit libreadline libbsd libmd libffi \
    libz3 libelf libexpat libhwloc libudev libtbb libtcm libnuma libcap libX libxcb libdrm libsensors libcuda";

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_ignored(path: &Path) -> bool {
    let name = file_name(path);
    let has_stem = |stem: &str| {
        let has_variants = ["libicu", "libtbb", "libX", "libncurses"].contains(&stem);
        name.strip_prefix(stem).is_some_and(|rest| has_variants || rest.starts_with(['.', '-', '_']))
    };
    IGNORED_LIBRARIES.split_whitespace().any(has_stem)
}

fn base_point(library: &Path) -> Point {
    let hash = blake3::hash(file_name(library).as_bytes());
    u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash is longer")) << OFFSET_BITS
}

/// Tracks the coverage of the driver's libraries in this process.
pub struct Tracker {
    /// The SanitizerCoverage counters of each instrumented library, with the point of its first counter.
    counters: Vec<(Point, &'static [AtomicU8])>,
    pub libraries: Vec<PathBuf>,
}

impl Tracker {
    /// Starts tracking every library that the driver has loaded so far, except the compiled kernels in `scratch`. The
    /// `known` points get no trap.
    pub fn start(known: &[Point], scratch: &Path) -> Result<Tracker, String> {
        let paths =
            super::describe::loaded_libraries().into_iter().filter(|it| !is_ignored(it) && !it.starts_with(scratch));
        let (instrumented, uninstrumented): (Vec<LoadedLibrary>, Vec<LoadedLibrary>) =
            paths.filter_map(LoadedLibrary::open).partition(|it| !it.counters.is_empty());
        let libraries = uninstrumented.iter().map(|image| image.path.clone()).collect_vec();
        let counters = instrumented.iter().map(|image| (base_point(&image.path), image.counters)).collect_vec();
        let trapped = set_traps(uninstrumented, known);
        if counters.is_empty() {
            trapped?;
        }
        Ok(Tracker { counters, libraries })
    }

    /// The points reached since the last call.
    pub fn collect(&self) -> Vec<Point> {
        let mut reached = Vec::new();
        for (base, counters) in &self.counters {
            let hit = counters.iter().positions(|counter| counter.swap(0, Ordering::Relaxed) > 0);
            reached.extend(hit.map(|at| base + at as u64));
        }
        #[cfg(target_arch = "x86_64")]
        reached.extend(traps::collect());
        reached
    }
}

#[cfg(target_arch = "x86_64")]
fn set_traps(images: Vec<LoadedLibrary>, known: &[Point]) -> Result<(), String> {
    match super::sanitizer::is_active() {
        true => Err("it runs under a sanitizer, and has no SanitizerCoverage counters".into()),
        false => traps::set(images, known),
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn set_traps(_: Vec<LoadedLibrary>, _: &[Point]) -> Result<(), String> {
    Err("it has no SanitizerCoverage counters, and uninstrumented code can be measured only on x86-64".into())
}
