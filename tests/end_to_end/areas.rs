//! Math, images, `printf`, atomics and refused calls: from a planted bug to a reproducer, and by hand.

use crate::support::{OCLGRIND, POCL, Sandbox, list};
use crate::{planted, write_case};

/// Plants `fault` in `real`, and expects its one stored case to reduce to a few lines that show it.
fn reduces(name: &str, real: &str, fault: &str, words: &str) {
    let sandbox = Sandbox::new();
    let driver = sandbox.faulty(real, &format!("never-optimise {fault}"));
    sandbox.copy_in(&format!("cases/generated/{name}"), "case");
    let triage = sandbox.clfuzz(&format!("triage case --icd {driver} --json")).exits(1).json();
    let [finding] = list(&triage["findings"]) else { panic!("{triage}") };
    let folder = format!("triage/{}", finding["id"].as_str().unwrap());
    assert!(
        finding["lines"].as_u64() <= Some(15) && sandbox.read(format!("{folder}/report.md")).contains(words),
        "{triage}"
    );
    sandbox.repro(&folder, &driver).exits(1);
    sandbox.repro(&folder, &sandbox.faulty(real, "never-optimise")).exits(0);
}

#[test]
fn an_inaccurate_function_is_reported_with_its_error_and_its_bound() {
    reduces("math", OCLGRIND, "asinh=tanh", " allowed)");
}

#[test]
fn a_wrong_border_is_reduced() {
    reduces("image", OCLGRIND, "CLK_ADDRESS_CLAMP=CLK_ADDRESS_CLAMP_TO_EDGE", "CLK_ADDRESS_CLAMP ");
}

#[test]
fn a_lost_flag_of_printf_is_reduced() {
    reduces("printf", OCLGRIND, "no-plus", "printed \" ");
}

#[test]
fn a_wrong_wide_atomic_is_reduced() {
    reduces("wide-atomic", OCLGRIND, "atom_xor=atom_or", "atom_xor");
}

#[test]
fn a_call_that_is_not_refused_is_reduced() {
    reduces("refusal", OCLGRIND, "any-size", "CL_SUCCESS: it must give CL_INVALID_ARG_SIZE");
}

#[test]
fn a_drivers_complaint_about_a_mistake_is_no_evidence_of_a_later_failure() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = rotate(n, 1u);", 6);
    sandbox.write("case/case.toml", format!("mistakes = [\"argument-index\"]\n{}", sandbox.read("case/case.toml")));
    let replay = format!("replay case --icd {}", planted(&sandbox, "complains failed-command"));
    sandbox.clfuzz(&format!("{replay} --show-output")).exits(1).says("no such argument");
    let quiet = sandbox.clfuzz(&replay).exits(1).says("event gave");
    assert!(!quiet.stdout.contains("no such argument"), "{}", quiet.stdout);
}

#[test]
fn a_hand_written_case_has_images_samplers_bounds_and_printed_text() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/by-hand", "case");
    let replay = format!("replay case --icd {OCLGRIND}");
    sandbox.clfuzz(&format!("{replay} --icd {POCL}")).exits(0).says("1 passed");
    let case = sandbox.read("case/case.toml");
    for (old, new, code, words) in [
        ("high = 0.21", "high = 0.195", 1, "got 0.2"),
        ("3 wide", "4 wide", 1, "printed \"3 wide"),
        ("count = 24", "count = 25", 2, "buffers.picture: image: needs type = \"uchar\" and count = 24"),
        ("region = [1, 1, 1]", "region = [2, 1, 1]", 2, "leaves an image"),
    ] {
        sandbox.write("case/case.toml", case.replace(old, new));
        sandbox.clfuzz(&replay).exits(code).says(words);
    }
}
