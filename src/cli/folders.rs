//! The commands that only read and write folders: `export`, `report` and `merge`.

use std::collections::BTreeMap;
use std::path::Path;

use anstream::println;
use anyhow::{Result, ensure};
use serde_json::json;

use super::args::{Export, Merge, Report};
use super::inputs::cases_at;
use super::{Exit, print_json};
use crate::campaign::{self, OutputFolder, output_folders};
use crate::case::{Files, write_file};
use crate::export::{lit, piglit, pocl_test};
use crate::findings::{Finding, List};
use crate::report::{counted, page, printable, quoted};

/// The files of the test for `finding`, of which the first is the test itself, or why there can be no such test.
fn test_files(args: &Export, finding: &Finding) -> Result<Files> {
    let one = |extension: &str, test: Vec<u8>| vec![(format!("{}.{extension}", finding.id).into(), test)];
    match args {
        Export { lit: true, .. } => Ok(one("ll", lit(finding)?)),
        Export { pocl: true, .. } => pocl_test(finding),
        _ => Ok(one("cl", piglit(finding)?)),
    }
}

pub fn export(args: &Export, json: bool) -> Result<Exit> {
    let (mut exported, mut left_out, mut problems) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
    for (path, case) in
        args.paths.iter().flat_map(|path| cases_at(path)).map(|input| (input.path.clone(), input.load()))
    {
        let folder = std::path::absolute(&path)?.with_file_name("");
        if case.as_ref().is_ok_and(|case| case.found.is_none() || List::any_holds(&folder)) {
            left_out.insert(path.display().to_string(), "the case is not a finding".into());
            continue;
        }
        match case.and_then(|_| Finding::load(&folder)).map(|finding| (test_files(args, &finding), finding.id)) {
            Ok((Ok(files), id)) => {
                files.iter().try_for_each(|(name, contents)| write_file(&args.out.join(name), contents))?;
                exported.insert(id, args.out.join(&files[0].0).display().to_string());
            }
            Ok((Err(why), id)) => _ = left_out.insert(id, why.to_string()),
            Err(error) => problems.push(format!("{error:#}")),
        }
    }
    if json {
        print_json(json!({ "exported": exported, "left_out": left_out }));
    } else {
        left_out.iter().for_each(|(id, why)| println!("{}", printable(&format!("{id} is left out: {why}"))));
        let (tests, cases) = (counted(exported.len(), "test"), counted(left_out.len(), "case"));
        println!("Wrote {tests} to {}, and left out {cases}.", quoted(&args.out));
    }
    Ok(Exit::after(&problems, false))
}

/// Reads the output folder of one run or merge.
pub fn read_output_folder(root: &Path) -> Result<OutputFolder> {
    let (outputs, dir) = (output_folders(root)?, quoted(root));
    ensure!(
        outputs.first().is_none_or(|first| first == root),
        "{dir}: contains the output folders of runs; merge them first with: clfuzz merge {dir} --out {dir}/all"
    );
    OutputFolder::read(root)
}

pub fn report(args: &Report, json: bool) -> Result<Exit> {
    let (folder, path) = (read_output_folder(&args.dir)?, args.dir.join("report.html"));
    write_file(&path, page(&folder, &args.known.load()?)?.as_bytes())?;
    let store = folder.store.lock();
    if json {
        print_json(json!({ "report": path.display().to_string(), "findings": store.findings.len() }));
    } else {
        println!("{} shows {}", path.display(), counted(store.findings.len(), "bug"));
    }
    Ok(Exit::Clean)
}

pub fn merge(args: &Merge, json: bool) -> Result<Exit> {
    let (folder, problems) = campaign::merge(&args.dirs, &args.out)?;
    let (store, pending) = (folder.store.lock(), folder.ledger.waiting().len());
    let findings = &store.findings;
    if json {
        let entry = |finding: &Finding| {
            let published = store.published_as(finding).map(|it| &it.finding.id);
            json!({ "id": finding.id, "verdict": finding.found.shown(), "published": published })
        };
        let findings: Vec<_> = findings.iter().map(entry).collect();
        print_json(json!({ "findings": findings, "pending": pending }));
    } else {
        let out = quoted(&args.out);
        let (bugs, pending) = (counted(findings.len(), "distinct bug"), counted(pending, "pending case"));
        println!("{out} has {bugs} and {pending}. Next: clfuzz report {out}");
    }
    Ok(Exit::after(&problems, false))
}
