//! `clfuzz status`.

use anstream::println;
use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::args::Status;
use super::folders::read_output_folder;
use super::{Exit, print_json};
use crate::campaign::{BugHistory, BugState, Standing, TrackedBug};
use crate::ledger::State;
use crate::report::{Junit, bug_counts, bug_lists, change_lists, findings_json, history_json, quoted};

pub fn run(args: &Status, json: bool) -> Result<Exit> {
    let (folder, known) = (read_output_folder(&args.dir)?, args.known.load()?);
    let (store, hits) = (folder.store.lock(), folder.ledger.total().hits);
    let bugs = TrackedBug::all(&store, &known, &folder.history.lock());
    // A sample is a repeat that is reduced all the same, so a known bug already explains it.
    let waiting = folder.ledger.count_in(&[State::Pending, State::Deferred]);
    let (out, known_flag) = (quoted(&args.dir), args.known.flag());
    let complaint =
        (waiting > 0).then(|| format!("{waiting} divergences wait for: clfuzz triage --out {out}{known_flag}"));
    let unresolved = bugs.iter().filter(|bug| bug.is_unresolved()).map(|bug| bug.id).collect_vec();

    if let Some(path) = &args.junit {
        let mut junit = Junit::new(&store.unreadable);
        for bug in &bugs {
            let unrecorded = bug.finding.filter(|_| bug.history.is_empty());
            let unrecorded = unrecorded.map(|finding| (finding.found.label(), BugHistory::default()));
            for (target, history) in bug.history.clone().into_iter().chain(unrecorded) {
                let fails = bug.standing != Standing::Known && history.state() != BugState::Fixed;
                junit.add_bug(&target, bug, &history, fails);
            }
        }
        junit.add_unexplained(complaint.clone());
        junit.write("status", path)?;
    }
    if json {
        print_json(json!({
            "findings": findings_json(&bugs.iter().collect_vec(), &hits),
            "history": bugs.iter().flat_map(history_json).collect_vec(),
            "unresolved": unresolved,
            "pending": waiting,
        }));
    } else {
        let open = bugs.iter().filter(|bug| !bug.is_fixed() && (bug.finding.is_some() || !bug.history.is_empty()));
        let open = open.collect_vec();
        let mut parts = vec![format!("{out} has {}. Bugs that are fixed are not counted.", bug_counts(&open))];
        parts.extend([bug_lists(&open, &hits, "Known issues"), change_lists(&bugs, |_, _| true)].concat());
        parts.extend(complaint);
        parts.extend((!unresolved.is_empty()).then(|| {
            let count = unresolved.len();
            format!("{count} bugs are neither fixed nor known. Accept one with: clfuzz accept {out}/<bug>{known_flag}")
        }));
        println!("{}", parts.join("\n\n"));
    }
    Ok(Exit::after(&store.unreadable, waiting > 0 || !unresolved.is_empty()))
}
