//! `clfuzz run`.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::args::{Devices, Minimise, Run};
use super::{Exit, halt_on_signals, print_json};
use crate::campaign::{Campaign, Options, StateFile, Tally};
use crate::check::{Change, Testbed};
use crate::report::{Progress, bug_json, bug_table, quoted, table};

/// Short enough to type, and exact in JSON.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000_000
}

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
    let file = StateFile::lock(&args.out)?;
    let (testbed, mut problems) = Testbed::open(&args.comparison.settings())?;
    halt_on_signals()?;
    eprintln!("seed {}, on {}", options.seed, testbed.devices.iter().map(|device| device.label()).join(", "));
    let campaign = Campaign::new(&testbed, &options, &known, file, &args.out, start)?;
    let progress = Progress::start();
    let tally = campaign.run(|tally| progress.show(tally))?;
    drop(progress);

    let new = campaign.new_bugs(&tally).len();
    if json {
        print_json(to_json(&campaign, &tally));
    } else {
        println!("{}", summary(&campaign, &tally, new, &args.comparison.devices));
    }
    problems.extend([campaign.losses()?, campaign.panic_log.messages(), tally.disputes.clone()].concat());
    problems.extend(testbed.uncompared(|device| tally.comparable.contains(&device.id)));
    problems.extend(
        (tally.cases() == 0)
            .then(|| "no case was run: the time was too short, or no device has what the cases need".into()),
    );
    let has_regressed = tally.compared.iter().any(|it| it.change == Change::Regressed);
    Ok(Exit::after(
        &problems,
        if testbed.settings.baseline.is_some() { has_regressed } else { new > 0 || tally.unexplained() > 0 },
    ))
}

pub fn minimise(args: &Minimise, json: bool) -> Result<Exit> {
    anyhow::ensure!(args.dir.is_dir(), "{}: there is no such folder", args.dir.display());
    let (_lock, (testbed, problems)) = (StateFile::lock(&args.dir)?, Testbed::open(&args.devices.settings())?);
    let (kept, removed) = crate::campaign::minimise(&testbed, &args.dir)?;
    if json {
        print_json(json!({ "kept": kept, "removed": removed }));
    } else {
        println!("{kept} cases stay in the corpus, and {removed} are removed.");
    }
    Ok(Exit::after(&problems, false))
}

fn to_json(campaign: &Campaign, tally: &Tally) -> serde_json::Value {
    let devices = campaign.testbed.devices.iter().zip(&tally.devices).map(|(device, totals)| {
        let mut entry = json!(totals);
        entry["target"] = json!(device.label());
        if campaign.options.coverage != crate::campaign::Coverage::Off {
            entry["coverage"] = json!(tally.coverage[device.id]);
        }
        (entry["name"], entry["lost"]) = (json!(device.name()), json!(campaign.testbed.lost(device)));
        entry
    });
    let store = campaign.store();
    let findings = store.findings.iter().filter_map(|it| Some(bug_json(it, *tally.hits.get(&it.id)?, campaign.known)));
    let of = |change: Change| tally.compared.iter().filter(|it| it.change == change).collect_vec();
    let baseline = campaign.testbed.settings.baseline.as_ref().map(|name| {
        let [regressed, cured, same, uncompared] =
            [Change::Regressed, Change::Cured, Change::Same, Change::Uncompared].map(of);
        json!({ "name": name, "regressed": regressed, "cured": cured, "same": same, "uncompared": uncompared })
    });
    json!({
        "baseline": baseline,
        "seed": campaign.options.seed,
        "cases": tally.cases(),
        "devices": devices.collect_vec(),
        "findings": findings.collect_vec(),
        "pending": tally.pending,
        "deferred": tally.deferred,
        "only_counted": tally.only_counted,
        "disputed": tally.disputes.len(),
        "corpus": tally.corpus,
        "seconds": tally.elapsed.as_secs_f64(),
        "cpu_seconds": tally.spent,
    })
}

fn summary(campaign: &Campaign, tally: &Tally, new: usize, flags: &Devices) -> String {
    let store = campaign.store();
    let time = humantime::format_duration(Duration::from_secs(tally.elapsed.as_secs()));
    let devices = campaign.testbed.devices.iter().zip(&tally.devices).map(|(device, totals)| {
        let diverged: u64 =
            totals.verdicts.values().flatten().filter(|(verdict, _)| verdict.diverges()).map(|(_, count)| count).sum();
        let [judged, skipped, avoided, diverged] =
            [totals.completed, totals.skipped, totals.avoided, diverged].map(|it| it.to_string());
        [device.name(), judged, skipped, avoided, diverged]
    });
    let mut parts = vec![
        format!("{} cases in {time}, each at O0 and O2, with seed {}.", tally.cases(), campaign.options.seed),
        table(["device", "judged", "skipped", "avoided", "diverging runs"], devices),
    ];
    let measured = campaign
        .testbed
        .devices
        .iter()
        .zip(&tally.coverage)
        .filter_map(|(it, points)| Some(format!("{} of {}", (*points)?, it.label())));
    let measured = Some(measured.format(", ").to_string()).filter(|it| !it.is_empty());
    parts.extend(measured.map(|it| format!("Blocks reached: {it}. The corpus has {} cases.", tally.corpus)));
    let met = store.findings.iter().filter_map(|finding| Some((finding, *tally.hits.get(&finding.id)?))).collect_vec();
    let listed = campaign
        .known
        .issues
        .iter()
        .filter(|issue| tally.hits.contains_key(&issue.name))
        .map(|issue| &issue.name)
        .unique()
        .join(", ");
    parts.extend((!met.is_empty()).then(|| bug_table(met, campaign.known)));
    parts.extend((!listed.is_empty()).then(|| format!("Known issues met again: {listed}.")));
    if let Some(baseline) = &campaign.testbed.settings.baseline {
        let rows = tally.compared.iter().sorted_by_key(|it| (it.change, &it.name)).map(|it| {
            let failure = format!("{} at {}", it.verdict, it.levels.iter().join(" and "));
            [it.change.to_string(), it.name.clone(), it.target.clone(), failure, it.cases.to_string()]
        });
        let header = [&format!("against {baseline}"), "name", "target", "failure", "cases"];
        parts.push(if tally.compared.is_empty() {
            format!("Nothing differs from {baseline}.")
        } else {
            table(header, rows)
        });
    }
    parts.extend((tally.only_counted > 0).then(|| {
        format!("{} more divergences were only counted, as hundreds like them wait already.", tally.only_counted)
    }));
    let (out, known, waiting) = (quoted(&store.root), flags.known.flag(), tally.pending + tally.deferred);
    let mut next = Vec::new();
    if new > 0 {
        next.push(format!("  read {out}/<bug>/report.md, or all on one page with: clfuzz report {out}{known}"));
        next.push(format!("  make CI expect a bug with: clfuzz accept {out}/<bug>{known}"));
    }
    if waiting > 0 {
        next.push(format!(
            "  reduce the {waiting} pending divergences with: clfuzz triage --out {out}{}",
            flags.flags()
        ));
    }
    next.push(format!("  fuzz on by running this again with: --seed {}", campaign.options.seed));
    let verdict =
        if new == 0 && tally.unexplained() == 0 && tally.disputes.is_empty() { "Nothing new diverged. " } else { "" };
    parts.push(format!("{verdict}Next:\n{}", next.join("\n")));
    parts.join("\n\n")
}
