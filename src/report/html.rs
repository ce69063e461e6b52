//! `report.html`: one self-contained page without scripts.

use std::collections::BTreeMap;

use anyhow::Result;
use itertools::Itertools;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use regex::{Regex, regex};
use strum::VariantArray;

use super::quoted;
use crate::campaign::{BugState, OutputFolder, Standing, Statistics, TrackedBug};
use crate::case::{Level, Verdict};
use crate::emit;
use crate::export::{rank, title};
use crate::findings::{Finding, Known, List};
use crate::generate::Feature;

fn c_token() -> &'static Regex {
    regex!(
        r"(?s)(?<comment>//[^\n]*|/\*.*?\*/|#[^\n]*)|(?<number>\b\d[\w.]*)|(?<type>\b(?:void|event_t|u?(?:char|short|int|long)\d*|float\d*|double\d*)\b)|(?<keyword>\b(?:_*(?:kernel|global|local|constant|private)|const|volatile|restrict|typedef|struct|union|if|else|for|while|do|switch|case|default|break|continue|return|goto)\b)|\w+|\W"
    )
}

/// Splits source text into tokens, each with its CSS class or an empty string.
fn highlight(source: &str) -> Vec<(&'static str, &str)> {
    let class = |token: &regex::Captures| {
        ["comment", "number", "type", "keyword"].into_iter().find(|name| token.name(name).is_some())
    };
    c_token().captures_iter(source).map(|token| (class(&token).unwrap_or(""), token.get_match().as_str())).collect()
}

/// The template values that findings share with the known issues that have no folder.
fn entry_context(bug: &TrackedBug, hits: &BTreeMap<String, u64>) -> Value {
    let history = bug.history.iter().map(|(target, history)| format!("On {target}: {history}"));
    let is_back = bug.history.values().any(|history| history.state() == BugState::Back);
    context! {
        id => bug.id,
        list => bug.standing.to_string(),
        change => if is_back { Some("back") } else { bug.is_fixed().then_some("fixed") },
        published => bug.published.map(|it| it.finding.id.as_str()),
        history => history.collect_vec(),
        hits => bug.hits(hits).unwrap_or(bug.finding.is_some().into()),
    }
}

fn finding_context(finding: &Finding, entry: Value, statistics: &Statistics, known: &Known) -> Value {
    let (source, issue) = (emit::source(&finding.case), known.issue_for(finding));
    context! {
        entry,
        is_latest => statistics.latest.contains(&finding.id),
        others => finding.others.len(),
        rank => rank(finding).to_string(),
        relation_key => finding.identity.relation_key(),
        pass => finding.facts.cause.pass.clone(),
        id => finding.id.as_str(),
        driver => finding.culprit(),
        verdict => finding.found.shown().to_string(),
        levels => finding.found.levels.iter().join(" and "),
        title => title(finding),
        lines => finding.lines(),
        kernel => Serde(highlight(&source)),
        details => finding.facts.details.lines().take(12).join("\n"),
        table => Serde(finding.facts.table.chunks(2).collect_vec()),
        command => format!("clfuzz replay {}", quoted(&finding.folder)),
        link => issue.and_then(|issue| issue.listing.as_ref()?.link.clone()),
    }
}

/// The template values for a step plot, whose SVG path fits a box of 100 by 100.
fn plot(title: &str, statistics: &Statistics, values: Vec<f64>) -> Value {
    let end = statistics.timeline.last().map_or(0.0, |point| point.seconds);
    let top = values.iter().copied().fold(0.0, f64::max);
    let steps = statistics.timeline.iter().zip(&values).map(|(point, value)| {
        format!("H{:.2}V{:.2}", 100.0 * point.seconds / end.max(1.0), 100.0 - 100.0 * value / top.max(1.0))
    });
    let end = humantime::format_duration(std::time::Duration::from_secs(end as u64)).to_string();
    context! { title, top => top as u64, end, path => format!("M0,100{}", steps.format("")) }
}

pub fn page(folder: &OutputFolder, known: &Known) -> Result<String> {
    let (store, statistics, summary) = (&*folder.store.lock(), &folder.statistics.total(), folder.ledger.total());
    let devices = statistics.devices.iter().map(|(name, totals)| {
        let level = |level: Level| {
            let counts = totals.verdicts.get(&level).into_iter().flatten();
            let count =
                |(verdict, count): (&Verdict, &u64)| context! { verdict => verdict.to_string(), count => *count };
            counts.map(count).collect_vec()
        };
        context! { name => name.as_str(), totals => Serde(totals), levels => Vec::from(Level::BOTH.map(level)) }
    });
    let spent = [
        ("running new cases in the drivers", statistics.spent.new_cases),
        ("generating and judging new cases in clfuzz", statistics.spent.own_on_new_cases),
        ("confirming failures and recognising repeats", statistics.spent.confirming),
        ("triage", statistics.spent.triage),
        (
            "other work in clfuzz and the SPIR-V translator",
            (statistics.spent.own - statistics.spent.own_on_new_cases).max(0.0),
        ),
    ];
    let features = Feature::VARIANTS
        .iter()
        .map(|it| (it.to_string(), statistics.features.get(&it.to_string()).copied().unwrap_or(0)));
    // `triage` and `merge` can add bugs after the last point of the timeline was recorded.
    let mut distinct = statistics.timeline.iter().map(|point| point.bugs as f64).collect_vec();
    distinct.last_mut().into_iter().for_each(|last| *last = store.findings.len() as f64);
    let series = |figure: fn(&crate::campaign::TimelinePoint) -> u64| {
        statistics.timeline.iter().map(|it| figure(it) as f64).collect_vec()
    };
    let mut plots = vec![plot("Cases", statistics, series(|it| it.cases)), plot("Distinct bugs", statistics, distinct)];
    plots.extend(
        statistics
            .timeline
            .iter()
            .any(|it| it.coverage > 0)
            .then(|| plot("Blocks of the drivers reached", statistics, series(|it| it.coverage))),
    );
    let tracked = TrackedBug::all(store, known, &folder.history.lock());
    // Findings that may share a cause are adjacent.
    let findings = tracked.iter().filter_map(|bug| Some((bug, bug.finding?)));
    let findings =
        findings.sorted_by_cached_key(|(bug, it)| (bug.standing, rank(it), it.identity.relation_key(), it.lines()));
    let bugs = findings.map(|(bug, it)| finding_context(it, entry_context(bug, &summary.hits), statistics, known));
    let was_met = |bug: &&TrackedBug| !bug.history.is_empty() || bug.hits(&summary.hits).is_some();
    let issues =
        tracked.iter().filter(|bug| bug.finding.is_none()).filter(was_met).map(|bug| entry_context(bug, &summary.hits));
    let values = context! {
        folder => store.root.display().to_string(),
        version => env!("CARGO_PKG_VERSION"),
        bugs => bugs.collect_vec(),
        lists => Serde(Standing::VARIANTS),
        issues => issues.collect_vec(),
        pending => folder.ledger.waiting().len(),
        accounts => Serde(summary.accounts),
        disputed => List::Disputed.cases_in(&store.root).len(),
        triage_command => format!("clfuzz triage --out {}", quoted(&store.root)),
        cases => statistics.timeline.last().map_or(0, |point| point.cases),
        devices => devices.collect_vec(),
        judged => statistics.devices.values().map(|totals| totals.completed).sum::<u64>(),
        plots,
        gaps => Serde(&statistics.gaps),
        features => Serde(features.collect_vec()),
        cpu => spent.iter().map(|(_, seconds)| seconds).sum::<f64>(),
        spent => Serde(spent),
    };
    // The `.html` extension turns on minijinja's HTML escaping.
    Ok(Environment::new().render_named_str("report.html", include_str!("report.html.jinja"), values)?)
}
