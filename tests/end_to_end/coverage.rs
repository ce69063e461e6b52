//! Coverage of a stock driver, and the corpus that it guides.

use crate::support::{OCLGRIND, Sandbox, wait_until};
use crate::{NEWER, OCLGRIND_BUGS, planted};

fn corpus(sandbox: &Sandbox, out: &str) -> Vec<String> {
    sandbox.entries(&format!("{out}/.state/corpus"))
}

#[test]
fn a_stock_driver_is_measured_and_a_second_run_goes_on_from_there() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "");
    let line = format!(
        "run --icd {driver} --seed 1 --cases 12 -j 1 --no-triage --coverage measure --json {NEWER} {OCLGRIND_BUGS}"
    );
    let [first, second] =
        [(); 2].map(|()| sandbox.clfuzz(&line).exits(0).json()["devices"][0]["coverage"].as_u64().unwrap());
    assert!(first > 5000 && second > first && second < 2 * first, "{first} and then {second}");
    assert_eq!(corpus(&sandbox, "triage"), [""; 0]);
    sandbox.clfuzz("report").exits(0);
    let page = sandbox.read("triage/report.html");
    assert!(page.contains("Blocks of the drivers reached") && page.contains("<td>oclgrind::"));
}

#[test]
fn a_failure_that_only_watching_causes_is_no_finding() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "fails-if-watched");
    let line = format!("run --icd {driver} --seed 1 --cases 2 -j 1 --coverage measure --json {NEWER} {OCLGRIND_BUGS}");
    let run = sandbox.clfuzz(&line).exits(0).json();
    assert!(run["devices"][0]["verdicts"]["O2"]["build-crash"].as_u64() > Some(0) && run["pending"] == 0, "{run}");
}

#[test]
fn a_drivers_own_counters_are_used() {
    let sandbox = Sandbox::new();
    // Under a sanitizer there are no traps, so all that is counted comes from these.
    let line = |faults: &str| {
        let driver = planted(&sandbox, faults);
        let environment = format!("LD_PRELOAD = \"{}\"", sandbox.address_sanitizer());
        sandbox.write("clfuzz.toml", format!("[targets.own]\nicd = \"{driver}\"\nenv = {{ {environment} }}\n"));
        format!(
            "run --target own --seed 1 --cases 4 -j 1 --no-triage --coverage measure --json {NEWER} {OCLGRIND_BUGS}"
        )
    };
    let counted = sandbox.clfuzz(&line("counters")).exits(0).json();
    assert!((1..500).contains(&counted["devices"][0]["coverage"].as_u64().unwrap()), "{counted}");
    let blind = sandbox.clfuzz(&line("")).exits(0).says("no coverage is measured").json();
    assert!(blind["devices"][0]["coverage"].is_null());
}

#[test]
fn a_corpus_survives_a_kill_and_is_merged_minimised_and_replayed() {
    let sandbox = Sandbox::new();
    let guided = format!("run --icd {OCLGRIND} --seed 1 -j 1 --batch 2 --no-triage --coverage guide");
    let mut run = sandbox.command(&format!("{guided} --out a")).spawn().unwrap();
    wait_until("the corpus grows", || corpus(&sandbox, "a").len() >= 4);
    let before = corpus(&sandbox, "a");
    run.kill().and_then(|()| run.wait()).unwrap();
    let entries = corpus(&sandbox, "a");
    assert!(before.iter().all(|entry| entries.contains(entry)));

    // The same program under another name reaches nothing more.
    let twin = sandbox.path("a/.state/corpus/000000-twin");
    let copied = std::process::Command::new("cp")
        .arg("-r")
        .arg(twin.with_file_name(&entries[entries.len() - 1]))
        .arg(&twin)
        .status();
    assert!(copied.unwrap().success());
    sandbox.clfuzz("merge a --out all").exits(0);
    assert_eq!(corpus(&sandbox, "all").len(), entries.len() + 1);
    let minimised = sandbox.clfuzz(&format!("minimise all --icd {OCLGRIND} --json")).exits(0).json();
    assert!(minimised["kept"].as_u64() >= Some(3) && minimised["kept"] == corpus(&sandbox, "all").len());

    // Another build starts with the corpus, and so comes to no new case.
    let (driver, kept) = (planted(&sandbox, ""), corpus(&sandbox, "all").len());
    let line = guided.replace(OCLGRIND, &driver);
    let replayed = sandbox.clfuzz(&format!("{line} --out all --cases {kept} --json")).json();
    assert!(replayed["devices"][0]["coverage"].as_u64() > Some(1000) && replayed["corpus"] == kept, "{replayed}");
}
