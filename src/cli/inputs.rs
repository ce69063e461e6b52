//! Loads the cases that a path on the command line refers to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use crate::case::{Case, find_cases};
use crate::generate::{Selection, from_bytes};

const ARTIFACT_PREFIXES: [&str; 5] = ["crash-", "timeout-", "oom-", "slow-unit-", "minimized-from-"];
const MAX_ARTIFACT_BYTES: u64 = 1 << 20;

/// Loads each case file under `path`. If there is no case file, the only entry is an error that says why.
pub fn load_cases(path: &Path) -> Vec<(PathBuf, Result<Case>)> {
    match find_cases(path) {
        Ok(files) if files.is_empty() => {
            vec![(path.into(), Err(anyhow::anyhow!("{}: there is no case.toml in this folder", path.display())))]
        }
        Ok(files) => files.into_iter().map(|file| (file.clone(), Case::load(&file))).collect(),
        Err(error) => vec![(path.into(), Err(error))],
    }
}

fn is_artifact(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.is_file() && path.extension().is_none() && ARTIFACT_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

fn load_artifact(path: &Path) -> Result<Case> {
    let read = || {
        ensure!(path.metadata()?.len() <= MAX_ARTIFACT_BYTES, "larger than the limit of 1 MiB for a libFuzzer input");
        Ok(from_bytes(&std::fs::read(path)?, &Selection::default()).case)
    };
    read().with_context(|| path.display().to_string())
}

/// Loads the cases and the libFuzzer artifacts at or under `path`. If `path` is a file without an extension, it is read
/// as a libFuzzer input.
pub fn load_cases_and_artifacts(path: &Path) -> Vec<(PathBuf, Result<Case>)> {
    if path.is_file() && path.extension().is_none() {
        return vec![(path.into(), load_artifact(path))];
    }
    let files = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten().map(|entry| entry.into_path());
    let mut inputs =
        files.filter(|file| is_artifact(file)).map(|file| (file.clone(), load_artifact(&file))).collect_vec();
    if inputs.is_empty() || find_cases(path).is_ok_and(|cases| !cases.is_empty()) {
        inputs.extend(load_cases(path));
    }
    inputs
}
