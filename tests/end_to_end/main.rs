//! The `clfuzz` command as users run it.

mod areas;
mod bad_input;
mod campaigns;
mod capture;
mod coverage;
mod faults;
mod folders;
mod launchers;
mod no_false_reports;
mod own_kernels;
mod real_drivers;
mod released;
#[path = "../support/mod.rs"]
mod support;
mod targets;
mod triage;

use support::{OCLGRIND, Sandbox};

/// What Oclgrind gets wrong even without optimisation, so that only planted faults show.
const OCLGRIND_BUGS: &str = "--without vectors,vload,unions,halves,floats,doubles,conversions,mad_sat,sub_sat,host,sweep,c-forms,stored-pointers,math,images,printf,refusals,sub-groups,half-arithmetic,explicit-atomics,wide-atomics";

/// What Oclgrind would skip, for runs too short to lose any case.
const NEWER: &str = "--without generic,program-globals,collectives,non-uniform,version2-functions,spirv";

/// Single operators on integers, which every driver gets right whatever the seed.
const PLAIN: &str = "--with sweep --without builtins,conversions,vectors,floats,doubles,spirv,binary,link,refusals";

/// A quick driver, sound apart from `faults`.
fn planted(sandbox: &Sandbox, faults: &str) -> String {
    sandbox.faulty(OCLGRIND, format!("never-optimise {faults}").trim())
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
