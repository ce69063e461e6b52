//! Every divergence is in exactly one account, and the exit status follows from the accounts.

use serde_json::json;

use crate::support::{Sandbox, list};
use crate::{PLAIN, accounts, judged, planted, rejecting, write_targets};

#[test]
fn a_divergence_waits_until_it_is_filed_and_only_a_known_issue_passes() {
    let sandbox = Sandbox::new();
    let (driver, sound) = (rejecting(&sandbox), planted(&sandbox, ""));
    let run =
        |driver: &str, flags: &str| sandbox.clfuzz(&format!("run --icd {driver} --seed 1 --cases 4 {PLAIN} {flags}"));
    let first = run(&driver, "--no-triage --json").exits(1).json();
    let waiting = judged(&first);
    assert_eq!(accounts(&first), [0, 0, waiting, 0, 0]);
    // A later run answers for what still waits.
    run(&sound, "--no-triage").exits(1).says(&format!("0 filed, 0 repeats (0 of known issues), {waiting} pending"));
    let triage = sandbox.clfuzz(&format!("triage --icd {driver} -j 1 --json")).exits(1).json();
    assert_eq!(accounts(&triage), [1, waiting - 1, 0, 0, 0]);
    let again = run(&driver, "--json").exits(1).json();
    assert_eq!(accounts(&again), [0, judged(&again), 0, 0, 0]);

    sandbox.clfuzz(&format!("accept triage/{}", triage["findings"][0]["id"].as_str().unwrap())).exits(0);
    let known = run(&driver, "--json").exits(0).json();
    assert_eq!((accounts(&known), &known["known_repeats"]), ([0, judged(&known), 0, 0, 0], &known["cases"]));
    run(&driver, "--out elsewhere").exits(0).says("Known issues met again");
    sandbox.clfuzz("report").exits(0);
    let all = waiting + judged(&again) + judged(&known);
    let sentence = format!("{all} divergences: 1 filed, {} repeats, 0 pending, 0 deferred, 0 dismissed", all - 1);
    assert!(sandbox.read("triage/report.html").contains(&sentence));
}

#[test]
fn a_common_regression_fails_every_run_on_one_folder() {
    let sandbox = Sandbox::new();
    write_targets(&sandbox, &[("old", &planted(&sandbox, ""), ""), ("new", &rejecting(&sandbox), "")]);
    let run = |flags: &str| {
        let run = sandbox
            .clfuzz(&format!("run --baseline old --seed 1 --cases 3 -j 1 --json {PLAIN} {flags}"))
            .exits(1)
            .json();
        let regressed: u64 = list(&run["baseline"]["regressed"]).iter().map(|it| it["cases"].as_u64().unwrap()).sum();
        assert_eq!(run["divergences"]["seen"], regressed, "{run}");
        run
    };
    let runs = ["--no-triage", "", ""].map(run);
    let [first, second, third] = runs.each_ref().map(judged);
    assert_eq!(
        runs.each_ref().map(accounts),
        [[0, 0, first, 0, 0], [1, first + second - 1, 0, 0, 0], [0, third, 0, 0, 0]]
    );
}

#[test]
fn a_failure_that_the_baseline_shares_is_dismissed() {
    let sandbox = Sandbox::new();
    let driver = rejecting(&sandbox);
    write_targets(&sandbox, &[("old", &driver, ""), ("new", &driver, "")]);
    let run = sandbox.clfuzz(&format!("run --baseline old --seed 1 --cases 3 --json {PLAIN}")).exits(0).json();
    let same = &run["baseline"]["same"][0];
    assert_eq!((accounts(&run), &same["cases"]), ([0, 0, 0, 0, 2 * judged(&run)], &json!(judged(&run))));
    assert!(sandbox.path("triage").join(same["name"].as_str().unwrap()).join("case.toml").exists());
}

#[test]
fn cases_that_come_without_the_ledger_are_adopted_and_a_damaged_one_is_named() {
    let sandbox = Sandbox::new();
    let driver = rejecting(&sandbox);
    let run =
        sandbox.clfuzz(&format!("run --icd {driver} --seed 1 --cases 5 --no-triage --json {PLAIN}")).exits(1).json();
    // Many CI services leave hidden folders out of a job's artifacts.
    std::fs::remove_dir_all(sandbox.path("triage/.state")).unwrap();
    let damaged = format!("triage/pending/{}/case.toml", sandbox.entries("triage/pending")[0]);
    sandbox.write(&damaged, "format =");
    let triage = sandbox.clfuzz(&format!("triage --icd {driver} -j 1 --json")).exits(2).says(&damaged).json();
    assert_eq!((accounts(&triage), sandbox.read(damaged).as_str()), ([1, judged(&run) - 2, 0, 0, 0], "format ="));
}
