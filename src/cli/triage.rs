//! `clfuzz triage`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::inputs::{Input, cases_and_artifacts_at};
use super::{Exit, args, print_json};
use crate::campaign::{OutputFolder, TrackedBug};
use crate::capture::{Fidelity, Recording};
use crate::case::{Case, Verdict};
use crate::check::{Device, Fault, Halted, Sanitized, Testbed, halt_on_signals};
use crate::findings::{Known, List};
use crate::ledger::{Caps, Reason, Record, Summary};
use crate::report::{Progress, bug_counts, bug_lists, counted, findings_json, infidelity, quoted};
use crate::triage::{Reduced, Repeats, Triage};

pub fn run(args: &args::Triage, json: bool) -> Result<Exit> {
    let known = args.devices.known.load()?;
    ensure!(!args.paths.is_empty() || args.out.is_dir(), "--out {}: there is no such folder", args.out.display());
    let (mut folder, mut paths) = (OutputFolder::lock(&args.out)?, args.paths.clone());
    // Every case that this command takes up must be saved. Without paths, it takes up all deferred cases at once.
    let pending_alike = if paths.is_empty() { usize::MAX } else { Caps::DEFAULT.pending_alike };
    folder.ledger.caps = Caps { pending_alike, deferred_alike: usize::MAX, ..Caps::DEFAULT };
    let new_list = Some(args.out.join(List::Pending.to_string())).filter(|list| !list.exists());
    let ledger = &folder.ledger;
    if paths.is_empty() {
        ledger.promote_deferred()?;
        ledger.carry_over(|_| true);
        paths = ledger.waiting().iter().map(|record| ledger.folder_of(record)).chain(folder.strays.clone()).collect();
    }
    let inputs = paths.iter().flat_map(|path| cases_and_artifacts_at(path));
    let (inputs, mut problems): (Vec<_>, Vec<_>) =
        inputs.map(|input| input.load().map(|_| input).map_err(|error| format!("{error:#}"))).partition_result();
    let (testbed, missing) = if inputs.is_empty() {
        (Testbed::with(Vec::new(), args.devices.settings()), Vec::new())
    } else {
        Testbed::open(&args.devices.settings())?
    };
    problems.extend(missing);
    folder.history.lock().identify_builds(&testbed, args.name.build.as_deref())?;
    halt_on_signals()?;

    let (groups, progress) = (Input::groups(&inputs, Recording::group), Progress::start());
    // Few of a program's kernels diverge, so each reduction of one may use all jobs.
    let jobs = (args.jobs.count() / inputs.iter().filter(|it| it.recording.is_none()).count().max(1)).max(1);
    let triage = Triage { jobs, ..Triage::new(&testbed, &folder.store, ledger, &known) };
    let by_folder =
        ledger.waiting().into_iter().filter_map(|it| Some((ledger.folder_of(&it).canonicalize().ok()?, it)));
    let waiting: HashMap<PathBuf, Record> = by_folder.collect();
    let work = |at: usize| {
        let input @ Input { path, .. } = &inputs[at];
        progress.say(format!("{} of {}: {}", at + 1, inputs.len(), path.display()));
        let record = path.parent().and_then(|folder| waiting.get(&folder.canonicalize().ok()?));
        let reductions = input.load().and_then(|case| match record {
            Some(record) => triage_waiting(&triage, path, &case, record).map(Some),
            None => triage_named(&triage, input, &case),
        });
        reductions.map(|it| Some((path.as_path(), it?))).map_err(|error| format!("{}: {error:#}", path.display()))
    };
    // A reduction takes minutes, and the next launch of the same kernel would most likely give the same report.
    let work_on_group = |group: &Vec<usize>| {
        let has_no_report = |result: &Result<Option<(&Path, Vec<Reduced>)>, String>| !matches!(result, Ok(Some((_, it))) if !it.is_empty());
        let results = group.iter().map(|&at| work(at)).take_while_inclusive(has_no_report).collect_vec();
        for &at in &group[results.len()..] {
            eprintln!(
                "{}: left out, as an earlier launch of its kernel is reduced; name it to triage it too",
                inputs[at].path.display()
            );
        }
        results
    };
    let results: Vec<_> =
        args.jobs.pool()?.install(|| groups.iter().par_bridge().flat_map_iter(work_on_group).collect());
    drop(progress);
    // Named cases only pass through `pending/`. The folder stays if any case is left in it.
    new_list.into_iter().for_each(|list| _ = std::fs::remove_dir(list));
    let mut statistics = folder.statistics.clone();
    statistics.latest.extend(folder.first_met_bugs());
    statistics.runs.push(ledger.invocation.clone());
    folder.save(statistics)?;

    let (done, errors): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
    let summary = ledger.summary();
    problems.extend([errors, summary.problems.iter().unique().cloned().collect(), triage.save_losses()?].concat());
    if !inputs.is_empty() && done.iter().filter(|it| it.is_none()).count() == inputs.len() {
        problems.push("no device could run any of the cases".into());
    }
    let reductions = done.iter().flatten().flat_map(|(path, reductions)| reductions.iter().map(|it| (*path, it)));
    if json {
        print_json(to_json(&folder, &known, &summary, inputs.len(), reductions));
    } else {
        print_summary(&folder, &known, &summary, inputs.len(), &args.devices.known.flag());
    }
    Ok(Exit::after(&problems, summary.accounts.has_new_failures()))
}

fn to_json<'a>(
    folder: &OutputFolder,
    known: &Known,
    Summary { accounts, hits, .. }: &Summary,
    cases: usize,
    reductions: impl Iterator<Item = (&'a Path, &'a Reduced)>,
) -> serde_json::Value {
    let store = folder.store.lock();
    let bugs = TrackedBug::all(&store, known, &folder.history.lock());
    let reductions = reductions.map(|(path, Reduced { finding, time, cpu, lines })| {
        let (path, [seconds, cpu]) = (path.display().to_string(), [time, cpu].map(|time| time.as_secs_f64()));
        json!({ "path": path, "finding": finding, "seconds": seconds, "cpu_seconds": cpu, "lines": lines })
    });
    json!({
        "cases": cases,
        "divergences": accounts,
        "known_repeats": accounts.known_repeats,
        "findings": findings_json(&bugs.iter().filter(|bug| bug.hits(hits).is_some()).collect_vec(), hits),
        "pending": folder.ledger.waiting().len(),
        "reductions": reductions.collect_vec(),
    })
}

fn print_summary(folder: &OutputFolder, known: &Known, summary: &Summary, cases: usize, known_flag: &str) {
    let (store, out) = (folder.store.lock(), quoted(&folder.root));
    let bugs = TrackedBug::all(&store, known, &folder.history.lock());
    let hit = bugs.iter().filter(|bug| bug.hits(&summary.hits).is_some()).collect_vec();
    println!("{} gave {}.\n{}.", counted(cases, "case"), bug_counts(&hit), summary.accounts);
    bug_lists(&hit, &summary.hits, "Known issues met again").iter().for_each(|list| println!("\n{list}"));
    if hit.iter().any(|bug| bug.finding.is_some()) {
        println!(
            "\nNext: read {out}/<bug>/report.md, or put all bugs on one page with: clfuzz report {out}{known_flag}"
        );
    }
}

/// Triages a case that waits in the output folder.
fn triage_waiting(triage: &Triage, path: &Path, case: &Case, record: &Record) -> Result<Vec<Reduced>> {
    let found = case.found.as_ref().context("found: missing, so it does not say how the case failed")?;
    let device = triage.testbed.device_for(found);
    let device = device.with_context(|| format!("it was found on {}, which is not in use", found.label()))?;
    triage.ledger.carry_over(|waiting| waiting.id == record.id);
    settle(triage, path, case, (device, record), Repeats::Sample)
}

/// Triages a case from outside the output folder. Returns `None` if no device can run the case.
fn triage_named(triage: &Triage, Input { path, recording, .. }: &Input, case: &Case) -> Result<Option<Vec<Reduced>>> {
    let (testbed, mut case, mut unfaithful) = (triage.testbed, case.clone(), None);
    let stated = case.found.clone().and_then(|found| Some((testbed.device_for(&found)?, vec![found])));
    let failures = if let Some(stated) = stated.filter(|_| case.ir().is_some()) {
        vec![stated]
    } else {
        let examination =
            recording.as_ref().map_or_else(|| testbed.examine(&case, true), |it| it.examine(testbed, &case))?;
        let (mut failures, cells) = (examination.failures(), &examination.cells);
        if let Some(cell) = cells.iter().find(|cell| cell.verdict == Verdict::Unjudged && failures.is_empty()) {
            bail!("its outputs differ on {}, and cannot be judged:\n{}", cell.device.label(), cell.details);
        }
        if cells.iter().all(|cell| cell.verdict == Verdict::Skip) {
            eprintln!("{}: no device could run it", path.display());
            return Ok(None);
        }
        if let Some(Fidelity::Differs(id, how)) =
            recording.as_ref().map(|it| it.fidelity(path, &case, &examination)).transpose()?
        {
            match testbed.check_definedness(&case, testbed.checking_limit())? {
                Sanitized::Faulty(reason) => bail!("{}", Fault::Kernel { reason }),
                _ => unfaithful = Some(infidelity(&testbed.devices[id], &how)),
            }
            failures.retain(|(device, _)| device.id != id);
        }
        case = examination.case;
        failures
    };
    // Most launches of a capture pass.
    if failures.is_empty() && recording.is_none() {
        eprintln!("{}: does not diverge", path.display());
    }
    // All divergences are entered first, so that an interruption leaves each of them waiting.
    let mut entered = Vec::new();
    for (device, unexplained) in failures {
        let record = Record { origin: path.display().to_string(), ..Record::new(&case, &unexplained[0]) };
        entered.push((device, triage.ledger.enter(Record { unexplained, ..record }, &case)?));
    }
    let reduce = |(device, record): &(&Device, Record)| settle(triage, path, &case, (device, record), Repeats::Reduce);
    let reductions = entered.iter().map(reduce).flatten_ok().try_collect()?;
    unfaithful.map_or(Ok(Some(reductions)), |message| bail!(message))
}

/// Settles one record, and tells the user if its case no longer fails. An interruption leaves the record waiting.
fn settle(
    triage: &Triage,
    path: &Path,
    case: &Case,
    (device, record): (&Device, &Record),
    repeats: Repeats,
) -> Result<Vec<Reduced>> {
    let Some(reductions) = Halted::ignore(triage.settle(record, case, device, repeats))? else { return Ok(Vec::new()) };
    let settled = triage.ledger.get(&record.id);
    if let Some(found) = settled.unexplained.first().filter(|_| triage.testbed.lost(device).is_none()) {
        eprintln!("{}: does not fail on {}, and stays for {}", path.display(), device.name(), found.device);
    } else if settled.ends.iter().any(|end| end.reason == Reason::NotReproduced) {
        eprintln!("{}: no longer fails on {}", path.display(), device.label());
    }
    Ok(reductions)
}
