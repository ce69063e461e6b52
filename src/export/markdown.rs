//! The files of a finding's folder, chiefly `report.md`, the report to paste into a bug tracker.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::escape::{escaped, fenced, heading};
use super::introduction::introduction;
use super::repro::{Target, api_calls, repro};
use super::results::{experiments_section, results_section};
use super::{host, title};
use crate::case::script::Dialect;
use crate::case::{Files, Level, MODULE_FILE, Need, RUNAWAY_MEMORY, Verdict, without_private_folders};
use crate::emit;
use crate::findings::Finding;
use crate::target::Family;

/// The report quotes listings of up to this many lines, and only names the file of a longer listing.
const MAX_LISTING_LINES: usize = 120;
/// How much of a tool's error output is quoted. A stack dump may follow those lines.
const MAX_ERROR_LINES: usize = 4;

/// The stem of each listing's file, and what the listing shows.
pub const LISTINGS: [(&str, &str); 3] = [
    ("before", "the code without that pass"),
    ("after", "the code with that pass"),
    ("compiled", "the code that the driver generated"),
];

/// The code dumps and warnings that the driver's compiler produced for the kernel.
#[derive(Default)]
pub struct CompilerOutput {
    /// The lowest `-opt-bisect-limit` at which the blamed pass runs.
    pub pass_number: Option<usize>,
    /// The code before and after the blamed pass or, if bisection found no pass, the compiled code.
    pub listings: Vec<(PathBuf, Vec<u8>)>,
    pub warnings: Vec<String>,
}

/// What a report says beyond the finding itself.
#[derive(Default)]
pub struct ReportNotes {
    pub platform: String,
    pub device: String,
    pub driver_version: String,
    pub dialect: Dialect,
    /// Whether `repro.c` has been seen to fail without the worker's events and releases, and so leaves them out.
    pub is_brief: bool,
    /// A sentence that says whether `repro.c` has been run.
    pub reproduction: String,
    /// Names and values of the versions involved.
    pub environment: Vec<(&'static str, String)>,
    /// Sentences that say how the kernel was checked for undefined behaviour.
    pub kernel_checks: Vec<String>,
    /// The description of each small edit to the kernel, and whether the bug disappears with that edit.
    pub edits: Vec<(String, bool)>,
    pub remarks: Vec<String>,
    /// Whether the search for the guilty pass was left out, because the bug was known already.
    pub has_no_blame: bool,
    pub compiler_output: CompilerOutput,
    pub spirv: Option<Vec<u8>>,
    /// The module as `spirv-dis` prints it.
    pub spirv_text: Option<String>,
    pub spirv_needs: Vec<Need>,
    /// The shell command that makes the module from the source, if a producer of SPIR-V does that.
    pub translation: Option<String>,
    /// The shell command that reproduces the bug of a SPIR-V producer. Such a finding has no `repro.c`.
    pub command: Option<String>,
    /// The command with which the SPIR-V translator reads the module, and its result, if that reader is blamed.
    pub read_back: Option<(String, Result<(), String>)>,
}

impl ReportNotes {
    /// The text of `repro.c`.
    pub fn reproducer(&self, finding: &Finding) -> String {
        repro(&finding.case, &self.target(finding))
    }

    fn target<'a>(&'a self, Finding { case, found, .. }: &'a Finding) -> Target<'a> {
        Target {
            platform: &self.platform,
            device: &self.device,
            driver_version: &self.driver_version,
            dialect: &self.dialect,
            level: found.last_level(),
            environment: case.environment.clone().into_iter().chain(found.env.clone()).collect(),
            defaults: Family::all().flat_map(|family| family.essentials).copied().collect(),
            options: &found.options,
            spirv: self.spirv.as_deref(),
            spirv_needs: &self.spirv_needs,
            verdict: found.verdict,
            is_brief: self.is_brief,
            rounds: found.rate.map_or(1, |rate| (5.0 / rate).ceil() as u32),
            exceeds_memory_limit: found.evidence.starts_with(RUNAWAY_MEMORY),
        }
    }

    pub fn files(&self, finding: &Finding) -> Files {
        let mut files = emit::files(&finding.case);
        files.extend(self.command.is_none().then(|| ("repro.c".into(), self.reproducer(finding).into())));
        let report = without_private_folders(&self.report(finding));
        files.push(("report.md".into(), report.into()));
        files.push(finding.facts.file());
        let published =
            |bytes: &[u8]| str::from_utf8(bytes).map_or(bytes.into(), |it| without_private_folders(it).into());
        files.extend(self.compiler_output.listings.iter().map(|(name, bytes)| (name.clone(), published(bytes))));
        let translated = self.spirv.clone().filter(|_| finding.case.route.is_translated());
        files.extend(translated.map(|module| (MODULE_FILE.into(), module)));
        files.extend(self.spirv_text.clone().map(|text| ("kernel.spvasm".into(), text.into())));
        files
    }

    fn blame_section(&self, finding: &Finding) -> Vec<String> {
        let Finding { facts, found, .. } = finding;
        let CompilerOutput { pass_number, listings, warnings } = &self.compiler_output;
        let mut parts = vec!["## Where it goes wrong".to_owned()];
        parts.push(match (&facts.cause.pass, pass_number) {
            (Some(pass), _) if finding.guilty_pass().is_none() => format!(
                "At O2 the failure appears with the LLVM pass {}. It also shows without optimisation, so that pass probably \
                 only exposes the bug.",
                escaped(pass)
            ),
            (Some(pass), Some(number)) => format!(
                "Bisection points to the LLVM pass {}: the test case passes with `-opt-bisect-limit={}` and fails with \
                 `-opt-bisect-limit={number}`. That pass may merely expose a bug in a later stage.",
                escaped(pass),
                number - 1
            ),
            (Some(pass), None) => format!("The test case passes when the LLVM pass {} is disabled.", escaped(pass)),
            (None, _) if self.has_no_blame => {
                "The bug was known already, so clfuzz has not looked for its cause on this device.".into()
            }
            (None, _) if found.levels == [Level::O0] => {
                "The failure shows only without optimisation, and no pass is blamed.".into()
            }
            (None, _) if found.levels.contains(&Level::O0) => {
                "The failure does not need optimisation, and no pass is blamed.".into()
            }
            (None, _) if facts.cause.bisected => {
                "Bisecting LLVM's passes with `-opt-bisect-limit` did not identify a pass that causes the failure."
                    .into()
            }
            (None, _) if found.verdict == Verdict::Hang || found.rate.is_some() => {
                "No pass is blamed, because clfuzz does not bisect a hang or a flaky failure.".into()
            }
            (None, _) => "No pass is blamed, because clfuzz cannot bisect the passes of this driver.".into(),
        });
        for (name, bytes) in listings {
            let is_quoted =
                |text: &&str| !found.verdict.is_build_failure() && text.lines().count() <= MAX_LISTING_LINES;
            let text = str::from_utf8(bytes).ok().filter(is_quoted);
            let shown = LISTINGS.iter().filter(|(stem, _)| name.with_extension("") == Path::new(stem));
            let end = if text.is_some() { ":" } else { "." };
            parts.extend(shown.map(|(_, what)| format!("`{}` is {what}{end}", name.display())));
            parts.extend(text.map(|text| fenced("", text.trim_end_matches('\0'))));
        }
        parts.extend(
            (!warnings.is_empty())
                .then(|| format!("The driver also prints these warnings:\n\n{}", fenced("", &warnings.join("\n")))),
        );
        parts
    }

    fn report(&self, finding: &Finding) -> String {
        let Finding { case, facts, .. } = finding;
        let has_kernel = !case.has_only_empty_kernels();
        let is_in_driver = !finding.is_found_in_producer() && finding.suspected_producer().is_none();
        let subject = match finding.shared_component().filter(|_| is_in_driver) {
            Some(component) => format!("{component}, in {}", finding.culprit()),
            None => finding.culprit(),
        };
        let mut parts = vec![format!("# {}: {}", escaped(&subject), heading(&title(finding)))];
        parts.push(introduction(finding));
        parts.extend(self.remarks.iter().cloned());
        parts.extend(self.test_case_section(finding));
        parts.extend(["## Expected and actual".into(), expectation(finding).into(), fenced("", &facts.details)]);
        // What a driver makes of a module does not bear on a bug of that module's producer.
        if is_in_driver && (has_kernel || facts.cause.pass.is_some()) {
            parts.extend(self.blame_section(finding));
        }
        parts.push(results_section(finding));
        parts.extend(experiments_section(finding, &self.edits));
        parts.extend(has_kernel.then(|| {
            format!(
                "## {}\n\n{}",
                if case.ir().is_some() { "Why the kernel is well defined" } else { "How the kernel was checked" },
                self.kernel_checks.iter().map(|line| format!("- {line}")).join("\n")
            )
        }));
        let version =
            |(name, value): &(&str, String)| format!("| {name} | {} |", escaped(value.trim_end_matches([',', ' '])));
        let versions = self.environment.iter().filter(|(_, value)| !value.is_empty()).map(version).join("\n");
        parts.push(format!("## Versions\n\n| | |\n|---|---|\n{versions}"));
        parts.extend(self.reproduction_section(finding));
        parts.join("\n\n") + "\n"
    }

    fn test_case_section(&self, finding: &Finding) -> Vec<String> {
        let Finding { case, found, .. } = finding;
        let mut parts = vec!["## Test case".to_owned()];
        parts.extend(Some(emit::source(case)).filter(|it| !it.trim().is_empty()).map(|source| fenced("c", &source)));
        if let Some(command) = self.translation.as_ref().filter(|_| self.command.is_none()) {
            parts.push("The driver is given `kernel.spv`, which this command makes and validates:".into());
            parts.push(fenced("sh", command));
        }
        if let Some(text) = &self.spirv_text {
            let is_short = text.lines().count() <= MAX_LISTING_LINES;
            parts.push(format!("`kernel.spvasm` is the text of the module{}", if is_short { ":" } else { "." }));
            parts.extend(is_short.then(|| fenced("", text)));
        }
        for (path, text) in &case.headers.files {
            parts.extend([escaped(&path.to_string_lossy()), fenced("c", &String::from_utf8_lossy(text))]);
        }
        // A producer of SPIR-V launches nothing, and its command has the options.
        if self.command.is_some() {
            return parts;
        }
        let variables = case.environment.iter().chain(&found.env).unique_by(|it| it.0);
        let variables = variables.map(|(name, value)| format!("environment: {name}={value}\n")).join("");
        let withheld = found.withheld.iter().filter(|name| !case.environment.contains_key(*name));
        let variables =
            variables + &withheld.map(|name| format!("environment: {name} is set; its value is withheld\n")).join("");
        let options = format!("{} {}", emit::build_options(case, found.last_level()), found.options);
        parts.push(fenced(
            "",
            &format!("{variables}options: {}\n{}", options.trim_end(), host::describe(case, self.dialect.guards)),
        ));
        let notes = Family::named(&found.driver).setup_notes.iter();
        let notes = notes.filter(|(part, _)| found.env.values().any(|value| value.contains(part)));
        parts.extend(notes.map(|(_, note)| note.to_string()));
        if host::bears_on_failure(case, found.verdict) {
            let calls =
                Some(api_calls(case, &self.target(finding))).filter(|it| it.lines().count() <= MAX_LISTING_LINES);
            parts.extend(calls.map(|calls| format!("`repro.c` makes these calls:\n\n{}", fenced("c", &calls))));
        }
        parts
    }

    fn reproduction_section(&self, finding: &Finding) -> Vec<String> {
        const REPLAY: &str = "If you have clfuzz, `clfuzz replay .` in this folder runs the same test.";
        let wrapper = Family::named(&finding.found.driver).wrapper.map(|it| format!("{it} ")).unwrap_or_default();
        let run_reproducer = fenced("sh", &format!("cc repro.c -o repro -lOpenCL && {wrapper}./repro"));
        let mut parts = vec!["## To reproduce".to_owned()];
        match (&self.command, self.translation.as_ref().filter(|_| finding.suspected_producer().is_some())) {
            (Some(command), _) => parts.extend([
                format!("The command below exits with status 0 if the tools behave correctly. {REPLAY}"),
                fenced("sh", command),
            ]),
            (None, Some(translation)) => parts.extend([
                "This command makes the wrong module and prints it:".into(),
                fenced("sh", &format!("{translation} && spirv-dis kernel.spv")),
                "`repro.c` shows the wrong result on a driver. It has a copy of the wrong module, so it still fails after a \
                 fix. `clfuzz replay .` in this folder makes the module again, and so tests a fix."
                    .into(),
                run_reproducer,
            ]),
            (None, None) => parts
                .extend([format!("`repro.c` exits with status 0 if the driver is correct. {REPLAY}"), run_reproducer]),
        }
        parts.extend(Some(self.reproduction.clone()).filter(|sentence| !sentence.is_empty()));
        match &self.read_back {
            Some((command, Ok(()))) => {
                parts.push(format!("By itself, the translator reads the module without an error in `{command}`."))
            }
            Some((command, Err(errors))) => parts.extend([
                "The translator also fails on the module without any driver:".into(),
                fenced("", &format!("$ {command}\n{}", errors.lines().take(MAX_ERROR_LINES).join("\n"))),
            ]),
            None => {}
        }
        parts
    }
}

/// The sentence that introduces the driver's wrong values or its message.
fn expectation(finding: &Finding) -> &'static str {
    let Finding { case, found, .. } = finding;
    match found.verdict {
        Verdict::WrongCode => "These values are wrong:",
        _ if finding.is_found_in_producer() => {
            "The tools should write a module that `spirv-val` accepts. The actual result is:"
        }
        _ if !case.mistakes.is_empty() => {
            "The driver should reject the deliberately invalid call and run the other calls. The actual result is:"
        }
        Verdict::ApiError if found.has_unmet_demand() => "The driver gives this wrong answer:",
        Verdict::ApiError => {
            "All the calls are valid, so each call and each command should succeed. The actual result is:"
        }
        _ => "The test case should build and run. The actual result is:",
    }
}
