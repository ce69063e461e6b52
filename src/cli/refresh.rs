//! `clfuzz refresh`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anstream::println;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::{Exit, args, print_json};
use crate::campaign::OutputFolder;
use crate::case::write_folder;
use crate::check::{Testbed, halt_on_signals};
use crate::findings::{Finding, case_folders};
use crate::report::{Progress, counted, printable, quoted};
use crate::triage::{Refreshed, Triage};

/// The folder `path` if it is a finding, or else the findings in it.
fn findings_at(path: &Path) -> Result<Vec<PathBuf>> {
    let folders = if Finding::is_at(path) { vec![path.into()] } else { case_folders(path) };
    let findings = folders.into_iter().filter(|folder| Finding::is_at(folder)).collect_vec();
    ensure!(!findings.is_empty(), "{}: it is no finding, and has none in it", path.display());
    Ok(findings)
}

pub fn run(args: &args::Refresh, json: bool) -> Result<Exit> {
    let folders: Vec<PathBuf> = args.paths.iter().map(|path| findings_at(path)).flatten_ok().try_collect()?;
    let (known, out) = (args.devices.known.load()?, OutputFolder::lock(&args.out)?);
    let (testbed, mut problems) = Testbed::open(&args.devices.settings())?;
    halt_on_signals()?;

    let (triage, progress) = (Triage::new(&testbed, &out.store, &out.ledger, &known), Progress::start());
    let refresh = |(at, folder): (usize, &PathBuf)| -> Result<(String, Option<String>)> {
        let old = Finding::load(folder)?;
        let new = args.out.join(&old.id);
        if new.exists() {
            return Ok((old.id, Some(format!("{} exists already", quoted(&new)))));
        }
        progress.say(format!("{} of {}: {}", at + 1, folders.len(), folder.display()));
        match triage.refresh(&old).with_context(|| folder.display().to_string())? {
            Refreshed::Written(files) => write_folder(&new, &files).map(|()| (old.id, None)),
            Refreshed::LeftOut(why) => Ok((old.id, Some(why))),
        }
    };
    let results: Vec<_> = args.jobs.pool()?.install(|| folders.iter().enumerate().par_bridge().map(refresh).collect());
    drop(progress);

    let (mut written, mut left_out) = (Vec::new(), BTreeMap::new());
    for result in results {
        match result {
            Ok((id, None)) => written.push(id),
            Ok((id, Some(why))) => _ = left_out.insert(id, why),
            Err(error) => problems.push(format!("{error:#}")),
        }
    }
    problems.extend(triage.save_losses()?);
    written.sort();
    if json {
        print_json(json!({ "written": written, "left_out": left_out }));
    } else {
        left_out.iter().for_each(|(id, why)| println!("{}", printable(&format!("{id} is left out: {why}"))));
        println!(
            "Wrote {} to {}, and left out {}.",
            counted(written.len(), "finding"),
            quoted(&args.out),
            left_out.len()
        );
    }
    Ok(Exit::after(&problems, false))
}
