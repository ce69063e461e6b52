//! `clfuzz replay`.

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::args::Replay;
use super::gallery::{GalleryCase, GalleryRun};
use super::inputs::load_cases;
use super::transcript::transcribe;
use super::{Exit, print_json};
use crate::capture::CAPTURED;
use crate::case::Case;
use crate::check::{Device, Examination, Recheck, Sanitized, Survey, Testbed};
use crate::findings::{Known, is_same_example};
use crate::report::{Filing, Junit, Progress, ReplayResult, Status, printable, published_table};
use crate::triage::undefined_behaviour_warning;

const DEFAULT_PATH: &str = "corpus";

/// The paths to search for cases.
fn paths(args: &Replay) -> Result<Vec<PathBuf>> {
    if args.published || !args.paths.is_empty() {
        return Ok(args.paths.clone());
    }
    ensure!(
        Path::new(DEFAULT_PATH).exists(),
        "there is no folder `{DEFAULT_PATH}` here; name the cases to run, or run the published bugs with: clfuzz replay --published"
    );
    Ok(vec![DEFAULT_PATH.into()])
}

/// Describes the first captured launch whose results differ. `replayed` is in the order in which the launches were
/// made.
fn first_difference(replayed: &[ReplayResult]) -> Option<String> {
    replayed.iter().find_map(|case| {
        let Some(error) = &case.error else {
            let blame = if case.status.is_failure() || case.status == Status::Known {
                "the driver's fault"
            } else if case.status == Status::Unjudged {
                "the difference cannot be judged"
            } else {
                "rounding can explain the difference"
            };
            return Some(format!("{} differs {}: {blame}", case.path, case.differences()?));
        };
        case.is_kernel_at_fault.then(|| error.lines().next().unwrap_or_default().to_owned())
    })
}

pub fn run(args: &Replay, json: bool) -> Result<Exit> {
    let settings = args.comparison.settings();
    let known = args.comparison.devices.known.load()?;
    let mut cases = paths(args)?.iter().flat_map(|path| load_cases(path)).collect_vec();
    let published = if args.published { GalleryCase::all(&settings.options)? } else { Vec::new() };
    cases.iter_mut().flat_map(|(_, case)| case).for_each(|case| case.add_options(&settings.options));
    // If no case could be loaded, report that without waiting for the drivers to load.
    let empty = || Testbed::with(Vec::new(), settings.clone());
    let mut has_broken_driver = false;
    let open = |surveys: Vec<Survey>| {
        has_broken_driver = Survey::has_broken_driver(&surveys, &settings);
        Testbed::from_surveys(surveys, &settings)
    };
    let has_case = args.published || cases.iter().any(|(_, case)| case.is_ok());
    let opened = if has_case { Survey::all(&settings).and_then(open) } else { Ok((empty(), Vec::new())) };
    let (testbed, mut problems) = opened.unwrap_or_else(|error| (empty(), vec![format!("{error:#}")]));
    let is_usage_error = !problems.is_empty() && !has_broken_driver;
    let (progress, is_single_case) = (Progress::start(), cases.len() == 1 && !args.published);
    let replay = |(path, case): &(PathBuf, Result<Case>)| {
        progress.say(path.display().to_string());
        let replayed = match case {
            Ok(case) => transcribe(&testbed, &testbed.devices.iter().collect_vec(), path, case, args)
                .and_then(|()| testbed.examine(case, true).with_context(|| path.display().to_string()))
                .and_then(|examination| conclude(&testbed, (path, case), &Filing::at(path), examination, &known, args))
                .unwrap_or_else(|error| ReplayResult::failed(path, &error)),
            Err(error) => ReplayResult::failed(path, error),
        };
        if !json && !replayed.results.is_empty() && (is_single_case || !replayed.passes_without_remarks()) {
            progress.print(&replayed.lines(is_single_case));
        }
        replayed
    };
    let pool = args.jobs.pool()?;
    let gallery_run = pool.install(|| GalleryRun::start(&testbed, &published, &progress))?;
    let replay_published = |(at, it): (usize, &GalleryCase)| {
        let (path, case) = (&it.path(), &it.case);
        progress.say(path.display().to_string());
        let devices = testbed.devices.iter().filter(|device| !it.is_left_out_on(&testbed, device)).collect_vec();
        let replayed = transcribe(&testbed, &devices, path, case, args)
            .and_then(|()| conclude(&testbed, (path, case), &it.filing(), gallery_run.examine(at)?, &known, args))
            .unwrap_or_else(|error| ReplayResult::failed(path, &error));
        // The table leaves out a bug that no device has any more.
        if !json && replayed.status == Status::Fixed {
            progress.print(&replayed.lines(false));
        }
        replayed
    };
    let replayed: Vec<ReplayResult> = pool.install(|| {
        let from_gallery = published.par_iter().enumerate().map(replay_published);
        from_gallery.chain(cases.par_iter().map(replay)).with_max_len(1).collect()
    });
    drop(progress);

    let counts = replayed.iter().map(|case| case.status).counts();
    let is_capture =
        cases.iter().flat_map(|(_, case)| case).any(|case| case.note.starts_with(CAPTURED) && case.found.is_none());
    let first_difference = first_difference(&replayed[published.len()..]).filter(|_| is_capture);
    let has = |status: Status| counts.contains_key(&status);
    let path_of = |lost: &Case| {
        let own = cases.iter().find(|(_, it)| it.as_ref().is_ok_and(|it| is_same_example(it, lost)));
        let from_gallery = published.iter().find(|it| is_same_example(&it.case, lost));
        own.map(|(path, _)| path.clone()).or(from_gallery.map(GalleryCase::path))
    };
    problems.extend(testbed.losses(|_, on_device| Ok(path_of(&on_device.case)))?);
    let results = || replayed.iter().flat_map(|case| &case.results);
    problems.extend(testbed.uncompared(|device| results().any(|it| it.is_compared && it.device == device.name())));
    if problems.is_empty() && counts.keys().exactly_one().is_ok_and(|only| *only == Status::Skipped) {
        problems.push("no device could run any of the cases".into());
    }
    if let Some(path) = &args.junit {
        let mut junit = Junit::new(&problems);
        replayed.iter().for_each(|case| junit.add_replayed(case));
        junit.write("replay", path)?;
    }
    if json {
        let paths_with = |status: Status| {
            replayed
                .iter()
                .filter(|case| case.results.iter().any(|it| it.status == status))
                .map(|it| &it.path)
                .collect_vec()
        };
        let baseline = settings.baseline.as_ref().map(|name| {
            let [regressed, cured, same, uncompared] =
                [Status::Regressed, Status::Cured, Status::Same, Status::Uncompared].map(paths_with);
            json!({ "name": name, "regressed": regressed, "cured": cured, "same": same, "uncompared": uncompared })
        });
        print_json(
            json!({ "cases": replayed, "problems": problems, "baseline": baseline, "first_difference": first_difference }),
        );
    } else {
        if args.published && !testbed.devices.is_empty() {
            let results = published.iter().map(|it| it.bug).zip(&replayed).collect_vec();
            println!("{}", published_table(&testbed.devices, &results));
            if results.iter().any(|(_, case)| case.status == Status::StillFails) {
                let flags = args.comparison.devices.flags();
                println!("List them as known issues, so that CI passes, with: clfuzz accept --published{flags}");
            }
        }
        let counts = counts.iter().sorted().map(|(status, count)| format!("{count} {status}")).join(", ");
        println!("{} cases on {} devices: {counts}", replayed.len(), testbed.devices.len());
        first_difference.iter().for_each(|first| println!("The first launch to differ: {}", printable(first)));
    }
    gallery_run.notes().iter().for_each(|note| eprintln!("note: {}", printable(note)));
    replayed.iter().filter_map(|case| case.error.as_ref()).for_each(|error| eprintln!("error: {}", printable(error)));
    let has_known = results().any(|result| result.status == Status::Known);
    let has_failed = counts.keys().any(|status| status.is_failure()) || (args.bisect && has_known);
    if has(Status::Unjudged) && !has_failed {
        problems.push("some outputs differ and cannot be judged; give their buffers an `expect` or a tolerance".into());
    }
    Ok(match Exit::after(&problems, has_failed) {
        _ if args.bisect && (is_usage_error || has(Status::Error)) => Exit::AbortBisection,
        Exit::Trouble if args.bisect => Exit::Untestable,
        _ if has(Status::Error) => Exit::Trouble,
        exit => exit,
    })
}

/// Whether the further examples that were accepted together with `case` pass on `device` too.
fn do_examples_pass(testbed: &Testbed, device: &Device, case: &Case, known: &Known) -> Result<bool> {
    let entry = known.entries_for(case, &device.driver, &device.version, &device.label()).next().cloned();
    let examples = entry.map(|entry| known.examples_of(&entry)).unwrap_or_default();
    let runnable = examples.iter().filter(|example| device.lacks(example).is_none());
    let failures = runnable.filter_map(|example| Some((example, example.found.clone()?))).collect_vec();
    Ok(testbed.recheck(device, &failures, false)? == Recheck::Passes)
}

/// Gives an examined case its status, after the further runs that the status may need.
fn conclude(
    testbed: &Testbed,
    (path, case): (&Path, &Case),
    filing: &Filing,
    mut examination: Examination,
    known: &Known,
    args: &Replay,
) -> Result<ReplayResult> {
    let name = || path.display().to_string();
    let provisional = ReplayResult::of(testbed, path, filing, case, &examination, known);
    testbed.recheck_passing_cells(&mut examination, |at| provisional.results[at].status == Status::Fixed)?;
    let mut replayed = ReplayResult::of(testbed, path, filing, case, &examination, known);
    for device in &testbed.devices {
        let seems_fixed = replayed.results.iter().any(|it| it.device == device.name() && it.status == Status::Fixed);
        if seems_fixed && !do_examples_pass(testbed, device, case, known)? {
            replayed.deny_fix_on(&device.name());
        }
    }
    if args.sanitize || (case.ir().is_none() && (replayed.status.is_failure() || replayed.has_inexact_result())) {
        let at_fault = |report: &str| {
            let differing =
                replayed.differences().map(|place| format!(" The results differ {place}.")).unwrap_or_default();
            let error = anyhow::anyhow!(
                "{}: the kernel itself is at fault, so no driver is to blame.{differing} {report}",
                name()
            );
            ReplayResult { is_kernel_at_fault: true, ..ReplayResult::failed(path, &error) }
        };
        if let Some(warning) = undefined_behaviour_warning(case).filter(|_| case.ir().is_none()) {
            return Ok(at_fault(&warning));
        }
        match testbed.sanitize(case)? {
            Sanitized::Faulty(report) => return Ok(at_fault(&format!("Oclgrind says:\n{report}"))),
            Sanitized::Unchecked(why) => {
                eprintln!("note: {} is not fully checked by Oclgrind: {}", name(), printable(&why))
            }
            Sanitized::Clean(_) => {}
        }
    }
    Ok(replayed)
}
