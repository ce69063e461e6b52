//! Asking a driver where a case goes wrong: at which pass, and with which switches it does not.

use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::Result;
use itertools::Itertools;
use regex::Regex;

use super::predicate::SameBug;
use crate::case::Case;
use crate::case::Verdict;
use crate::check::{Attempt, ProgramRun, judge};
use crate::export::Insight;
use crate::identity::Cause;
use crate::target::Dump;

/// More than any kernel has passes.
const NO_LIMIT: usize = 1 << 24;

fn limit(passes: usize) -> String {
    format!("-opt-bisect-limit={passes}")
}

impl SameBug<'_> {
    fn recorded(&self, case: &Case, environment: &[(&str, &str)]) -> Result<ProgramRun> {
        self.testbed.run_alone(self.device, case, self.level, Attempt { environment, recorded: true, ..self.attempt() })
    }

    fn passes_with(&self, case: &Case, variable: (&str, &str)) -> Result<bool> {
        let attempt = Attempt { environment: &[variable], ..self.attempt() };
        Ok(judge(case, &self.testbed.run(self.device, case, self.level, attempt)?).passes())
    }

    /// A hang costs its whole limit at each try, and a flaky failure answers at random.
    fn can_be_asked(&self) -> bool {
        self.found.verdict != Verdict::Hang && self.found.rate.is_none()
    }

    /// The variable that takes options for its LLVM. Half-optimised code is kept off a GPU.
    fn llvm_variable(&self) -> Option<&'static str> {
        self.device.llvm_variable().filter(|_| !self.device.info.is_gpu && self.can_be_asked())
    }

    /// The name and the number of each pass that runs on `case`.
    fn passes_of(&self, case: &Case, variable: &str) -> Result<Vec<(String, usize)>> {
        static RUNNING: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"BISECT: running pass \((\d+)\) (.+?) on ").expect("a valid pattern"));
        let listing = self.recorded(case, &[(variable, &limit(NO_LIMIT))])?.log;
        Ok(RUNNING.captures_iter(&listing).map(|line| (line[2].to_owned(), line[1].parse().unwrap_or(0))).collect())
    }

    /// Whether `case` turns wrong at a run of pass `name`. Searching only those runs takes a third of a whole bisection.
    fn turns_wrong_at(&self, case: &Case, variable: &str, name: &str) -> Result<bool> {
        let runs = self
            .passes_of(case, variable)?
            .into_iter()
            .filter(|(pass, _)| pass == name)
            .map(|(_, at)| at)
            .collect_vec();
        let (mut sound, mut wrong) = (0, runs.len());
        while sound < wrong {
            let middle = (sound + wrong) / 2;
            match self.passes_with(case, (variable, &limit(runs[middle])))? {
                true => sound = middle + 1,
                false => wrong = middle,
            }
        }
        runs.get(wrong).map_or(Ok(false), |first| self.passes_with(case, (variable, &limit(first.saturating_sub(1)))))
    }

    /// The name and the number of the first pass after which `case` fails, if it passes without any.
    fn bisect(&self, case: &Case, variable: &str) -> Result<Option<(String, usize)>> {
        if !self.passes_with(case, (variable, &limit(0)))? {
            return Ok(None);
        }
        let passes = self.passes_of(case, variable)?;
        // With `sound` passes it is right, and with `wrong` it is not.
        let (mut sound, mut wrong, mut is_same) = (0, passes.len(), true);
        while wrong - sound > 1 {
            let middle = (sound + wrong) / 2;
            let attempt = Attempt { environment: &[(variable, &limit(passes[middle - 1].1))], ..self.attempt() };
            match self.testbed.run(self.device, case, self.level, attempt)? {
                outcome if judge(case, &outcome).passes() => sound = middle,
                outcome => (wrong, is_same) = (middle, self.shown_by(case, &outcome)),
            }
        }
        // A pipeline that is cut short can fail in a way of its own.
        Ok(wrong.checked_sub(1).filter(|_| is_same).map(|at| passes[at].clone()))
    }

    /// The first pass that the case passes without, of those that can be turned off alone.
    fn optional_pass(&self, case: &Case, variable: &str) -> Result<Option<String>> {
        for (name, option) in self.device.family.optional_passes {
            if self.passes_with(case, (variable, option))? {
                return Ok(Some(name.to_string()));
            }
        }
        Ok(None)
    }

    fn guilty_pass(&self, case: &Case) -> Result<Option<(String, Option<usize>)>> {
        let Some(variable) = self.llvm_variable() else { return Ok(None) };
        Ok(match self.bisect(case, variable)? {
            Some((name, number)) => Some((name, Some(number))),
            None if self.found.levels.len() == 1 => self.optional_pass(case, variable)?.map(|name| (name, None)),
            None => None,
        })
    }

    /// Also gives the number of the pass, if it was found by bisection.
    pub fn blame(&self, case: &Case) -> Result<(Cause, Option<usize>)> {
        let (pass, number) = self.guilty_pass(case)?.unzip();
        let mut cause = Cause { pass, bisected: self.llvm_variable().is_some(), ..Cause::default() };
        for switch in self.device.family.switches.iter().filter(|it| self.can_be_asked() && self.device.can_switch(it))
        {
            let cures = self.passes_with(case, (switch.variable, switch.value))?;
            cause.switches.insert(format!("{}={}", switch.variable, switch.value), cures);
        }
        Ok((cause, number.flatten()))
    }

    /// Whether `case` has the pass of `cause`, and is cured by all that cured that.
    pub fn has_cause(&self, case: &Case, cause: &Cause) -> Result<bool> {
        for cure in cause.cures().filter_map(|switch| switch.split_once('=')) {
            if !self.passes_with(case, cure)? {
                return Ok(false);
            }
        }
        let Some((name, variable)) = cause.pass.as_ref().zip(self.llvm_variable()) else {
            return Ok(cause.pass.is_none());
        };
        let option = self.device.family.optional_passes.iter().find(|(optional, _)| optional == name);
        Ok(option.map_or(Ok(false), |(_, option)| self.passes_with(case, (variable, option)))?
            || self.turns_wrong_at(case, variable, name)?)
    }

    /// What the driver makes of the kernel, with `options` for its LLVM.
    fn dump(&self, case: &Case, options: Option<(&str, &str)>) -> Result<Option<(PathBuf, Vec<u8>)>> {
        let family = self.device.family;
        Ok(match family.dump {
            Dump::None => None,
            Dump::Log(variable, starts) => {
                let log = self.recorded(case, &[variable].into_iter().chain(options).collect_vec())?.log;
                log.rfind(starts).map(|at| ("txt".into(), log[at..].into()))
            }
            Dump::File(ending) => {
                let files =
                    self.recorded(case, &family.keeps_files.iter().copied().chain(options).collect_vec())?.files;
                let file = files.into_iter().rfind(|(name, _)| name.to_string_lossy().ends_with(ending));
                file.map(|(name, bytes)| (name.extension().unwrap_or_default().into(), bytes))
            }
        })
    }

    /// The code just before and just after pass `number`, or else what the driver makes of the kernel.
    pub fn insight(&self, case: &Case, number: Option<usize>) -> Result<Insight> {
        let mut insight = Insight { pass_number: number, ..Insight::default() };
        if self.found.verdict == Verdict::Hang || (self.device.info.is_gpu && self.found.verdict != Verdict::WrongCode)
        {
            return Ok(insight);
        }
        let is_warning = |line: &&str| line.to_lowercase().contains("warning:") && !line.contains(".cl:");
        insight.warnings =
            self.recorded(case, &[])?.log.lines().filter(is_warning).unique().take(3).map(Into::into).collect();
        let mut add = |stem: &str, dump: Option<(PathBuf, Vec<u8>)>| {
            insight.listings.extend(dump.map(|(ending, bytes)| (PathBuf::from(stem).with_extension(ending), bytes)));
        };
        let Some((number, variable)) = number.zip(self.llvm_variable()) else {
            add("compiled", self.dump(case, None)?);
            return Ok(insight);
        };
        let log =
            self.recorded(case, &[(variable, &format!("{} -print-before-all -print-after-all", limit(number)))])?.log;
        let own =
            log.split_once(&format!("running pass ({number}) ")).and_then(|(_, rest)| rest.split("BISECT: ").next());
        let printed =
            own.into_iter().flat_map(|own| own.split("*** IR Dump ").skip(1).filter_map(|dump| dump.split_once('\n')));
        let printed = printed.map(|(_, code)| code.trim_end_matches([';', ' ', '\n', '#']).trim()).collect_vec();
        for (at, (stem, passes)) in [("before", number - 1), ("after", number)].into_iter().enumerate() {
            match printed.get(at) {
                Some(code) => add(stem, Some(("ll".into(), format!("{code}\n").into()))),
                None => add(stem, self.dump(case, Some((variable, &limit(passes))))?),
            }
        }
        Ok(insight)
    }
}
