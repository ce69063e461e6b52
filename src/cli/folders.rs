//! The commands that only read and write folders: `accept`, `report` and `merge`.

use std::collections::BTreeMap;

use anstream::println;
use anyhow::{Result, ensure};
use serde_json::json;

use super::args::{Accept, Merge, Report};
use super::{Exit, print_json};
use crate::campaign::{self, State, output_folders};
use crate::case::{CASE_FILE, write_file};
use crate::findings::{Finding, Known, Store};
use crate::report::{page, quoted};

pub fn accept(args: Accept, json: bool) -> Result<Exit> {
    let mut accepted = BTreeMap::new();
    for path in &args.findings {
        let finding = Finding::load(if path.ends_with(CASE_FILE) { path.parent().unwrap_or(path) } else { path })?;
        let (known, _lock) = Known::load_to_change(args.known.known.as_deref())?;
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
    let (outputs, dir) = (output_folders(&args.dir)?, quoted(&args.dir));
    ensure!(
        outputs.first().is_none_or(|first| *first == args.dir),
        "{dir}: holds the folders of runs; make one of them with: clfuzz merge {dir} --out {dir}/all"
    );
    let (store, state) = (Store::open(&args.dir), State::read(&args.dir)?.total());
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
    let (store, problems) = campaign::merge(&args.dirs, &args.out)?;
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
