//! Debian's three drivers, as they are.

use crate::support::{OCLGRIND, POCL, ROOT, RUSTICL, Sandbox, finish, list};
use crate::{write_case, write_targets};

#[test]
fn all_three_are_found_without_being_named() {
    let sandbox = Sandbox::new();
    let found = finish(sandbox.command("devices --json").env("XDG_DATA_HOME", sandbox.path(""))).exits(0).json();
    for driver in ["pocl", "rusticl", "oclgrind"] {
        assert!(list(&found["devices"]).iter().any(|device| device["driver"] == driver), "{found}");
    }
}

#[test]
fn the_loaders_variables_mean_what_they_do_to_it() {
    let sandbox = Sandbox::new();
    sandbox.write("vendors/simulator.icd", OCLGRIND);
    let drivers = |variables: &str| {
        let found = finish(&mut sandbox.command_under(variables, "devices --json")).exits(0).json();
        list(&found["devices"]).iter().map(|device| device["driver"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(drivers("OCL_ICD_VENDORS=pocl.icd"), ["pocl"]);
    assert_eq!(drivers("OPENCL_VENDOR_PATH=vendors"), ["oclgrind"]);
    assert_eq!(drivers("OPENCL_VENDOR_PATH=vendors OCL_ICD_VENDORS=simulator.icd"), ["oclgrind"]);
}

#[test]
fn an_abort_is_a_crash_with_its_message() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/dimension-out-of-range", "case");
    let replay = sandbox.clfuzz(&format!("replay case --icd {RUSTICL} --json")).exits(1).json();
    for result in list(&replay["cases"][0]["results"]) {
        assert!(
            result["verdict"] == "run-crash" && result["details"].as_str().unwrap().contains("SIGABRT"),
            "{result}"
        );
    }
}

#[test]
fn generated_kernels_pass_oclgrinds_checks_and_a_racy_kernel_does_not() {
    let sandbox = Sandbox::new();
    let replay = |cases: &str, flags: &str| sandbox.clfuzz(&format!("replay {cases} --icd {OCLGRIND} --json {flags}"));
    sandbox.clfuzz("gen --seed 7 --count 40 --out cases").exits(0);
    let generated = replay("cases", "--sanitize").json();
    assert_eq!(list(&generated["cases"]).iter().filter(|case| case["error"].is_null()).count(), 40, "{generated}");

    // Oclgrind cannot check every generated case, so these committed ones show that the checks do run.
    let committed = format!("{ROOT}/corpus/generated/atomics {ROOT}/corpus/generated/integers-and-control");
    assert_eq!(replay(&committed, "--sanitize").exits(0).stderr, "");
    write_case(&sandbox, "racy", "out[0] = n;", 3);
    sandbox.write("racy/case.toml", sandbox.read("racy/case.toml").replace("global = [1]", "global = [4]"));
    replay("racy", "").exits(0);
    replay("racy", "--sanitize").exits(2).says("data race");
}

#[test]
fn pocl_builds_every_generated_case_that_it_has_the_features_for() {
    let sandbox = Sandbox::new();
    write_targets(&sandbox, &[("compiler", POCL, "build_only = true")]);
    let run = sandbox.clfuzz("run --target compiler --seed 11 --cases 20 --no-triage --json").exits(0).json();
    let built = serde_json::json!({ "built": run["cases"] });
    assert_eq!(run["devices"][0]["verdicts"], serde_json::json!({ "O0": built, "O2": built }));
}
