//! The published bugs are regression tests in any folder, and only the known issues excuse them.

use serde_json::Value;

use crate::nightly::{night, outcomes};
use crate::support::{OCLGRIND, ROOT, Sandbox, list};
use crate::{PLAIN, accounts, planted, write_case};

/// The name of a published bug of Oclgrind's that gives wrong values.
fn oclgrind_bug() -> String {
    let names = std::fs::read_dir(format!("{ROOT}/triage")).unwrap().map(|it| it.unwrap());
    let names =
        names.filter(|it| it.path().join("label.toml").exists()).map(|it| it.file_name().into_string().unwrap());
    names.filter(|name| name.starts_with("oclgrind-wrong-code")).min().unwrap()
}

#[test]
fn a_driver_fails_its_published_bugs_until_they_are_accepted() {
    let (sandbox, bug) = (Sandbox::new(), oclgrind_bug());
    sandbox.clfuzz("replay").exits(2).says("clfuzz replay --published");
    // The first night of the example job accepts the published bugs, and is green.
    let listed = format!("{bug} is now listed in nightly/known.toml for oclgrind * (wrong-code)");
    night(&sandbox, "gitlab", ("first", OCLGRIND), "", "").exits(0).says(&listed);
    let [failures, errors, known] = outcomes(&sandbox, "results.xml");
    assert!(failures + errors == 0 && known > 0);

    // Without its entry, that one bug fails.
    let listed = sandbox.read("nightly/known.toml");
    let others: Vec<&str> = listed.split("\n\n").filter(|entry| !entry.contains(&bug)).collect();
    sandbox.write("nightly/known.toml", others.join("\n\n"));
    write_case(&sandbox, "own", "out[0] = n;", 3);
    let replay = sandbox
        .clfuzz(&format!(
            "replay --published own --timeout 2s --icd {OCLGRIND} --known nightly/known.toml --junit out.xml"
        ))
        .exits(1);
    let label: toml::Table =
        std::fs::read_to_string(format!("{ROOT}/triage/{bug}/label.toml")).unwrap().parse().unwrap();
    let row = replay.stdout.lines().find(|line| line.ends_with(label["what"].as_str().unwrap())).unwrap();
    assert!(row.trim_start().starts_with("yes  ") && replay.stdout.contains("yes (known)"), "{}", replay.stdout);
    assert!(!replay.stdout.contains(" new") && sandbox.read("out.xml").contains("own/case.toml O2"));
    let xml = sandbox.read("out.xml");
    assert!(xml.split("<testcase").filter(|test| test.contains("<failure")).all(|test| test.contains(&bug)));
}

#[test]
fn a_finding_is_new_or_published_or_known() {
    let (sandbox, bug) = (Sandbox::new(), oclgrind_bug());
    sandbox.copy_in(&format!("../triage/{bug}"), &format!("triage/{bug}"));
    sandbox.copy_in("findings/pocl-wrong-code-fract-float-1a6c9e", "triage/other");
    sandbox.write("triage/other/case.toml", sandbox.read("triage/other/case.toml").replace("\"pocl\"", "\"mine\""));
    let published = |output: Value| {
        list(&output["findings"]).iter().map(|it| it["published"].as_str().map(String::from)).collect::<Vec<_>>()
    };
    assert_eq!(published(sandbox.clfuzz("merge triage --out all --json").exits(0).json()), [Some(bug.clone()), None]);
    let triage = |flags: &str| sandbox.clfuzz(&format!("triage triage/{bug}/case.toml --icd {OCLGRIND} {flags}"));
    let page = || {
        sandbox.clfuzz("report").exits(0);
        sandbox.read("triage/report.html")
    };
    triage("").exits(1).says("0 new, 1 published, 0 known").says("Published bugs");
    assert!(page().contains("2 distinct bugs, 1 new, 1 published, 0 known"));
    sandbox.clfuzz(&format!("accept triage/{bug}")).exits(0);
    assert_eq!(published(triage("--json").exits(0).json()), [Some(bug.clone())]);
    assert!(page().contains("2 distinct bugs, 1 new, 0 published, 1 known"));
}

#[test]
fn a_run_recognises_a_published_bug_unless_it_is_told_not_to() {
    let (sandbox, bug) = (Sandbox::new(), oclgrind_bug());
    let run = |out: &str, flags: &str| {
        for file in ["case.toml", "kernel.cl", "ir.json"] {
            let text = std::fs::read_to_string(format!("{ROOT}/triage/{bug}/{file}")).unwrap();
            sandbox.write(format!("{out}/pending/case/{file}"), text);
        }
        let line = format!("run --cases 6 --seed 1 {PLAIN} --icd {OCLGRIND} --out {out} --json {flags}");
        let run = sandbox.clfuzz(&line).exits(1).json();
        (run["findings"][0]["published"].as_str().map(String::from), accounts(&run))
    };
    assert_eq!(run("with", ""), (Some(bug.clone()), [0, 1, 0, 0, 0]));
    assert!(sandbox.read(format!("with/{bug}/report.md")).contains("ran it on this device, where it failed"));
    assert_eq!(run("without", "--no-published"), (None, [1, 0, 0, 0, 0]));
}

#[test]
fn further_examples_follow_their_finding() {
    let sandbox = Sandbox::new();
    let found = "\n[found]\ndriver = 'faulty'\nversion = '21.10'\ndevice = 'a'\nverdict = 'wrong-code'\nlevels = ['O0', 'O2']\n";
    let write = |case: &str, folder: &str| {
        sandbox.copy_in(&format!("cases/generated/{case}"), folder);
        sandbox.write(format!("{folder}/case.toml"), sandbox.read(format!("{folder}/case.toml")) + found);
    };
    write("rotate", "bug");
    write("hadd", "bug/others/a");
    sandbox.write("bug/finding.json", "{}");
    sandbox.write("bug/report.md", "");
    let driver = planted(&sandbox, "rotate hadd");
    let replay = |path: &str, driver: &str| sandbox.clfuzz(&format!("replay {path} --icd {driver}"));
    replay("bug", &driver).exits(1).says("2 still-fails");
    sandbox.clfuzz("accept bug").exits(0);
    replay("bug corpus", &driver).exits(0).says("4 known");
    // The known issue must stay while one of its examples fails.
    replay("corpus", &planted(&sandbox, "hadd")).exits(0).says("1 passed, 1 known");
    replay("corpus/found/bug/others", &crate::rejecting(&sandbox)).exits(1).says("1 still-fails");
}
