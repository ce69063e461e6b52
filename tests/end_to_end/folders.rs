//! Nothing of the user's is lost, whatever state their files are in.

use std::os::unix::fs::symlink;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{OCLGRIND, Sandbox, finish};
use crate::{PLAIN, planted, write_case};

/// The cases that the page of `folder` counts.
fn cases_in(sandbox: &Sandbox, folder: &str) -> u64 {
    sandbox.clfuzz(&format!("report {folder}")).exits(0);
    let page = sandbox.read(format!("{folder}/report.html"));
    page.split(" cases · ").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_write_goes_through_links_and_to_descriptors() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case \u{ffff}", "out[0] = n;", 3);
    let replay = |junit: &str| format!("replay . --icd {OCLGRIND} --junit {junit}");
    symlink("kept/results.xml", sandbox.path("link.xml")).unwrap();
    sandbox.clfuzz(&replay("link.xml")).exits(0).says("a broken link");
    assert!(sandbox.path("link.xml").is_symlink() && sandbox.read("kept/results.xml").contains("case \u{fffd}"));

    sandbox.clfuzz(&replay("/dev/stdout")).exits(0).says("<testsuites");
    let log = std::fs::File::options().create(true).append(true).open(sandbox.path("log")).unwrap();
    finish(sandbox.command(&replay("/dev/stdout")).stdout(log)).exits(0);
    assert!(sandbox.read("log").contains("<testsuites") && sandbox.read("log").contains("1 passed"));
}

#[test]
fn accepts_at_the_same_time_all_count() {
    let sandbox = Sandbox::new();
    for number in 0..8 {
        write_case(&sandbox, &format!("bug{number}"), "out[0] = n;", number);
        let found = "[found]\ndriver = 'a'\nversion = '1'\ndevice = 'b'\nverdict = 'wrong-code'\nlevels = ['O2']\n";
        sandbox.write(format!("bug{number}/case.toml"), sandbox.read(format!("bug{number}/case.toml")) + found);
    }
    let accept = |number| sandbox.command(&format!("accept bug{number}")).stdout(Stdio::null()).spawn().unwrap();
    assert!((0..8).map(accept).collect::<Vec<_>>().iter_mut().all(|child| child.wait().unwrap().success()));
    assert_eq!(sandbox.read("corpus/known.toml").matches("[[issue]]").count(), 8);
}

#[test]
fn accept_leaves_every_byte_of_the_known_file_and_a_drivers_name_may_have_capitals() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("findings/oclgrind-wrong-code-switch-72438e", "bug");
    let before = b"\xef\xbb\xbf# Gr\xfc\xdfe  \r\n\r\n\r\n# no line end";
    sandbox.write("corpus/known.toml", before);
    sandbox.clfuzz("accept bug").exits(0);
    let after = std::fs::read(sandbox.path("corpus/known.toml")).unwrap();
    let added = str::from_utf8(after.strip_prefix(before).unwrap()).unwrap();
    assert!(added.starts_with("\r\n\r\n[[issue]]\r\n") && !added.replace("\r\n", "").contains('\n'), "{added}");

    sandbox.write("corpus/known.toml", added.replace("\"oclgrind\"", "\"Oclgrind\""));
    sandbox.clfuzz(&format!("replay --icd {OCLGRIND}")).exits(0).says("1 known");
    sandbox.write("corpus/known.toml", "issue = []");
    sandbox.clfuzz("accept bug").exits(2).says("cannot be added to");
    assert_eq!(sandbox.read("corpus/known.toml"), "issue = []");
}

#[test]
fn a_merge_keeps_every_file_and_counts_each_run_once() {
    let sandbox = Sandbox::new();
    for shard in ["a", "b"] {
        crate::released::copy_campaign(&sandbox, "campaign", &format!("shards/{shard}"));
        sandbox.write(format!("shards/{shard}/notes.txt"), shard);
        write_case(&sandbox, &format!("shards/{shard}/unrepeated/{shard}"), "out[0] = n;", 3);
    }
    let finding = sandbox.entries("shards/a").into_iter().find(|name| name.starts_with("oclgrind")).unwrap();
    sandbox.write(format!("shards/b/{finding}/analysis/why.md"), "mine");
    std::fs::remove_dir_all(sandbox.path("shards/b/.state")).unwrap();
    let run = format!("run --icd {} --cases 5 --out shards/b --seed 1 --no-triage {PLAIN}", planted(&sandbox, ""));
    sandbox.clfuzz(&run);
    sandbox.clfuzz("report shards").exits(2).says("clfuzz merge shards");

    sandbox.clfuzz("merge shards --out shards/all").exits(0);
    let all = sandbox.path("all");
    std::fs::rename(sandbox.path("shards/all"), all).unwrap();
    assert_eq!([sandbox.read("all/notes.txt"), sandbox.read("all/notes.txt.2")], ["a", "b"]);
    assert_eq!(sandbox.read(format!("all/{finding}/analysis/why.md")), "mine");
    assert_eq!(sandbox.entries("all/unrepeated"), ["a", "b"]);
    assert_eq!(sandbox.entries("all/pending"), sandbox.entries("shards/a/pending"));
    assert_eq!(cases_in(&sandbox, "all"), cases_in(&sandbox, "shards/a") + cases_in(&sandbox, "shards/b"));

    sandbox.clfuzz(&run);
    std::fs::rename(sandbox.path("shards"), sandbox.path("moved")).unwrap();
    let entries = sandbox.entries("all");
    sandbox.clfuzz("merge moved --out all").exits(0);
    sandbox.clfuzz("merge all moved/a --out again").exits(0);
    let sum = cases_in(&sandbox, "moved/a") + cases_in(&sandbox, "moved/b");
    assert_eq!([cases_in(&sandbox, "all"), cases_in(&sandbox, "again")], [sum; 2]);
    assert_eq!(sandbox.entries("all"), entries);
}

#[test]
fn a_damaged_state_is_set_aside() {
    let sandbox = Sandbox::new();
    sandbox.write("triage/.state/campaign.json", "{\"format\": 1, \"done");
    sandbox.clfuzz("report").exits(0).says("campaign.json is damaged");
    sandbox.clfuzz("triage").exits(0).says("campaign.damaged-1");
    assert!(serde_json::from_str::<Value>(&sandbox.read("triage/.state/campaign.damaged-1")).is_err());
    sandbox.write("triage/.state/campaign.json", "{\"format\": 99}");
    sandbox.clfuzz("triage").exits(2).says("format: is 99");
}
