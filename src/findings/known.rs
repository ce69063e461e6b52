//! The known-issues file: which stored cases fail on which versions of which drivers.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use semver::VersionReq;
use serde::{Deserialize, Serialize};

use super::bug::{Listing, parse_version};
use super::{Bug, Facts, Finding, explain, is_same_example};
use crate::case::{CASE_FILE, Case, Found, Level, Verdict, read_text};
use crate::identity::{Cause, Identity, Symptom};
use crate::target::Family;

const DEFAULT_PATH: &str = "corpus/known.toml";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KnownFile {
    #[serde(default)]
    pub issue: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub driver: String,
    pub versions: VersionReq,
    /// The only target that has the bug, if other targets with the same driver version do not have it.
    pub target: Option<String>,
    /// The case's folder or file, relative to the known-issues file.
    pub case: PathBuf,
    /// The verdict, the levels and the message default to the case's `[found]` table, if that table names this driver
    /// and a matching version.
    pub verdict: Option<Verdict>,
    pub levels: Option<Vec<Level>>,
    pub message: Option<String>,
    pub link: Option<String>,
}

#[derive(Default)]
pub struct Known {
    pub path: PathBuf,
    pub issues: Vec<Bug>,
}

impl Known {
    /// Reads `path` or, if no path is given, the default file if it exists.
    pub fn load(path: Option<&Path>) -> Result<Known> {
        let known = Known { path: path.unwrap_or(Path::new(DEFAULT_PATH)).to_owned(), issues: Vec::new() };
        if path.is_none() && !known.path.exists() {
            return Ok(known);
        }
        let name = known.path.display().to_string();
        let file: KnownFile = toml::from_str(&read_text(&known.path)?).context(name.clone())?;
        let issues = file.issue.into_iter().enumerate();
        let issues = issues
            .map(|(at, entry)| known.issue(entry).with_context(|| format!("{name}: issue[{at}]")))
            .try_collect()?;
        Ok(Known { issues, ..known })
    }

    /// Reads or creates the file, and locks it against other writers until the returned `File` is dropped.
    pub fn load_locked(path: Option<&Path>) -> Result<(Known, File)> {
        let path = path.unwrap_or(Path::new(DEFAULT_PATH));
        let lock = || -> std::io::Result<File> {
            fs::create_dir_all(path.with_file_name(""))?;
            loop {
                let file = File::options().create(true).append(true).open(path)?;
                file.lock()?;
                // The previous holder of the lock may have replaced the file.
                if file.metadata()?.ino() == path.metadata()?.ino() {
                    return Ok(file);
                }
            }
        };
        let lock = lock().with_context(|| format!("cannot write {}", path.display()))?;
        Ok((Known::load(Some(path))?, lock))
    }

    fn issue(
        &self,
        Entry { driver, versions, target, case: name, verdict, levels, message, link }: Entry,
    ) -> Result<Bug> {
        let (driver, path) = (Family::driver_name(&driver), self.path.with_file_name(&name));
        let path = if path.is_dir() { path.join(CASE_FILE) } else { path };
        let (case, facts) = (Case::load(&path).context("case")?, Facts::load(&path.with_file_name(""))?);
        let verdict = verdict.or(case.found.as_ref().map(|found| found.verdict)).context("verdict: missing")?;
        ensure!(verdict >= Verdict::WrongCode, "verdict: `{verdict}` is not a way to fail");
        ensure!(
            levels.as_ref().is_none_or(|levels| !levels.is_empty()),
            "levels: is empty; list \"O0\", \"O2\" or both"
        );
        let matches_entry =
            |it: &&Found| it.driver == driver && it.verdict == verdict && versions.matches(&parse_version(&it.version));
        let found = case.found.as_ref().filter(matches_entry);
        let message = message.or(found.map(|found| Symptom::of(found).message)).unwrap_or_default();
        let identity = Identity {
            symptom: Symptom { verdict, message },
            cause: if found.is_some() { facts.cause } else { Cause::default() },
            levels: levels
                .or(found.map(|found| found.levels.clone()))
                .unwrap_or(Level::BOTH.into())
                .into_iter()
                .sorted()
                .collect(),
            fails_on: Default::default(),
            shape: crate::identity::Shape::of(&case),
            driver,
        };
        let types = if found.is_some() { facts.types } else { Vec::new() };
        let listing = Some(Listing { versions, target, link });
        Ok(Bug { id: name.display().to_string(), identity, case, types, is_known: true, listing, published: None })
    }

    /// The entries that list `case` itself for the target with this driver, version and name.
    pub fn entries_for(&self, case: &Case, driver: &str, version: &str, target: &str) -> impl Iterator<Item = &Bug> {
        self.issues.iter().filter(move |it| it.affects(driver, version, target) && is_same_example(&it.case, case))
    }

    /// The known issue that explains `finding`.
    pub fn issue_for(&self, finding: &Finding) -> Option<&Bug> {
        explain(&self.issues, finding.failure())
    }

    /// Whether an entry with the case of `issue` applies to the target with this version and name.
    pub fn lists_on(&self, issue: &Bug, version: &str, target: &str) -> bool {
        self.issues.iter().any(|it| it.id == issue.id && it.affects(&issue.identity.driver, version, target))
    }
}
