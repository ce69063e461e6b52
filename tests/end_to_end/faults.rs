//! Drivers that are wrong, crash or hang.

use crate::support::{OCLGRIND, POCL, ROOT, RUSTICL, Sandbox, finish, list};
use crate::{NEWER, OCLGRIND_BUGS, PLAIN, accounts, judged, planted, write_case};

#[test]
fn every_kind_of_failure_is_saved_and_the_run_goes_on() {
    let kinds = [
        ("reject-goto", "rejected", ""),
        ("crash-union", "build-crash", ""),
        ("crash-volatile", "run-crash", ""),
        ("stray-write", "wrong-code", ""),
        ("hang-rotate", "hang", "--timeout 300ms"),
    ];
    for (fault, verdict, flags) in kinds {
        let sandbox = Sandbox::new();
        let driver = planted(&sandbox, &format!("always {fault}"));
        let line = format!("run --icd {driver} --seed 1 --cases 3 --batch 1 --no-triage --json {PLAIN} {flags}");
        let run = sandbox.clfuzz(&line).exits(1).json();
        assert_eq!(accounts(&run), [0, 0, judged(&run), 0, 0], "{fault}");
        assert_eq!(run["devices"][0]["skipped"], 3 - judged(&run));
        for name in sandbox.entries("triage/pending") {
            assert!(
                sandbox.read(format!("triage/pending/{name}/case.toml")).contains(&format!("verdict = \"{verdict}\"")),
                "{name}"
            );
        }
    }
}

#[test]
fn a_hang_is_reduced_and_a_slow_build_is_not_reported() {
    for (fault, findings) in [("hang-unroll", 1), ("slow-unroll", 0)] {
        let sandbox = Sandbox::new();
        let devices = format!("--icd {} --timeout 300ms", planted(&sandbox, fault));
        sandbox.copy_in("cases/generated/unroll", "case");
        let triage = sandbox.clfuzz(&format!("triage case {devices} --json")).exits(findings).json();
        assert_eq!(list(&triage["findings"]).len(), findings as usize);
        assert!(
            list(&triage["findings"]).iter().all(|it| it["verdict"] == "hang" && it["lines"].as_u64() <= Some(6)),
            "{triage}"
        );
    }
}

#[test]
fn a_driver_that_dies_on_loading_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    let (broken, sound) = (planted(&sandbox, "crash-on-load"), planted(&sandbox, ""));
    let done = sandbox.clfuzz(&format!("run --icd {broken} --icd {sound} --seed 1 --cases 5 --json {PLAIN}"));
    assert!(done.exits(2).says("died while loading").json()["cases"].as_u64() > Some(0));
}

#[test]
fn a_device_that_stops_working_is_named_as_lost() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "always dies-for-good");
    sandbox.clfuzz(&format!("run --icd {driver} --seed 1 --cases 3 {PLAIN}")).exits(2).says("was lost");
}

#[test]
fn a_driver_leaves_no_files_in_the_users_folder() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = n;", 3);
    sandbox.clfuzz(&format!("replay case --icd {}", planted(&sandbox, "litter"))).exits(0);
    assert!(!sandbox.path("litter").exists());
}

#[test]
fn guard_bytes_catch_a_stray_write() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = n; // stray", 3);
    sandbox
        .clfuzz(&format!("replay case --icd {}", planted(&sandbox, "stray-write")))
        .exits(1)
        .says("bytes outside it");
}

#[test]
fn a_command_that_fails_after_it_was_enqueued_is_an_api_error() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "failed-command");
    write_case(&sandbox, "case", "out[0] = rotate(n, 0u);", 3);
    let triage = finish(sandbox.command(&format!("triage case --icd {driver} --json")).env("PATH", "")).exits(1).json();
    assert_eq!(triage["findings"][0]["verdict"], "api-error");
    let finding = format!("triage/{}", triage["findings"][0]["id"].as_str().unwrap());
    assert!(sandbox.read(format!("{finding}/report.md")).contains("A launch's event gave CL_INVALID_OPERATION"));
    sandbox.repro(&finding, &driver).exits(1).says("execution status");
    sandbox.repro(&finding, OCLGRIND).exits(0);
}

#[test]
fn a_program_that_fails_while_its_kernels_pass_alone_is_a_finding() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "crowded");
    let run = sandbox
        .clfuzz(&format!("run --icd {driver} --seed 1 --cases 4 --batch 4 -j 1 --json {NEWER} {OCLGRIND_BUGS}"))
        .exits(1)
        .json();
    let id = run["findings"][0]["id"].as_str().unwrap();
    assert_eq!(sandbox.read(format!("triage/{id}/kernel.cl")).matches("kernel void").count(), 2);
}

#[test]
fn a_failure_that_needs_earlier_programs_keeps_them() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "late-refusal");
    let line = format!("run --icd {driver} --seed 1 --cases 3 --batch 1 -j 1 --json {PLAIN}");
    let run = sandbox.clfuzz(&line).exits(1).json();
    let finding = format!("triage/{}", run["findings"][0]["id"].as_str().unwrap());
    // The fault needs two builds before it, and a program that is reloaded as a binary makes both.
    assert!(matches!(sandbox.entries(&format!("{finding}/earlier")).len(), 1 | 2));
    sandbox.clfuzz(&format!("replay {finding} --icd {driver}")).exits(1);
    sandbox.repro(&finding, &driver).exits(1);
    sandbox.repro(&finding, OCLGRIND).exits(0);
}

#[test]
fn drivers_that_are_all_wrong_alike_are_suspect() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = n;", 4);
    sandbox.clfuzz(&format!("replay case --icd {RUSTICL} --icd {OCLGRIND}")).exits(1).says("suspect at O0 and O2");
    sandbox.clfuzz(&format!("replay case --icd {OCLGRIND}")).exits(1).says("wrong-code at O0 and O2");
}

#[test]
fn strict_and_old_drivers_get_no_false_finding() {
    let sandbox = Sandbox::new();
    let driver = sandbox.faulty(POCL, "strict-types only-1.2");
    sandbox.clfuzz(&format!("devices --icd {driver}")).exits(0).says("sign-extended ALL gives CL_INVALID_DEVICE_TYPE");
    let cases = format!("{ROOT}/corpus/written/svm-rounds-through-a-struct {ROOT}/corpus/generated/atomics");
    sandbox.clfuzz(&format!("replay {cases} --icd {driver}")).exits(0).says("1 skipped, 1 passed");
}

#[test]
fn faults_in_the_runtime_are_filed_and_reproduced() {
    for (real, fault, needs) in [(RUSTICL, "forgetful-clone", "clone"), (POCL, "unwritten-svm", "svm")] {
        let sandbox = Sandbox::new();
        let driver = sandbox.faulty(real, fault);
        sandbox.copy_in(&format!("cases/generated/{needs}"), "case");
        let triage = sandbox.clfuzz(&format!("triage case --icd {driver} --json")).exits(1).json();
        let finding = format!("triage/{}", triage["findings"][0]["id"].as_str().unwrap());
        assert!(sandbox.read(format!("{finding}/case.toml")).contains(needs));
        assert!(triage["findings"][0]["lines"].as_u64() <= Some(8), "{triage}");
        sandbox.repro(&finding, &driver).exits(1);
        sandbox.repro(&finding, real).exits(0);
    }
}
