//! Resuming, sharding, locking, signals and kills.

use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::support::{Sandbox, list, processes_with, wait_until};
use crate::{OCLGRIND_BUGS, PLAIN, accounts, judged, planted, rejecting, write_case};

fn start(sandbox: &Sandbox, line: &str) -> Child {
    sandbox.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

fn done_ranges(sandbox: &Sandbox, out: &str) -> Value {
    let state: Value = serde_json::from_str(&sandbox.read(format!("{out}/.state/campaign.json"))).unwrap();
    let only = |value: &Value| value.as_object().unwrap().values().next().unwrap().clone();
    only(&only(&state["done"]))
}

#[test]
fn a_seed_carries_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let line = format!("run --icd {} --seed 9 --cases 10 {PLAIN}", planted(&sandbox, ""));
    sandbox.clfuzz(&line).exits(0).says("Nothing new diverged");
    sandbox.clfuzz(&line).exits(0);
    assert_eq!(done_ranges(&sandbox, "triage"), serde_json::json!([[0, 20]]));
}

#[test]
fn shards_are_disjoint_and_merge_into_one_set() {
    let sandbox = Sandbox::new();
    let driver = rejecting(&sandbox);
    let line = format!("run --icd {driver} --seed 4 --cases 3 --json {PLAIN}");
    let runs = [0, 1].map(|shard| sandbox.clfuzz(&format!("{line} --shard {shard}/2 --out s{shard}")).exits(1).json());
    let id = runs[0]["findings"][0]["id"].as_str().unwrap();
    for (shard, indices) in [(0, 0..3), (1, 32..35)] {
        let id = runs[shard]["findings"][0]["id"].as_str().unwrap();
        let note = sandbox.read(format!("s{shard}/{id}/case.toml"));
        assert!(indices.contains(&note.split(' ').nth(2).unwrap().parse::<u32>().unwrap()), "{note}");
    }
    let hits: u64 = runs.iter().map(judged).sum();
    for _ in 0..2 {
        let merged = sandbox.clfuzz("merge s0 s1 --out all --json").exits(0).json();
        assert_eq!(list(&merged["findings"]).len(), 1);
        sandbox.clfuzz("report all").exits(0);
        let page = sandbox.read("all/report.html");
        assert!(page.contains(&format!("hits\">{hits}<")) && page.contains(&format!("{hits} divergences: 1 filed, ")));
    }
    assert_eq!(sandbox.entries("all"), [id, "report.html"]);
}

#[test]
fn a_second_run_is_refused_and_ctrl_c_ends_the_first_cleanly() {
    let sandbox = Sandbox::new();
    let line = format!("run --icd {} --seed 1 --batch 4 --json {PLAIN}", planted(&sandbox, "dawdles"));
    let first = start(&sandbox, &line);
    wait_until("it has saved", || sandbox.path("triage/.state/campaign.json").exists());
    sandbox.clfuzz(&line).exits(2).says("another clfuzz is using it");
    kill_process(Pid::from_child(&first), Signal::INT).unwrap();
    let output = first.wait_with_output().unwrap();
    assert!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["cases"].is_u64());
}

#[test]
fn under_nohup_a_hang_up_changes_nothing() {
    let sandbox = Sandbox::new();
    let line = format!("run --icd {} --seed 1 --batch 4 -j 1 {PLAIN}", planted(&sandbox, "dawdles"));
    let mut run = sandbox.command_under("nohup", &line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let saves = || {
        let text = std::fs::read_to_string(sandbox.path("triage/.state/campaign.json")).unwrap_or_default();
        text.matches("\"seconds\"").count()
    };
    wait_until("it has saved", || saves() > 0);
    let before = saves();
    kill_process(Pid::from_child(&run), Signal::HUP).unwrap();
    wait_until("it has saved twice more", || saves() >= before + 2);
    assert!(run.try_wait().unwrap().is_none());
    kill_process(Pid::from_child(&run), Signal::TERM).unwrap();
    assert_eq!(run.wait().unwrap().code(), Some(0));
}

#[test]
fn a_hanging_worker_does_not_outlive_a_killed_parent() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "hang-unroll");
    write_case(&sandbox, "case", "#pragma unroll\nfor (uint i = 0; i < n; i++) out[0]++;", 3);
    sandbox.write("tmp/.keep", "");
    let mut parent = sandbox
        .command(&format!("replay case --icd {driver} --timeout 1h"))
        .env("TMPDIR", sandbox.path("tmp"))
        .spawn()
        .unwrap();
    wait_until("a worker hangs", || std::fs::exists(format!("{driver}.mark")).unwrap());
    parent.kill().and_then(|()| parent.wait()).unwrap();
    wait_until("the worker is gone", || processes_with(&driver) == 0);
    assert_eq!(sandbox.entries("tmp"), [""; 0]);
}

#[test]
fn kills_lose_nothing_that_was_saved() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "switch reject-goto");
    let line = format!("run --icd {driver} --seed 1 --with switch,goto {OCLGRIND_BUGS}");
    let is_finding = |name: &&String| name.starts_with("faulty");
    let mut before = Vec::new();
    for wanted in [0, 1, 2] {
        let mut run = start(&sandbox, &line);
        wait_until("there is more", || {
            sandbox.entries("triage").iter().filter(is_finding).count() >= wanted
                && !sandbox.entries("triage/pending").is_empty()
        });
        run.kill().and_then(|()| run.wait()).unwrap();
        wait_until("the workers are gone", || processes_with(&driver) == 0);
        let after = sandbox.entries("triage");
        assert!(before.iter().all(|name| after.contains(name)));
        before = after;
    }
    let is_sample = |name: &&String| name.ends_with("-sample");
    let waiting = sandbox.entries("triage/pending").iter().filter(|name| !is_sample(name)).count() as u64;
    let resumed =
        sandbox.clfuzz(&format!("run --icd {} --seed 1 --cases 3 --no-triage --json {PLAIN}", planted(&sandbox, "")));
    assert_eq!(accounts(&resumed.json()), [0, 0, waiting, 0, 0]);
    let replay = sandbox.clfuzz(&format!("replay triage --icd {driver} --json")).exits(1).json();
    assert!(
        list(&replay["cases"]).iter().all(|case| ["new", "still-fails"].contains(&case["status"].as_str().unwrap()))
    );
}

#[test]
fn a_folder_that_cannot_be_written_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("triage/pending", "a file where a folder belongs");
    let line = format!("run --icd {} --seed 1 --cases 3 {PLAIN}", rejecting(&sandbox));
    sandbox.clfuzz(&line).exits(2).says("cannot write triage/pending");
}
