//! Host programs: events, callbacks, threads, command buffers and queries.

use crate::support::{POCL, ROOT, Sandbox, list};
use crate::verdicts;

/// Copies the case with the checks, without the ways that contain one of these words.
fn runtime_case(sandbox: &Sandbox, without: &[&str]) {
    sandbox.copy_in("cases/runtime", "case");
    let text = sandbox.read("case/case.toml");
    let is_kept = |line: &&str| !(line.starts_with("ways") && without.iter().any(|word| line.contains(word)));
    sandbox.write("case/case.toml", text.lines().filter(is_kept).collect::<Vec<_>>().join("\n"));
}

#[test]
fn planted_faults_of_the_runtime_are_found() {
    let faults = [
        ("early-marker", "The status of a command that waits for a user event gave"),
        ("lost-callback", "Counting the calls of a callback for CL_COMPLETE gave 0"),
        ("wrong-size", "CL_MEM_SIZE gave"),
    ];
    for (fault, message) in faults {
        let sandbox = Sandbox::new();
        runtime_case(&sandbox, &["command-buffer"]);
        let driver = sandbox.faulty(POCL, fault);
        sandbox.clfuzz(&format!("replay case --icd {driver}")).exits(1).says(message);
    }
    let sandbox = Sandbox::new();
    runtime_case(&sandbox, &[]);
    let driver = sandbox.faulty(POCL, "stale-argument");
    sandbox.clfuzz(&format!("replay case --icd {driver}")).exits(1).says("out[0]: expected 7, got 5");
}

#[test]
fn a_deadlock_is_reported_with_the_call_that_never_returned() {
    let sandbox = Sandbox::new();
    runtime_case(&sandbox, &["command-buffer"]);
    sandbox.write("case/case.toml", sandbox.read("case/case.toml").replace("\"callback\"", "\"host-wait\""));
    let replay = format!("replay case --icd {} --timeout 1s", sandbox.faulty(POCL, "endless-wait"));
    sandbox.clfuzz(&replay).exits(1).says("clWaitForEvents did not return");
}

#[test]
fn a_sound_driver_passes_every_way_of_a_step_in_one_thread_and_in_three() {
    let ways = [
        "\"marker\", \"user-event\", \"callback\"",
        "\"queue-barrier\", \"relay\", \"trailing-marker\"",
        "\"host-wait\", \"other-thread\", \"migration\"",
        "\"released-queue\", \"released-kernel\", \"released-buffer\"",
    ];
    let sandbox = Sandbox::new();
    runtime_case(&sandbox, &[""]);
    let plain = sandbox.read("case/case.toml");
    for (index, (ways, threads)) in ways.iter().flat_map(|it| [(it, ""), (it, "\"twins\"")]).enumerate() {
        let text = plain.replace("[[steps]]", &format!("[[steps]]\nways = [{ways}]"));
        sandbox.write(
            format!("case/{index}.toml"),
            text.replace("format = 1", &format!("format = 1\nways = [{threads}]")),
        );
    }
    let files = (0..2 * ways.len()).map(|index| format!("case/{index}.toml")).collect::<Vec<_>>().join(" ");
    let replay = sandbox.clfuzz(&format!("replay {files} --icd {POCL} --json")).exits(0).json();
    assert!((0..list(&replay["cases"]).len()).all(|case| verdicts(&replay, case) == ["agree", "agree"]), "{replay}");
}

#[test]
fn a_report_lists_the_calls_of_a_host_program_and_its_reproducer_finds_an_extension() {
    let (sandbox, bug) = (Sandbox::new(), "pocl-wrong-code-command-buffer-a4d7da");
    sandbox.clfuzz(&format!("refresh {ROOT}/triage/{bug} --icd {POCL} --out new")).exits(0).says("Wrote 1 finding");
    let report = sandbox.read(format!("new/{bug}/report.md"));
    assert!(report.contains("CHECK(clFinalizeCommandBufferKHR(") && report.contains("where it failed"), "{report}");
}

#[test]
fn a_misplaced_way_or_an_unknown_query_is_named() {
    let mistakes = [
        ("\"callback\"", "\"twins\"", "steps[2]: ways: `twins` belongs to the whole case"),
        ("format = 1", "format = 1\nways = [\"marker\"]", "ways: `marker` belongs to a step"),
        ("CL_MEM_SIZE", "CL_MEM_SHAPE", "clfuzz has no query `CL_MEM_SHAPE`"),
    ];
    for (right, wrong, message) in mistakes {
        let sandbox = Sandbox::new();
        sandbox.copy_in("cases/runtime", "case");
        sandbox.write("case/case.toml", sandbox.read("case/case.toml").replace(right, wrong));
        sandbox.clfuzz(&format!("replay case --icd {POCL}")).exits(2).says("case.toml").says(message);
    }
}
