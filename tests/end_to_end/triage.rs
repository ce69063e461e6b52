//! From divergences to findings, known issues and the report.

use std::process::Command;

use crate::support::{OCLGRIND, POCL, RUSTICL, Sandbox, finish, list};
use crate::{PLAIN, accounts, planted};

/// Triages one of the committed cases that the generator made, and gives its finding's folder.
fn triaged(sandbox: &Sandbox, name: &str, driver: &str) -> String {
    sandbox.copy_in(&format!("cases/generated/{name}"), name);
    let triage = sandbox.clfuzz(&format!("triage {name} --icd {driver} --json")).exits(1).json();
    format!("triage/{}", triage["findings"][0]["id"].as_str().unwrap())
}

#[test]
fn five_faults_get_a_folder_each() {
    let sandbox = Sandbox::new();
    let (driver, sound) = (planted(&sandbox, "rotate hadd switch reject-goto crash-union"), planted(&sandbox, ""));
    let triggers = [
        ("wrong-code", "rotate"),
        ("wrong-code", "hadd"),
        ("wrong-code", "switch"),
        ("rejected", "goto"),
        ("build-crash", "union"),
    ];
    triggers.iter().for_each(|(_, name)| sandbox.copy_in(&format!("cases/generated/{name}"), &format!("cases/{name}")));
    let triage = sandbox.clfuzz(&format!("triage cases --icd {driver} -j 1 --json")).exits(1).json();
    let mut faults = Vec::new();
    for finding in list(&triage["findings"]) {
        let folder = format!("triage/{}", finding["id"].as_str().unwrap());
        let kernel = sandbox.read(format!("{folder}/kernel.cl"));
        let present: Vec<_> = (0..5).filter(|&fault| kernel.contains(triggers[fault].1)).collect();
        assert!(matches!(present[..], [only] if finding["verdict"] == triggers[only].0), "{kernel}");
        assert!(finding["lines"].as_u64().unwrap() <= 10, "{kernel}");
        assert_ne!(sandbox.repro(&folder, &driver).code, 0);
        sandbox.repro(&folder, &sound).exits(0);
        faults.extend(present);
    }
    faults.sort();
    assert_eq!(faults, [0, 1, 2, 3, 4], "{triage}");
}

#[test]
fn an_accepted_finding_is_known_until_it_is_fixed() {
    let sandbox = Sandbox::new();
    let (driver, mended) = (planted(&sandbox, "switch markup"), planted(&sandbox, ""));
    let finding = triaged(&sandbox, "switch", &driver);
    assert_eq!(
        sandbox.entries(&finding),
        ["case.toml", "finding.json", "ir.json", "kernel.cl", "report.md", "repro.c"]
    );
    sandbox.repro(&finding, &driver).exits(1).says("expected");

    sandbox.clfuzz("report").exits(0);
    let page = sandbox.read("triage/report.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && page.contains(&finding[7..]));
    assert!(!sandbox.read(format!("{finding}/report.md")).contains("<script>"));

    sandbox.clfuzz(&format!("accept {finding} --link https://example.org/1")).exits(0);
    sandbox.clfuzz(&format!("accept {finding}")).exits(0).says("already");
    sandbox.clfuzz(&format!("replay --icd {driver} --junit out.xml")).exits(0).says("1 known");
    assert!(sandbox.read("out.xml").contains("<skipped") && !sandbox.read("out.xml").contains("<script"));
    sandbox.clfuzz(&format!("replay --icd {driver} --bisect")).exits(1);
    sandbox.clfuzz(&format!("replay --icd {mended}")).exits(0).says("1 fixed");
    let again = sandbox.clfuzz(&format!("triage switch --icd {driver} --out second --json")).exits(0).json();
    assert_eq!(accounts(&again), [0, 1, 0, 0, 0]);

    sandbox.write("corpus/known.toml", sandbox.read("corpus/known.toml").replace("=21.10", "<21"));
    sandbox.clfuzz(&format!("replay --icd {driver} --junit out.xml")).exits(1).says("1 new");
    assert_eq!(sandbox.read("out.xml").matches("<failure").count(), 2);
}

#[test]
fn a_finding_is_refreshed_with_its_notes_only_while_the_driver_has_the_bug() {
    let (sandbox, bug) = (Sandbox::new(), "rusticl-wrong-code-test-ab60f8");
    sandbox.copy_in(&format!("findings/{bug}"), &format!("old/{bug}"));
    for name in ["report.md", "compiled.ll", "notes.txt", "others/1/compiled.ll"] {
        sandbox.write(format!("old/{bug}/{name}"), "old");
    }
    let line = format!("refresh old --icd {RUSTICL} --out new");
    sandbox.clfuzz(&line).exits(0).says("Wrote 1 finding ");
    let report = sandbox.read(format!("new/{bug}/report.md"));
    assert!(report.contains("Wrong result of comparison on long") && report.contains("where it failed"), "{report}");
    assert!(!sandbox.path(format!("new/{bug}/compiled.ll")).exists());
    for path in ["old/{}/report.md", "new/{}/notes.txt", "new/{}/others/1/compiled.ll"] {
        assert_eq!(sandbox.read(path.replace("{}", bug)), "old");
    }
    sandbox.clfuzz(&line).exits(0).says("exists already");

    sandbox.copy_in("findings/oclgrind-wrong-code-switch-72438e", "old/switch");
    sandbox.write("old/switch/case.toml", sandbox.read("old/switch/case.toml").replace("\"oclgrind\"", "\"faulty\""));
    let mended = sandbox.clfuzz(&format!("refresh old --icd {} --out mended", planted(&sandbox, ""))).exits(0);
    mended.says("switch is left out: it does not fail in the same way").says("no target in use has the driver rusticl");
    sandbox.clfuzz("refresh mended --out none").exits(2).says("mended: it is no finding");
}

#[test]
fn a_known_issue_that_shows_only_in_some_processes_is_not_fixed() {
    let sandbox = Sandbox::new();
    sandbox.clfuzz(&format!("accept {}", triaged(&sandbox, "rotate", &planted(&sandbox, "rotate")))).exits(0);
    sandbox.clfuzz(&format!("replay --icd {} -j 1", planted(&sandbox, "rotate-by-process"))).exits(0).says("1 known");
}

#[test]
fn a_pending_case_is_triaged_on_the_device_that_failed() {
    let sandbox = Sandbox::new();
    let (sound, broken) = (planted(&sandbox, ""), planted(&sandbox, "always reject-goto markup"));
    let both = format!("--icd {sound} --icd {broken}");
    sandbox.clfuzz(&format!("run {both} --seed 1 --cases 3 --no-triage {PLAIN}")).exits(1);
    let pending = sandbox.entries("triage/pending");
    sandbox.clfuzz(&format!("triage --icd {sound}")).says("stays for");
    assert_eq!(sandbox.entries("triage/pending"), pending);
    let triage = sandbox.clfuzz(&format!("triage {both} --json")).exits(1).json();
    assert!(list(&triage["findings"]).len() == 1 && triage["pending"] == 0, "{triage}");
}

#[test]
fn a_flaky_failure_is_saved_with_its_rate() {
    let sandbox = Sandbox::new();
    let finding = triaged(&sandbox, "rotate", &planted(&sandbox, "flaky-rotate"));
    assert!(finding.contains("-flaky-") && sandbox.read(format!("{finding}/case.toml")).contains("rate = 0."));
    assert!(sandbox.read(format!("{finding}/kernel.cl")).contains("rotate("));
}

#[test]
fn a_level_that_fails_only_in_a_used_worker_does_not_spoil_a_reduction() {
    let sandbox = Sandbox::new();
    let kernel = sandbox.read(triaged(&sandbox, "rotate", &planted(&sandbox, "two-faced-rotate")) + "/kernel.cl");
    assert!(kernel.contains("rotate(") && kernel.lines().count() <= 5, "{kernel}");
}

#[test]
fn a_failure_that_a_used_worker_hides_is_not_called_flaky() {
    let sandbox = Sandbox::new();
    let finding = triaged(&sandbox, "rotate", &planted(&sandbox, "rotate"));
    sandbox
        .clfuzz(&format!("refresh {finding} --icd {} --out new/triage", planted(&sandbox, "rotate-at-first")))
        .exits(0);
    let report = sandbox.read(format!("new/{finding}/report.md"));
    assert!(!report.contains("of runs") && report.matches("| wrong-code").count() == 2, "{report}");
}

#[test]
fn a_value_that_is_sometimes_right_by_chance_is_blamed_on_no_pass() {
    let sandbox = Sandbox::new();
    let finding = triaged(&sandbox, "rotate", &sandbox.faulty(OCLGRIND, "stray-rotate"));
    let facts = sandbox.read(format!("{finding}/finding.json"));
    assert!(facts.contains("\"bisected\": true") && !facts.contains("\"pass\""), "{facts}");
}

#[test]
fn a_real_bug_is_blamed_on_its_pass_with_the_code_before_and_after() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("findings/oclgrind-wrong-code-switch-72438e", "case");
    let triage = sandbox.clfuzz(&format!("triage case --icd {OCLGRIND} --json")).exits(1).json();
    assert_eq!(triage["findings"][0]["pass"], "InstCombinePass");
    let finding = format!("triage/{}", triage["findings"][0]["id"].as_str().unwrap());
    let [before, after] = ["before", "after"].map(|name| sandbox.read(format!("{finding}/{name}.ll")));
    assert!(before.contains("switch i32") && after.contains("switch i2"), "{before}{after}");
    sandbox.repro(&finding, OCLGRIND).exits(1);
    sandbox.repro(&finding, RUSTICL).exits(0);
}

#[test]
fn a_crash_has_its_place_and_its_frames_and_a_report_its_host_side() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("findings/pocl-run-crash-rect-sub-buffer-7f5aad", "crash");
    sandbox
        .clfuzz(&format!("replay crash --icd {POCL}"))
        .exits(1)
        .says("(SIGSEGV) in the runtime")
        .says("  at libpocl+0x");

    sandbox.copy_in("findings/rusticl-wrong-code-packed-struct-argument-1acbff", "packed");
    let triage = sandbox.clfuzz(&format!("triage packed --icd {RUSTICL} --json")).exits(1).json();
    let report = sandbox.read(format!("triage/{}/report.md", triage["findings"][0]["id"].as_str().unwrap()));
    assert!(report.contains("built from source; 1 in-order queue") && report.contains("args = {.f0 = "), "{report}");
}

#[test]
fn piglit_fails_an_exported_finding_on_its_driver_and_passes_it_on_another() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("findings", "findings");
    sandbox
        .clfuzz("export --piglit findings --out tests")
        .exits(0)
        .says("7f5aad is left out: it needs more of the host");
    for (name, value) in [
        ("below", "1.0f - 0x3p-24f"),
        ("lowest", "1.0f - 0x2p-24f"),
        ("highest", "1.0f + 0x2p-23f"),
        ("above", "1.0f + 0x3p-23f"),
    ] {
        sandbox.write(
            format!("floats/{name}/k.cl"),
            format!("kernel void k(global float *x) {{ x[0] = {value}; x[1] = -8; }}"),
        );
        let case = "format = 1\nsource = 'k.cl'\nsteps = [{ launch = 'k', global = [1], args = [{ buffer = 'x' }] }]\n\
                    buffers.x = { type = 'float', count = 2, expect = [1.0, -8.0], ulps = 2 }\n\
                    found = { driver = 'a', version = '1', device = 'b', verdict = 'wrong-code', levels = ['O2'] }\n";
        sandbox.write(format!("floats/{name}/case.toml"), case);
    }
    sandbox.write("floats/newer/case.toml", sandbox.read("floats/below/case.toml") + "std = 'CL3.0'");
    sandbox.write("floats/newer/k.cl", sandbox.read("floats/below/k.cl"));
    sandbox.clfuzz("export --piglit floats --out tests").exits(0);
    assert!(sandbox.read("tests/newer.cl").contains("clc_version_min: 30"));
    let installed = concat!(env!("CARGO_MANIFEST_DIR"), "/target/piglit");
    let piglit = |test: &str, library: &str| {
        sandbox.write("vendors/only.icd", library);
        let mut command = Command::new(format!("{installed}/bin/cl-program-tester"));
        command.env("LD_LIBRARY_PATH", format!("{installed}/lib"));
        command.arg(sandbox.path(format!("tests/{test}.cl"))).env("OCL_ICD_VENDORS", sandbox.path("vendors/"));
        finish(command.env("RUSTICL_ENABLE", "llvmpipe"))
    };
    for (test, wrong, right) in [
        ("rusticl-wrong-code-test-ab60f8", RUSTICL, OCLGRIND),
        ("oclgrind-wrong-code-switch-72438e", OCLGRIND, RUSTICL),
    ] {
        piglit(test, wrong).says("{\"result\": \"fail\" }");
        piglit(test, right).exits(0).says("{\"result\": \"pass\" }");
    }
    for (test, result) in [("below", "fail"), ("lowest", "pass"), ("highest", "pass"), ("above", "fail")] {
        piglit(test, OCLGRIND).says(&format!("{{\"result\": \"{result}\" }}"));
    }
}

#[test]
fn libfuzzer_artifacts_are_triaged() {
    let sandbox = Sandbox::new();
    sandbox.write("artifacts/crash-empty", []);
    sandbox.write("artifacts/timeout-zeros", [0; 64]);
    let triage =
        sandbox.clfuzz(&format!("triage artifacts --icd {} -j 1 --json", crate::rejecting(&sandbox))).exits(1).json();
    assert_eq!((accounts(&triage), triage["findings"][0]["verdict"].as_str()), ([1, 1, 0, 0, 0], Some("rejected")));
}
