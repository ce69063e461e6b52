//! What earlier releases wrote still opens whole. The files in `tests/released` are as those left them, and never change.
//!
//! `guided-campaign` is a part of a folder from commit f8b6903, and the others are from commit 6a6525a.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{OCLGRIND, Sandbox, finish, list};
use crate::{PLAIN, accounts};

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

/// Copies a released output folder to `to`. Git would ignore its state under the real name.
pub fn copy_campaign(sandbox: &Sandbox, name: &str, to: &str) {
    sandbox.copy_in(&format!("released/{name}"), to);
    std::fs::rename(sandbox.path(to).join("state"), sandbox.path(to).join(".state")).unwrap();
}

#[test]
fn an_output_folder_is_upgraded_whole_and_resumes() {
    for (name, divergences, pending, corpus) in [("campaign", 4, 1, 0), ("guided-campaign", 27, 2, 2)] {
        let sandbox = Sandbox::new();
        for copy in ["before", "triage"] {
            copy_campaign(&sandbox, name, copy);
            sandbox.write(format!("{copy}/notes.txt"), "mine");
        }
        let state = |folder: &str| {
            serde_json::from_str::<Value>(&sandbox.read(format!("{folder}/.state/campaign.json"))).unwrap()
        };
        let before = state("before");
        let check_page = |folder: &str| {
            sandbox.clfuzz(&format!("report {folder}")).exits(0);
            let page = sandbox.read(format!("{folder}/report.html"));
            assert!(page.contains(&format!("met {divergences} divergences")), "{name} in {folder}");
            for (id, hits) in
                before["counts"].as_object().unwrap().iter().filter(|it| sandbox.path("before").join(it.0).exists())
            {
                let row = page.split(&format!("href=\"#{id}\"")).nth(1).unwrap().split("</div>").next().unwrap();
                assert!(row.contains(&format!("hits\">{hits}<")), "{row}");
            }
        };
        // Commands that only read a folder leave it in its old format.
        sandbox.clfuzz("merge before --out merged").exits(0);
        ["before", "merged"].into_iter().for_each(check_page);
        assert_eq!((state("before"), sandbox.entries("merged/.state/corpus").len()), (before.clone(), corpus));

        let sound = crate::planted(&sandbox, "");
        let run =
            sandbox.clfuzz(&format!("run --icd {sound} --seed 1 --cases 3 --no-triage --json {PLAIN}")).exits(1).json();
        assert_eq!((accounts(&run), &run["pending"]), ([0, 0, 1, 0, 0], &json!(pending)));
        let after = state("triage");
        for part in ["done", "devices"] {
            assert!(before[part].as_object().unwrap().iter().all(|(key, value)| after[part][key] == *value), "{part}");
        }
        let ignored = ["campaign.json", "ledger.jsonl", "lock", "report.html"].map(|file| format!("--exclude={file}"));
        finish(Command::new("diff").arg("-r").args(ignored).args(["before", "triage"]).current_dir(sandbox.path("")))
            .exits(0);
        // The upgraded folder holds the same divergences, so merging it in counts none of them twice.
        sandbox.clfuzz("merge triage --out merged").exits(0);
        ["triage", "merged"].into_iter().for_each(check_page);

        let triage = sandbox.clfuzz(&format!("triage --icd {OCLGRIND} --json")).exits(1).json();
        assert_eq!(
            (&accounts(&triage)[2..], &triage["cases"], &triage["pending"]),
            (&[0; 3][..], &json!(pending), &json!(0))
        );
    }
}
