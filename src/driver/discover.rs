//! Finding the drivers on this machine, without loading any.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::case::read_text;

/// Debian's Oclgrind registers no `.icd` file.
pub const OCLGRIND_LIBRARY: &str = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
/// Nor does NVIDIA's driver in many containers.
const NVIDIA_LIBRARY: &str = "libnvidia-opencl.so.1";

#[derive(Clone, Debug)]
pub struct Icd {
    /// A path, or a name for the dynamic linker to find.
    pub library: String,
    /// What named it, for messages.
    pub origin: String,
    /// Only a guess, so its absence is no news.
    pub guessed: bool,
}

impl Icd {
    /// From an `.icd` file or a library.
    pub fn at(path: &Path) -> Result<Icd> {
        let origin = path.display().to_string();
        let library = if path.extension().is_some_and(|extension| extension == "icd") {
            let text = read_text(path)?;
            let line = text.lines().map(str::trim).find(|line| !line.is_empty());
            line.with_context(|| format!("{origin}: names no library"))?.to_owned()
        } else if path.exists() {
            std::path::absolute(path)?.display().to_string()
        } else {
            origin.clone()
        };
        Ok(Icd { library, origin, guessed: false })
    }
}

fn icd_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "icd")).sorted().collect()
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// What the ICD loader would load. Unless a variable of the loader's narrows that, also the drivers that it tends to miss.
pub fn installed() -> Vec<Result<Icd>> {
    let (chosen, folder) = (variable("OCL_ICD_VENDORS"), variable("OPENCL_VENDOR_PATH"));
    let is_narrowed = chosen.is_some() || folder.is_some();
    let vendors = folder.unwrap_or("/etc/OpenCL/vendors".into());
    let is_bare_icd = |path: &Path| path.components().count() == 1 && path.extension().is_some_and(|it| it == "icd");
    let mut paths = match chosen {
        None => icd_files(&vendors),
        Some(folder) if folder.is_dir() => icd_files(&folder),
        Some(name) if is_bare_icd(&name) && vendors.join(&name).exists() => vec![vendors.join(name)],
        Some(path) => vec![path],
    };
    let listed = env::var_os("OCL_ICD_FILENAMES").unwrap_or_default();
    paths.extend(env::split_paths(&listed).filter(|path| !path.as_os_str().is_empty()));
    if is_narrowed {
        return paths.iter().map(|path| Icd::at(path)).collect();
    }
    let prefixes = dirs::data_dir().and_then(|data| data.join("clfuzz/drivers").read_dir().ok());
    let prefixes = prefixes.into_iter().flatten().flatten().map(|entry| entry.path()).sorted();
    paths.extend(prefixes.flat_map(|prefix| icd_files(&prefix.join("etc/OpenCL/vendors"))));
    let guess = |library: &str| Ok(Icd { library: library.into(), origin: library.into(), guessed: true });
    paths.iter().map(|path| Icd::at(path)).chain([OCLGRIND_LIBRARY, NVIDIA_LIBRARY].map(guess)).collect()
}
