//! `clfuzz run` and `clfuzz minimise`.

use std::time::{Duration, Instant};

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::args::{Devices, Minimise, Run};
use super::{Exit, print_json};
use crate::campaign::{Campaign, Coverage, Options, OutputFolder, Tally};
use crate::check::{Change, Testbed, halt_on_signals};
use crate::generate::fresh_seed;
use crate::ledger::{State, Summary};
use crate::report::{Progress, bug_json, bug_table, findings_with_hits, quoted, table};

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
        folder.store.lock().gallery = &[];
    }
    let (testbed, mut problems) = Testbed::open(&args.comparison.settings())?;
    halt_on_signals()?;
    eprintln!(
        "fuzzing with seed {} on {}",
        options.seed,
        testbed.devices.iter().map(|device| device.label()).join(", ")
    );
    let campaign = Campaign::new(&testbed, &options, &known, folder, start)?;
    let progress = Progress::start();
    let tally = campaign.run(|tally| progress.show(tally))?;
    drop(progress);

    if json {
        print_json(to_json(&campaign, &tally));
    } else {
        println!("{}", summary(&campaign, &tally, &args.comparison.devices));
    }
    problems.extend(
        [campaign.triage().save_losses()?, campaign.panic_log.messages(), tally.summary.problems.clone()].concat(),
    );
    problems.extend(testbed.uncompared(|device| tally.comparable.contains(&device.id)));
    problems.extend((tally.cases() == 0).then(|| {
        "no case was run: the time was too short, or no device supports the features that the cases need".into()
    }));
    Ok(Exit::after(&problems, tally.summary.accounts.has_new_failures()))
}

pub fn minimise(args: &Minimise, json: bool) -> Result<Exit> {
    anyhow::ensure!(args.dir.is_dir(), "{}: there is no such folder", args.dir.display());
    let (_lock, (testbed, problems)) = (OutputFolder::lock(&args.dir)?, Testbed::open(&args.devices.settings())?);
    let (kept, removed) = crate::campaign::minimise(&testbed, &args.dir)?;
    if json {
        print_json(json!({ "kept": kept, "removed": removed }));
    } else {
        println!("Kept {kept} cases in the corpus, and removed {removed}.");
    }
    Ok(Exit::after(&problems, false))
}

fn to_json(campaign: &Campaign, tally: &Tally) -> serde_json::Value {
    let devices = campaign.testbed.devices.iter().zip(&tally.devices).map(|(device, totals)| {
        let mut entry = json!(totals);
        entry["target"] = json!(device.label());
        if campaign.options.coverage != Coverage::Off {
            entry["coverage"] = json!(tally.coverage[device.id]);
        }
        (entry["name"], entry["lost"]) = (json!(device.name()), json!(campaign.testbed.lost(device)));
        entry
    });
    let (store, Summary { accounts, hits, compared, .. }) = (campaign.folder.store.lock(), &tally.summary);
    let findings =
        findings_with_hits(&store, hits).into_iter().map(|(finding, hits)| bug_json(finding, hits, campaign.known));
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
        "findings": findings.collect_vec(),
        "divergences": accounts,
        "known_repeats": accounts.known_repeats,
        "pending": campaign.folder.ledger.count_in(&[State::Pending, State::Sample]),
        "corpus": tally.corpus,
        "seconds": tally.elapsed.as_secs_f64(),
        "cpu_seconds": tally.spent,
    })
}

fn summary(campaign: &Campaign, tally: &Tally, flags: &Devices) -> String {
    let (store, Summary { accounts, hits, compared, .. }) = (campaign.folder.store.lock(), &tally.summary);
    let time = humantime::format_duration(Duration::from_secs(tally.elapsed.as_secs()));
    let devices = campaign.testbed.devices.iter().zip(&tally.devices).map(|(device, totals)| {
        let diverged: u64 =
            totals.verdicts.values().flatten().filter(|(verdict, _)| verdict.diverges()).map(|(_, count)| count).sum();
        let [judged, skipped, avoided, diverged] =
            [totals.completed, totals.skipped, totals.avoided, diverged].map(|it| it.to_string());
        [device.name(), judged, skipped, avoided, diverged]
    });
    let mut parts = vec![
        format!("Ran {} cases at O0 and O2 in {time}, with seed {}.", tally.cases(), campaign.options.seed),
        table(["device", "judged", "skipped", "avoided", "diverging runs"], devices),
        format!("{accounts}."),
    ];
    let measured = campaign
        .testbed
        .devices
        .iter()
        .zip(&tally.coverage)
        .filter_map(|(it, points)| Some(format!("{} in {}", (*points)?, it.label())));
    let measured = Some(measured.format(", ").to_string()).filter(|it| !it.is_empty());
    parts.extend(measured.map(|it| format!("Basic blocks reached: {it}. The corpus has {} cases.", tally.corpus)));
    let hit_findings = findings_with_hits(&store, hits);
    let has_new_bug = hit_findings.iter().any(|(finding, _)| campaign.known.issue_for(finding).is_none());
    let known_ids =
        campaign.known.issues.iter().map(|issue| &issue.id).filter(|id| hits.contains_key(*id)).unique().join(", ");
    parts.extend((!hit_findings.is_empty()).then(|| bug_table(hit_findings, campaign.known)));
    parts.extend((!known_ids.is_empty()).then(|| format!("Known issues met again: {known_ids}.")));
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
    let (out, known, waiting) = (quoted(&store.root), flags.known.flag(), campaign.folder.ledger.waiting().len());
    let mut next = Vec::new();
    if has_new_bug {
        next.push(format!(
            "  read {out}/<bug>/report.md, or put all bugs on one page with: clfuzz report {out}{known}"
        ));
        next.push(format!("  list a bug as a known issue, so that CI passes, with: clfuzz accept {out}/<bug>{known}"));
    }
    if waiting > 0 {
        next.push(format!(
            "  reduce the {waiting} waiting divergences with: clfuzz triage --out {out}{}",
            flags.flags()
        ));
    }
    next.push(format!("  resume this run by repeating the command with: --seed {}", campaign.options.seed));
    let verdict =
        if accounts.has_new_failures() || !tally.summary.problems.is_empty() { "" } else { "Nothing new diverged. " };
    parts.push(format!("{verdict}Next:\n{}", next.join("\n")));
    parts.join("\n\n")
}
