//! The bugs of an output folder as three lists on the terminal, and as JSON.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value, json};
use strum::VariantArray;

use super::{printable, table};
use crate::campaign::{BugHistory, BugState, Standing, TrackedBug};
use crate::export::{rank, title};

const MAX_TITLE_CHARS: usize = 90;

/// Such as "3 distinct bugs: 1 new, 2 published, 0 known".
pub fn bug_counts(bugs: &[&TrackedBug]) -> String {
    let counts = bugs.iter().counts_by(|bug| bug.standing);
    let counts = Standing::VARIANTS.iter().map(|list| format!("{} {list}", counts.get(list).unwrap_or(&0)));
    format!("{}: {}", super::counted(bugs.len(), "distinct bug"), counts.format(", "))
}

fn row(bug: &TrackedBug, hits: &BTreeMap<String, u64>) -> [String; 6] {
    let mut lines = vec![bug.id.to_owned()];
    let what = bug.finding.map(title).or(bug.published.map(|it| it.label.what.clone()));
    lines.extend(what.map(|what| console::truncate_str(&what, MAX_TITLE_CHARS, "…").into()));
    lines
        .extend(bug.published.filter(|it| it.finding.id != bug.id).map(|it| format!("published as {}", it.finding.id)));
    lines.extend(bug.history.iter().map(|(target, history)| format!("on {target}: {history}")));
    let [rank, levels, size, others] = bug.finding.map_or_else(Default::default, |finding| {
        let others = if finding.others.is_empty() { String::new() } else { finding.others.len().to_string() };
        [rank(finding).to_string(), finding.found.levels.iter().join(" "), finding.lines().to_string(), others]
    });
    [lines.join("\n  "), rank, levels, size, bug.hits(hits).unwrap_or(0).to_string(), others]
}

/// A table for each list that has any of `bugs`, sorted by rank. `known_heading` is the heading of the known issues.
pub fn bug_lists(bugs: &[&TrackedBug], hits: &BTreeMap<String, u64>, known_heading: &str) -> Vec<String> {
    let sorted = bugs.iter().sorted_by_key(|bug| (bug.standing, bug.finding.map(rank), bug.id)).collect_vec();
    let list = |bugs: &[&&TrackedBug]| {
        let heading = match bugs[0].standing {
            Standing::New => "New bugs",
            Standing::Published => "Published bugs that are not among your known issues",
            Standing::Known => known_heading,
        };
        let has_others = bugs.iter().any(|bug| bug.finding.is_some_and(|finding| !finding.others.is_empty()));
        let header = ["bug", "rank", "levels", "lines", "hits", if has_others { "further examples" } else { "" }];
        format!("{heading}:\n{}", table(header, bugs.iter().map(|bug| row(bug, hits))))
    };
    sorted.chunk_by(|a, b| a.standing == b.standing).map(list).collect()
}

/// Lists the bugs that are fixed and those that are back, on the targets where `is_shown` selects their history.
pub fn change_lists(bugs: &[TrackedBug], is_shown: impl Fn(&str, &BugHistory) -> bool) -> Vec<String> {
    let list = |(state, heading): (BugState, &str)| {
        let histories = bugs.iter().flat_map(|bug| bug.history.iter().map(move |(target, it)| (bug, target, it)));
        let shown = histories.filter(|(_, target, history)| history.state() == state && is_shown(target, history));
        let lines = shown.map(|(bug, target, it)| format!("\n  {} ({})\n    on {target}: {it}", bug.id, bug.standing));
        Some(lines.format("").to_string()).filter(|it| !it.is_empty()).map(|it| printable(&format!("{heading}:{it}")))
    };
    [(BugState::Fixed, "Fixed"), (BugState::Back, "Back after a fix")].into_iter().filter_map(list).collect()
}

/// One object for each target on which `bug` has a history.
pub fn history_json(bug: &TrackedBug) -> Vec<Value> {
    let entry = |(target, history): (&String, &BugHistory)| {
        json!({
            "id": bug.id,
            "list": bug.standing,
            "target": target,
            "state": history.state(),
            "first_seen": history.first_seen,
            "last_seen": history.last_seen,
            "fixed": history.fixed,
        })
    };
    bug.history.iter().map(entry).collect()
}

/// An object for each of `bugs` that has a folder.
pub fn findings_json(bugs: &[&TrackedBug], hits: &BTreeMap<String, u64>) -> Vec<Value> {
    let entry = |bug: &&TrackedBug| {
        let finding = bug.finding?;
        Some(json!({
            "id": finding.id,
            "title": title(finding),
            "rank": rank(finding),
            "pass": finding.facts.cause.pass,
            "target": finding.found.label(),
            "verdict": finding.found.shown(),
            "known": bug.standing == Standing::Known,
            "published": bug.published.map(|it| &it.finding.id),
            "hits": bug.hits(hits).unwrap_or(0),
            "lines": finding.lines(),
            "others": finding.others.len(),
            "history": history_json(bug),
        }))
    };
    bugs.iter().filter_map(entry).collect()
}
