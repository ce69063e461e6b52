//! Tables and the live progress line.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anstream::println;
use comfy_table::{Table, presets};
use indicatif::ProgressBar;
use itertools::Itertools;

use crate::campaign::Tally;
use crate::export::{rank, title};
use crate::findings::{Finding, Known, Store};

/// Removes or replaces the control characters that a terminal would act on, in text from a driver or a file.
pub fn printable(text: &str) -> String {
    console::strip_ansi_codes(text).replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{fffd}")
}

/// Quotes a path for a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), Into::into)
}

pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header)
        .add_rows(rows.into_iter().map(|row| row.map(|cell| printable(&cell))));
    table.trim_fmt()
}

/// The findings that are listed in `hits`, each with its number of hits.
pub fn findings_with_hits<'a>(store: &'a Store, hits: &BTreeMap<String, u64>) -> Vec<(&'a Finding, u64)> {
    store.findings.iter().filter_map(|finding| Some((finding, *hits.get(&finding.id)?))).collect()
}

/// Formats a table of bugs. New bugs come before known bugs, and each group is sorted by rank.
pub fn bug_table<'a>(bugs: impl IntoIterator<Item = (&'a Finding, u64)>, known: &Known) -> String {
    let row = |(finding, hits): (&Finding, u64)| {
        let status = if known.issue_for(finding).is_some() { "known" } else { "new" };
        let (levels, title) = (finding.found.levels.iter().join(" "), title(finding));
        let bug = format!("{}\n  {}", finding.id, console::truncate_str(&title, 90, "…"));
        [bug, status.into(), rank(finding).to_string(), levels, finding.lines().to_string(), hits.to_string()]
    };
    let bugs = bugs.into_iter().sorted_by_key(|(it, _)| (known.issue_for(it).is_some(), rank(it), &it.id));
    table(["bug", "status", "rank", "levels", "lines", "hits"], bugs.map(row))
}

pub fn bug_json(finding: &Finding, hits: u64, known: &Known) -> serde_json::Value {
    serde_json::json!({
        "id": finding.id,
        "title": title(finding),
        "rank": rank(finding),
        "pass": finding.facts.cause.pass,
        "target": finding.found.label(),
        "verdict": finding.found.shown(),
        "known": known.issue_for(finding).is_some(),
        "hits": hits,
        "lines": finding.lines(),
    })
}

/// Draws how column `figure` of `history` has grown over the whole run.
fn sparkline(history: &[[u64; 2]], figure: usize) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values = (1..=BARS.len()).map(|step| history[(history.len() - 1) * step / BARS.len()][figure]).collect_vec();
    let top = values.iter().copied().fold(1, u64::max);
    values.iter().map(|value| BARS[(value * 7 / top) as usize]).collect()
}

/// The progress line, which is shown only if standard error is a terminal. The second field records the number of bugs
/// and the coverage at each update, for the sparklines.
pub struct Progress(ProgressBar, parking_lot::Mutex<Vec<[u64; 2]>>);

impl Progress {
    pub fn start() -> Progress {
        let style = indicatif::ProgressStyle::with_template("{spinner} {wide_msg}").expect("a valid template");
        Progress(ProgressBar::new_spinner().with_style(style), Default::default())
    }

    pub fn say(&self, message: String) {
        self.0.set_message(message);
    }

    pub fn print(&self, text: &str) {
        self.0.suspend(|| println!("{}", printable(text)));
    }

    pub fn show(&self, tally: &Tally) {
        let judged: u64 = tally.devices.iter().map(|device| device.completed).sum();
        let skipped: u64 = tally.devices.iter().map(|device| device.skipped + device.avoided).sum();
        let time = humantime::format_duration(Duration::from_secs(tally.elapsed.as_secs()));
        let rate = judged as f64 / tally.elapsed.as_secs_f64();
        let (cases, bugs, pending) = (tally.cases(), tally.summary.hits.len(), tally.summary.accounts.pending);
        let mut history = self.1.lock();
        history.push([bugs as u64, tally.coverage.iter().flatten().sum()]);
        let [found, reached] = [0, 1].map(|figure| sparkline(&history, figure));
        let coverage = Some(history[history.len() - 1][1]).filter(|&points| points > 0);
        let coverage = coverage.map(|points| format!(" | {points} blocks {reached}")).unwrap_or_default();
        self.say(format!(
            "{time} | {cases} cases | {rate:.1} judged/s | {skipped} skipped | {bugs} bugs {found} | {pending} pending{coverage}"
        ));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
