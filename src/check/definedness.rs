//! Checks a kernel for undefined behaviour: with clang's warnings, with Oclgrind's checks, and with those of `sanitizer`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use path_clean::PathClean;

use super::pool::PooledWorker;
use super::sanitize::SIMPLIFY;
use super::{Attempt, CaseVariability, Halted, Sanitized, Testbed, digest, mismatch, unit};
use crate::case::script::{Dialect, Recipe, Script};
use crate::case::{Case, Code, Headers, Level, Outcome};
use crate::driver::Build;
use crate::emit;
use crate::sanitizer::{FRONT_END_OPTIONS, Instrumented, Location, Severity, Violation};
use crate::target::Family;
use crate::tools::{Unit, Warnings, preprocessed, without_unused_functions};

/// What [`Testbed::check_definedness`] has checked when it finds a kernel clean.
pub const CHECKED: &str = "clfuzz ran every work-item under Oclgrind. It found no signed overflow of a scalar, division by zero, \
                           conversion out of range, misaligned or out-of-bounds access, broken aliasing rule, uninitialised \
                           read, data race or divergent barrier.";

/// A kernel with the checks of `sanitizer` takes about this many times as long as under Oclgrind's own checks.
const SLOWDOWN: u32 = 4;
const MAX_VIOLATIONS_SHOWN: usize = 3;

/// Returns `case` as one preprocessed file, with only the functions that its launches reach.
pub fn self_contained(case: &Case) -> Option<Case> {
    let code = preprocessed(&unit(case, Level::O2))?;
    let launches = case.resolve().ok()?.into_iter().flatten().collect_vec();
    let options = shlex::split(&case.options)?.into_iter().filter(|word| word.starts_with("-cl-")).join(" ");
    let expanded = Case { code: Code::Text(code), headers: Headers::default(), options, ..case.clone() };
    let kernels = launches.iter().map(|launch| launch.kernel.as_str()).collect_vec();
    Some(Case { code: Code::Text(without_unused_functions(&unit(&expanded, Level::O2), &kernels)), ..expanded })
}

/// A warning from clang that proves undefined behaviour in the code that is launched, if there is such a warning.
fn undefined_behaviour_warning(case: &Case) -> Option<String> {
    let warning_for =
        |case: &Case| Warnings::of(&unit(case, Level::O2), false).definite_undefined_behaviour().map(String::from);
    // The warning for the original source is quoted, because its author knows those line numbers.
    let warning = warning_for(case)?;
    warning_for(&self_contained(case)?).map(|_| format!("clang says:\n{warning}"))
}

fn describe(case: &Case, Violation { what, location, work_item, .. }: &Violation) -> String {
    let Some(Location { file, line, column }) = location else { return format!("Work-item {work_item} has {what}.") };
    let header = case.headers.files.iter().find(|(path, _)| Path::new(file).clean().ends_with(path));
    let (name, text) = match header {
        Some((path, text)) => (path.display().to_string(), String::from_utf8_lossy(text).into_owned()),
        None if file.starts_with('/') => (file.clone(), String::new()),
        None => ("the source".into(), emit::source(case)),
    };
    // After a `#line` directive, the number is not that of a line in this text.
    let quoted = text.lines().nth(line.saturating_sub(1)).filter(|_| !text.contains("#line"));
    let quoted = quoted.map(|it| format!("\n  {}", console::truncate_str(it.trim(), 200, "…"))).unwrap_or_default();
    format!("At line {line} (column {column}) of {name}, work-item {work_item} has {what}.{quoted}")
}

/// The violations in the two instrumented runs of a case, and the result of each run.
type Runs = (Vec<Violation>, [Sanitized; 2]);

/// The inner error says why the checks cannot be added.
fn run_instrumented(testbed: &Testbed, case: &Case, limit: Duration) -> Result<Result<Runs, String>> {
    let (device, Unit { code, headers, options }) = (&testbed.devices[0], unit(case, Level::O2));
    let attempt = Attempt { environment: Family::of_checker().1.instrumented, ..Attempt::default() };
    let mut worker = PooledWorker::new(device, BTreeMap::new(), attempt)?.worker;
    let options = format!("{} {FRONT_END_OPTIONS}", options.replace("-cl-opt-disable", ""));
    let recipe = Recipe { code, options, ..Recipe::default() };
    let built = worker.build(Build { device: device.index, recipe, headers, ..Build::default() }, limit);
    let module = built.map_err(|failure| super::evidence(&failure)).and_then(|()| worker.disassemble(limit));
    let result = module.map(|module| {
        let instrumented = Instrumented::new(&module, case);
        let runs = instrumented.modules().map(|module| {
            let recipe = Recipe { code: module.into(), ..Recipe::default() };
            let build = Build { device: device.index, recipe, is_llvm_ir: true, ..Build::default() };
            let outcome = worker
                .build(build, limit)
                .map(|()| worker.run(case, Script::of(case, "", &Dialect::default()), true, limit));
            (outcome.unwrap_or_else(|failure| failure), worker.log())
        });
        let violations = instrumented.violations(runs.each_ref().map(|(_, log)| log.as_str()));
        (violations, runs.map(|(outcome, log)| Sanitized::of_run(outcome, &log, Instrumented::is_own_report)))
    });
    Halted::check()?;
    Ok(result)
}

/// Runs `case` twice with the checks of `sanitizer`. The `plain` outcome is from a run in which uninitialised memory was zero.
fn check_instrumented(testbed: &Testbed, case: &Case, plain: Outcome, limit: Duration) -> Result<Sanitized> {
    let (violations, runs) = match run_instrumented(testbed, case, limit * SLOWDOWN)? {
        Ok(result) => result,
        Err(cause) => {
            return Ok(Sanitized::unchecked(format!("the checks cannot be added to Oclgrind's IR: {cause}"), SIMPLIFY));
        }
    };
    // Later violations may follow from the value that was put in the place of an unspecified one.
    if let Some(first) = violations.first().filter(|it| it.severity == Severity::Undefined) {
        return Ok(Sanitized::Faulty(describe(case, first)));
    }
    let open = violations.iter().filter(|it| it.severity != Severity::Undefined).take(MAX_VIOLATIONS_SHOWN);
    let (open, variability) = (open.map(|it| describe(case, it)).join("\n"), CaseVariability::of(case));
    let outputs = plain.outputs().expect("a clean run has outputs");
    let masked =
        variability.allowance(&if case.has_expectation() { case.clone() } else { case.expecting(outputs) }).exact;
    let hash = |outcome: &Outcome| outcome.outputs().map(|outputs| digest(&masked, outputs));
    let differs = |run: &Sanitized| match run {
        Sanitized::Clean(outcome) => hash(outcome) != hash(&plain),
        Sanitized::Faulty(_) => true,
        Sanitized::Unchecked(_) => false,
    };
    Ok(match &runs {
        _ if !open.is_empty() && runs.iter().any(differs) => {
            Sanitized::Faulty(format!("The results depend on a value that OpenCL leaves open.\n{open}"))
        }
        _ if !open.is_empty() => Sanitized::unchecked(
            format!(
                "the kernel computes a value that OpenCL leaves open, though the results seem not to depend on it.\n{open}"
            ),
            SIMPLIFY,
        ),
        [unchecked @ Sanitized::Unchecked(_), _] | [_, unchecked @ Sanitized::Unchecked(_)] => unchecked.clone(),
        // Whole vectors and structs can be copied from uninitialised memory without a scalar being read.
        [Sanitized::Clean(first), Sanitized::Clean(second)]
            if hash(first) != hash(second) && variability.knows_padding() =>
        {
            let expecting = variability.allowance(&case.expecting(first.outputs().unwrap_or_default())).exact;
            let element =
                mismatch(&expecting, second).values.first().map(|it| format!(", first in {}[{}]", it.buffer, it.index));
            Sanitized::Faulty(format!("The results depend on uninitialised memory{}.", element.unwrap_or_default()))
        }
        _ if runs.iter().any(differs) => Sanitized::unchecked(
            "Oclgrind gives other results when uninitialised memory is not zero",
            "Give every private and local variable an initial value, and see whether the results still differ.",
        ),
        _ => Sanitized::Clean(plain),
    })
}

impl Testbed {
    /// Makes all checks for undefined behaviour. Oclgrind gets the time `limit` for its own checks.
    pub fn check_definedness(&self, case: &Case, limit: Duration) -> Result<Sanitized> {
        let dynamic =
            self.sanitize_and(case, limit, &|testbed, case, plain| check_instrumented(testbed, case, plain, limit))?;
        // clang folds constant expressions before they can be checked, and no run shows that two writes are unsequenced.
        let needs_warnings = case.ir().is_none() && !matches!(dynamic, Sanitized::Faulty(_));
        Ok(needs_warnings.then(|| undefined_behaviour_warning(case)).flatten().map_or(dynamic, Sanitized::Faulty))
    }
}
