//! The nightly job stays green until something is new, and knows on which builds each bug was seen and fixed.

use std::path::Path;
use std::process::Command;

use regex::Regex;
use serde_json::{Value, json};

use crate::support::{Done, ROOT, Sandbox, finish, list};
use crate::{PLAIN, planted, rejecting};

/// The lines of an example in `docs/examples` that run clfuzz, as a shell script.
fn script(service: &str) -> String {
    let example = std::fs::read_to_string(format!("{ROOT}/docs/examples/{service}-nightly.yml")).unwrap();
    let command = Regex::new(r"(?m)^ +(?:- )?((?:\w.* )?clfuzz [a-z]+ .*)$").unwrap();
    command.captures_iter(&example).map(|line| format!("{}\n", &line[1])).collect()
}

/// Runs the job of `service` on a build of the driver. Only the folder `nightly` is left from the night before.
pub fn night(sandbox: &Sandbox, service: &str, (commit, driver): (&str, &str), flags: &str, accept: &str) -> Done {
    sandbox.write("build/driver.icd", driver);
    let binaries = Path::new(env!("CARGO_BIN_EXE_clfuzz")).parent().unwrap().display();
    let mut shell = Command::new("sh");
    // Oclgrind hangs on a published case, and the default limit would keep a test waiting for minutes.
    let script = script(service).replace("accept --published", "accept --published --timeout 2s");
    shell.args(["-ec", &script]).current_dir(sandbox.path("")).env("XDG_DATA_HOME", sandbox.path(""));
    shell.env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap()));
    shell.env(if service == "github" { "GITHUB_SHA" } else { "CI_COMMIT_SHA" }, commit);
    let flags = format!("--seed 1 --cases 3 -j 1 --timeout 2s {PLAIN} {flags}");
    finish(shell.envs([("ICD", "build/driver.icd"), ("FUZZ_FLAGS", &flags), ("ACCEPT", accept)]))
}

/// The state of `bug` in the `history` of a command's JSON, and the names of the builds on which it was first seen, last
/// seen and fixed.
fn history_of(output: &Value, bug: &str) -> Value {
    let entry = list(&output["history"]).iter().find(|entry| entry["id"] == bug).unwrap();
    let [first, last, fixed] = ["first_seen", "last_seen", "fixed"].map(|event| &entry[event]["build"]["name"]);
    json!([entry["state"], first, last, fixed])
}

/// The numbers of failures, errors and skipped tests in a JUnit file.
pub fn outcomes(sandbox: &Sandbox, file: &str) -> [usize; 3] {
    ["<failure", "<error", "<skipped"].map(|tag| sandbox.read(file).matches(tag).count())
}

#[test]
fn the_example_jobs_are_red_from_a_new_bug_until_it_is_fixed_or_accepted() {
    assert_eq!(script("github").replace("GITHUB_SHA", "CI_COMMIT_SHA"), script("gitlab"));
    let sandbox = Sandbox::new();
    let (sound, broken) = (planted(&sandbox, ""), rejecting(&sandbox));
    let status = || sandbox.clfuzz("status nightly/findings --known nightly/known.toml --json").json();

    // The tests of the published bugs have the first night, which writes this file.
    sandbox.write("nightly/known.toml", "");
    night(&sandbox, "github", ("one", &sound), "", "").exits(0);
    assert!(outcomes(&sandbox, "results.xml") == [0, 0, 0] && sandbox.read("results.xml").contains("<testcase"));

    // The cases are still pending when `run` ends.
    night(&sandbox, "gitlab", ("two", &broken), "--no-triage", "").exits(1).says("New bugs:");
    let bug = status()["unresolved"][0].as_str().unwrap().to_owned();
    assert_eq!(history_of(&status(), &bug), json!(["open", "two", "two", null]));
    assert_eq!(outcomes(&sandbox, "results.xml"), [1, 0, 0]);

    night(&sandbox, "github", ("three", &sound), "", "").exits(0).says("fixed in three");
    assert_eq!(history_of(&status(), &bug), json!(["fixed", "two", "two", "three"]));
    assert_eq!(outcomes(&sandbox, "results.xml"), [0, 0, 0]);
    assert!(sandbox.read("nightly/findings/report.html").contains("fixed in three"));

    night(&sandbox, "gitlab", ("four", &broken), "", "").exits(1).says("Back after a fix");
    night(&sandbox, "gitlab", ("four", &broken), "--no-triage", &bug).exits(0);
    assert_eq!(history_of(&status(), &bug), json!(["back", "two", "four", "three"]));
    assert_eq!(outcomes(&sandbox, "results.xml"), [0, 0, 1]);
}

#[test]
fn a_bug_is_fixed_only_when_all_its_examples_pass_on_another_build() {
    let sandbox = Sandbox::new();
    let (both, one, sound) = (planted(&sandbox, "rotate hadd"), planted(&sandbox, "hadd"), planted(&sandbox, ""));
    let found =
        "\n[found]\ndriver = 'faulty'\nversion = '21.10'\ndevice = 'a'\nverdict = 'wrong-code'\nlevels = ['O2']\n";
    for (case, folder) in [("rotate", "triage/bug"), ("hadd", "triage/bug/others/a")] {
        sandbox.copy_in(&format!("cases/generated/{case}"), folder);
        sandbox.write(format!("{folder}/case.toml"), sandbox.read(format!("{folder}/case.toml")) + found);
    }
    let row = json!({ "driver": "faulty", "version": "21.10", "device": "a", "level": "O2", "verdict": "wrong-code" });
    sandbox.write("triage/bug/finding.json", json!({ "table": [row] }).to_string());
    let run = |driver: &str, flags: &str| {
        sandbox.clfuzz(&format!("run --icd {driver} --seed 1 --cases 2 --junit out.xml {PLAIN} {flags}"))
    };

    // No generated case hits the bug.
    run(&both, "--build first").exits(0).says("1 open bugs that this run did not hit");
    assert_eq!(outcomes(&sandbox, "out.xml"), [0, 0, 1]);
    sandbox.clfuzz("status").exits(1).says("further examples");
    std::fs::copy(&both, sandbox.path("copy.so")).unwrap();
    let copy = run("copy.so", "--json").exits(0);
    assert!(copy.json()["devices"][0]["build"]["name"] == "first" && !copy.stderr.contains("replaying"));

    assert_eq!(history_of(&run(&one, "--json").exits(0).json(), "bug"), json!(["open", "first", null, null]));
    run(&sound, "--build '<mended>'").exits(0).says("Fixed:");
    assert_eq!(outcomes(&sandbox, "out.xml"), [0, 0, 0]);
    sandbox.clfuzz("merge triage --out all").exits(0);
    let merged = sandbox.clfuzz("status all --json").exits(0).json();
    assert_eq!(history_of(&merged, "bug"), json!(["fixed", "first", null, "<mended>"]));
    sandbox.clfuzz("report all").exits(0);
    assert!(sandbox.read("all/report.html").contains("fixed in &lt;mended&gt;"));

    run(&one, "").exits(1).says("Back after a fix");
    assert_eq!(outcomes(&sandbox, "out.xml"), [1, 0, 0]);
}

#[test]
fn a_run_never_leaves_the_junit_file_of_an_earlier_run() {
    let sandbox = Sandbox::new();
    let driver = rejecting(&sandbox);
    for (flags, cause) in [("--icd absent.icd", "absent.icd"), ("--time soon", "soon"), ("--known absent", "absent")] {
        sandbox.write("out.xml", "stale");
        sandbox.clfuzz(&format!("run {flags} --junit out.xml")).exits(2);
        assert!(outcomes(&sandbox, "out.xml") == [0, 1, 0] && sandbox.read("out.xml").contains(cause), "{flags}");
    }
    sandbox.clfuzz(&format!("run --icd {driver} --seed 1 --cases 3 --no-triage --junit out.xml {PLAIN}")).exits(1);
    assert_eq!(outcomes(&sandbox, "out.xml"), [1, 0, 0]);
    sandbox.clfuzz("status").exits(1).says("divergences wait");
}

#[test]
fn a_known_issue_does_not_excuse_its_bug_on_a_version_that_it_does_not_list() {
    let sandbox = Sandbox::new();
    let run = format!("run --icd {} --seed 1 --cases 2 -j 1 {PLAIN}", rejecting(&sandbox));
    sandbox.clfuzz(&run).exits(1);
    let bug = format!("triage/{}", sandbox.clfuzz("status --json").json()["unresolved"][0].as_str().unwrap());
    sandbox.write(format!("{bug}/case.toml"), sandbox.read(format!("{bug}/case.toml")).replace("21.10", "20.1"));
    sandbox.clfuzz(&format!("accept {bug} --versions =20.1")).exits(0);
    sandbox.clfuzz("status").exits(1);
    sandbox.clfuzz(&run.replace("--seed 1", "--seed 2")).exits(1);
    sandbox.write("corpus/known.toml", sandbox.read("corpus/known.toml").replace("=20.1", "*"));
    sandbox.clfuzz("status").exits(0);
}
