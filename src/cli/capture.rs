//! `clfuzz capture`.

use std::os::unix::process::ExitStatusExt;

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::json;

use super::args::Capture;
use crate::capture::{LaunchFilter, capture};
use crate::check::halt_on_signals;
use crate::report::{printable, quoted};
use crate::target::{Target, loader_targets};

/// Returns the program's own exit status. Standard output belongs to the program, so clfuzz prints to standard error.
pub fn run(args: &Capture, json: bool) -> Result<u8> {
    let drivers: Vec<Target> = if args.icd.is_empty() {
        loader_targets()
    } else {
        args.icd.iter().map(|icd| Target::at(icd)).try_collect()?
    };
    ensure!(!drivers.is_empty(), "there is no OpenCL driver; name one with --icd");
    let filter = LaunchFilter {
        kernels: args.kernel.clone(),
        launches: args.launches.clone(),
        max_bytes: u64::from(args.max_size) << 20,
    };
    // Survive Ctrl-C, which also reaches the program, because the launches so far are still worth saving.
    halt_on_signals()?;
    let (status, launches) = capture(&args.program, &drivers, &filter, &args.out)?;
    let (kept, out) = (launches.iter().filter(|it| it.folder.is_some()).count(), quoted(&args.out));
    if json {
        eprintln!("{}", json!({ "launches": launches }));
    } else {
        for (reason, kernels) in launches
            .iter()
            .filter_map(|it| Some((it.skipped.as_ref()?, &it.kernel)))
            .into_group_map()
            .into_iter()
            .sorted()
        {
            eprintln!(
                "{}",
                printable(&format!("Skipped {} of {}: {reason}", kernels.len(), kernels.iter().unique().join(", ")))
            );
        }
        eprintln!("Captured {kept} launches in {out}, and skipped {}.", launches.len() - kept);
        if kept > 0 {
            eprintln!("They hold the program's source and data. Next: clfuzz replay {out}");
        }
    }
    Ok(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(2) as u8)
}
