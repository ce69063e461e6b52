//! Tables and the live progress line.

use std::path::Path;
use std::time::Duration;

use anstream::println;
use comfy_table::{Table, presets};
use indicatif::ProgressBar;
use itertools::Itertools;

use crate::campaign::Tally;

/// Removes or replaces the control characters that a terminal would act on, in text from a driver or a file.
pub fn printable(text: &str) -> String {
    console::strip_ansi_codes(text).replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{fffd}")
}

/// A number with its noun, such as `1 case` or `2 launches`.
pub fn counted(count: impl std::fmt::Display, noun: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {noun}"),
        count => format!("{count} {noun}{}", if noun.ends_with("ch") { "es" } else { "s" }),
    }
}

/// Quotes a path for a shell.
pub fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| text.to_string(), Into::into)
}

pub fn table<'a, Row: IntoIterator<Item = String>>(
    header: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(header.into_iter().map(printable).collect_vec())
        .add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| printable(&cell)).collect_vec()));
    table.trim_fmt()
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
        let skipped: u64 = tally.devices.iter().map(|device| device.skipped).sum();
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
