//! A reduced bug, as its folder holds it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::Signature;
use crate::case::{CASE_FILE, Case, Found, Level, Verdict, label, read_text};
use crate::emit;

pub(super) const FACTS_FILE: &str = "finding.json";

/// One configuration's result for the reduced case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub driver: String,
    pub version: String,
    pub device: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    pub level: Level,
    pub verdict: Verdict,
    /// The start of the hash of its outputs.
    pub hash: Option<String>,
}

impl Row {
    pub fn label(&self) -> String {
        label(self.target.as_deref(), &self.driver, &self.version)
    }
}

/// What was learnt by running the reduced case in other ways.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    pub table: Vec<Row>,
    /// The wrong values, or what the driver said.
    pub details: String,
    /// For each driver switch, whether the bug vanishes with it.
    pub switches: BTreeMap<String, bool>,
    /// For a driver that interprets the optimiser's output as it is, the kinds of type there that the language lacks.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unusual_types: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub id: String,
    pub folder: PathBuf,
    pub case: Case,
    pub found: Found,
    pub signature: Signature,
    pub facts: Facts,
}

impl Finding {
    pub fn is_at(folder: &Path) -> bool {
        folder.join(FACTS_FILE).exists()
    }

    pub fn load(folder: &Path) -> Result<Finding> {
        let case = Case::load(&folder.join(CASE_FILE))?;
        let found = case
            .found
            .clone()
            .with_context(|| format!("{}: found: missing, so it is no finding", folder.join(CASE_FILE).display()))?;
        let path = folder.join(FACTS_FILE);
        let facts = if path.exists() {
            serde_json::from_str(&read_text(&path)?).with_context(|| path.display().to_string())?
        } else {
            Facts::default()
        };
        let id = std::path::absolute(folder)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Finding { id, folder: folder.to_owned(), signature: Signature::of(&case, &found), case, found, facts })
    }

    pub fn lines(&self) -> usize {
        emit::source(&self.case).lines().filter(|line| !line.trim().is_empty()).count()
    }

    /// Whether its case fails on a target with its driver, if it has run there.
    fn fails_on(&self, target: &str) -> Option<bool> {
        let ran_there =
            |row: &&Row| row.driver == self.found.driver && row.label() == target && row.verdict != Verdict::Skip;
        self.facts.table.iter().filter(ran_there).map(|row| row.verdict.diverges()).max()
    }

    pub fn affects(&self, driver: &str, target: &str) -> bool {
        self.found.driver == driver && (self.found.label() == target || self.fails_on(target) == Some(true))
    }

    /// Whether both come to the same unusual types, if both come to any. Sources of many shapes do.
    pub fn has_types_of(&self, other: &Finding) -> Option<bool> {
        let [own, others] = [self, other].map(|it| &it.facts.unusual_types);
        (!own.is_empty() && !others.is_empty()).then(|| own == others)
    }

    /// One bug has one set of unusual types, or one signature. Or else one case needs only a part of what the other
    /// does, and the two fail on the same versions of the driver and vanish with the same switches.
    pub fn is_same_bug(&self, other: &Finding) -> bool {
        let agrees_on = |row: &Row| {
            let [own, others] = [self, other].map(|it| it.fails_on(&row.label()));
            own.zip(others).is_none_or(|(own, others)| own == others)
        };
        let behaves_alike = self.facts.table.iter().all(agrees_on) && self.facts.switches == other.facts.switches;
        let related = self.signature.covers(&other.signature) || other.signature.covers(&self.signature);
        let shares_a_version = self.affects(&other.found.driver, &other.found.label())
            || other.affects(&self.found.driver, &self.found.label());
        let looks_alike = self.signature.same(&other.signature) || (related && behaves_alike);
        shares_a_version && self.has_types_of(other).unwrap_or(looks_alike)
    }
}
