//! A finding: a reduced bug, as stored in its folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Bug, Failure, Published, case_folders};
use crate::case::{
    CASE_FILE, Case, Found, Level, Mismatch, VALIDATOR_ERROR, Verdict, are_wrong_alike, is_producer, label, read_text,
};
use crate::identity::{Cause, Identity, Shape};
use crate::ir::Scalar;
use crate::{emit, migrate};

pub const FACTS_FILE: &str = "finding.json";
/// The subfolder of a finding for further examples, which have not been shown to have the same cause.
pub(super) const OTHERS: &str = "others";
/// How many examples with the same symptom, levels and shape are used to recognise repeats of one finding.
const MAX_ALIKE_EXAMPLES: usize = 2;

/// The severity of a finding, from most to least serious.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rank {
    Miscompile,
    /// A crash, a hang, a rejected program or an API error.
    Failure,
    /// Only the sign of a zero is wrong, which the conformance suite accepts.
    EdgeValue,
}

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
    /// The driver's error message, without the parts that vary from case to case.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// A prefix of the hash of the outputs.
    pub hash: Option<String>,
}

impl Row {
    pub fn label(&self) -> String {
        label(self.target.as_deref(), &self.driver, &self.version)
    }
}

/// The contents of `finding.json`: the results of running the reduced case on other devices and with other settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Facts {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<Rank>,
    /// Whose tracker the bug belongs in, such as `llvm` or `mesa`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub component: String,
    #[serde(flatten)]
    pub cause: Cause,
    pub table: Vec<Row>,
    /// The wrong values or the driver's error message, as text.
    pub details: String,
    /// The wrong values from which the title and the rank are computed. The file stores only the title and the rank.
    #[serde(skip)]
    pub mismatch: Mismatch,
    /// The case's most distinctive scalar type, followed by the replacement types with which the case also fails.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub types: Vec<Scalar>,
    /// The fingerprints of the cases of bugs that look like this one, and that an experiment has shown to be other bugs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub distinct_from: Vec<String>,
    /// Whether the gallery says that the producer of the case's SPIR-V has the bug, and not the driver that ran the case.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub blames_producer: bool,
    /// The gallery's folder for the same bug, or an inner `None` if triage found no such folder. The outer `None` means
    /// that triage did not compare the finding with the gallery.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub published: Option<Option<String>>,
}

fn present<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(value).map(Some)
}

impl Facts {
    /// Loads the facts in `folder`, or returns empty facts if the file does not exist.
    pub(super) fn load(folder: &Path) -> Result<Facts> {
        let path = folder.join(FACTS_FILE);
        if path.exists() {
            serde_json::from_str(&read_text(&path)?).context(path.display().to_string())
        } else {
            Ok(Facts::default())
        }
    }

    pub fn file(&self) -> (PathBuf, Vec<u8>) {
        (FACTS_FILE.into(), (serde_json::to_string_pretty(self).expect("plain data") + "\n").into())
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub id: String,
    pub folder: PathBuf,
    pub case: Case,
    pub found: Found,
    pub identity: Identity,
    pub facts: Facts,
    /// The further examples of the bug.
    pub others: Vec<Case>,
}

impl Finding {
    pub fn new(case: Case, found: Found, facts: Facts) -> Finding {
        let mut identity = Identity { cause: facts.cause.clone(), ..Identity::of(&case, &found) };
        for row in facts
            .table
            .iter()
            .filter(|row| row.driver == found.driver && ![Verdict::Skip, Verdict::Built].contains(&row.verdict))
        {
            *identity.fails_on.entry(row.label()).or_default() |= row.verdict == found.verdict;
        }
        Finding { id: String::new(), folder: PathBuf::new(), case, found, identity, facts, others: Vec::new() }
    }

    /// Loads a finding from `tests/findings`.
    #[cfg(test)]
    pub fn fixture(name: &str) -> Finding {
        Finding::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/findings").join(name)).unwrap()
    }

    /// The published finding whose name contains `part`.
    #[cfg(test)]
    pub fn published(part: &str) -> Finding {
        super::gallery().unwrap().into_iter().find(|it| it.finding.id.contains(part)).unwrap().finding.clone()
    }

    pub fn is_at(folder: &Path) -> bool {
        folder.join(FACTS_FILE).exists()
    }

    pub fn load(folder: &Path) -> Result<Finding> {
        let case = Case::load(&folder.join(CASE_FILE))?;
        let found = case.found.clone().with_context(|| {
            format!("{}: found: missing, so the case is not a finding", folder.join(CASE_FILE).display())
        })?;
        let id = std::path::absolute(folder)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut facts = Facts::load(folder)?;
        if facts.rank.is_none() {
            facts.mismatch = migrate::mismatch_in(&facts.details, &case);
        }
        // A damaged example must not make its finding unreadable. `replay` names the damage.
        let others = case_folders(&folder.join(OTHERS)).into_iter().flat_map(|it| Case::load(&it.join(CASE_FILE)));
        let others = others.filter(|case| case.found.is_some()).collect();
        Ok(Finding { id, folder: folder.to_owned(), others, ..Finding::new(case, found, facts) })
    }

    pub fn failure(&self) -> Failure<'_> {
        Failure {
            case: &self.case,
            found: &self.found,
            identity: Some(&self.identity),
            distinct_from: &self.facts.distinct_from,
        }
    }

    pub fn to_bug(&self, is_known: bool) -> Bug {
        let (id, identity, case) = (self.id.clone(), self.identity.clone(), self.case.clone());
        Bug { id, identity, case, types: self.facts.types.clone(), is_known, listing: None, published: None }
    }

    /// The finding's own case and each further example, as bugs with the finding's id and cause. If the examples show that any
    /// built-in of a library will do, the finding's own case comes again with that wider shape.
    pub(super) fn to_bugs(&self, is_known: bool) -> Vec<Bug> {
        let first = self.to_bug(is_known);
        let further = self.others.iter().filter_map(|case| {
            let Identity { symptom, levels, shape, .. } = Identity::of(case, case.found.as_ref()?);
            let identity = Identity { symptom, levels, shape, ..self.identity.clone() };
            Some(Bug { identity, case: case.clone(), ..first.clone() })
        });
        let mut examples = vec![first.clone()];
        for example in further {
            let is_alike = |it: &Bug| {
                let [old, new] = [&it.identity, &example.identity].map(|it| (&it.symptom, &it.levels, &it.shape));
                old == new
            };
            // An example like an earlier one is kept too if it is among the first few, as it may need another antidote.
            if examples.iter().filter(|it| is_alike(it)).count() < MAX_ALIKE_EXAMPLES {
                examples.push(example);
            }
        }
        let wide = Shape::library_wide(&examples.iter().map(|it| &it.identity.shape).collect_vec());
        examples.extend(wide.map(|shape| Bug { identity: Identity { shape, ..first.identity.clone() }, ..first }));
        examples
    }

    /// The producer of the case's SPIR-V, if several drivers ran the module and nothing has made it give the right result.
    /// In that case there is no evidence against the driver that happened to run the case first.
    pub fn suspected_producer(&self) -> Option<&'static str> {
        let results = self.rows_at_failing_level().map(|row| (row.driver.as_str(), row.verdict, row.hash.clone()));
        let are_all_wrong = self.found.verdict == Verdict::WrongCode && are_wrong_alike(results);
        let is_module_wrong = are_all_wrong && !self.facts.cause.is_in_driver();
        self.case.route.producer().filter(|_| is_module_wrong || self.facts.blames_producer)
    }

    /// Whether the failing target is a producer of SPIR-V, so that no driver was involved.
    pub fn is_found_in_producer(&self) -> bool {
        is_producer(&self.found.driver)
    }

    /// Whether a producer of SPIR-V wrote a module that `spirv-val` refused, and did not itself fail.
    pub fn has_invalid_module(&self) -> bool {
        self.is_found_in_producer() && self.found.evidence.starts_with(VALIDATOR_ERROR)
    }

    /// The name of the target or SPIR-V producer that the finding blames.
    pub fn culprit(&self) -> String {
        self.suspected_producer().map_or_else(|| self.found.label(), Into::into)
    }

    /// Records that this finding is the `published` bug, or no published bug.
    pub fn set_published(&mut self, published: Option<&Published>) {
        self.facts.published = Some(published.map(|it| it.finding.id.clone()));
        self.facts.blames_producer = published.is_some_and(Published::is_in_producer);
    }

    pub fn lines(&self) -> usize {
        line_count(&self.case)
    }
}

/// How many lines of the case's source are not blank.
pub fn line_count(case: &Case) -> usize {
    emit::source(case).lines().filter(|line| !line.trim().is_empty()).count()
}
