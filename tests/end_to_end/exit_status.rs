//! A job that has tested nothing must not pass, and a typing mistake must not mark a commit.

use crate::support::{OCLGRIND, Sandbox};
use crate::{PLAIN, planted, write_case, write_targets};

#[test]
fn a_baseline_that_judges_no_case_is_an_error() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "");
    write_targets(&sandbox, &[("old", &driver, "build_only = true"), ("new", &driver, "")]);
    write_case(&sandbox, "case", "out[0] = n;", 3);
    let cause = "no case was judged both there and on new";
    sandbox.clfuzz("replay case --baseline old --junit out.xml").exits(2).says(cause);
    assert!(sandbox.read("out.xml").contains("<error") && sandbox.read("out.xml").contains(cause));
    sandbox.clfuzz(&format!("run --baseline old --seed 1 --cases 4 {PLAIN}")).exits(2).says(cause);
}

#[test]
fn a_target_of_the_users_that_does_not_load_is_an_error() {
    let sandbox = Sandbox::new();
    write_targets(&sandbox, &[("mine", "build/libmine.so", ""), ("simulator", OCLGRIND, "")]);
    write_case(&sandbox, "case", "out[0] = n;", 3);
    sandbox.write("vendors/.keep", "");
    let replay = &mut sandbox.command_under("OCL_ICD_VENDORS=vendors", "replay case --junit out.xml");
    crate::support::finish(replay).exits(2).says("1 passed").says("targets.mine");
    assert!(sandbox.read("out.xml").contains("<error"));
}

#[test]
fn a_mistyped_folder_or_a_bad_known_file_is_an_error_in_the_junit_file_too() {
    let sandbox = Sandbox::new();
    sandbox.clfuzz("triage --out trage").exits(2).says("trage: there is no such folder");
    assert!(!sandbox.path("trage").exists());
    sandbox.clfuzz("replay --known absent.toml --junit out.xml").exits(2);
    assert!(sandbox.read("out.xml").contains("absent.toml"));
}

#[test]
fn a_mistake_aborts_a_bisection_and_only_a_broken_driver_skips_a_commit() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = n;", 3);
    sandbox.write("vendors/only.icd", OCLGRIND);
    sandbox.write("unbuilt.icd", sandbox.path("libunbuilt.so").display().to_string());
    let status = |line: &str| {
        crate::support::finish(&mut sandbox.command_under("OCL_ICD_VENDORS=vendors", &format!("replay {line}"))).code
    };
    let mistakes = [
        "case --bisct",
        "case --bisect --icdd x",
        "case --bisect --timeout soon",
        "csae --bisect",
        "case --bisect --known absent.toml",
        "case --bisect --targets absent.toml",
        "case --bisect --icd absent.icd",
        "case --bisect --icd build/absent.so",
        "case --bisect --icd libabsent.so",
        "case --bisect --target oclgirnd",
        "case --bisect --device oclgirnd",
        "case --bisect --baseline absent",
    ];
    mistakes.iter().for_each(|line| assert_eq!(status(line), 128, "{line}"));
    for icd in ["unbuilt.icd", &planted(&sandbox, "crash-on-load")] {
        assert_eq!(status(&format!("case --bisect --icd {icd}")), 125, "{icd}");
    }
    assert_eq!(status("case --bisect"), 0);
}
