//! The known-issues file: which stored cases fail on which versions of which drivers.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};

use super::store::is_same_example;
use super::{Facts, Finding, Row};
use crate::case::{CASE_FILE, Case, Found, Level, Verdict, read_text, write_file, write_folder};
use crate::emit;
use crate::identity::{Cause, Identity, Symptom};
use crate::ir::Scalar;
use crate::target::Family;

const DEFAULT_PATH: &str = "corpus/known.toml";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct KnownFile {
    #[serde(default)]
    issue: Vec<Entry>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    driver: String,
    versions: VersionReq,
    /// Where other targets with the same version do not have it.
    target: Option<String>,
    /// A case's folder or file, from the known-issues file.
    case: PathBuf,
    /// These three are taken from the case's `found`, if that is of this driver and version.
    verdict: Option<Verdict>,
    levels: Option<Vec<Level>>,
    message: Option<String>,
    link: Option<String>,
}

pub struct KnownIssue {
    pub name: String,
    pub link: Option<String>,
    pub identity: Identity,
    pub types: Vec<Scalar>,
    versions: VersionReq,
    target: Option<String>,
    pub case: Case,
}

#[derive(Default)]
pub struct Known {
    pub path: PathBuf,
    pub issues: Vec<KnownIssue>,
}

fn version_of(text: &str) -> Version {
    let mut parts = text.split('.').map(|part| part.parse().unwrap_or(0));
    let [major, minor, patch] = [(); 3].map(|()| parts.next().unwrap_or(0));
    Version::new(major, minor, patch)
}

impl KnownIssue {
    /// Whether `case` is this issue's own, wherever it lies.
    pub fn stores(&self, case: &Case) -> bool {
        is_same_example(&self.case, case)
    }

    pub fn has_levels(&self, levels: &[Level]) -> bool {
        levels.iter().all(|level| self.identity.levels.contains(level))
    }

    /// Whether its own case fails as it is listed. A message that is not listed is not held against it.
    fn describes(&self, symptom: &Symptom, levels: &[Level]) -> bool {
        let own = &self.identity.symptom;
        let has_message = own.message.is_empty() || own.without_numbers() == symptom.without_numbers();
        own.verdict == symptom.verdict && has_message && self.has_levels(levels)
    }
}

impl Known {
    /// Reads `path`, or else the default file if there is one.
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

    /// Reads the file, or makes it, and keeps others from changing it until the lock is dropped.
    pub fn load_to_change(path: Option<&Path>) -> Result<(Known, File)> {
        let path = path.unwrap_or(Path::new(DEFAULT_PATH));
        let lock = || -> std::io::Result<File> {
            fs::create_dir_all(path.with_file_name(""))?;
            loop {
                let file = File::options().create(true).append(true).open(path)?;
                file.lock()?;
                // Whoever held the lock may have put a new file in this one's place.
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
    ) -> Result<KnownIssue> {
        let (driver, path) = (Family::driver_name(&driver), self.path.with_file_name(&name));
        let path = if path.is_dir() { path.join(CASE_FILE) } else { path };
        let (case, facts) = (Case::load(&path).context("case")?, Facts::load(&path.with_file_name(""))?);
        let verdict = verdict.or(case.found.as_ref().map(|found| found.verdict)).context("verdict: missing")?;
        ensure!(verdict >= Verdict::WrongCode, "verdict: `{verdict}` is not a way to fail");
        ensure!(
            levels.as_ref().is_none_or(|levels| !levels.is_empty()),
            "levels: is empty; list \"O0\", \"O2\" or both"
        );
        let is_own =
            |it: &&Found| it.driver == driver && it.verdict == verdict && versions.matches(&version_of(&it.version));
        let found = case.found.as_ref().filter(is_own);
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
        Ok(KnownIssue { name: name.display().to_string(), link, identity, types, versions, target, case })
    }

    pub fn on(&self, driver: &str, version: &str, target: &str) -> std::vec::IntoIter<&KnownIssue> {
        let applies = |issue: &&KnownIssue| {
            issue.identity.driver == driver
                && issue.versions.matches(&version_of(version))
                && issue.target.as_ref().is_none_or(|own| own == target)
        };
        self.issues.iter().filter(applies).collect_vec().into_iter()
    }

    /// The issue whose own case fails again in the way it did.
    pub fn replayed(&self, case: &Case, found: &Found) -> Option<&KnownIssue> {
        let mut issues = self.on(&found.driver, &found.version, &found.label());
        issues.find(|issue| issue.stores(case) && issue.describes(&Symptom::of(found), &found.levels))
    }

    /// The issue that a finding is an instance of.
    pub fn matching(&self, Finding { case, found, identity, .. }: &Finding) -> Option<&KnownIssue> {
        let mut issues = self.on(&found.driver, &found.version, &found.label());
        self.replayed(case, found)
            .or_else(|| issues.find(|it| it.has_levels(&found.levels) && it.identity.is_same_bug(identity)))
    }

    /// Where a finding's case goes. Another case of that name stays as it is.
    fn place_for(&self, finding: &Finding) -> PathBuf {
        let names = std::iter::once(finding.id.clone()).chain((2..).map(|number| format!("{}-{number}", finding.id)));
        let is_free = |place: &PathBuf| {
            let folder = self.path.with_file_name(place);
            !folder.exists()
                || Case::load(&folder.join(CASE_FILE)).is_ok_and(|held| is_same_example(&held, &finding.case))
        };
        names.map(|name| Path::new("found").join(name)).find(is_free).expect("some number is free")
    }

    /// Copies a finding's case beside the known-issues file, and lists it there for each configuration that it fails
    /// on, or for `versions` of its own driver. Gives the entries that are new.
    pub fn accept(&self, finding: &Finding, versions: Option<VersionReq>, link: Option<String>) -> Result<Vec<String>> {
        let (Finding { found, facts, .. }, case) = (finding, self.place_for(finding));
        let Found { driver, version, device, target, verdict, .. } = found.clone();
        let message = finding.identity.symptom.message.clone();
        let own = Row { driver, version, device, target, level: Level::O0, verdict, message, hash: None };
        let is_own = |row: &&Row| {
            (row.label(), row.verdict) == (own.label(), verdict)
                && (row.message.is_empty() || row.message == own.message)
        };
        let others = facts.table.iter().filter(|row| row.verdict.diverges()).filter(|row| !is_own(row)).cloned();
        let failing = found.levels.iter().map(|&level| Row { level, ..own.clone() }).chain(others).collect_vec();
        let mut entries = Vec::new();
        for first in failing.iter().unique_by(|row| (row.label(), row.verdict, &row.message)) {
            let Row { driver, version, verdict, message, .. } = first.clone();
            let alike = failing
                .iter()
                .filter(|row| (row.label(), row.verdict, &row.message) == (first.label(), verdict, &message));
            let (levels, symptom) =
                (alike.map(|row| row.level).sorted().dedup().collect_vec(), Symptom { verdict, message });
            if self
                .on(&driver, &version, &first.label())
                .any(|it| it.stores(&finding.case) && it.describes(&symptom, &levels))
            {
                continue;
            }
            let mut twins = facts.table.iter().filter(|row| (&row.driver, &row.version) == (&driver, &version));
            let has_sound_twin =
                twins.any(|row| row.verdict.passes() && failing.iter().all(|it| it.label() != row.label()));
            let exact =
                format!("={}", version.split('.').map(|part| part.parse().unwrap_or(0u64)).join(".")).parse()?;
            entries.push(Entry {
                versions: versions.clone().filter(|_| driver == found.driver).unwrap_or(exact),
                driver,
                target: has_sound_twin.then(|| first.label()),
                case: case.clone(),
                verdict: Some(verdict),
                levels: Some(levels),
                message: Some(symptom.message).filter(|message| !message.is_empty()),
                link: link.clone(),
            });
        }
        let name = |entry: &Entry| {
            format!(
                "{} {} ({})",
                entry.target.as_ref().unwrap_or(&entry.driver),
                entry.versions,
                entry.verdict.unwrap_or(found.verdict)
            )
        };
        let issue = entries.into_iter().unique_by(|it| (name(it), it.levels.clone(), it.message.clone())).collect_vec();
        let names = issue.iter().map(name).collect_vec();
        if !issue.is_empty() {
            let contents = self.with_entries(issue).with_context(|| self.path.display().to_string())?;
            let folder = self.path.with_file_name(&case);
            if !folder.exists() {
                write_folder(&folder, &[emit::files(&finding.case), vec![facts.file()]].concat())?;
            }
            write_file(&self.path, &contents)?;
        }
        Ok(names)
    }

    /// The file's bytes as they are, in whatever encoding, and after them new entries with the file's line ends.
    fn with_entries(&self, issue: Vec<Entry>) -> Result<Vec<u8>> {
        let (before, added) = (fs::read(&self.path)?, toml::to_string(&KnownFile { issue })?);
        let is_valid = toml::from_str::<KnownFile>(&format!("{}\n{added}", read_text(&self.path)?)).is_ok();
        ensure!(is_valid, "issue: is written as `issue = [...]`, which cannot be added to; write `[[issue]]` tables");
        let gap = match before.last() {
            None => "",
            Some(b'\n') => "\n",
            Some(_) => "\n\n",
        };
        let line_end = if before.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        Ok([before, format!("{gap}{added}").replace('\n', line_end).into()].concat())
    }
}
