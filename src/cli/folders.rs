//! The commands that only read and write folders: `accept`, `report` and `merge`.

use std::collections::BTreeMap;
use std::path::Path;

use anstream::println;
use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::args::{Accept, Merge, Report};
use super::{Exit, print_json};
use crate::campaign::{State, StateFile};
use crate::case::{CASE_FILE, Case, write_file};
use crate::findings::{Finding, Known, Store};
use crate::report::{page, quoted};

fn open_existing(dir: &Path) -> Result<(Store, State)> {
    dir.read_dir().with_context(|| dir.display().to_string())?;
    Ok((Store::open(dir), State::read(dir)?.total()))
}

pub fn accept(args: Accept, json: bool) -> Result<Exit> {
    if let Some(path) = args.known.known.as_ref().filter(|path| !path.exists()) {
        write_file(path, b"")?;
    }
    let mut accepted = BTreeMap::new();
    for path in &args.findings {
        let finding = Finding::load(if path.ends_with(CASE_FILE) { path.parent().unwrap_or(path) } else { path })?;
        let known: Known = args.known.load()?;
        let entries = known.accept(&finding, args.versions.clone(), args.link.clone())?;
        match &entries[..] {
            _ if json => {}
            [] => println!("{} is already in {}", finding.id, known.path.display()),
            _ => println!("{} is now in {}, for {}", finding.id, known.path.display(), entries.join(", ")),
        }
        accepted.insert(finding.id, entries);
    }
    if json {
        print_json(json!({ "accepted": accepted }));
    }
    Ok(Exit::Clean)
}

pub fn report(args: &Report, json: bool) -> Result<Exit> {
    let (store, state) = open_existing(&args.dir)?;
    let path = args.dir.join("report.html");
    write_file(&path, page(&store, &state, &args.known.load()?)?.as_bytes())?;
    if json {
        print_json(json!({ "report": path.display().to_string(), "findings": store.findings.len() }));
    } else {
        println!("{} shows {} bugs", path.display(), store.findings.len());
    }
    Ok(Exit::Clean)
}

pub fn merge(args: &Merge, json: bool) -> Result<Exit> {
    let sources: Vec<_> = args.dirs.iter().map(|dir| open_existing(dir)).collect::<Result<_>>()?;
    let file = StateFile::lock(&args.out)?;
    let (mut store, mut state) = (Store::open(&args.out), file.load()?);
    let mut problems = Vec::new();
    for (source, mut share) in sources {
        let identity = source.root.canonicalize()?;
        ensure!(
            identity != args.out.canonicalize()?,
            "{}: is both merged and --out; leave it out of the list",
            source.root.display()
        );
        for finding in &source.findings {
            let id = store.import(finding)?;
            let hits = share.counts.remove(&finding.id).unwrap_or(1);
            *share.counts.entry(id.clone()).or_default() += hits;
            share.latest.iter_mut().filter(|latest| **latest == finding.id).for_each(|latest| id.clone_into(latest));
        }
        for path in source.pending().into_iter().map(|folder| folder.join(CASE_FILE)) {
            match Case::load(&path) {
                Ok(case) if case.found.is_some() => _ = store.add_pending(&case, "")?,
                Ok(_) => problems.push(format!("{}: found: missing", path.display())),
                Err(error) => problems.push(format!("{error:#}")),
            }
        }
        problems.extend(source.unreadable);
        share.done.clear();
        state.merged.insert(identity.display().to_string(), Box::new(share));
        file.save(&state)?;
    }
    let (findings, pending) = (&store.findings, store.pending().len());
    if json {
        let findings: Vec<_> = findings.iter().map(|it| json!({ "id": it.id, "verdict": it.found.shown() })).collect();
        print_json(json!({ "findings": findings, "pending": pending }));
    } else {
        let out = quoted(&args.out);
        println!("{out} holds {} distinct bugs and {pending} pending cases. Next: clfuzz report {out}", findings.len());
    }
    Ok(Exit::after(&problems, false))
}
