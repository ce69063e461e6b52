//! What commit 6a6525a wrote still opens whole. The files in `tests/released` are as it left them, and never change.

use serde_json::Value;

use crate::support::{OCLGRIND, Sandbox, list};

#[test]
fn a_gallery_opens_with_all_its_findings() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("released/gallery", "gallery");
    let names = sandbox.entries("gallery");
    let report = sandbox.clfuzz("report gallery --json").exits(0);
    assert_eq!((report.json()["findings"].as_u64(), report.stderr.as_str()), (Some(names.len() as u64), ""));
    sandbox.clfuzz("merge gallery --out copy").exits(0);
    for name in &names {
        for file in sandbox.entries(&format!("gallery/{name}")) {
            let [old, new] = ["gallery", "copy"].map(|folder| sandbox.read(format!("{folder}/{name}/{file}")));
            assert_eq!(old, new);
        }
    }
    let replay = sandbox.clfuzz(&format!("replay gallery --icd {OCLGRIND} --json")).exits(1).json();
    assert!(list(&replay["cases"]).iter().all(|case| case["error"].is_null()), "{replay}");
}

#[test]
fn a_corpus_is_still_known() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("released/corpus", "corpus");
    sandbox.clfuzz(&format!("replay --icd {OCLGRIND}")).exits(0).says("2 known");
}

#[test]
fn a_campaign_resumes_with_its_counts_and_its_pending_cases() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("released/campaign", "triage");
    // Git would ignore it under its real name.
    std::fs::rename(sandbox.path("triage/state"), sandbox.path("triage/.state")).unwrap();
    let state = || serde_json::from_str::<Value>(&sandbox.read("triage/.state/campaign.json")).unwrap();
    let only = |value: &Value| {
        let values: Vec<_> = value.as_object().unwrap().values().cloned().collect();
        <[Value; 1]>::try_from(values).unwrap()[0].clone()
    };
    let before = state();
    let resumed = sandbox.clfuzz(&format!("run --icd {OCLGRIND} --seed 1 --cases 5 --no-triage --json")).exits(1);
    let after = state();
    assert_eq!(only(&only(&after["done"])), serde_json::json!([[0, 45]]));
    let judged = |state: &Value| only(&state["devices"])["completed"].as_u64().unwrap();
    assert_eq!(judged(&after), judged(&before) + resumed.json()["cases"].as_u64().unwrap());
    assert!(
        before["counts"].as_object().unwrap().iter().all(|(id, hits)| after["counts"][id].as_u64() >= hits.as_u64())
    );

    let triage = sandbox.clfuzz(&format!("triage --icd {OCLGRIND} --json")).exits(1).json();
    assert!(triage["cases"].as_u64() > Some(0) && triage["pending"] == 0, "{triage}");
    assert_eq!(sandbox.entries("triage/unrepeated"), [""; 0]);
}
