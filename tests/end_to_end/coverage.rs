//! Coverage of a stock driver.

use crate::support::Sandbox;
use crate::{NEWER, OCLGRIND_BUGS, planted};

#[test]
fn a_stock_driver_is_measured_and_a_guided_run_goes_on_from_the_merged_folder() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "");
    let blocks = |flags: &str| {
        let line = format!("run --icd {driver} -j 1 --no-triage --json {flags} {NEWER} {OCLGRIND_BUGS}");
        sandbox.clfuzz(&line).exits(0).json()["devices"][0]["coverage"].as_u64().unwrap()
    };
    let first = blocks("--seed 1 --cases 12 --coverage measure --out first");
    sandbox.clfuzz("merge first --out triage").exits(0);
    let second = blocks("--seed 2 --cases 2 --coverage guide");
    assert!(first > 5000 && second > first && second < 2 * first, "{first} and then {second}");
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
