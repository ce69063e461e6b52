//! The files of a finding's folder, chiefly `report.md`, the report to paste into a bug tracker.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::introduction::introduction;
use super::repro::{Target, api_calls, repro};
use super::{host, title};
use crate::case::script::Dialect;
use crate::case::{Files, Level, MODULE_FILE, Need, RUNAWAY_MEMORY, Verdict, without_private_folders};
use crate::emit;
use crate::findings::{Finding, Row};
use crate::target::Family;

/// The report quotes listings of up to this many lines, and only names the file of a longer listing.
const MAX_LISTING_LINES: usize = 120;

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
}

/// Wraps `text` in a code block whose fence is longer than any run of backticks in `text`.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// Escapes text from a driver, and joins its lines, for use in a heading or a table cell.
pub(super) fn escaped(text: &str) -> String {
    let escape = |it: char| if "\\`*_<>[]|&".contains(it) { format!("\\{it}") } else { it.to_string() };
    text.split_whitespace().join(" ").chars().map(escape).collect()
}

/// Escapes a title for use as a heading. Only the text between backticks is formatted as code.
pub(super) fn heading(title: &str) -> String {
    let is_paired = title.matches('`').count().is_multiple_of(2);
    let piece = |(at, text): (usize, &str)| match at % 2 {
        1 if !text.is_empty() => format!("`{text}`"),
        1 => escaped("``"),
        _ => text.split(' ').map(escaped).join(" "),
    };
    if is_paired { title.replace('\n', " ").split('`').enumerate().map(piece).collect() } else { escaped(title) }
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
        let report = without_private_folders(&self.report(finding, finding.found.last_level()));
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

    fn blame_section(&self, Finding { facts, found, .. }: &Finding) -> Vec<String> {
        let CompilerOutput { pass_number, listings, warnings } = &self.compiler_output;
        let mut parts = vec!["## Where it goes wrong".to_owned()];
        parts.push(match (&facts.cause.pass, pass_number) {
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
            (None, _) => {
                "No pass is blamed, because clfuzz does not bisect a hang, a flaky failure or the compiler of a GPU."
                    .into()
            }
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

    fn report(&self, finding: &Finding, level: Level) -> String {
        let Finding { case, found, facts, .. } = finding;
        let mut parts = vec![format!("# {}: {}", escaped(&finding.culprit()), heading(&title(finding)))];
        parts.push(introduction(finding));
        parts.extend(self.remarks.iter().cloned());
        parts.push("## Test case".into());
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
        let variables = case.environment.iter().chain(&found.env).unique_by(|it| it.0);
        let variables = variables.map(|(name, value)| format!("environment: {name}={value}\n")).join("");
        let withheld = found.withheld.iter().filter(|name| !case.environment.contains_key(*name));
        let variables =
            variables + &withheld.map(|name| format!("environment: {name} is set; its value is withheld\n")).join("");
        let options = format!("{} {}", emit::build_options(case, level), found.options);
        parts.push(fenced(
            "",
            &format!("{variables}options: {}\n{}", options.trim_end(), host::describe(case, self.dialect.guards)),
        ));
        if self.command.is_none() && host::bears_on_failure(case, found.verdict) {
            let calls =
                Some(api_calls(case, &self.target(finding))).filter(|it| it.lines().count() <= MAX_LISTING_LINES);
            parts.extend(calls.map(|calls| format!("`repro.c` makes these calls:\n\n{}", fenced("c", &calls))));
        }
        let expected = match found.verdict {
            Verdict::WrongCode => "These values are wrong:",
            _ if !case.mistakes.is_empty() => {
                "The driver should reject the deliberately invalid call and run the other calls. The actual result is:"
            }
            Verdict::ApiError => "The driver gives this wrong status or answer:",
            _ => "The test case should build and run. The actual result is:",
        };
        parts.extend(["## Expected and actual".into(), expected.into(), fenced("", &facts.details)]);
        let has_kernel = !case.has_only_empty_kernels();
        parts.extend(self.blame_section(finding).into_iter().filter(|_| has_kernel || facts.cause.pass.is_some()));
        parts.push(results_section(finding));
        // A switch that the case sets itself changes nothing.
        let is_set = |switch: &str| case.environment.iter().any(|(name, value)| switch == format!("{name}={value}"));
        let switches = facts.cause.switches.iter().filter(|(switch, _)| !is_set(switch));
        // The switches seldom bear on a refusal, or on a case without kernel code.
        let switches =
            switches.filter(|(_, vanishes)| **vanishes || (has_kernel && found.verdict != Verdict::Rejected));
        let switches = switches.map(|(switch, vanishes)| (format!("`{switch}`"), *vanishes));
        let types = facts
            .types
            .split_first()
            .map(|(own, others)| (format!("`{}` in place of `{own}`", others.iter().join("`, `")), false));
        let tried = switches.chain(self.edits.iter().cloned()).chain(types).collect_vec();
        let tried = [(true, "disappears"), (false, "remains")].into_iter().flat_map(|(wanted, verb)| {
            tried
                .iter()
                .filter(move |(_, vanishes)| *vanishes == wanted)
                .map(move |(what, _)| format!("- The bug {verb} with {what}."))
        });
        parts.extend(
            Some(tried.collect_vec())
                .filter(|it| !it.is_empty())
                .map(|lines| format!("## What affects the bug\n\n{}", lines.join("\n"))),
        );
        parts.extend(has_kernel.then(|| {
            format!(
                "## {}\n\n{}",
                if case.ir().is_some() { "Why the kernel is well defined" } else { "How the kernel was checked" },
                self.kernel_checks.iter().map(|line| format!("- {line}")).join("\n")
            )
        }));
        // A producer of SPIR-V has no platform version, device version or processor.
        let known = self.environment.iter().filter(|(_, value)| !value.is_empty());
        let versions = known
            .map(|(name, value)| format!("| {name} | {} |", escaped(value.trim_end_matches([',', ' ']))))
            .join("\n");
        parts.push(format!("## Versions\n\n| | |\n|---|---|\n{versions}"));
        let (reproducer, command) = match &self.command {
            Some(command) => ("The command below exits with status 0 if the tools behave correctly", command.as_str()),
            None if finding.suspected_producer().is_some() => (
                "`repro.c` holds the wrong module, so it fails even on a correct driver. To test a fix, make the module again",
                "cc repro.c -o repro -lOpenCL && ./repro",
            ),
            None => {
                ("`repro.c` exits with status 0 if the driver is correct", "cc repro.c -o repro -lOpenCL && ./repro")
            }
        };
        parts.push(format!(
            "## To reproduce\n\n{reproducer}. If you have clfuzz, `clfuzz replay .` in this folder runs the same test."
        ));
        parts.push(fenced("sh", command));
        parts.extend(Some(self.reproduction.clone()).filter(|sentence| !sentence.is_empty()));
        parts.join("\n\n") + "\n"
    }
}

/// The table of results. Targets that did not run the case are left out, unless they failed or have the finding's driver.
fn results_section(Finding { found, facts, .. }: &Finding) -> String {
    let is_telling = |row: &Row| row.driver == found.driver || ![Verdict::Skip, Verdict::Built].contains(&row.verdict);
    let cell = |row: &Row| match row.hash.as_ref().filter(|_| row.verdict != Verdict::Agree) {
        Some(hash) => format!("{} `{hash}`", row.verdict),
        None => row.verdict.to_string(),
    };
    let line = |levels: &[Row]| {
        let [target, device] = [&levels[0].label(), &levels[0].device].map(|text| escaped(text));
        format!("| {target} | {device} | {} |", levels.iter().map(cell).join(" | "))
    };
    format!(
        "## Results on each device\n\n`agree` means that the outputs are the expected ones. Equal hashes mean equal outputs.{}\n\n\
         | target | device | O0 | O2 |\n|---|---|---|---|\n{}",
        if found.rate.is_some() { " Each result is from a single run, which this failure can miss." } else { "" },
        facts.table.chunks(2).filter(|levels| levels.iter().any(is_telling)).map(line).join("\n")
    )
}
