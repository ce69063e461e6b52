//! `clfuzz run`.

use std::time::{Duration, Instant};

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::args::Run;
use super::flags::Devices;
use super::{Exit, print_json};
use crate::campaign::{BugState, Campaign, Coverage, Options, OutputFolder, Standing, Tally, TrackedBug};
use crate::check::{Change, Testbed, halt_on_signals};
use crate::findings::Known;
use crate::generate::fresh_seed;
use crate::ledger::{State, Summary};
use crate::report::{
    Junit, Progress, bug_lists, change_lists, counted, findings_json, history_json, printable, quoted, table,
};

pub fn run(args: Run, json: bool) -> Result<Exit> {
    let start = Instant::now();
    let options = Options {
        seed: args.seed.unwrap_or_else(fresh_seed),
        selection: args.features.selection()?,
        shard: args.shard,
        time: args.time,
        cases: args.cases.map(u64::from),
        jobs: args.jobs.count(),
        triage: !args.no_triage,
        varies: !args.no_vary,
        batch: args.batch.map(usize::from),
        coverage: args.coverage,
    };
    let known = args.comparison.devices.known.load()?;
    let folder = OutputFolder::lock(&args.out)?;
    if args.no_published {
        folder.store.lock().uses_gallery = false;
    }
    let (testbed, mut problems) = Testbed::open(&args.comparison.settings())?;
    let before_rechecks = start.elapsed();
    folder.history.lock().identify_builds(&testbed, args.name.build.as_deref())?;
    halt_on_signals()?;
    args.jobs.pool()?.install(|| recheck(&testbed, &folder, &known))?;
    // A folder with many bugs must not use up the time for fuzzing.
    let start = Instant::now() - before_rechecks;
    eprintln!(
        "fuzzing with seed {} on {}",
        options.seed,
        testbed.devices.iter().map(|device| device.label()).join(", ")
    );
    let campaign = Campaign::new(&testbed, &options, &known, folder, start)?;
    let progress = Progress::start();
    let tally = campaign.run(|tally| progress.show(tally))?;
    drop(progress);

    problems.extend(
        [campaign.triage().save_losses()?, campaign.panic_log.messages(), tally.summary.problems.clone()].concat(),
    );
    problems.extend(testbed.uncompared(|device| tally.comparable.contains(&device.id)));
    problems.extend((tally.cases() == 0).then(|| {
        "no case was run: the time was too short, or no device supports the features that the cases need".into()
    }));
    let store = campaign.folder.store.lock();
    let bugs = TrackedBug::all(&store, &known, &campaign.folder.history.lock());
    if let Some(path) = &args.junit {
        to_junit(&campaign, &tally, &bugs, &problems).write("run", path)?;
    }
    let has_failed = tally.summary.accounts.has_new_failures() || bugs.iter().any(|bug| is_back(&campaign, bug));
    if json {
        print_json(to_json(&campaign, &tally, &bugs));
    } else {
        println!("{}", summary(&campaign, &tally, &bugs, has_failed, &args.comparison.devices));
    }
    Ok(Exit::after(&problems, has_failed))
}

fn recheck(testbed: &Testbed, folder: &OutputFolder, known: &Known) -> Result<()> {
    let announce = |count: usize| eprintln!("replaying {count} earlier bugs, to see whether this build has them");
    folder.recheck_bugs(testbed, known, announce)?.iter().for_each(|note| eprintln!("note: {}", printable(note)));
    Ok(())
}

/// Whether this run has seen `bug` on `target` again after its fix, and no known issue or baseline excuses that.
fn is_back_on(campaign: &Campaign, bug: &TrackedBug, target: &str) -> bool {
    let now = campaign.folder.history.lock().in_use.get(target).cloned();
    let is_back = bug.history.get(target).is_some_and(|it| it.state() == BugState::Back && it.last_seen == now);
    is_back && bug.standing != Standing::Known && campaign.testbed.settings.baseline.is_none()
}

fn is_back(campaign: &Campaign, bug: &TrackedBug) -> bool {
    bug.history.keys().any(|target| is_back_on(campaign, bug, target))
}

fn to_junit(campaign: &Campaign, tally: &Tally, bugs: &[TrackedBug], problems: &[String]) -> Junit {
    let (mut junit, hits, accounts) = (Junit::new(problems), campaign.folder.new_hits(), tally.summary.accounts);
    let (in_use, mut has_failing_bug) = (campaign.folder.history.lock().in_use.clone(), false);
    for bug in bugs {
        for (target, history) in bug.history.iter().filter(|(target, _)| in_use.contains_key(*target)) {
            let is_hit = bug.ids().any(|id| hits.get(&(target.clone(), id.into())).is_some_and(|it| it.failing > 0));
            let fails = is_hit || is_back_on(campaign, bug, target);
            junit.add_bug(target, bug, history, fails);
            has_failing_bug |= fails;
        }
    }
    let is_unexplained = accounts.pending + accounts.deferred > 0 || (accounts.has_new_failures() && !has_failing_bug);
    junit.add_unexplained(is_unexplained.then(|| accounts.to_string()));
    junit
}

fn to_json(campaign: &Campaign, tally: &Tally, bugs: &[TrackedBug]) -> serde_json::Value {
    let devices = campaign.testbed.devices.iter().zip(&tally.devices).map(|(device, totals)| {
        let mut entry = json!(totals);
        entry["target"] = json!(device.label());
        if campaign.options.coverage != Coverage::Off {
            entry["coverage"] = json!(tally.coverage[device.id]);
        }
        entry["build"] = json!(campaign.folder.history.lock().in_use.get(&device.label()).map(|now| &now.build));
        (entry["name"], entry["lost"]) = (json!(device.name()), json!(campaign.testbed.lost(device)));
        entry
    });
    let Summary { accounts, hits, compared, .. } = &tally.summary;
    let with_change = |change: Change| compared.values().filter(|it| it.change == change).collect_vec();
    let baseline = campaign.testbed.settings.baseline.as_ref().map(|name| {
        let [regressed, cured, same, uncompared] =
            [Change::Regressed, Change::Cured, Change::Same, Change::Uncompared].map(with_change);
        json!({ "name": name, "regressed": regressed, "cured": cured, "same": same, "uncompared": uncompared })
    });
    json!({
        "baseline": baseline,
        "seed": campaign.options.seed,
        "cases": tally.cases(),
        "devices": devices.collect_vec(),
        "findings": findings_json(&bugs.iter().filter(|bug| bug.hits(hits).is_some()).collect_vec(), hits),
        "history": bugs.iter().flat_map(history_json).collect_vec(),
        "divergences": accounts,
        "known_repeats": accounts.known_repeats,
        "pending": campaign.folder.ledger.count_in(&[State::Pending, State::Sample]),
        "seconds": tally.elapsed.as_secs_f64(),
        "cpu_seconds": tally.spent,
    })
}

fn summary(campaign: &Campaign, tally: &Tally, bugs: &[TrackedBug], has_failed: bool, flags: &Devices) -> String {
    let Summary { accounts, hits, compared, .. } = &tally.summary;
    let time = humantime::format_duration(Duration::from_secs(tally.elapsed.as_secs()));
    let devices = campaign.testbed.devices.iter().zip(&tally.devices).map(|(device, totals)| {
        let diverged: u64 =
            totals.verdicts.values().flatten().filter(|(verdict, _)| verdict.diverges()).map(|(_, count)| count).sum();
        let [judged, avoided, skipped, diverged] =
            [totals.completed, totals.avoided, totals.skipped, diverged].map(|it| it.to_string());
        [device.name(), judged, avoided, skipped, diverged]
    });
    let mut parts = vec![
        format!("Ran {} at O0 and O2 in {time}, with seed {}.", counted(tally.cases(), "case"), campaign.options.seed),
        table(["device", "judged", "of them avoiding a bug", "skipped", "diverging runs"], devices),
        format!("{accounts}."),
    ];
    let measured = campaign
        .testbed
        .devices
        .iter()
        .zip(&tally.coverage)
        .filter_map(|(it, points)| Some(format!("{} in {}", (*points)?, it.label())));
    let measured = Some(measured.format(", ").to_string()).filter(|it| !it.is_empty());
    parts.extend(measured.map(|it| format!("Basic blocks reached: {it}.")));
    let is_shown = |bug: &&TrackedBug| bug.hits(hits).is_some() || is_back(campaign, bug);
    let (shown, in_use) = (bugs.iter().filter(is_shown).collect_vec(), campaign.folder.history.lock().in_use.clone());
    parts.extend(bug_lists(&shown, hits, "Known issues met again"));
    parts.extend(change_lists(bugs, |target, history| {
        let mut changes = history.fixed.iter().chain(&history.last_seen);
        in_use.get(target).is_some_and(|now| changes.any(|moment| moment.build == now.build))
    }));
    if let Some(baseline) = &campaign.testbed.settings.baseline {
        let rows = compared.values().sorted_by_key(|it| (it.change, &it.name)).map(|it| {
            let failure = format!("{} at {}", it.verdict.iter().format(""), it.levels.iter().join(" and "));
            [it.change.to_string(), it.name.clone(), it.target.clone(), failure, it.cases.to_string()]
        });
        let header = [&format!("against {baseline}"), "name", "target", "failure", "cases"];
        parts.push(if compared.is_empty() {
            format!("No result differs from the baseline {baseline}.")
        } else {
            table(header, rows)
        });
    }
    let (out, known, waiting) =
        (quoted(&campaign.folder.root), flags.known.flag(), campaign.folder.ledger.waiting().len());
    let mut next = Vec::new();
    if shown.iter().any(|bug| bug.standing != Standing::Known) {
        next.push(format!(
            "  read {out}/<bug>/report.md, or put all bugs on one page with: clfuzz report {out}{known}"
        ));
        next.push(format!("  list a bug as a known issue, so that CI passes, with: clfuzz accept {out}/<bug>{known}"));
    }
    let unhit = bugs.iter().filter(|bug| bug.is_unresolved() && !bug.history.is_empty() && !is_shown(bug)).count();
    if unhit > 0 {
        next.push(format!("  list the {unhit} open bugs that this run did not hit with: clfuzz status {out}{known}"));
    }
    if waiting > 0 {
        next.push(format!(
            "  reduce the {waiting} waiting divergences with: clfuzz triage --out {out}{}",
            flags.flags()
        ));
    }
    next.push(format!("  resume this run by repeating the command with: --seed {}", campaign.options.seed));
    let verdict = if has_failed || !tally.summary.problems.is_empty() { "" } else { "Nothing new diverged. " };
    parts.push(format!("{verdict}Next:\n{}", next.join("\n")));
    parts.join("\n\n")
}
