//! Someone's own kernel, from a `.cl` file to a verdict and a finding.

use crate::support::{OCLGRIND, POCL, RUSTICL, Sandbox, finish};
use crate::{planted, write_case};

#[test]
fn two_commands_show_which_device_differs_and_where() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/k.cl", "kernel void k(global uint *out, global const uint *in, uint n) { out[get_global_id(0)] = rotate(in[0], n + 1); }");
    let devices = format!("--icd {POCL} --icd {RUSTICL} --icd {}", planted(&sandbox, "rotate"));
    sandbox.clfuzz(&format!("init mine/k.cl {devices}")).exits(0);
    sandbox.clfuzz(&format!("init mine/k.cl {devices}")).exits(2).says("exists already");
    sandbox
        .clfuzz(&format!("replay mine {devices}"))
        .exits(1)
        .says("wrong-code at O0 and O2 on faulty")
        .says("agree at O0 and O2 on pocl")
        .says("out[0]: expected");
}

#[test]
fn a_racy_kernel_is_blamed_itself() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "racy", "out[0] += n;", 1);
    sandbox.write("racy/case.toml", sandbox.read("racy/case.toml").replace("global = [1]", "global = [8]"));
    for command in ["replay", "triage"] {
        sandbox
            .clfuzz(&format!("{command} racy --icd {RUSTICL}"))
            .exits(2)
            .says("the kernel itself is at fault")
            .says("data race");
    }
}

#[test]
fn floats_may_differ_by_their_tolerance_and_come_from_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("k.cl", "kernel void k(global float *x) { x[0] = nextafter(x[0], 9.0f); }");
    sandbox.write("one.bin", 1f32.to_le_bytes());
    for (ulps, code) in [(0, 1), (1, 0)] {
        let buffer =
            format!("type = \"float\"\ncount = 1\ninit = {{ file = \"one.bin\" }}\nexpect = 1.0\nulps = {ulps}");
        let steps = "steps = [{ launch = \"k\", global = [1], args = [{ buffer = \"x\" }] }]";
        sandbox.write("case.toml", format!("format = 1\nsource = \"k.cl\"\n{steps}\n[buffers.x]\n{buffer}"));
        sandbox.clfuzz(&format!("replay case.toml --icd {OCLGRIND}")).exits(code);
    }
}

#[test]
fn cvise_reduces_a_kernel_to_what_the_bug_needs_and_keeps_it_defined() {
    let sandbox = Sandbox::new();
    // Without the mask the sum overflows, and the planted fault still shows.
    write_case(
        &sandbox,
        "mine",
        "uint idle = n * 7;\nint x = n;\nx &= 1;\nout[0] = rotate(x + (INT_MAX - 1), 1);",
        0xFFFF_FFFE,
    );
    let driver = planted(&sandbox, "rotate");
    let triage = sandbox.clfuzz(&format!("triage mine --icd {driver} --json")).exits(1).json();
    let finding = format!("triage/{}", triage["findings"][0]["id"].as_str().unwrap());
    let kernel = sandbox.read(format!("{finding}/kernel.cl"));
    assert!(kernel.contains("rotate(") && !kernel.contains("idle"), "{kernel}");
    sandbox
        .clfuzz(&format!("replay {finding} --icd {OCLGRIND} --sanitize --json"))
        .exits(0)
        .says("\"kernel_check\": \"passed\"");
    sandbox.repro(&finding, &driver).exits(1);
    sandbox.repro(&finding, OCLGRIND).exits(0);
}

#[test]
fn without_cvise_a_finding_is_written_unreduced() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "mine", "out[0] = rotate(n, 1u);", 6);
    let driver = planted(&sandbox, "rotate");
    let done =
        finish(sandbox.command(&format!("triage mine --icd {driver} --json")).env("PATH", "")).exits(1).says("cvise");
    let finding = format!("triage/{}", done.json()["findings"][0]["id"].as_str().unwrap());
    sandbox.repro(&finding, &driver).exits(1).says("out[0]: expected 6, got 3");
    assert!(sandbox.read(format!("{finding}/report.md")).contains("has not been run:** no C compiler"));
}

#[test]
fn an_edited_kernel_overrides_its_ir() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/generated/rotate", "cases/0");
    let driver = planted(&sandbox, "");
    sandbox.clfuzz(&format!("replay cases --icd {driver}")).exits(0);
    sandbox.write("cases/0/kernel.cl", sandbox.read("cases/0/kernel.cl").replace("void k(", "void other("));
    sandbox.clfuzz(&format!("replay cases --icd {driver}")).exits(2).says("there is no kernel `k`");
}

#[test]
fn init_chooses_the_version_that_a_kernel_needs() {
    let sandbox = Sandbox::new();
    sandbox.write("k.cl", "global int saved = 1;\nkernel void k(global int *out) { out[get_global_id(0)] = saved; }");
    sandbox.write(
        "only/k.cl",
        "#if __OPENCL_C_VERSION__ < 300\n#error too old\n#endif\nkernel void k(global int *out) {}",
    );
    sandbox.clfuzz(&format!("init only/k.cl --icd {POCL}")).exits(0);
    assert!(sandbox.read("only/case.toml").contains("std = \"CL3.0\""));
    sandbox.clfuzz(&format!("init k.cl --std CL1.2 --icd {POCL}")).exits(2).says("builds on no device");
}
