//! Adds a finding to the known-issues file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use semver::VersionReq;

use super::known::{Entry, KnownFile};
use super::{Finding, Known, Row, is_same_example};
use crate::case::{CASE_FILE, Case, Found, Level, read_text, write_file, write_folder};
use crate::emit;
use crate::identity::Symptom;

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

    /// Copies a finding's case next to the known-issues file, and adds an entry for each configuration on which the
    /// case fails. `versions` overrides the version range for the finding's own driver. Returns the names of the new
    /// entries.
    pub fn accept(&self, finding: &Finding, versions: Option<VersionReq>, link: Option<String>) -> Result<Vec<String>> {
        let (Finding { found, facts, .. }, case) = (finding, self.folder_for(finding));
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
            let same_failure = failing
                .iter()
                .filter(|row| (row.label(), row.verdict, &row.message) == (first.label(), verdict, &message));
            let (levels, symptom) =
                (same_failure.map(|row| row.level).sorted().dedup().collect_vec(), Symptom { verdict, message });
            if self
                .entries_for(&finding.case, &driver, &version, &first.label())
                .any(|it| it.fails_as(&symptom, &levels))
            {
                continue;
            }
            let mut same_version = facts.table.iter().filter(|row| (&row.driver, &row.version) == (&driver, &version));
            let passes_on_other_target =
                same_version.any(|row| row.verdict.passes() && failing.iter().all(|it| it.label() != row.label()));
            let exact =
                format!("={}", version.split('.').map(|part| part.parse().unwrap_or(0u64)).join(".")).parse()?;
            entries.push(Entry {
                versions: versions.clone().filter(|_| driver == found.driver).unwrap_or(exact),
                driver,
                target: passes_on_other_target.then(|| first.label()),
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
