//! `clfuzz triage`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use anstream::println;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use parking_lot::Mutex;
use rayon::prelude::*;
use serde_json::json;

use super::inputs::load_cases_and_artifacts;
use super::{Exit, args, halt_on_signals, print_json};
use crate::campaign::{State, StateFile};
use crate::case::{Case, Verdict};
use crate::check::{Halted, Testbed};
use crate::findings::{Finding, Store};
use crate::report::{Progress, bug_json, bug_table, quoted};
use crate::triage::{Bug, End, Filed, Triage, is_sample};

pub fn run(args: &args::Triage, json: bool) -> Result<Exit> {
    let known = args.devices.known.load()?;
    ensure!(!args.paths.is_empty() || args.out.is_dir(), "--out {}: there is no such folder", args.out.display());
    let file = StateFile::lock(&args.out)?;
    let (state, store) = (Mutex::new(file.begin_run()?), Store::open(&args.out));
    if args.paths.is_empty() {
        store.promote_deferred(true)?;
    }
    let paths = if args.paths.is_empty() { store.pending() } else { args.paths.clone() };
    let (inputs, mut problems): (Vec<_>, Vec<_>) = paths
        .iter()
        .flat_map(|path| load_cases_and_artifacts(path))
        .map(|(path, case)| case.map(|case| (path, case)).map_err(|error| format!("{error:#}")))
        .partition_result();
    let (testbed, missing) = if inputs.is_empty() {
        (Testbed::with(Vec::new(), args.devices.settings()), Vec::new())
    } else {
        Testbed::open(&args.devices.settings())?
    };
    problems.extend(missing);
    halt_on_signals()?;

    let (store, progress) = (Mutex::new(store), Progress::start());
    let triage = Triage {
        testbed: &testbed,
        store: &store,
        known: &known,
        jobs: (args.jobs.count() / inputs.len().max(1)).max(1),
        turn: None,
    };
    let skipped = AtomicUsize::new(0);
    let work = |(at, (path, case)): (usize, &(PathBuf, Case))| {
        progress.say(format!("{} of {}: {}", at + 1, inputs.len(), path.display()));
        let mut filed = Vec::new();
        let ended = Halted::excuse(triage_one(&triage, path, case, &|id| hits_of(&state, id), &mut filed));
        skipped.fetch_add(usize::from(matches!(ended, Ok(Some(false)))), Ordering::Relaxed);
        let mut state = state.lock();
        for Filed { id, .. } in &filed {
            if !state.counts.contains_key(id) {
                state.latest.push(id.clone());
            }
            *state.counts.entry(id.clone()).or_default() += 1;
        }
        let failure = file.save(&state).and(ended.with_context(|| path.display().to_string())).err();
        filed
            .into_iter()
            .map(|Filed { id, reduction }| Ok((path.clone(), id, reduction)))
            .chain(failure.map(Err))
            .collect_vec()
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.count()).build()?;
    let results: Vec<Vec<Result<_>>> = pool.install(|| inputs.iter().enumerate().par_bridge().map(work).collect());
    drop(progress);
    let (filed, failures): (Vec<_>, Vec<_>) = results.into_iter().flatten().partition_result();
    problems.extend(failures.iter().map(|error| format!("{error:#}")).chain(triage.save_losses()?));
    if !inputs.is_empty() && skipped.into_inner() == inputs.len() {
        problems.push("no device could run any of the cases".into());
    }

    let store = store.into_inner();
    let hits: BTreeMap<&String, usize> = filed.iter().map(|(_, id, _)| id).counts().into_iter().collect();
    let bugs =
        store.findings.iter().filter_map(|finding| Some((finding, *hits.get(&finding.id)? as u64))).collect_vec();
    let is_new = |finding: &Finding| known.matching(finding).is_none();
    let (new, waiting) =
        (bugs.iter().filter(|(finding, _)| is_new(finding)).count(), [store.pending(), store.deferred()].concat());
    let (pending, is_unfinished) = (waiting.len(), args.paths.is_empty() && !waiting.iter().all(|it| is_sample(it)));
    if json {
        let findings = bugs.iter().map(|(finding, hits)| bug_json(finding, *hits, &known));
        let reductions = filed.iter().filter_map(|(path, id, reduction)| {
            let (it, path) = ((*reduction)?, path.display().to_string());
            let [seconds, cpu] = [it.time, it.cpu].map(|time| time.as_secs_f64());
            Some(json!({ "path": path, "finding": id, "seconds": seconds, "cpu_seconds": cpu, "lines": it.lines }))
        });
        print_json(
            json!({ "cases": inputs.len(), "findings": findings.collect_vec(), "pending": pending, "reductions": reductions.collect_vec() }),
        );
    } else {
        println!(
            "{} cases gave {} distinct bugs, {new} of them not known; {pending} still pending.",
            inputs.len(),
            bugs.len()
        );
        if !bugs.is_empty() {
            let out = quoted(&args.out);
            println!(
                "\n{}\n\nNext: read {out}/<bug>/report.md, or all on one page with: clfuzz report {out}{}",
                bug_table(bugs, &known),
                args.devices.known.flag()
            );
        }
    }
    Ok(Exit::after(&problems, new > 0 || is_unfinished || Halted::check().is_err()))
}

fn hits_of(state: &Mutex<State>, id: &str) -> u64 {
    state.lock().counts.get(id).copied().unwrap_or(0)
}

/// Adds to `filed` the bugs of one case, which count even if a later step fails. False if no device can run the case.
fn triage_one(
    triage: &Triage,
    path: &Path,
    case: &Case,
    hits: &dyn Fn(&str) -> u64,
    filed: &mut Vec<Filed>,
) -> Result<bool> {
    let (testbed, mut case) = (triage.testbed, case.clone());
    let pending = triage.store.lock().pending();
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    let own_folder = pending.into_iter().find(|pending| pending.canonicalize().ok() == folder);
    let origin = case.found.clone().and_then(|found| Some((testbed.device_for(&found)?, found)));
    let failures = match (origin, &case.found) {
        (Some(failure), _) if case.ir().is_some() || own_folder.is_some() => vec![failure],
        (None, Some(found)) if own_folder.is_some() => {
            bail!("it was found on {}, which is not in use", found.label())
        }
        _ => {
            let examination = testbed.examine(&case, true)?;
            let (failures, cells) = (examination.failures(), &examination.cells);
            if let Some(cell) = cells.iter().find(|cell| cell.verdict == Verdict::Unjudged && failures.is_empty()) {
                bail!("its outputs differ on {}, and cannot be judged:\n{}", cell.device.label(), cell.details);
            }
            if cells.iter().all(|cell| cell.verdict == Verdict::Skip) {
                eprintln!("{}: no device could run it", path.display());
                return Ok(false);
            }
            case = examination.case.clone();
            failures
        }
    };
    if failures.is_empty() {
        eprintln!("{}: does not diverge", path.display());
    }
    let mut disputes = Vec::new();
    for (device, found) in failures {
        let checkpoint = own_folder.clone().unwrap_or_else(|| triage.store.lock().pending_folder(&case, &found, ""));
        // A case that is named on the command line is reduced whatever it looks like.
        let is_sample_due = |bug: &Bug| own_folder.is_none() || bug.wants_sample(hits(&bug.id) + 1);
        let (more, end) = triage.settle((&case, &found), device, &checkpoint, &is_sample_due)?;
        filed.extend(more);
        match end {
            End::Untried if testbed.lost(device).is_none() => {
                eprintln!("{}: does not fail on {}, and stays for {}", path.display(), device.name(), found.device);
            }
            End::Gone => eprintln!("{}: no longer fails on {}", path.display(), device.label()),
            End::KernelAtFault(report) => {
                bail!("the kernel itself is at fault, so no driver is to blame. {report}")
            }
            End::Disputed(message) => disputes.push(message),
            End::Done | End::Unfinished | End::Untried => {}
        }
    }
    ensure!(disputes.is_empty(), "{}", disputes.join("\n"));
    Ok(true)
}
