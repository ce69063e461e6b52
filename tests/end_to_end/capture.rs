//! From an unmodified program to a finding.

use std::process::Command;

use crate::planted;
use crate::support::{OCLGRIND, POCL, ROOT, Sandbox, finish};

fn with_application() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("include/types.h", "typedef uint word;\ntypedef struct { word factor, bias; } Weights;\n");
    let source = format!("{ROOT}/tests/support/application.c");
    finish(Command::new("cc").arg(source).args(["-lOpenCL", "-pthread", "-o"]).arg(sandbox.path("app"))).exits(0);
    sandbox
}

#[test]
fn a_program_runs_as_before_and_its_launches_replay_elsewhere() {
    let sandbox = with_application();
    sandbox.write("vendors/only.icd", POCL);
    let mut plain = Command::new(sandbox.path("app"));
    let plain = finish(plain.current_dir(sandbox.path("")).env("OCL_ICD_VENDORS", sandbox.path("vendors/"))).exits(3);
    let captured = sandbox.clfuzz(&format!("capture --out cases --launches 1-2 --icd {POCL} -- ./app")).exits(3);
    assert_eq!(captured.says("of trade_secret").says("binary").says("source and data").stdout, plain.stdout);
    assert_eq!(sandbox.entries("cases"), ["0001-scale", "0002-sample", "0003-mix-bits", "0004-mix-bits"]);
    let case = sandbox.read("cases/0001-scale/case.toml");
    assert!(["type = \"uint\"", "within", "local = 16", "SECRET=5"].iter().all(|key| case.contains(key)), "{case}");

    std::fs::remove_dir_all(sandbox.path("include")).unwrap();
    sandbox.clfuzz(&format!("replay cases --icd {POCL} --icd {OCLGRIND}")).exits(0).says("4 passed");
    sandbox.clfuzz(&format!("capture --out cases --icd {POCL} -- ./app")).exits(2).says("is not empty");
}

#[test]
fn a_captured_launch_is_reduced_to_what_a_planted_bug_needs() {
    let sandbox = with_application();
    sandbox.clfuzz(&format!("capture --out cases --kernel mix_bits --launches 1 --icd {OCLGRIND} -- ./app")).exits(3);
    let driver = planted(&sandbox, "rotate");
    sandbox
        .clfuzz(&format!("replay cases --icd {driver} --icd {OCLGRIND}"))
        .exits(1)
        .says("first launch to differ: cases/0001-mix-bits")
        .says("the driver's fault");
    let triage = sandbox.clfuzz(&format!("triage cases --icd {driver} --icd {OCLGRIND} --json")).exits(1).json();
    let finding = format!("triage/{}", triage["findings"][0]["id"].as_str().unwrap());
    let repro = sandbox.read(format!("{finding}/repro.c"));
    assert!(repro.contains("rotate(") && !repro.to_lowercase().contains("secret"), "{repro}");
    assert!(!sandbox.read(format!("{finding}/case.toml")).contains("count = 512"));
    sandbox.repro(&finding, &driver).exits(1);
    sandbox.repro(&finding, OCLGRIND).exits(0);
}
