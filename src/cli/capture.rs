//! `clfuzz capture`.

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde_json::json;

use super::args::Capture;
use crate::capture::{LaunchFilter, Summary, capture, end_like};
use crate::report::{counted, printable, quoted};
use crate::target::LoaderDrivers;

const MAX_KERNELS_SHOWN: usize = 8;

fn print_summary(Summary { made, launches, skipped, was_hooked }: &Summary, out: &str) {
    for (reason, groups) in
        skipped.iter().into_group_map_by(|it| &it.reason).into_iter().sorted_by_key(|(reason, _)| *reason)
    {
        let (count, names) =
            (groups.iter().map(|it| it.count).sum::<u64>(), groups.iter().map(|it| it.kernel.as_str()));
        let more = if groups.len() > MAX_KERNELS_SHOWN { " and other kernels" } else { "" };
        eprintln!(
            "{}",
            printable(&format!("Skipped {count} of {}{more}: {reason}", names.take(MAX_KERNELS_SHOWN).format(", ")))
        );
    }
    let kept = launches.iter().filter(|it| it.folder.is_some()).count() as u64;
    eprintln!(
        "Captured {} in {out}, and skipped {}. The program made {made}.",
        counted(kept, "launch"),
        made.saturating_sub(kept)
    );
    if kept > 0 {
        eprintln!("They hold the program's source and data. Next: clfuzz replay {out}");
    } else if !was_hooked {
        eprintln!(
            "The program loaded no driver through an ICD loader. A program that links a driver directly is not seen."
        );
    }
}

/// Ends as the program has ended. Standard output belongs to the program, so clfuzz prints to standard error.
pub fn run(args: &Capture, json: bool) -> Result<u8> {
    let drivers = if args.icd.is_empty() { LoaderDrivers::from_environment() } else { LoaderDrivers::only(&args.icd)? };
    ensure!(!drivers.named.is_empty() || !drivers.listed.is_empty(), "there is no OpenCL driver; name one with --icd");
    let filter = LaunchFilter {
        kernels: args.kernel.clone(),
        launches: args.launches.clone(),
        max_bytes: u64::from(args.max_size) << 20,
    };
    let (status, summary) = capture(&args.program, &drivers, &filter, &args.out)?;
    if json {
        eprintln!("{}", json!(summary));
    } else {
        print_summary(&summary, &quoted(&args.out));
    }
    Ok(end_like(status))
}
