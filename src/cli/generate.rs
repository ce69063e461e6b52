//! `clfuzz gen`.

use std::time::Instant;

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::args::Gen;
use super::{Exit, print_json};
use crate::case::write_folder;
use crate::emit;
use crate::generate::{Liveness, fresh_seed, seeded};
use crate::report::{Progress, table};

pub fn run(args: &Gen, json: bool) -> Result<Exit> {
    let (selection, seed, count) = (args.features.selection()?, args.seed.unwrap_or_else(fresh_seed), args.count.get());
    let (mut liveness, mut lines, mut times) = (Liveness::default(), Vec::new(), Vec::new());
    let progress = Progress::start();
    for index in 0..count {
        progress.say(format!("case {index} of {count}"));
        let start = Instant::now();
        let generated = seeded(seed, index, &selection);
        lines.push(emit::source(&generated.case).lines().count());
        times.push(start.elapsed());
        liveness.measure(&generated);
        if let Some(out) = &args.out {
            write_folder(&out.join(index.to_string()), &emit::files(&generated.case))?;
        }
    }
    drop(progress);
    let middle = lines.len() / 2;
    let (lines, milliseconds) =
        (*lines.select_nth_unstable(middle).1, times.select_nth_unstable(middle).1.as_secs_f64() * 1e3);
    if json {
        print_json(
            json!({ "seed": seed, "cases": count, "median_lines": lines, "median_milliseconds": milliseconds, "liveness": liveness }),
        );
        return Ok(Exit::Clean);
    }
    let place = args.out.as_ref().map(|out| format!(", written to {}", out.display())).unwrap_or_default();
    println!("{count} cases of seed {seed}{place}. The median one has {lines} lines and took {milliseconds:.2} ms.\n");
    let shares = [
        ("statements executed", liveness.statements_executed),
        ("cases whose work-items differ", liveness.cases_with_differing_items),
        ("operations repaired", liveness.operations_repaired),
        ("executed operations that are observable", liveness.operations_observable),
    ];
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    println!(
        "{}\n",
        table(["outside sweeps", "share"], shares.map(|(name, share)| [name.into(), percent(share.into())]))
    );
    println!(
        "Cases with each feature: {}",
        liveness.features.iter().map(|(name, &share)| format!("{name} {}", percent(share.into()))).join(", ")
    );
    Ok(Exit::Clean)
}
