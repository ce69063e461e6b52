//! `clfuzz replay`.

use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::args::Replay;
use super::conclude::{Conclusion, Subject};
use super::gallery::{GalleryCase, GalleryRun};
use super::inputs::{Input, cases_at};
use super::transcript::transcribe;
use super::{Exit, print_json};
use crate::capture::Recording;
use crate::case::Case;
use crate::check::{Survey, Testbed};
use crate::findings::is_same_example;
use crate::report::{Filing, Junit, OwnKernels, Progress, ReplayResult, Status, counted, printable, published_table};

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

pub fn run(args: &Replay, json: bool) -> Result<Exit> {
    let settings = args.comparison.settings();
    let known = args.comparison.devices.known.load()?;
    let cases = paths(args)?.iter().flat_map(|path| cases_at(path)).collect_vec();
    let published = if args.published { GalleryCase::all(&settings.options)? } else { Vec::new() };
    let load = |input: &Input| {
        let mut case = input.load()?;
        case.add_options(&settings.options);
        anyhow::Ok(case)
    };
    // If no case could be loaded, report that without waiting for the drivers to load.
    let empty = || Testbed::with(Vec::new(), settings.clone());
    let mut has_broken_driver = false;
    let open = |surveys: Vec<Survey>| {
        has_broken_driver = Survey::has_broken_driver(&surveys, &settings);
        Testbed::from_surveys(surveys, &settings)
    };
    let has_case = args.published || cases.iter().any(|input| input.load().is_ok());
    let opened = if has_case { Survey::all(&settings).and_then(open) } else { Ok((empty(), Vec::new())) };
    let (testbed, mut problems) = opened.unwrap_or_else(|error| (empty(), vec![format!("{error:#}")]));
    let is_usage_error = !problems.is_empty() && !has_broken_driver;
    let (progress, is_single_case) = (Progress::start(), cases.len() == 1 && !args.published);
    let conclusion = Conclusion { testbed: &testbed, known: &known, checks_all: args.sanitize };
    let replay = |input: &Input| {
        let (path, recording) = (&input.path, input.recording.as_ref());
        progress.say(path.display().to_string());
        let replayed = load(input).and_then(|case| {
            transcribe(&testbed, &testbed.devices.iter().collect_vec(), path, &case, args)?;
            let examination = recording.map_or_else(|| testbed.examine(&case, true), |it| it.examine(&testbed, &case));
            // Further options make the case differ from what the application ran.
            let recording = recording
                .cloned()
                .map(|it| if settings.options.is_empty() { it } else { Recording { results: None, ..it } });
            let subject = Subject { path, case: &case, filing: &Filing::at(path), recording: recording.as_ref() };
            conclusion.of(subject, examination.with_context(|| path.display().to_string())?)
        });
        let replayed = replayed.unwrap_or_else(|error| ReplayResult::failed(path, &error));
        // A user's own kernels are shown at the end, below the answer.
        let is_shown = !replayed.is_own_kernel && (is_single_case || !replayed.passes_without_remarks());
        if !json && !replayed.results.is_empty() && is_shown {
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
            .and_then(|()| {
                conclusion.of(Subject { path, case, filing: &it.filing(), recording: None }, gallery_run.examine(at)?)
            })
            .unwrap_or_else(|error| ReplayResult::failed(path, &error));
        // The table leaves out a bug that no device has any more.
        if !json && replayed.status == Status::Fixed {
            progress.print(&replayed.lines(false));
        }
        replayed
    };
    // The launches of one program run one after another, so that they find a worker that has built it.
    let replay_group =
        |group: &Vec<usize>| group.iter().map(|&at| (published.len() + at, replay(&cases[at]))).collect_vec();
    let groups = Input::groups(&cases, |recording| &recording.program);
    let numbered: Vec<Vec<(usize, ReplayResult)>> = pool.install(|| {
        let from_gallery = published.par_iter().enumerate().map(|it| vec![(it.0, replay_published(it))]);
        from_gallery.chain(groups.par_iter().map(replay_group)).with_max_len(1).collect()
    });
    let replayed = numbered.into_iter().flatten().sorted_by_key(|(at, _)| *at).map(|(_, it)| it).collect_vec();
    drop(progress);

    let counts = replayed.iter().map(|case| case.status).counts();
    let own_kernels = OwnKernels::among(&replayed);
    let has = |status: Status| counts.contains_key(&status);
    let path_of = |lost: &Case| {
        let own = cases.iter().find(|input| load(input).is_ok_and(|it| is_same_example(&it, lost)));
        let from_gallery = published.iter().find(|it| is_same_example(&it.case, lost));
        own.map(|input| input.path.clone()).or(from_gallery.map(GalleryCase::path))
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
            json!({ "cases": replayed, "problems": problems, "baseline": baseline, "first_difference": own_kernels.first_difference() }),
        );
    } else {
        own_kernels.sections(is_single_case).iter().for_each(|section| println!("{}\n", printable(section)));
        if args.published && !testbed.devices.is_empty() {
            let results = published.iter().map(|it| it.bug).zip(&replayed).collect_vec();
            println!("{}", published_table(&testbed.devices, &results));
            if results.iter().any(|(_, case)| case.status == Status::StillFails) {
                let flags = args.comparison.devices.flags();
                println!("List them as known issues, so that CI passes, with: clfuzz accept --published{flags}");
            }
        }
        let counts = counts.iter().sorted().map(|(status, count)| format!("{count} {status}")).join(", ");
        println!("{} on {}: {counts}", counted(replayed.len(), "case"), counted(testbed.devices.len(), "device"));
        own_kernels.remarks().iter().for_each(|remark| println!("{remark}"));
    }
    gallery_run.notes().iter().for_each(|note| eprintln!("note: {}", printable(note)));
    // The details of an own kernel's error are on standard output already.
    let shown = |case: &ReplayResult, error: &str| {
        error.lines().take(if json || !case.is_own_kernel { usize::MAX } else { 1 }).join("\n")
    };
    let errors = replayed.iter().filter_map(|case| Some(shown(case, case.error.as_ref()?)));
    errors.for_each(|error| eprintln!("error: {}", printable(&error)));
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
