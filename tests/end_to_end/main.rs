//! The `clfuzz` command as users run it.

mod accounts;
mod areas;
mod bad_input;
mod campaigns;
mod capture;
mod coverage;
mod exit_status;
mod exports;
mod faults;
mod folders;
mod launchers;
mod nightly;
mod no_false_reports;
mod no_hidden_bugs;
mod own_kernels;
mod privacy;
mod published;
mod real_drivers;
mod released;
mod runtime;
#[path = "../support/mod.rs"]
mod support;
mod targets;
mod triage;
mod whose_fault;

use support::{OCLGRIND, Sandbox, finish, list};

/// What Oclgrind gets wrong even without optimisation, so that only planted faults show.
const OCLGRIND_BUGS: &str = "--without vectors,vload,unions,halves,floats,doubles,conversions,mad_sat,add_sat,sub_sat,host,sweep,c-forms,stored-pointers,math,images,printf,refusals,sub-groups,half-arithmetic,explicit-atomics,wide-atomics,address-constants,folds,array-loops,inline-ptx";

/// What Oclgrind would skip, for runs too short to lose any case.
const NEWER: &str = "--without generic,program-globals,collectives,non-uniform,version2-functions,spirv,inline-ptx,bit-fields,dot-products,float-atomics";

/// Single operators on integers, which every driver gets right whatever the seed.
const PLAIN: &str = "--with sweep --without builtins,conversions,vectors,floats,doubles,spirv,binary,link,refusals";

/// A quick driver, sound apart from `faults`.
fn planted(sandbox: &Sandbox, faults: &str) -> String {
    sandbox.faulty(OCLGRIND, format!("never-optimise {faults}").trim())
}

/// A quick driver that rejects every kernel, so that a run diverges whatever its seed.
fn rejecting(sandbox: &Sandbox) -> String {
    planted(sandbox, "always reject-goto")
}

/// How many cases a run has judged. The generator decides which cases the device has to skip.
fn judged(run: &serde_json::Value) -> u64 {
    run["cases"].as_u64().unwrap()
}

/// The accounts of `run --json` or `triage --json`, which must add up: filed, repeats, pending, deferred and dismissed.
fn accounts(output: &serde_json::Value) -> [u64; 5] {
    let count = |key: &str| output["divergences"][key].as_u64().unwrap();
    let accounts = ["filed", "repeats", "pending", "deferred", "dismissed"].map(count);
    assert_eq!(
        (count("seen"), output["divergences"].as_object().unwrap().len()),
        (accounts.iter().sum(), 6),
        "{output}"
    );
    accounts
}

/// Each configuration's verdict for one case of `replay --json`.
fn verdicts(replay: &serde_json::Value, case: usize) -> Vec<&str> {
    list(&replay["cases"][case]["results"]).iter().map(|result| result["verdict"].as_str().unwrap()).collect()
}

/// Writes a `clfuzz.toml` from each target's name, library and further keys.
fn write_targets(sandbox: &Sandbox, targets: &[(&str, &str, &str)]) {
    let table = |(name, library, rest): &(&str, &str, &str)| format!("[targets.{name}]\nicd = {library:?}\n{rest}\n");
    sandbox.write("clfuzz.toml", targets.iter().map(table).collect::<String>());
}

/// Triages a hand-written case without reducing it, and gives the finding's folder.
fn filed(sandbox: &Sandbox, variables: &str, line: &str) -> String {
    let triage = finish(&mut sandbox.command_under(&format!("PATH= {variables}"), &format!("triage {line} --json")));
    format!("triage/{}", triage.exits(1).json()["findings"][0]["id"].as_str().unwrap())
}

/// Writes a case whose kernel `k` runs `body` once, and must leave `expected` in `out[0]`.
fn write_case(sandbox: &Sandbox, folder: &str, body: &str, expected: u32) {
    sandbox.write(format!("{folder}/kernel.cl"), format!("kernel void k(global uint *out, uint n) {{\n{body}\n}}\n"));
    let case = format!(
        "format = 1\nsource = \"kernel.cl\"\n\n[buffers.out]\ntype = \"uint\"\ncount = 1\nexpect = {expected}\n\n\
         [[steps]]\nlaunch = \"k\"\nglobal = [1]\nargs = [{{ buffer = \"out\" }}, {{ uint = 3 }}]\n"
    );
    sandbox.write(format!("{folder}/case.toml"), case);
}
