//! The files of a finding's folder, above all the report to paste into a tracker.

use itertools::Itertools;

use super::finding::FACTS_FILE;
use super::{Finding, Row};
use crate::case::{Action, Arg, Case, Files, Level, Need, Verdict, show_number};
use crate::emit::{self, Target};
use crate::target::Family;

/// What a report says beyond the finding itself.
#[derive(Default)]
pub struct Dossier {
    pub platform: String,
    pub driver_version: String,
    /// Names and values of the versions involved.
    pub environment: Vec<(&'static str, String)>,
    /// Why the kernel can be trusted to have one right answer.
    pub assurance: Vec<String>,
    /// For each small edit, whether the bug vanishes with it.
    pub edits: Vec<(String, bool)>,
    pub remarks: Vec<String>,
    pub spirv: Option<Vec<u8>>,
    pub spirv_needs: Vec<Need>,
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

impl Dossier {
    pub fn files(&self, finding: &Finding) -> Files {
        let level = *finding.found.levels.last().expect("it fails at some level");
        let rounds = finding.found.rate.map_or(1, |rate| (5.0 / rate).ceil() as u32);
        let target = Target {
            platform: &self.platform,
            driver_version: &self.driver_version,
            level,
            environment: finding.case.environment.clone().into_iter().chain(finding.found.env.clone()).collect(),
            defaults: Family::all().flat_map(|family| family.essentials).copied().collect(),
            options: &finding.found.options,
            spirv: self.spirv.as_deref(),
            spirv_needs: &self.spirv_needs,
            rounds,
        };
        let mut files = emit::files(&finding.case);
        files.push(("repro.c".into(), emit::repro(&finding.case, &target).into()));
        files.push(("report.md".into(), self.report(finding, level).into()));
        files.push((
            FACTS_FILE.into(),
            (serde_json::to_string_pretty(&finding.facts).expect("plain data") + "\n").into(),
        ));
        files.extend(self.spirv.clone().map(|module| ("kernel.spv".into(), module)));
        files
    }

    fn report(&self, Finding { case, found, signature, facts, .. }: &Finding, level: Level) -> String {
        let levels = found.levels.iter().join(" and ");
        let mut parts = vec![format!(
            "# {}: {} at {levels}: {}",
            plain(&found.label()),
            found.shown(),
            plain(&signature.summary())
        )];
        parts.extend(self.remarks.iter().cloned());
        parts.extend(["## Kernel".into(), fenced("c", &emit::source(case))]);
        for (path, text) in &case.headers.files {
            parts.extend([plain(&path.to_string_lossy()), fenced("c", &String::from_utf8_lossy(text))]);
        }
        let variables = case.environment.iter().chain(&found.env).unique_by(|it| it.0);
        let variables = variables.map(|(name, value)| format!("environment: {name}={value}\n")).join("");
        let options = format!("{} {}", emit::build_options(case, level), found.options);
        parts.push(fenced("", &format!("{variables}options: {}\n{}", options.trim_end(), host_side(case))));
        let expected = if found.verdict == Verdict::WrongCode {
            "These values are wrong:"
        } else {
            "It should build and run. Instead:"
        };
        parts.extend(["## Expected and actual".into(), expected.into(), fenced("", &facts.details)]);
        parts.push(
            "## On each device\n\nO0 is `-cl-opt-disable` and O2 the default. Equal hashes mean equal outputs.".into(),
        );
        parts.push(table(&facts.table));
        let switches = facts.switches.iter().map(|(switch, vanishes)| (format!("`{switch}`"), *vanishes));
        let tried = switches.chain(self.edits.iter().cloned()).collect_vec();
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
            "## Why the kernel is well defined\n\n{}",
            self.assurance.iter().map(|line| format!("- {line}")).join("\n")
        ));
        let versions = self.environment.iter().map(|(name, value)| format!("| {name} | {} |", plain(value))).join("\n");
        parts.push(format!("## Versions\n\n| | |\n|---|---|\n{versions}"));
        parts.push("## To reproduce\n\n`repro.c` exits 0 if the driver is right. With clfuzz, `clfuzz replay .` in this folder does the same.".into());
        parts.push(fenced("sh", "cc repro.c -o repro -lOpenCL && ./repro"));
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

/// The buffers and steps in brief. `case.toml` has them in full.
fn host_side(case: &Case) -> String {
    const SHOWN: usize = 8;
    let buffers = case.buffers.iter().map(|(name, buffer)| {
        let values = buffer.init.iter().flat_map(|init| init.chunks(buffer.scalar.size() as usize));
        let values = values.take(SHOWN).map(|bytes| show_number(buffer.scalar, buffer.scalar.read(bytes))).join(", ");
        let contents = match &buffer.within {
            Some(within) => format!("at byte {} of {}", within.origin, within.buffer),
            None if buffer.init.is_none() => "never written by the host".into(),
            None => format!("= {{{values}{}}}", if buffer.count > SHOWN { ", …" } else { "" }),
        };
        format!("{} {name}[{}] {contents}", buffer.scalar, buffer.count)
    });
    let argument = |arg: &Arg| match arg {
        Arg::Buffer { name, .. } => name.clone(),
        Arg::Local(size) => format!("{size} local bytes"),
        Arg::Scalar(scalar, bits) => show_number(*scalar, *bits),
        Arg::Bytes { bytes, .. } => format!("{} bytes", bytes.len()),
        Arg::Keep => "as before".into(),
    };
    let steps = case.steps.iter().map(|step| match &step.action {
        Action::Launch(launch) => {
            let sizes = [
                ("global", Some(&launch.range.global)),
                ("local", launch.range.local.as_ref()),
                ("offset", launch.range.offset.as_ref()),
            ];
            let sizes = sizes
                .iter()
                .filter_map(|(name, sizes)| Some(format!("{name} {}", (*sizes)?.iter().join("×"))))
                .join(", ");
            format!("launch {}({}), {sizes}", launch.kernel, launch.args.iter().map(argument).join(", "))
        }
        Action::Clone { kernel, name } => format!("clone {kernel} as {name}"),
        Action::Copy(copy) => {
            let how = if copy.rect.is_some() {
                " a row, as a rectangle"
            } else if copy.mapped {
                ", through a map"
            } else {
                ""
            };
            format!(
                "copy {}+{} to {}+{}, {} bytes{how}",
                copy.from, copy.from_offset, copy.to, copy.to_offset, copy.size
            )
        }
        Action::Fill(fill) => {
            format!("fill {}+{}, {} bytes, with {}", fill.buffer, fill.offset, fill.size, hex::encode(&fill.pattern))
        }
        Action::Renew(name) => format!("release {name} and allocate it again"),
    });
    let history = (!case.earlier.is_empty())
        .then(|| format!("first, in the same process: {} earlier programs", case.earlier.len()));
    history.into_iter().chain(buffers).chain(steps).join("\n")
}
