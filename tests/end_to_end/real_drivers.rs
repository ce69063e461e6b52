//! Debian's three drivers, as they are.

use crate::support::{OCLGRIND, POCL, RUSTICL, Sandbox, finish, list};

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
fn generated_kernels_pass_oclgrinds_checks() {
    let sandbox = Sandbox::new();
    sandbox.clfuzz("gen --seed 7 --count 40 --out cases").exits(0);
    let replay = sandbox.clfuzz(&format!("replay cases --sanitize --icd {OCLGRIND} --json")).json();
    assert_eq!(list(&replay["cases"]).len(), 40);
    assert!(list(&replay["cases"]).iter().all(|case| case["error"].is_null()), "{replay}");
}

#[test]
fn generated_cases_build_and_run_on_pocl() {
    let sandbox = Sandbox::new();
    // PoCL has real bugs around these.
    let without =
        "local-memory,barriers,atomics,async-copies,collectives,struct-arguments,rectangles,sweep,math,images,printf";
    let run = sandbox.clfuzz(&format!("run --icd {POCL} --seed 11 --cases 30 --no-triage --without {without} --json"));
    // Any seed may still meet one of its miscompiles.
    for verdicts in ["O0", "O2"].map(|level| run.json()["devices"][0]["verdicts"][level].clone()) {
        assert!(verdicts["agree"].as_u64() >= Some(20) && verdicts["rejected"].is_null(), "{run:?}");
    }
}
