//! No allowance, limit or short cut lets a real failure pass.

use crate::support::{OCLGRIND, POCL, RUSTICL, Sandbox};
use crate::{planted, verdicts, write_case};

#[test]
fn a_large_element_gives_its_neighbours_no_room_for_rounding() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/miscompile-as-rounding", "case");
    sandbox.write("case/kernel.cl", sandbox.read("case/kernel.cl").replace("1.0f", "fabs(w)"));
    let devices = format!("--icd {} --icd {RUSTICL} --icd {OCLGRIND}", planted(&sandbox, "fabs=exp2"));
    let replay = sandbox.clfuzz(&format!("replay case {devices} --json")).exits(1).json();
    assert_eq!(verdicts(&replay, 0), ["wrong-code", "wrong-code", "agree", "agree", "agree", "agree"]);
}

#[test]
fn integers_are_exact_beside_sub_groups_and_atomics() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/integer-sum-as-rounding", "sum");
    let line = format!("replay sum sum/with-expect.toml --icd {} --json", sandbox.faulty(POCL, "clustered-sum"));
    let replay = sandbox.clfuzz(&line).exits(1);
    // Without an expectation, the two levels may have sub-groups of different sizes.
    assert!(verdicts(&replay.json(), 0).contains(&"unjudged"), "{replay:?}");
    assert_eq!(verdicts(&replay.json(), 1), ["wrong-code", "agree"]);
    assert!(!replay.stderr.contains("not fully checked by Oclgrind"), "{replay:?}");

    write_case(&sandbox, "atomic", "atomic_add(out, rotate(n, 1u));", 0);
    sandbox.write("atomic/case.toml", sandbox.read("atomic/case.toml").replace("expect = 0", "init = 0"));
    let devices = format!("--icd {} --icd {OCLGRIND}", planted(&sandbox, "rotate"));
    let replay = sandbox.clfuzz(&format!("replay atomic {devices} --json")).exits(1).json();
    assert_eq!(verdicts(&replay, 0), ["wrong-code", "wrong-code", "agree", "agree"]);
}

#[test]
fn a_difference_that_the_order_of_work_items_may_explain_is_neither_passed_nor_blamed() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "atomic_xchg(out, rotate(n, 1u) + get_global_id(0));", 0);
    let case = sandbox.read("case/case.toml").replace("expect = 0", "init = 0").replace("global = [1]", "global = [4]");
    sandbox.write("case/case.toml", case);
    let devices = format!("--icd {} --icd {OCLGRIND}", planted(&sandbox, "rotate"));
    sandbox.clfuzz(&format!("replay case {devices} --junit out.xml")).exits(2).says("1 unjudged");
    assert!(sandbox.read("out.xml").contains("<error") && !sandbox.read("out.xml").contains("<failure"));
    sandbox.clfuzz(&format!("triage case {devices}")).exits(2).says("cannot be judged");
}

#[test]
fn a_verdict_is_that_of_a_fresh_worker_with_a_note_where_company_changes_it() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "cases/a", "out[0] = n;", 3);
    write_case(&sandbox, "cases/b", "out[0] = 7; // unloadable", 7);
    let replay = sandbox.clfuzz(&format!("replay cases --icd {} -j 1 --json", planted(&sandbox, "unloadable")));
    let replay = replay.exits(1).says("in a worker that had run other cases, it was wrong-code").json();
    assert_eq!([verdicts(&replay, 0), verdicts(&replay, 1)], [["agree"; 2], ["api-error"; 2]]);
}
