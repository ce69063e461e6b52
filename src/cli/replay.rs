//! `clfuzz replay`.

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, bail};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::args::Replay;
use super::inputs::load_cases;
use super::{Exit, print_json};
use crate::case::{Case, Verdict, write_file};
use crate::check::{Attempt, Lab, Sanitized, details, judge};
use crate::findings::Known;
use crate::report::{Progress, Replayed, Status, junit, printable};

/// Each in a fresh process, as a bug may depend on where memory lies. One that shows in half of them is then called
/// fixed once in a thousand times.
const PASSES_FOR_A_FIX: usize = 10;

pub fn run(args: &Replay, json: bool) -> Result<Exit> {
    let known = args.devices.known.load()?;
    let cases = args.paths.iter().flat_map(|path| load_cases(path)).collect_vec();
    // Bad input is refused at once, without waiting for drivers.
    let opened = if cases.iter().any(|(_, case)| case.is_ok()) {
        Lab::open(&args.devices.settings())
    } else {
        Ok((Lab::with(Vec::new(), args.devices.settings()), Vec::new()))
    };
    let (lab, mut problems) =
        opened.unwrap_or_else(|error| (Lab::with(Vec::new(), args.devices.settings()), vec![format!("{error:#}")]));
    let (progress, alone) = (Progress::start(), cases.len() == 1);
    let replay = |(path, case): &(PathBuf, Result<Case>)| {
        progress.say(path.display().to_string());
        let replayed = match case {
            Ok(case) => replay_one(&lab, path, case, &known, args.sanitize)
                .unwrap_or_else(|error| Replayed::failed(path, &error)),
            Err(error) => Replayed::failed(path, error),
        };
        if !json
            && !replayed.results.is_empty()
            && (replayed.status != Status::Passed || replayed.has_rounding() || alone)
        {
            progress.print(&replayed.lines(alone));
        }
        replayed
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.count()).build()?;
    let replayed: Vec<Replayed> = pool.install(|| cases.par_iter().with_max_len(1).map(replay).collect());
    drop(progress);

    let counts = replayed.iter().map(|case| case.status).counts();
    let has = |status: Status| counts.contains_key(&status);
    problems.extend(lab.losses());
    if problems.is_empty() && counts.keys().exactly_one().is_ok_and(|only| *only == Status::Skipped) {
        problems.push("no device could run any of the cases".into());
    }
    if let Some(path) = &args.junit {
        write_file(path, junit(&replayed, &problems)?.as_bytes())?;
    }
    if json {
        print_json(json!({ "cases": replayed, "problems": problems }));
    } else {
        let counts = counts.iter().sorted().map(|(status, count)| format!("{count} {status}")).join(", ");
        println!("{} cases on {} devices: {counts}", replayed.len(), lab.devices.len());
    }
    replayed.iter().filter_map(|case| case.error.as_ref()).for_each(|error| eprintln!("error: {}", printable(error)));
    let has_known = replayed.iter().flat_map(|case| &case.results).any(|result| result.status == Status::Known);
    Ok(match Exit::after(&problems, has(Status::New) || (args.bisect && has_known)) {
        Exit::Trouble if args.bisect && cases.iter().all(|(_, case)| case.is_ok()) => Exit::Untestable,
        _ if has(Status::Error) => Exit::Trouble,
        exit => exit,
    })
}

fn replay_one(lab: &Lab, path: &Path, case: &Case, known: &Known, sanitize: bool) -> Result<Replayed> {
    let name = || path.display().to_string();
    let mut examination = lab.examine(case, true).with_context(name)?;
    let seemingly = Replayed::of(path, case, &examination, known);
    for (cell, result) in examination.cells.iter_mut().zip(&seemingly.results) {
        for _ in (0..PASSES_FOR_A_FIX).filter(|_| result.status == Status::Fixed) {
            let outcome = lab.run_patiently(cell.device, &examination.case, cell.level, Attempt::FRESH)?;
            let verdict = judge(&examination.case, &outcome);
            if verdict != Verdict::Agree {
                (cell.verdict, cell.details) = (verdict, details(&examination.case, &outcome));
                (cell.flaky, cell.outcome) = (verdict.diverges(), outcome);
                break;
            }
        }
    }
    let replayed = Replayed::of(path, case, &examination, known);
    if sanitize || (case.ir().is_none() && (replayed.status == Status::New || replayed.has_rounding())) {
        match lab.sanitize(case)? {
            Sanitized::Faulty(report) => {
                bail!("{}: the kernel itself is at fault, so no driver is to blame. Oclgrind says:\n{report}", name())
            }
            Sanitized::Unchecked(why) => {
                eprintln!("note: {} is not fully checked by Oclgrind: {}", name(), printable(&why))
            }
            Sanitized::Clean(_) => {}
        }
    }
    Ok(replayed)
}
