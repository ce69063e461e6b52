//! What the application itself got from a captured launch. It is saved beside the case, in `capture.toml`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::convert::Converted;
use crate::case::{CASE_FILE, Case, Files, Level, Outcome, Output, Verdict, WrongValue, read_text, show_number};
use crate::check::{CaseVariability, Cell, Device, Examination, Halted, Testbed, evidence, judge, mismatch};
use crate::emit;

const FILE: &str = "capture.toml";

#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    pub kernel: String,
    /// The number of the launch among those of its kernel.
    pub launch: u64,
    /// An id that the launches of one program share.
    pub program: String,
    pub platform: String,
    pub device: String,
    pub driver_version: String,
    pub level: Level,
    /// A hash of `case.toml` and of the source. The results say nothing about a case that has been edited.
    pub case_hash: String,
    /// The file with the final contents of each buffer that has changed. This is `None` if the results were not recorded.
    pub results: Option<BTreeMap<String, PathBuf>>,
}

/// How a replay compares with what the application got, on the same device and at the same level.
pub enum Fidelity {
    Same,
    /// The replay on the device with this id gives something else. The text says what.
    Differs(usize, String),
    /// The device is not in use, the case has been edited, or the results were not recorded.
    Unknown,
}

fn case_hash(toml: &[u8], case: &Case) -> String {
    blake3::Hasher::new().update(toml).update(&emit::code(case)).finalize().to_hex()[..32].into()
}

impl Recording {
    /// The files of a captured case.
    pub(super) fn files(mut self, Converted { case, results }: Converted) -> Result<Files> {
        let mut files = emit::files(&case);
        self.case_hash =
            files.iter().filter(|(name, _)| name == CASE_FILE).map(|(_, toml)| case_hash(toml, &case)).collect();
        self.results = results.map(|results| {
            let save = |(at, (name, contents)): (usize, (String, crate::case::Contents))| {
                let file = PathBuf::from(format!("result-{at}.bin"));
                files.push((file.clone(), contents.to_vec()));
                (name, file)
            };
            results.into_iter().enumerate().map(save).collect()
        });
        files.push((FILE.into(), toml::to_string(&self)?.into()));
        Ok(files)
    }

    /// The recording beside the case file at `path`, if there is one.
    pub fn beside(path: &Path) -> Result<Option<Recording>> {
        let file = path.with_file_name(FILE);
        let load = || toml::from_str(&read_text(&file)?).with_context(|| file.display().to_string());
        (path.ends_with(CASE_FILE) && file.exists()).then(load).transpose()
    }

    /// Launches with the same group are of one kernel of one program.
    pub fn group(&self) -> (&str, &str) {
        (&self.program, &self.kernel)
    }

    fn is_from(&self, device: &Device) -> bool {
        let (info, recorded) = (&device.info, [&self.platform, &self.device, &self.driver_version]);
        [&info.platform, &info.name, &info.driver_version].map(|it| it.trim()) == recorded.map(|it| it.trim())
            && device.target.options.is_empty()
    }

    /// Runs and judges the launch's `case`.
    pub fn examine<'a>(&self, testbed: &'a Testbed, case: &Case) -> Result<Examination<'a>> {
        let has_run_here = testbed.devices.iter().any(|device| self.is_from(device));
        testbed.examine_launch(case).map_err(|error| match has_run_here && !error.is::<Halted>() {
            true => error
                .context("the program ran this launch, so the case has been edited or is not faithful to the program"),
            false => error,
        })
    }

    /// Compares the `examination` of `case`, which was loaded from `path`, with the recorded results.
    pub fn fidelity(&self, path: &Path, case: &Case, examination: &Examination) -> Result<Fidelity> {
        let is_original = |Cell { device, level, verdict, .. }: &&Cell| {
            self.is_from(device) && *level == self.level && ![Verdict::Skip, Verdict::Built].contains(verdict)
        };
        // Several targets can look alike, as two builds of one driver do.
        let cells = examination.cells.iter().filter(is_original).collect_vec();
        let (Some(results), Some(first)) = (&self.results, cells.first()) else { return Ok(Fidelity::Unknown) };
        if self.case_hash != case_hash(&fs::read(path)?, case) {
            return Ok(Fidelity::Unknown);
        }
        let differences: Vec<Option<String>> =
            cells.iter().map(|cell| difference(path, case, results, &cell.outcome)).try_collect()?;
        let differences = differences.into_iter().collect::<Option<Vec<String>>>();
        Ok(differences.map_or(Fidelity::Same, |mut all| Fidelity::Differs(first.device.id, all.remove(0))))
    }
}

/// How `outcome` differs from the recorded `results`, if it does.
fn difference(
    path: &Path,
    case: &Case,
    results: &BTreeMap<String, PathBuf>,
    outcome: &Outcome,
) -> Result<Option<String>> {
    let Some(outputs) = outcome.outputs() else {
        return Ok(Some(format!("the replay fails: {}", evidence(outcome).lines().next().unwrap_or_default())));
    };
    let mut recorded = Vec::new();
    for ((name, buffer), output) in case.compared().zip(outputs) {
        // A file is hashed before it is loaded, because it can be large and is usually equal to the output.
        let load = |file: &Path| -> std::io::Result<_> {
            let is_equal =
                blake3::Hasher::new().update_reader(File::open(file)?)?.finalize() == blake3::hash(&output.bytes);
            Ok(if is_equal { output.bytes.clone() } else { fs::read(file)?.into() })
        };
        let bytes = match results.get(name).map(|file| path.with_file_name(file)) {
            Some(file) => load(&file).with_context(|| file.display().to_string())?,
            None => buffer.init.clone().unwrap_or_default(),
        };
        anyhow::ensure!(
            bytes.len() == buffer.size(),
            "{}: the result for `{name}` has the wrong size",
            path.with_file_name(FILE).display()
        );
        recorded.push(Output { bytes, stray_write: false });
    }
    if recorded == outputs {
        return Ok(None);
    }
    let variability = CaseVariability::of(case);
    let allowance = variability.allowance(&case.expecting(&recorded));
    let expected = if variability.depends_on_atomic_order() { allowance.decidable } else { allowance.exact };
    Ok((judge(&expected, outcome) != Verdict::Agree).then(|| match mismatch(&expected, outcome).values.first() {
        Some(WrongValue { buffer, index, scalar, expected, actual, .. }) => {
            let [got, replayed] = [expected, actual].map(|bits| show_number(*scalar, *bits));
            format!("the program got {got} in {buffer}[{index}], and the replay gives {replayed}")
        }
        None => "the replay writes outside a buffer".into(),
    }))
}
