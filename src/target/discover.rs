//! Finds the drivers on this machine, without loading any.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;

use super::{Family, TARGETS_FILE, Target, read_targets};
use crate::tools::Translator;

fn icd_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "icd")).sorted().collect()
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The drivers that the ICD loader would load. Unless one of the loader's variables restricts the search, the list also
/// has the drivers that often lack an `.icd` file, the drivers from `make drivers`, and the SPIR-V producers.
pub fn installed() -> Vec<Result<Target>> {
    let (chosen, folder) = (variable("OCL_ICD_VENDORS"), variable("OPENCL_VENDOR_PATH"));
    let is_restricted = chosen.is_some() || folder.is_some();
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
    if is_restricted {
        return paths.iter().map(|path| Target::at(path)).collect();
    }
    let prefixes = dirs::data_dir().and_then(|data| data.join("clfuzz/drivers").read_dir().ok());
    let prefixes = prefixes.into_iter().flatten().flatten().map(|entry| entry.path()).sorted().collect_vec();
    paths.extend(prefixes.iter().flat_map(|prefix| icd_files(&prefix.join("etc/OpenCL/vendors"))));
    let files = prefixes.iter().map(|prefix| prefix.join(TARGETS_FILE)).filter(|file| file.exists());
    let guess = |library: &str| {
        Ok(Target { library: library.into(), origin: library.into(), guessed: true, ..Target::default() })
    };
    let unregistered = Family::all().filter_map(|family| family.unregistered_library).map(guess);
    let plain = paths.iter().map(|path| Target::at(path)).chain(unregistered);
    let producers = Translator::all().map(|translator| Ok(Target::for_producer(translator)));
    plain.chain(files.map(|file| read_targets(&file)).flatten_ok()).chain(producers).collect()
}

/// Only the drivers that the ICD loader would give a program in this environment.
pub fn loader_targets() -> Vec<Target> {
    use itertools::Itertools;
    let named = std::env::var_os("OCL_ICD_FILENAMES").unwrap_or_default();
    let vendors = std::path::PathBuf::from(std::env::var_os("OCL_ICD_VENDORS").unwrap_or("/etc/OpenCL/vendors".into()));
    let files = match vendors.read_dir() {
        Ok(entries) => {
            entries.flatten().map(|it| it.path()).filter(|it| it.extension() == Some("icd".as_ref())).sorted().collect()
        }
        Err(_) => Vec::from_iter(std::env::var_os("OCL_ICD_VENDORS").map(Into::into)),
    };
    let paths = std::env::split_paths(&named).filter(|path| !path.as_os_str().is_empty()).chain(files);
    paths.flat_map(|path| Target::at(&path)).unique_by(|target| target.library.clone()).collect()
}
