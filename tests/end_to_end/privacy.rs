//! A finding is pasted into public trackers, so it holds nothing of the user's that reproducing does not need.

use serde_json::json;

use crate::support::{OCLGRIND, Sandbox};
use crate::{filed, planted, write_case, write_targets};

#[test]
fn a_finding_records_its_setup_and_names_no_secret_host_or_home() {
    let sandbox = Sandbox::new();
    let (driver, home) = (planted(&sandbox, "rotate-by-variable"), sandbox.path("ann-home").display().to_string());
    let keys = format!(
        "env = {{ API_TOKEN = 'hunter2', POCL_DEVICES = 'a\"b' }}\noptions = '-DONE=1u -DDATA={home}/data'\n\
         launcher = ['/usr/bin/env', 'BOARD=lab.example']"
    );
    write_targets(&sandbox, &[("mine", &driver, &keys)]);
    write_case(&sandbox, "case", "out[0] = rotate(n, ONE);", 6);
    let variables = format!("HOME={home} POCL_TURN=1 POCL_KEY=hunter3 SECRET=hunter4");
    let finding = filed(&sandbox, &variables, "case --target mine");
    for file in sandbox.entries(&finding) {
        let text = sandbox.read(format!("{finding}/{file}"));
        assert!(["hunter", "SECRET", "ann-home", "lab.example"].iter().all(|it| !text.contains(it)), "{file}: {text}");
    }
    let case: toml::Table = sandbox.read(format!("{finding}/case.toml")).parse().unwrap();
    assert_eq!(json!(case["env"]), json!({ "POCL_TURN": "1" }));
    assert_eq!(json!(case["found"]["env"]), json!({ "POCL_DEVICES": "a\"b" }));
    assert!(case["found"]["cpu"].as_str().unwrap().contains(std::env::consts::ARCH));
    let report = sandbox.read(format!("{finding}/report.md"));
    assert!(
        ["API_TOKEN is set", "POCL_KEY is set", "| run under | env |"].iter().all(|it| report.contains(it)),
        "{report}"
    );
    sandbox.repro(&finding, &driver).exits(1);
    sandbox.repro(&finding, OCLGRIND).exits(0);
    let replay = sandbox.clfuzz("replay triage --target mine").exits(1).says("1 still-fails");
    assert!(!replay.stdout.contains("new"));
}

#[test]
fn a_needed_variable_that_may_be_secret_is_only_named() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = rotate(n, 1u);", 6);
    let finding =
        filed(&sandbox, "POCL_TURN=hunter2", &format!("case --icd {}", planted(&sandbox, "rotate-by-variable")));
    assert!(sandbox.read(format!("{finding}/report.md")).contains("The case fails only with `POCL_TURN` set"));
    assert!(sandbox.entries(&finding).iter().all(|file| !sandbox.read(format!("{finding}/{file}")).contains("hunter")));
}
