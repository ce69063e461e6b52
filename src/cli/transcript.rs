//! Shows and saves the output and the files that drivers produce for a case, for `replay`.

use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::args::Replay;
use crate::case::{CASE_FILE, Case, Level, write_folder};
use crate::check::{Attempt, Device, Testbed};
use crate::report::printable;

fn has_debug_variable(device: &Device) -> bool {
    device.info.host.inherited.keys().any(|name| ["DEBUG", "DUMP", "VERBOSE"].iter().any(|word| name.contains(word)))
}

/// The case's folder as a relative path without `..`, so that it stays inside any folder that it is joined to.
fn folder_for(path: &Path) -> PathBuf {
    let parts = path.components().filter(|part| matches!(part, Component::Normal(name) if *name != CASE_FILE));
    parts.collect()
}

/// Runs the case once more for each configuration of `devices` whose output or files are wanted.
pub fn transcribe(testbed: &Testbed, devices: &[&Device], path: &Path, case: &Case, args: &Replay) -> Result<()> {
    for (device, level) in iproduct!(devices, Level::BOTH) {
        let is_shown = args.show_output || has_debug_variable(device);
        if !is_shown && args.keep_files.is_none() {
            continue;
        }
        let environment = device.environment();
        let keep_variables = device
            .family
            .keep_files_variables
            .iter()
            .filter(|(name, _)| args.keep_files.is_some() && !environment.contains_key(*name));
        let attempt = Attempt { environment: &keep_variables.copied().collect_vec(), recorded: true, ..Attempt::FRESH };
        let mut ran = testbed.run_alone(device, case, level, attempt)?;
        if is_shown && !ran.log.is_empty() {
            eprintln!("{}", printable(&format!("--- {} at {level} on {}\n{}", path.display(), device.name(), ran.log)));
        }
        if let Some(root) = &args.keep_files {
            let name = slug::slugify(format!(
                "{} {}",
                device.label(),
                if device.index > 0 { device.model() } else { String::new() }
            ));
            ran.files.retain(|(name, _)| name.components().all(|part| matches!(part, Component::Normal(_))));
            ran.files.push(("output.txt".into(), (ran.log + "\n").into()));
            write_folder(&root.join(folder_for(path)).join(name).join(level.to_string()), &ran.files)?;
        }
    }
    Ok(())
}
