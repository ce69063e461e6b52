//! The known-issues file: which stored cases fail on which versions of which drivers.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};

use super::{Finding, Signature};
use crate::case::{CASE_FILE, Case, Found, Level, Verdict, read_text, write_file, write_folder};
use crate::emit;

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
    /// Needed only if the case has no `found` to tell it.
    verdict: Option<Verdict>,
    link: Option<String>,
}

pub struct KnownIssue {
    pub name: String,
    pub link: Option<String>,
    pub signature: Signature,
    versions: VersionReq,
    target: Option<String>,
    case: Case,
}

#[derive(Default)]
pub struct Known {
    pub path: PathBuf,
    pub issues: Vec<KnownIssue>,
}

impl KnownIssue {
    pub fn applies_to(&self, driver: &str, version: &str, target: &str) -> bool {
        let mut parts = version.split('.').map(|part| part.parse().unwrap_or(0));
        let [major, minor, patch] = [(); 3].map(|()| parts.next().unwrap_or(0));
        self.signature.driver == driver
            && self.target.as_ref().is_none_or(|own| own == target)
            && self.versions.matches(&Version::new(major, minor, patch))
    }

    /// Whether `case` is this issue's own, wherever it lies.
    pub fn stores(&self, case: &Case) -> bool {
        emit::source(&self.case) == emit::source(case)
            && self.case.headers.files.values().eq(case.headers.files.values())
            && (&self.case.steps, &self.case.buffers) == (&case.steps, &case.buffers)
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

    fn issue(&self, Entry { driver, versions, target, case: name, verdict, link }: Entry) -> Result<KnownIssue> {
        let path = self.path.with_file_name(&name);
        let case = Case::load(&if path.is_dir() { path.join(CASE_FILE) } else { path }).context("case")?;
        let verdict = verdict.or(case.found.as_ref().map(|found| found.verdict)).context("verdict: missing")?;
        ensure!(verdict >= Verdict::WrongCode, "verdict: `{verdict}` is not a way to fail");
        let (evidence, levels) =
            case.found.clone().map_or((String::new(), Level::BOTH.into()), |it| (it.evidence, it.levels));
        let (version, device, env, options, cpu) = Default::default();
        let found = Found {
            driver,
            version,
            device,
            target: None,
            env,
            options,
            cpu,
            verdict,
            levels,
            evidence,
            rate: None,
            suspect: false,
        };
        Ok(KnownIssue {
            name: name.display().to_string(),
            link,
            signature: Signature::of(&case, &found),
            versions,
            target,
            case,
        })
    }

    pub fn on(&self, driver: &str, version: &str, target: &str) -> std::vec::IntoIter<&KnownIssue> {
        self.issues.iter().filter(|issue| issue.applies_to(driver, version, target)).collect_vec().into_iter()
    }

    /// The issue whose own case fails again in the way it did.
    pub fn replayed(&self, case: &Case, found: &Found) -> Option<&KnownIssue> {
        self.on(&found.driver, &found.version, &found.label())
            .find(|issue| issue.stores(case) && issue.signature.verdict == found.verdict)
    }

    /// The issue that a reduced case is an instance of.
    pub fn matching(&self, case: &Case, found: &Found) -> Option<&KnownIssue> {
        let signature = Signature::of(case, found);
        self.replayed(case, found).or_else(|| {
            self.on(&found.driver, &found.version, &found.label()).find(|it| it.signature.covers(&signature))
        })
    }

    /// Copies a finding's case beside the known-issues file, and lists it there for each configuration that it fails
    /// on, or for `versions` of its own driver. Gives the entries that are new.
    pub fn accept(&self, finding: &Finding, versions: Option<VersionReq>, link: Option<String>) -> Result<Vec<String>> {
        let (found, case) = (&finding.found, Path::new("found").join(&finding.id));
        let failing = finding
            .facts
            .table
            .iter()
            .filter(|row| row.verdict.diverges())
            .map(|row| (&row.driver, &row.version, row.label(), row.verdict));
        let failing =
            [(&found.driver, &found.version, found.label(), found.verdict)].into_iter().chain(failing).unique();
        let mut entries = Vec::new();
        for (driver, version, target, verdict) in failing {
            let mut alike = finding.facts.table.iter().filter(|row| (&row.driver, &row.version) == (driver, version));
            let has_sound_twin = alike
                .any(|row| !finding.facts.table.iter().any(|it| it.label() == row.label() && !it.verdict.passes()));
            let is_listed = self
                .on(driver, version, &target)
                .any(|issue| issue.stores(&finding.case) && issue.signature.verdict == verdict);
            let exact =
                format!("={}", version.split('.').map(|part| part.parse().unwrap_or(0u64)).join(".")).parse()?;
            let versions = versions.clone().filter(|_| *driver == found.driver).unwrap_or(exact);
            let entry = Entry {
                driver: driver.clone(),
                versions,
                target: has_sound_twin.then_some(target),
                case: case.clone(),
                verdict: Some(verdict),
                link: link.clone(),
            };
            entries.extend((!is_listed).then_some(entry));
        }
        let name = |entry: &Entry| {
            format!(
                "{} {} ({})",
                entry.target.as_ref().unwrap_or(&entry.driver),
                entry.versions,
                entry.verdict.unwrap_or(found.verdict)
            )
        };
        let issue = entries.into_iter().unique_by(name).collect_vec();
        let names = issue.iter().map(name).collect_vec();
        if !issue.is_empty() {
            write_folder(&self.path.with_file_name(&case), &emit::files(&finding.case))?;
            // Appending keeps the user's comments and order.
            let before = if self.path.exists() { read_text(&self.path)? } else { String::new() };
            let text = format!("{}\n\n{}", before.trim_end(), toml::to_string(&KnownFile { issue })?);
            write_file(&self.path, text.trim_start().as_bytes())?;
        }
        Ok(names)
    }
}
