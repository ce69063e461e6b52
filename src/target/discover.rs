//! Finds the drivers on this machine, without loading any.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::{Family, TARGETS_FILE, Target, read_targets};
use crate::tools::Translator;

/// The `.icd` files in `folder`, in the order in which the file system lists them.
fn icd_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "icd")).collect()
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The `.icd` files that the ICD loader reads, or the one library that stands for them.
fn vendor_files() -> Vec<PathBuf> {
    let vendors = variable("OPENCL_VENDOR_PATH").unwrap_or("/etc/OpenCL/vendors".into());
    let is_bare_icd = |path: &Path| path.components().count() == 1 && path.extension().is_some_and(|it| it == "icd");
    match variable("OCL_ICD_VENDORS") {
        None => icd_files(&vendors),
        Some(folder) if folder.is_dir() => icd_files(&folder),
        Some(name) if is_bare_icd(&name) && vendors.join(&name).exists() => vec![vendors.join(name)],
        Some(path) => vec![path],
    }
}

fn named_libraries() -> Vec<PathBuf> {
    env::split_paths(&variable("OCL_ICD_FILENAMES").unwrap_or_default())
        .filter(|path| !path.as_os_str().is_empty())
        .collect()
}

/// The drivers that the ICD loader would load. Unless one of the loader's variables restricts the search, the list also
/// has the drivers that often lack an `.icd` file, the drivers from `make drivers`, and the SPIR-V producers.
pub fn installed() -> Vec<Result<Target>> {
    let is_restricted = ["OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"].iter().any(|name| variable(name).is_some());
    let mut paths = vendor_files().into_iter().sorted().chain(named_libraries()).collect_vec();
    if is_restricted {
        return paths.iter().map(|path| Target::at(path)).collect();
    }
    let prefixes = dirs::data_dir().and_then(|data| data.join("clfuzz/drivers").read_dir().ok());
    let prefixes = prefixes.into_iter().flatten().flatten().map(|entry| entry.path()).sorted().collect_vec();
    paths.extend(prefixes.iter().flat_map(|prefix| icd_files(&prefix.join("etc/OpenCL/vendors")).into_iter().sorted()));
    let files = prefixes.iter().map(|prefix| prefix.join(TARGETS_FILE)).filter(|file| file.exists());
    let guess = |library: &str| {
        Ok(Target { library: library.into(), origin: library.into(), guessed: true, ..Target::default() })
    };
    let unregistered = Family::all().filter_map(|family| family.unregistered_library).map(guess);
    let plain = paths.iter().map(|path| Target::at(path)).chain(unregistered);
    let producers = Translator::all().map(|translator| Ok(Target::for_producer(translator)));
    plain.chain(files.map(|file| read_targets(&file)).flatten_ok()).chain(producers).collect()
}

/// The drivers that an ICD loader gives a program.
pub struct LoaderDrivers {
    /// The drivers in `OCL_ICD_FILENAMES`, which only some loaders read.
    pub named: Vec<Target>,
    /// The drivers of the `.icd` files, in the order in which the file system lists those.
    pub listed: Vec<Target>,
    /// Whether a loader that sorts the files by name is to get that order too.
    pub is_sorted: bool,
}

impl LoaderDrivers {
    pub fn from_environment() -> LoaderDrivers {
        let [named, listed] =
            [named_libraries(), vendor_files()].map(|paths| paths.iter().flat_map(|it| Target::at(it)).collect());
        LoaderDrivers { named, listed, is_sorted: false }
    }

    /// The drivers at `paths`, in that order.
    pub fn only(paths: &[PathBuf]) -> Result<LoaderDrivers> {
        Ok(LoaderDrivers {
            named: Vec::new(),
            listed: paths.iter().map(|it| Target::at(it)).try_collect()?,
            is_sorted: true,
        })
    }
}
