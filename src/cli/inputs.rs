//! Finds and loads the cases that a path on the command line refers to.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;

use crate::capture::Recording;
use crate::case::{Case, find_cases};
use crate::generate::{Selection, from_bytes};

const ARTIFACT_PREFIXES: [&str; 5] = ["crash-", "timeout-", "oom-", "slow-unit-", "minimized-from-"];
const MAX_ARTIFACT_BYTES: u64 = 1 << 20;

/// A file that holds a case. It is loaded only when its turn comes, because a capture can be larger than the memory.
pub struct Input {
    pub path: PathBuf,
    kind: Kind,
    /// What the application got, if the case is a captured launch.
    pub recording: Option<Recording>,
}

enum Kind {
    Case,
    Artifact,
    /// The text says why the path leads to no case.
    Unreadable(String),
}

impl Input {
    fn unreadable(path: &Path, error: &anyhow::Error) -> Input {
        Input { path: path.into(), kind: Kind::Unreadable(format!("{error:#}")), recording: None }
    }

    pub fn load(&self) -> Result<Case> {
        match &self.kind {
            Kind::Case => Case::load(&self.path),
            Kind::Artifact => load_artifact(&self.path),
            Kind::Unreadable(cause) => bail!("{cause}"),
        }
    }

    /// The indices of `inputs` in groups. The captured launches with the same `key` are one group, and any other case is alone.
    pub fn groups<'a, Key: Eq + Hash>(inputs: &'a [Input], key: impl Fn(&'a Recording) -> Key) -> Vec<Vec<usize>> {
        let groups = (0..inputs.len()).into_group_map_by(|&at| inputs[at].recording.as_ref().map(&key).ok_or(at));
        groups.into_values().sorted().collect()
    }
}

/// Each case file under `path`. If there is none, the only entry fails to load, and says why.
pub fn cases_at(path: &Path) -> Vec<Input> {
    let input = |path: PathBuf| match Recording::beside(&path) {
        Ok(recording) => Input { path, kind: Kind::Case, recording },
        Err(error) => Input::unreadable(&path, &error),
    };
    match find_cases(path) {
        Ok(files) if files.is_empty() => {
            vec![Input::unreadable(path, &anyhow!("{}: there is no case.toml in this folder", path.display()))]
        }
        Ok(files) => files.into_iter().map(input).collect(),
        Err(error) => vec![Input::unreadable(path, &error)],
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

/// The cases and the libFuzzer artifacts at or under `path`. A file without an extension is taken for a libFuzzer input.
pub fn cases_and_artifacts_at(path: &Path) -> Vec<Input> {
    let artifact = |path: PathBuf| Input { path, kind: Kind::Artifact, recording: None };
    if path.is_file() && path.extension().is_none() {
        return vec![artifact(path.into())];
    }
    let files = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().flatten().map(|entry| entry.into_path());
    let mut inputs = files.filter(|file| is_artifact(file)).map(artifact).collect_vec();
    if inputs.is_empty() || find_cases(path).is_ok_and(|cases| !cases.is_empty()) {
        inputs.extend(cases_at(path));
    }
    inputs
}
