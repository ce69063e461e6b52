//! Makes the ICD loader load a copy of the shim in the place of each driver, and in the same order.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::{Itertools, iproduct};

use crate::target::{LoaderDrivers, Target};

const SHIM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/libshim.so"));

/// Writes an `.icd` file for each of the `shims`, which come with their places in the order of names.
///
/// Programs pick platforms by number. Some loaders sort the files by name, and others take them as the file system lists them,
/// which no program can set. So many candidates are written, and those are kept that happen to be listed in the right order.
fn write_icd_files(folder: &Path, shims: &[(usize, PathBuf)]) -> Result<()> {
    for (round, (rank, shim)) in iproduct!(0..8 * shims.len() + 32, shims) {
        fs::write(
            folder.join(format!("{rank:03}-{round}.icd")),
            [shim.as_os_str().as_encoded_bytes(), b"\n"].concat(),
        )?;
    }
    let (listed, mut wanted) = (fs::read_dir(folder)?.collect_vec(), shims.iter().peekable());
    for entry in listed {
        let entry = entry?;
        if wanted.next_if(|(rank, _)| entry.file_name().to_string_lossy().starts_with(&format!("{rank:03}-"))).is_none()
        {
            fs::remove_file(entry.path())?;
        }
    }
    wanted.next().is_none().then_some(()).context("the drivers cannot be listed in their order")
}

/// Puts the shims into `folder`, and returns the environment variables that lead the loader to them.
pub fn install_shims(folder: &Path, drivers: &LoaderDrivers, records: &Path) -> Result<[(&'static str, OsString); 2]> {
    std::os::unix::fs::symlink(records, folder.join("records"))?;
    // A loader lists a library once however often it is named, so each library has one shim.
    let mut shims = HashMap::new();
    for (at, library) in drivers.named.iter().chain(&drivers.listed).map(|it| &it.library).unique().enumerate() {
        let shim = shims.entry(library).or_insert(folder.join(format!("shim-{at}.so")));
        fs::write(&shim, SHIM).and_then(|()| fs::write(shim.with_extension("real"), library))?;
    }
    let rank = |driver: &Target| drivers.listed.iter().filter(|other| other.origin < driver.origin).count();
    let ranked = drivers
        .listed
        .iter()
        .enumerate()
        .map(|(at, it)| (if drivers.is_sorted { at } else { rank(it) }, shims[&it.library].clone()));
    let vendors = folder.join("vendors/");
    fs::create_dir(&vendors)?;
    write_icd_files(&vendors, &ranked.collect_vec())?;
    let named = std::env::join_paths(drivers.named.iter().map(|it| &shims[&it.library]))?;
    Ok([("OCL_ICD_VENDORS", vendors.into()), ("OCL_ICD_FILENAMES", named)])
}
