//! Adds findings to the known-issues file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use semver::VersionReq;

use super::known::{Entry, KnownFile};
use super::{Finding, Known, Row, example_folder, is_same_example};
use crate::case::{CASE_FILE, Case, Found, Level, read_text, write_file, write_folder};
use crate::emit;
use crate::identity::Symptom;

/// The failures of one case that are to be listed as known issues.
pub struct Acceptance<'a> {
    pub finding: &'a Finding,
    /// The further example that fails, unless it is the finding's own case.
    pub example: Option<&'a Case>,
    pub failing: Vec<Row>,
    /// The results of all configurations, which tell whether other targets with the same version pass.
    pub table: Vec<Row>,
    /// The version range for the entries of `driver`, or of all drivers. The default is the version that failed.
    pub versions: Option<VersionReq>,
    pub driver: Option<&'a str>,
    pub link: Option<String>,
}

impl<'a> Acceptance<'a> {
    /// The failures that `finding` has recorded. `versions` applies to the finding's own driver.
    fn as_filed(finding: &'a Finding, versions: Option<VersionReq>, link: Option<String>) -> Acceptance<'a> {
        let Finding { found, facts, .. } = finding;
        let Found { driver, version, device, target, verdict, .. } = found.clone();
        let message = finding.identity.symptom.message.clone();
        let own = Row { driver, version, device, target, level: Level::O0, verdict, message, hash: None };
        let is_own = |row: &&Row| {
            (row.label(), row.verdict) == (own.label(), verdict)
                && (row.message.is_empty() || row.message == own.message)
        };
        let others = facts.table.iter().filter(|row| row.verdict.diverges()).filter(|row| !is_own(row)).cloned();
        let failing = found.levels.iter().map(|&level| Row { level, ..own.clone() }).chain(others).collect();
        let (table, driver) = (facts.table.clone(), Some(found.driver.as_str()));
        Acceptance { finding, example: None, failing, table, versions, driver, link }
    }
}

impl Entry {
    fn name(&self) -> String {
        let (target, verdict) = (self.target.as_ref().unwrap_or(&self.driver), self.verdict.iter().format(""));
        format!("{target} {} ({verdict})", self.versions)
    }
}

impl Known {
    /// The folder for a finding's case, relative to the known-issues file. If a different case already has the
    /// finding's name, a number is appended.
    fn folder_for(&self, finding: &Finding) -> PathBuf {
        let names = std::iter::once(finding.id.clone()).chain((2..).map(|number| format!("{}-{number}", finding.id)));
        let is_free = |place: &PathBuf| {
            let folder = self.path.with_file_name(place);
            !folder.exists()
                || Case::load(&folder.join(CASE_FILE)).is_ok_and(|existing| is_same_example(&existing, &finding.case))
        };
        names.map(|name| Path::new("found").join(name)).find(is_free).expect("some number is free")
    }

    /// An entry for each way of failing that is not listed yet. `folder` is that of the finding.
    fn new_entries(&self, acceptance: &Acceptance, folder: &Path) -> Result<Vec<Entry>> {
        let Acceptance { finding, example, failing, table, versions, link, .. } = acceptance;
        let (case, mut entries) = (example.unwrap_or(&finding.case), Vec::new());
        for first in failing.iter().unique_by(|row| (row.label(), row.verdict, &row.message)) {
            let Row { driver, version, verdict, message, .. } = first.clone();
            let same_failure = failing
                .iter()
                .filter(|row| (row.label(), row.verdict, &row.message) == (first.label(), verdict, &message));
            let (levels, symptom) =
                (same_failure.map(|row| row.level).sorted().dedup().collect_vec(), Symptom { verdict, message });
            if self.entries_for(case, &driver, &version, &first.label()).any(|it| it.fails_as(&symptom, &levels)) {
                continue;
            }
            let mut same_version = table.iter().filter(|row| (&row.driver, &row.version) == (&driver, &version));
            let passes_on_other_target =
                same_version.any(|row| row.verdict.passes() && failing.iter().all(|it| it.label() != row.label()));
            let exact =
                format!("={}", version.split('.').map(|part| part.parse().unwrap_or(0u64)).join(".")).parse()?;
            // An entry without a message would take that of the case's `[found]` table.
            let has_filed_message = case.found.as_ref().is_some_and(|found| !Symptom::of(found).message.is_empty());
            entries.push(Entry {
                versions: versions.clone().filter(|_| acceptance.driver.is_none_or(|it| it == driver)).unwrap_or(exact),
                driver,
                target: passes_on_other_target.then(|| first.label()),
                case: example.map_or(folder.into(), |example| folder.join(example_folder(example))),
                verdict: Some(verdict),
                levels: Some(levels),
                message: Some(symptom.message).filter(|message| !message.is_empty() || has_filed_message),
                link: link.clone(),
            });
        }
        Ok(entries.into_iter().unique_by(|it| (it.name(), it.levels.clone(), it.message.clone())).collect())
    }

    /// Accepts `finding` for each configuration on which it has failed. Returns the names of the new entries.
    pub fn accept(&self, finding: &Finding, versions: Option<VersionReq>, link: Option<String>) -> Result<Vec<String>> {
        Ok(self.accept_all(&[Acceptance::as_filed(finding, versions, link)])?.concat())
    }

    /// Copies each finding's case and further examples next to the known-issues file, and adds an entry for each way of
    /// failing. Returns the names of the new entries of each acceptance.
    pub fn accept_all(&self, acceptances: &[Acceptance]) -> Result<Vec<Vec<String>>> {
        let places = acceptances.iter().map(|it| self.folder_for(it.finding)).collect_vec();
        let entries: Vec<Vec<Entry>> =
            acceptances.iter().zip(&places).map(|(it, place)| self.new_entries(it, place)).try_collect()?;
        let contents = Some(entries.concat()).filter(|issue| !issue.is_empty()).map(|issue| self.with_entries(issue));
        let contents = contents.transpose().with_context(|| self.path.display().to_string())?;
        for ((Acceptance { finding, .. }, place), entries) in acceptances.iter().zip(&places).zip(&entries) {
            let folder = self.path.with_file_name(place);
            if !folder.exists() && !entries.is_empty() {
                write_folder(&folder, &[emit::files(&finding.case), vec![finding.facts.file()]].concat())?;
            }
            // A finding that is listed already may have gained examples since.
            for example in finding.others.iter().filter(|_| folder.exists()) {
                let folder = folder.join(example_folder(example));
                if !folder.exists() {
                    write_folder(&folder, &emit::files(example))?;
                }
            }
        }
        contents.iter().try_for_each(|contents| write_file(&self.path, contents))?;
        Ok(entries.iter().map(|entries| entries.iter().map(Entry::name).collect()).collect())
    }

    /// Returns the file's bytes unchanged, whatever their encoding, followed by the new entries with the file's line
    /// endings.
    fn with_entries(&self, issue: Vec<Entry>) -> Result<Vec<u8>> {
        let (before, added) = (fs::read(&self.path)?, toml::to_string(&KnownFile { issue })?);
        let is_valid = toml::from_str::<KnownFile>(&format!("{}\n{added}", read_text(&self.path)?)).is_ok();
        ensure!(is_valid, "issue: is written as `issue = [...]`, which cannot be added to; use `[[issue]]` tables");
        let separator = match before.last() {
            None => "",
            Some(b'\n') => "\n",
            Some(_) => "\n\n",
        };
        let line_end = if before.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
        Ok([before, format!("{separator}{added}").replace('\n', line_end).into()].concat())
    }
}
