//! The commands that only read and write folders: `accept`, `export`, `report` and `merge`.

use std::collections::BTreeMap;

use anstream::println;
use anyhow::{Result, ensure};
use serde_json::json;

use super::args::{Accept, Export, Merge, Report};
use super::inputs::load_cases;
use super::{Exit, print_json};
use crate::campaign::{self, OutputFolder, output_folders};
use crate::case::{CASE_FILE, write_file};
use crate::export::piglit;
use crate::findings::{Finding, Known, List};
use crate::report::{page, printable, quoted};

pub fn accept(args: Accept, json: bool) -> Result<Exit> {
    let mut accepted = BTreeMap::new();
    for path in &args.findings {
        let finding = Finding::load(if path.ends_with(CASE_FILE) { path.parent().unwrap_or(path) } else { path })?;
        let (known, _lock) = Known::load_locked(args.known.known.as_deref())?;
        let entries = known.accept(&finding, args.versions.clone(), args.link.clone())?;
        match &entries[..] {
            _ if json => {}
            [] => println!("{} is already listed in {}", finding.id, known.path.display()),
            _ => println!("{} is now listed in {} for {}", finding.id, known.path.display(), entries.join(", ")),
        }
        accepted.insert(finding.id, entries);
    }
    if json {
        print_json(json!({ "accepted": accepted }));
    }
    Ok(Exit::Clean)
}

pub fn export(args: &Export, json: bool) -> Result<Exit> {
    let (mut exported, mut left_out, mut problems) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for (path, case) in args.paths.iter().flat_map(|path| load_cases(path)) {
        let folder = std::path::absolute(&path)?.with_file_name("");
        if case.as_ref().is_ok_and(|case| case.found.is_none() || List::any_holds(&folder)) {
            left_out.insert(path.display().to_string(), "the case is not a finding".into());
            continue;
        }
        match case.and_then(|_| Finding::load(&folder)).map(|finding| (piglit(&finding), finding.id)) {
            Ok((Ok(test), id)) => {
                let file = args.out.join(format!("{id}.cl"));
                write_file(&file, &test)?;
                exported.insert(id, file.display().to_string());
            }
            Ok((Err(why), id)) => _ = left_out.insert(id, why.to_string()),
            Err(error) => problems.push(format!("{error:#}")),
        }
    }
    if json {
        print_json(json!({ "exported": exported, "left_out": left_out }));
    } else {
        left_out.iter().for_each(|(id, why)| println!("{}", printable(&format!("{id} is left out: {why}"))));
        println!("Wrote {} tests to {}, and left out {} cases.", exported.len(), quoted(&args.out), left_out.len());
    }
    Ok(Exit::after(&problems, false))
}

pub fn report(args: &Report, json: bool) -> Result<Exit> {
    let (outputs, dir) = (output_folders(&args.dir)?, quoted(&args.dir));
    ensure!(
        outputs.first().is_none_or(|first| *first == args.dir),
        "{dir}: contains the output folders of runs; merge them first with: clfuzz merge {dir} --out {dir}/all"
    );
    let (folder, path) = (OutputFolder::read(&args.dir)?, args.dir.join("report.html"));
    write_file(&path, page(&folder, &args.known.load()?)?.as_bytes())?;
    let store = folder.store.lock();
    if json {
        print_json(json!({ "report": path.display().to_string(), "findings": store.findings.len() }));
    } else {
        println!("{} shows {} bugs", path.display(), store.findings.len());
    }
    Ok(Exit::Clean)
}

pub fn merge(args: &Merge, json: bool) -> Result<Exit> {
    let (folder, problems) = campaign::merge(&args.dirs, &args.out)?;
    let (findings, pending) = (&folder.store.lock().findings, folder.ledger.waiting().len());
    if json {
        let findings: Vec<_> = findings.iter().map(|it| json!({ "id": it.id, "verdict": it.found.shown() })).collect();
        print_json(json!({ "findings": findings, "pending": pending }));
    } else {
        let out = quoted(&args.out);
        println!("{out} has {} distinct bugs and {pending} pending cases. Next: clfuzz report {out}", findings.len());
    }
    Ok(Exit::after(&problems, false))
}
