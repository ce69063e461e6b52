//! Finds the compiler pass at which a case goes wrong, and the driver switches that make the case pass.

use std::path::PathBuf;

use anyhow::Result;
use itertools::Itertools;
use regex::regex;

use super::predicate::SameBug;
use crate::case::Case;
use crate::case::Verdict;
use crate::check::{Attempt, ProgramRun, judge};
use crate::export::CompilerOutput;
use crate::identity::{Cause, Syntax};
use crate::target::Dump;

/// An `-opt-bisect-limit` above the number of passes that run on any kernel.
const NO_LIMIT: usize = 1 << 24;
/// How many more times the runs on both sides of a guilty pass must give the same answers.
const BOUNDARY_REPEATS: usize = 3;
/// The extension of the file for a dump that was cut from the driver's log.
const LOG_EXTENSION: &str = "txt";

fn limit_option(passes: usize) -> String {
    format!("-opt-bisect-limit={passes}")
}

impl SameBug<'_> {
    fn run_recorded(&self, case: &Case, environment: &[(&str, &str)]) -> Result<ProgramRun> {
        self.testbed.run_alone(self.device, case, self.level, Attempt { environment, recorded: true, ..self.attempt() })
    }

    fn passes_with(&self, case: &Case, switch: (&str, &str)) -> Result<bool> {
        self.testbed.passes_with(self.device, case, self.level, switch, self.attempt())
    }

    /// Whether `case` gives the right result when LLVM runs only its first `limit` passes.
    fn passes_with_limit(&self, case: &Case, variable: &str, limit: usize) -> Result<bool> {
        self.passes_with(case, (variable, &limit_option(limit)))
    }

    /// Whether the failure is worth rerunning with other settings. A hang costs the whole time limit on each run, and a
    /// flaky failure gives random answers.
    fn is_worth_probing(&self) -> bool {
        self.found.verdict != Verdict::Hang && self.found.rate.is_none()
    }

    /// The environment variable that passes options to the driver's LLVM, if passes can be bisected. GPUs are excluded,
    /// because partly optimised code can hang a GPU.
    fn llvm_variable(&self) -> Option<&'static str> {
        self.device.llvm_variable().filter(|_| !self.device.info.is_gpu && self.is_worth_probing())
    }

    /// The name and the number of each pass that runs on `case`.
    fn passes_of(&self, case: &Case, variable: &str) -> Result<Vec<(String, usize)>> {
        let listing = self.run_recorded(case, &[(variable, &limit_option(NO_LIMIT))])?.log;
        Ok(regex!(r"BISECT: running pass \((\d+)\) (.+?) on ")
            .captures_iter(&listing)
            .map(|line| (line[2].to_owned(), line[1].parse().unwrap_or(0)))
            .collect())
    }

    /// Whether `case` starts to fail at a run of the pass `name`. Searching only the runs of that pass costs a third of
    /// a full bisection.
    fn starts_failing_at(&self, case: &Case, variable: &str, name: &str) -> Result<bool> {
        let runs = self
            .passes_of(case, variable)?
            .into_iter()
            .filter(|(pass, _)| pass == name)
            .map(|(_, at)| at)
            .collect_vec();
        let (mut good, mut bad) = (0, runs.len());
        while good < bad {
            let middle = (good + bad) / 2;
            match self.passes_with_limit(case, variable, runs[middle])? {
                true => good = middle + 1,
                false => bad = middle,
            }
        }
        runs.get(bad).map_or(Ok(false), |first| self.passes_with_limit(case, variable, first.saturating_sub(1)))
    }

    /// The name and the number of the first pass after which `case` fails, provided that `case` passes with a limit of
    /// 0.
    fn bisect(&self, case: &Case, variable: &str) -> Result<Option<(String, usize)>> {
        if !self.passes_with_limit(case, variable, 0)? {
            return Ok(None);
        }
        let passes = self.passes_of(case, variable)?;
        // The case passes when the first `good` passes run, and fails when the first `bad` passes run.
        let (mut good, mut bad, mut has_same_symptom) = (0, passes.len(), true);
        while bad - good > 1 {
            let middle = (good + bad) / 2;
            let attempt = Attempt { environment: &[(variable, &limit_option(passes[middle - 1].1))], ..self.attempt() };
            match self.testbed.run(self.device, case, self.level, attempt)? {
                outcome if judge(case, &outcome).passes() => good = middle,
                outcome => (bad, has_same_symptom) = (middle, self.matches_outcome(case, &outcome)),
            }
        }
        // A truncated pipeline can fail for a reason of its own, so the symptom must be the same.
        let Some((name, number)) = bad.checked_sub(1).filter(|_| has_same_symptom).map(|at| passes[at].clone()) else {
            return Ok(None);
        };
        Ok(self.always_starts_failing_at(case, variable, number)?.then_some((name, number)))
    }

    /// Whether `case` keeps passing without pass `number` and failing with it. A stray value can be right by chance, and
    /// then a bisection ends at any pass.
    fn always_starts_failing_at(&self, case: &Case, variable: &str, number: usize) -> Result<bool> {
        let passes = |limit: usize| self.passes_with_limit(case, variable, limit);
        for _ in 0..BOUNDARY_REPEATS {
            if !passes(number.saturating_sub(1))? || passes(number)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Disables each optional pass in turn, and returns the first pass without which `case` passes.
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

    /// Finds the guilty pass and the switches that make `case` pass. Also returns the pass's number, if bisection found
    /// it.
    pub fn blame(&self, case: &Case) -> Result<(Cause, Option<usize>)> {
        if case.has_only_empty_kernels() && !self.found.verdict.is_build_failure() {
            return Ok((Cause::default(), None));
        }
        let (pass, number) = self.guilty_pass(case)?.unzip();
        let mut cause = Cause { pass, bisected: self.llvm_variable().is_some(), ..Cause::default() };
        for switch in
            self.device.family.switches.iter().filter(|it| self.is_worth_probing() && self.device.can_switch(it))
        {
            let cures = self.passes_with(case, (switch.name, switch.value))?;
            cause.switches.insert(switch.to_string(), cures);
        }
        Ok((cause, number.flatten()))
    }

    /// Whether `case` goes wrong at the same pass as `cause`, and passes with every switch that cures `cause`.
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
            || self.starts_failing_at(case, variable, name)?)
    }

    /// The file extension and the contents of the driver's dump of the compiled kernel. `options` is a variable with
    /// options for the driver's LLVM.
    fn dump(&self, case: &Case, options: Option<(&str, &str)>) -> Result<Option<(PathBuf, Vec<u8>)>> {
        let family = self.device.family;
        Ok(match family.dump {
            Dump::None => None,
            Dump::Log(variable, marker) => {
                let log = self.run_recorded(case, &[variable].into_iter().chain(options).collect_vec())?.log;
                log.rfind(marker).map(|at| (LOG_EXTENSION.into(), log[at..].into()))
            }
            Dump::File(suffix) => {
                let files = self
                    .run_recorded(case, &family.keep_files_variables.iter().copied().chain(options).collect_vec())?
                    .files;
                let file = files.into_iter().rfind(|(name, _)| name.to_string_lossy().ends_with(suffix));
                file.map(|(name, bytes)| (name.extension().unwrap_or_default().into(), bytes))
            }
        })
    }

    /// The driver's listing of the compiled kernel, if the kernel runs to its end and clfuzz can read that kind of listing.
    pub fn readable_listing(&self, case: &Case) -> Result<Option<(&'static Syntax, String)>> {
        let syntax = match self.device.family.dump {
            Dump::File(suffix) => suffix.rsplit('.').next().and_then(Syntax::of),
            Dump::Log(..) => Syntax::of(LOG_EXTENSION),
            Dump::None => None,
        };
        let Some(syntax) = syntax.filter(|_| self.found.verdict == Verdict::WrongCode) else { return Ok(None) };
        Ok(self.dump(case, None)?.map(|(_, bytes)| (syntax, String::from_utf8_lossy(&bytes).into())))
    }

    /// Collects the driver's warnings, and the code just before and after pass `number` or else the compiled kernel.
    pub fn compiler_output(&self, case: &Case, number: Option<usize>) -> Result<CompilerOutput> {
        let mut compiler_output = CompilerOutput { pass_number: number, ..CompilerOutput::default() };
        if self.found.verdict == Verdict::Hang || (self.device.info.is_gpu && self.found.verdict != Verdict::WrongCode)
        {
            return Ok(compiler_output);
        }
        if case.has_only_empty_kernels() {
            return Ok(compiler_output);
        }
        let is_warning = |line: &&str| line.to_lowercase().contains("warning:") && !line.contains(".cl:");
        compiler_output.warnings =
            self.run_recorded(case, &[])?.log.lines().filter(is_warning).unique().take(3).map(Into::into).collect();
        let mut add = |stem: &str, dump: Option<(PathBuf, Vec<u8>)>| {
            compiler_output
                .listings
                .extend(dump.map(|(extension, bytes)| (PathBuf::from(stem).with_extension(extension), bytes)));
        };
        let Some((number, variable)) = number.zip(self.llvm_variable()) else {
            add("compiled", self.dump(case, None)?);
            return Ok(compiler_output);
        };
        let log = self
            .run_recorded(case, &[(variable, &format!("{} -print-before-all -print-after-all", limit_option(number)))])?
            .log;
        let pass_log =
            log.split_once(&format!("running pass ({number}) ")).and_then(|(_, rest)| rest.split("BISECT: ").next());
        let printed = pass_log
            .into_iter()
            .flat_map(|pass_log| pass_log.split("*** IR Dump ").skip(1).filter_map(|dump| dump.split_once('\n')));
        let printed = printed.map(|(_, code)| code.trim_end_matches([';', ' ', '\n', '#']).trim()).collect_vec();
        for (at, (stem, passes)) in [("before", number - 1), ("after", number)].into_iter().enumerate() {
            match printed.get(at) {
                Some(code) => add(stem, Some(("ll".into(), format!("{code}\n").into()))),
                None => add(stem, self.dump(case, Some((variable, &limit_option(passes))))?),
            }
        }
        Ok(compiler_output)
    }
}
