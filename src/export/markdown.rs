//! The files of a finding's folder, above all the report to paste into a tracker.

use std::path::PathBuf;

use itertools::Itertools;

use super::repro::{Target, repro};
use super::{host, rank, title};
use crate::case::{Files, Guards, Level, Need, RUNAWAY_MEMORY, Verdict, without_private_folders};
use crate::emit;
use crate::findings::{Finding, Rank, Row};
use crate::target::Family;

/// A longer listing is left in its file.
const MAX_LISTING_LINES: usize = 120;

/// What the driver showed of its work on the kernel.
#[derive(Default)]
pub struct Insight {
    /// The limit at which the pass first runs.
    pub pass_number: Option<usize>,
    /// The code before and after the pass, or else as it was compiled.
    pub listings: Vec<(PathBuf, Vec<u8>)>,
    pub warnings: Vec<String>,
}

/// What a report says beyond the finding itself.
#[derive(Default)]
pub struct ReportNotes {
    pub platform: String,
    pub device: String,
    pub driver_version: String,
    /// The outputs that lay between guard bytes when the case failed.
    pub guards: Guards,
    /// A sentence on whether `repro.c` has been run.
    pub reproduction: String,
    /// Names and values of the versions involved.
    pub environment: Vec<(&'static str, String)>,
    /// Why the kernel can be trusted to have one right answer.
    pub assurance: Vec<String>,
    /// For each small edit, whether the bug vanishes with it.
    pub edits: Vec<(String, bool)>,
    pub remarks: Vec<String>,
    pub insight: Insight,
    pub spirv: Option<Vec<u8>>,
    pub spirv_needs: Vec<Need>,
    /// What shows the bug of a tool, in place of `repro.c`.
    pub command: Option<String>,
}

/// A code block that no text inside it can end.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|it| it != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

/// Text from a driver, fit for a heading or a table cell.
fn plain(text: &str) -> String {
    let escape = |it: char| if "\\`*_<>[]|&".contains(it) { format!("\\{it}") } else { it.to_string() };
    text.split_whitespace().join(" ").chars().map(escape).collect()
}

/// A title, in which only what stands between back quotes is code.
fn heading(title: &str) -> String {
    let is_paired = title.matches('`').count().is_multiple_of(2) && title.starts_with('`');
    let piece = |(at, text): (usize, &str)| match at % 2 {
        1 => format!("`{text}`"),
        _ => text.split(' ').map(plain).join(" "),
    };
    if is_paired { title.replace('\n', " ").split('`').enumerate().map(piece).collect() } else { plain(title) }
}

impl ReportNotes {
    /// The text of `repro.c`.
    pub fn reproducer(&self, Finding { case, found, .. }: &Finding) -> String {
        let target = Target {
            platform: &self.platform,
            device: &self.device,
            driver_version: &self.driver_version,
            guards: self.guards,
            level: found.last_level(),
            environment: case.environment.clone().into_iter().chain(found.env.clone()).collect(),
            defaults: Family::all().flat_map(|family| family.essentials).copied().collect(),
            options: &found.options,
            spirv: self.spirv.as_deref(),
            spirv_needs: &self.spirv_needs,
            rounds: found.rate.map_or(1, |rate| (5.0 / rate).ceil() as u32),
            runs_away: found.evidence.starts_with(RUNAWAY_MEMORY),
        };
        repro(case, &target)
    }

    pub fn files(&self, finding: &Finding) -> Files {
        let mut files = emit::files(&finding.case);
        files.extend(self.command.is_none().then(|| ("repro.c".into(), self.reproducer(finding).into())));
        let report = without_private_folders(&self.report(finding, finding.found.last_level()));
        files.push(("report.md".into(), report.into()));
        files.push(finding.facts.file());
        let published =
            |bytes: &[u8]| str::from_utf8(bytes).map_or(bytes.into(), |it| without_private_folders(it).into());
        files.extend(self.insight.listings.iter().map(|(name, bytes)| (name.clone(), published(bytes))));
        files.extend(self.spirv.clone().map(|module| ("kernel.spv".into(), module)));
        files
    }

    fn whereabouts(&self, Finding { facts, identity, .. }: &Finding) -> Vec<String> {
        let Insight { pass_number, listings, warnings } = &self.insight;
        let mut parts = vec!["## Where it goes wrong".to_owned()];
        parts.push(match (&facts.cause.pass, pass_number) {
            (Some(pass), Some(number)) => format!(
                "At LLVM's pass {}: the case passes with `-opt-bisect-limit={}` and fails with {number}. A pass may only expose \
                 a bug that lies after it.",
                plain(pass),
                number - 1
            ),
            (Some(pass), None) => format!("At LLVM's pass {}: the case passes without it.", plain(pass)),
            (None, _) if identity.symptom.is_specific() => "No pass is named. The driver's words above tell this bug from others.".into(),
            (None, _) if facts.cause.bisected => "Limiting LLVM's passes does not cure it, so no pass is named.".into(),
            (None, _) => "The driver's passes could not be searched, so this bug is told from others by its shape and its switches.".into(),
        });
        for (name, bytes) in listings {
            let text = str::from_utf8(bytes).ok().filter(|text| text.lines().count() <= MAX_LISTING_LINES);
            parts.push(format!(
                "The driver's code is in `{}`{}",
                name.display(),
                if text.is_some() { ":" } else { "." }
            ));
            parts.extend(text.map(|text| fenced("", text.trim_end_matches('\0'))));
        }
        parts.extend(
            (!warnings.is_empty()).then(|| format!("The driver also warns:\n\n{}", fenced("", &warnings.join("\n")))),
        );
        parts
    }

    fn report(&self, finding: &Finding, level: Level) -> String {
        let (Finding { case, found, facts, .. }, levels) = (finding, finding.found.levels.iter().join(" and "));
        let mut parts = vec![format!("# {}: {}", plain(&finding.culprit()), heading(&title(finding)))];
        let edge = " Only the sign of a zero is wrong, which the conformance suite lets pass.";
        parts.push(format!(
            "It is {} at {levels}.{}",
            found.shown(),
            if rank(finding) == Rank::EdgeValue { edge } else { "" }
        ));
        parts.extend(self.remarks.iter().cloned());
        parts.extend(["## Kernel".into(), fenced("c", &emit::source(case))]);
        for (path, text) in &case.headers.files {
            parts.extend([plain(&path.to_string_lossy()), fenced("c", &String::from_utf8_lossy(text))]);
        }
        let variables = case.environment.iter().chain(&found.env).unique_by(|it| it.0);
        let variables = variables.map(|(name, value)| format!("environment: {name}={value}\n")).join("");
        let withheld = found.withheld.iter().filter(|name| !case.environment.contains_key(*name));
        let variables =
            variables + &withheld.map(|name| format!("environment: {name} is set; its value is withheld\n")).join("");
        let options = format!("{} {}", emit::build_options(case, level), found.options);
        parts.push(fenced(
            "",
            &format!("{variables}options: {}\n{}", options.trim_end(), host::account(case, self.guards)),
        ));
        let expected = match found.verdict {
            Verdict::WrongCode => "These values are wrong:",
            _ if !case.mistakes.is_empty() => "It should refuse the mistake, and run the rest. Instead:",
            _ => "It should build and run. Instead:",
        };
        parts.extend(["## Expected and actual".into(), expected.into(), fenced("", &facts.details)]);
        parts.extend(self.whereabouts(finding));
        parts.push(
            "## On each device\n\nO0 is `-cl-opt-disable` and O2 the default. Equal hashes mean equal outputs.".into(),
        );
        parts.push(table(&facts.table));
        let switches = facts.cause.switches.iter().map(|(switch, vanishes)| (format!("`{switch}`"), *vanishes));
        let types = facts
            .types
            .split_first()
            .map(|(own, others)| (format!("`{}` in place of `{own}`", others.iter().join("`, `")), false));
        let tried = switches.chain(self.edits.iter().cloned()).chain(types).collect_vec();
        let tried = [(true, "Vanishes"), (false, "Stays")].into_iter().flat_map(|(wanted, verb)| {
            tried
                .iter()
                .filter(move |(_, vanishes)| *vanishes == wanted)
                .map(move |(what, _)| format!("- {verb} with {what}."))
        });
        parts.extend(
            Some(tried.collect_vec())
                .filter(|it| !it.is_empty())
                .map(|lines| format!("## What changes it\n\n{}", lines.join("\n"))),
        );
        parts.push(format!(
            "## {}\n\n{}",
            if case.ir().is_some() { "Why the kernel is well defined" } else { "What was checked of the kernel" },
            self.assurance.iter().map(|line| format!("- {line}")).join("\n")
        ));
        let versions = self.environment.iter().map(|(name, value)| format!("| {name} | {} |", plain(value))).join("\n");
        parts.push(format!("## Versions\n\n| | |\n|---|---|\n{versions}"));
        let (reproducer, command) = match &self.command {
            Some(command) => ("This line exits 0 if the tools are right", command.as_str()),
            None => ("`repro.c` exits 0 if the driver is right", "cc repro.c -o repro -lOpenCL && ./repro"),
        };
        parts.push(format!(
            "## To reproduce\n\n{reproducer}. With clfuzz, `clfuzz replay .` in this folder does the same."
        ));
        parts.push(fenced("sh", command));
        parts.extend(Some(self.reproduction.clone()).filter(|sentence| !sentence.is_empty()));
        parts.join("\n\n") + "\n"
    }
}

fn table(rows: &[Row]) -> String {
    let cell = |row: &Row| {
        format!("{}{}", row.verdict, row.hash.as_ref().map(|hash| format!(" `{hash}`")).unwrap_or_default())
    };
    let line = |levels: &[Row]| {
        format!(
            "| {} | {} | {} |",
            plain(&levels[0].label()),
            plain(&levels[0].device),
            levels.iter().map(cell).join(" | ")
        )
    };
    format!("| target | device | O0 | O2 |\n|---|---|---|---|\n{}", rows.chunks(2).map(line).join("\n"))
}
