//! From divergences to findings, known issues and the report.

use crate::support::{Sandbox, list};
use crate::{NEWER, OCLGRIND_BUGS, planted};

#[test]
fn five_faults_hit_often_get_a_folder_each() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "rotate hadd switch reject-goto crash-union");
    let line = format!(
        "run --icd {driver} --seed 5 --cases 220 --with builtins --no-triage {}",
        OCLGRIND_BUGS.replace("unions,", "")
    );
    sandbox.clfuzz(&line).exits(1);
    let triage = sandbox.clfuzz(&format!("triage --icd {driver} --json")).exits(1).json();
    assert_eq!(triage["pending"], 0);
    let findings = list(&triage["findings"]);
    assert!(findings.len() <= 8, "{triage}");

    let triggers = [
        ("wrong-code", "rotate("),
        ("wrong-code", " hadd("),
        ("wrong-code", "switch"),
        ("rejected", "goto"),
        ("build-crash", "union"),
    ];
    let mut hits = [0; 5];
    for finding in findings {
        let folder = format!("triage/{}", finding["id"].as_str().unwrap());
        let kernel = sandbox.read(format!("{folder}/kernel.cl")).replace("(hadd(", "( hadd(");
        let present: Vec<_> = (0..5).filter(|&fault| kernel.contains(triggers[fault].1)).collect();
        assert!(matches!(present[..], [only] if finding["verdict"] == triggers[only].0), "{kernel}");
        hits[present[0]] += finding["hits"].as_u64().unwrap();
        assert!(finding["lines"].as_u64() <= Some(15), "{kernel}");
        assert_ne!(sandbox.repro(&folder, &driver).code, 0);
        sandbox.repro(&folder, &planted(&sandbox, "")).exits(0);
    }
    assert!(hits.iter().all(|&count| count >= 5), "{hits:?}");
}

#[test]
fn an_accepted_finding_is_known_until_it_is_fixed() {
    let sandbox = Sandbox::new();
    let (driver, mended) = (planted(&sandbox, "switch markup"), planted(&sandbox, ""));
    let run = format!("run --icd {driver} --cases 30 --with switch --json {OCLGRIND_BUGS}");
    let found = sandbox.clfuzz(&format!("{run} --seed 1")).exits(1).json();
    let finding = format!("triage/{}", found["findings"][0]["id"].as_str().unwrap());
    assert_eq!(list(&found["findings"]).len(), 1, "{found}");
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
    sandbox.clfuzz(&format!("{run} --seed 2 --out second")).exits(0);

    sandbox.write("corpus/known.toml", sandbox.read("corpus/known.toml").replace("=21.10", "<21"));
    sandbox.clfuzz(&format!("replay --icd {driver} --junit out.xml")).exits(1).says("1 new");
    assert_eq!(sandbox.read("out.xml").matches("<failure").count(), 2);
}

#[test]
fn a_known_issue_that_shows_only_in_some_processes_is_not_fixed() {
    let sandbox = Sandbox::new();
    let (always, later) = (planted(&sandbox, "rotate"), planted(&sandbox, "rotate-by-process"));
    let line = format!("run --icd {always} --seed 3 --cases 20 -j 1 --with builtins --json {OCLGRIND_BUGS}");
    let run = sandbox.clfuzz(&line).exits(1).json();
    sandbox.clfuzz(&format!("accept triage/{}", run["findings"][0]["id"].as_str().unwrap())).exits(0);
    sandbox.clfuzz(&format!("replay --icd {later} -j 1")).exits(0).says("1 known");
}

#[test]
fn a_pending_case_is_triaged_on_the_device_that_failed() {
    let sandbox = Sandbox::new();
    let (sound, broken) = (planted(&sandbox, ""), planted(&sandbox, "reject-goto markup"));
    let both = format!("--icd {sound} --icd {broken}");
    sandbox.clfuzz(&format!("run {both} --seed 1 --cases 6 --with goto --no-triage {NEWER} {OCLGRIND_BUGS}")).exits(1);
    let pending = sandbox.entries("triage/pending");
    sandbox.clfuzz(&format!("triage --icd {sound}")).says("stays for");
    assert_eq!(sandbox.entries("triage/pending"), pending);
    let triage = sandbox.clfuzz(&format!("triage {both} --json")).exits(1).json();
    assert!(list(&triage["findings"]).len() == 1 && triage["pending"] == 0, "{triage}");
}

#[test]
fn a_flaky_failure_is_saved_with_its_rate() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "flaky-rotate");
    let line = format!("run --icd {driver} --seed 3 --cases 20 --batch 1 -j 1 --with builtins --json {OCLGRIND_BUGS}");
    let run = sandbox.clfuzz(&line).exits(1).json();
    let flaky =
        list(&run["findings"]).iter().find(|finding| finding["verdict"] == "flaky").unwrap_or_else(|| panic!("{run}"));
    let folder = format!("triage/{}", flaky["id"].as_str().unwrap());
    assert!(sandbox.read(format!("{folder}/case.toml")).contains("rate = 0."));
    assert!(sandbox.read(format!("{folder}/kernel.cl")).contains("rotate("));
}

#[test]
fn a_level_that_fails_only_in_a_used_worker_does_not_spoil_a_reduction() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "two-faced-rotate");
    let line = format!("run --icd {driver} --seed 3 --cases 20 -j 1 --with builtins --json {OCLGRIND_BUGS}");
    let run = sandbox.clfuzz(&line).exits(1).json();
    let [finding] = list(&run["findings"]) else { panic!("{run}") };
    let kernel = sandbox.read(format!("triage/{}/kernel.cl", finding["id"].as_str().unwrap()));
    assert!(kernel.contains("rotate(") && finding["lines"].as_u64() <= Some(5), "{kernel}");
}

#[test]
fn libfuzzer_artifacts_are_triaged() {
    let sandbox = Sandbox::new();
    for input in 0..12u8 {
        let mut bytes = [0; 2000];
        blake3::Hasher::new().update(&[input]).finalize_xof().fill(&mut bytes[8..]);
        sandbox.write(format!("artifacts/crash-{input}"), bytes);
    }
    let triage =
        sandbox.clfuzz(&format!("triage artifacts --icd {} --json", planted(&sandbox, "reject-goto"))).exits(1).json();
    assert_eq!(triage["cases"], 12);
    assert!(list(&triage["findings"]).iter().any(|finding| finding["verdict"] == "rejected"), "{triage}");
}
