//! `clfuzz accept`.

use std::collections::BTreeMap;

use anstream::println;
use anyhow::{Result, ensure};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use serde_json::json;

use super::args::Accept;
use super::gallery::{GalleryCase, GalleryRun};
use super::{Exit, print_json};
use crate::case::{CASE_FILE, Level};
use crate::check::{Examination, Testbed};
use crate::findings::{Acceptance, Finding, Known, Row};
use crate::report::{Progress, ReplayResult, printable};
use crate::triage::table_row;

/// The names of the new entries of each finding.
type Accepted = BTreeMap<String, Vec<String>>;

pub fn run(args: &Accept, json: bool) -> Result<Exit> {
    let settings = args.devices.settings();
    let picks_devices = !(settings.icds.is_empty() && settings.names.is_empty() && settings.filters.is_empty());
    ensure!(
        args.published || !picks_devices,
        "--icd, --target and --device need --published; a finding is accepted for the devices that it records"
    );
    let (mut accepted, mut problems, known_path) = (Accepted::new(), Vec::new(), args.devices.known.known.as_deref());
    for path in &args.findings {
        let finding = Finding::load(if path.ends_with(CASE_FILE) { path.parent().unwrap_or(path) } else { path })?;
        let (known, _lock) = Known::load_locked(known_path)?;
        let entries = known.accept(&finding, args.versions.clone(), args.link.clone())?;
        if !json {
            println!("{}", describe(&finding.id, &entries, &known));
        }
        accepted.insert(finding.id, entries);
    }
    if args.published {
        problems = accept_published(args, &mut accepted, json)?;
    }
    if json {
        print_json(json!({ "accepted": accepted }));
    }
    Ok(Exit::after(&problems, false))
}

fn describe(id: &str, entries: &[String], known: &Known) -> String {
    printable(&match entries {
        [] => format!("{id} is already listed in {}", known.path.display()),
        _ => format!("{id} is now listed in {} for {}", known.path.display(), entries.join(", ")),
    })
}

/// The failures in `examination` that no known issue explains.
fn unlisted(testbed: &Testbed, case: &GalleryCase, examination: &Examination, known: &Known) -> Vec<Row> {
    let replayed = ReplayResult::of(testbed, &case.path(), &case.filing(), &case.case, examination, known);
    let cells = examination.cells.iter().zip(&replayed.results).filter(|(_, result)| result.status.is_failure());
    // A flaky case may have passed at its other level by luck.
    let rows = iproduct!(cells.map(|(cell, _)| cell), Level::BOTH)
        .filter(|(cell, level)| cell.level == *level || cell.flaky || case.case.is_flaky());
    rows.map(|(cell, level)| Row { level, ..table_row(&case.case, cell) }).collect()
}

/// Lists the published bugs that the devices have, and returns the problems with those devices.
fn accept_published(args: &Accept, accepted: &mut Accepted, json: bool) -> Result<Vec<String>> {
    let (cases, known_path) = (GalleryCase::all("")?, args.devices.known.known.as_deref());
    // A mistake in the file must show before the cases take minutes to run.
    if known_path.is_none_or(|path| path.exists()) {
        args.devices.known.load()?;
    }
    let ((testbed, mut problems), progress) = (Testbed::open(&args.devices.settings())?, Progress::start());
    let (notes, examinations) = args.jobs.pool()?.install(|| {
        let run = GalleryRun::start(&testbed, &cases, &progress)?;
        let examine = |at: usize| {
            progress.say(cases[at].path().display().to_string());
            run.examine(at)
        };
        let examinations = (0..cases.len()).into_par_iter().with_max_len(1).map(examine).collect::<Result<Vec<_>>>()?;
        anyhow::Ok((run.notes(), examinations))
    })?;
    drop(progress);

    // A further example needs an entry of its own only if the entries of its finding do not explain it.
    for are_examples in [false, true] {
        let (known, _lock) = Known::load_locked(known_path)?;
        let due = cases.iter().zip(&examinations).filter(|(case, _)| case.example.is_some() == are_examples);
        let acceptances =
            due.filter(|(_, examination)| !examination.failures().is_empty()).map(|(case, examination)| Acceptance {
                finding: &case.bug.finding,
                example: case.example,
                failing: unlisted(&testbed, case, examination, &known),
                table: examination.cells.iter().map(|cell| table_row(&case.case, cell)).collect(),
                versions: args.versions.clone(),
                driver: None,
                link: args.link.clone(),
            });
        let acceptances = acceptances.collect_vec();
        for (Acceptance { finding, .. }, entries) in acceptances.iter().zip(known.accept_all(&acceptances)?) {
            if !json && !entries.is_empty() {
                println!("{}", describe(&finding.id, &entries, &known));
            }
            accepted.entry(finding.id.clone()).or_default().extend(entries);
        }
    }
    if !json {
        let bugs = cases.iter().filter(|case| case.example.is_none()).filter_map(|it| accepted.get(&it.bug.finding.id));
        let added = bugs.clone().filter(|entries| !entries.is_empty()).count();
        println!("The devices have {} published bugs, and {added} of them were not listed before.", bugs.count());
    }
    notes.iter().for_each(|note| eprintln!("note: {}", printable(note)));
    problems.extend(
        testbed.losses(|_, on_device| Ok(cases.iter().find(|it| it.case == on_device.case).map(GalleryCase::path)))?,
    );
    Ok(problems)
}
