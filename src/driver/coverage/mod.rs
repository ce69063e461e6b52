//! What a driver's own code reaches, measured in the worker with no rebuild.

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
use image::Image;

/// A basic block or a counter: a hash of its library's name, above its place in that.
pub type Point = u64;

const PLACE_BITS: u32 = 36;

/// What any program may load, and so is no part of a driver.
const COMMON: &str = "ld-linux libc libm libdl librt libpthread libgcc_s libstdc++ libgomp libatomic libasan libclang_rt \
    libOpenCL libz libzstd liblzma libxml2 libiconv libicu libtinfo libncurses libedit libreadline libbsd libmd libffi \
    libz3 libelf libexpat libhwloc libudev libtbb libtcm libnuma libcap libX libxcb libdrm libsensors libcuda";

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_common(path: &Path) -> bool {
    let name = file_name(path);
    let is_it = |stem: &str| {
        let has_variants = ["libicu", "libtbb", "libX", "libncurses"].contains(&stem);
        name.strip_prefix(stem).is_some_and(|rest| has_variants || rest.starts_with(['.', '-', '_']))
    };
    COMMON.split_whitespace().any(is_it)
}

fn first_point(library: &Path) -> Point {
    let hash = blake3::hash(file_name(library).as_bytes());
    u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash is longer")) << PLACE_BITS
}

/// The libraries that are watched in this process.
pub struct Watch {
    /// SanitizerCoverage's, each with the point of the first.
    counters: Vec<(Point, &'static [AtomicU8])>,
    pub libraries: Vec<PathBuf>,
}

impl Watch {
    /// Watches all that the driver has loaded so far, but for `known` points and the kernels in `scratch`.
    pub fn start(known: &[Point], scratch: &Path) -> Result<Watch, String> {
        let paths =
            super::describe::loaded_libraries().into_iter().filter(|it| !is_common(it) && !it.starts_with(scratch));
        let (counted, plain): (Vec<Image>, Vec<Image>) =
            paths.filter_map(Image::open).partition(|it| !it.counters.is_empty());
        let libraries = plain.iter().map(|image| image.path.clone()).collect_vec();
        let counters = counted.iter().map(|image| (first_point(&image.path), image.counters)).collect_vec();
        let trapped = set_traps(plain, known);
        if counters.is_empty() {
            trapped?;
        }
        Ok(Watch { counters, libraries })
    }

    /// The points reached since the last call. Those in `again` will be reported once more.
    pub fn collect(&self, again: &[Point]) -> Vec<Point> {
        let mut reached = Vec::new();
        for (first, counters) in &self.counters {
            let hit = counters.iter().positions(|counter| counter.swap(0, Ordering::Relaxed) > 0);
            reached.extend(hit.map(|at| first + at as u64));
        }
        #[cfg(target_arch = "x86_64")]
        reached.extend(traps::collect(again));
        #[cfg(not(target_arch = "x86_64"))]
        let _ = again;
        reached
    }
}

#[cfg(target_arch = "x86_64")]
fn set_traps(images: Vec<Image>, known: &[Point]) -> Result<(), String> {
    match super::sanitizer::is_active() {
        true => Err("it runs under a sanitizer, and has no SanitizerCoverage counters".into()),
        false => traps::set(images, known),
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn set_traps(_: Vec<Image>, _: &[Point]) -> Result<(), String> {
    Err("it has no SanitizerCoverage counters, and stock code is watched only on x86-64".into())
}
