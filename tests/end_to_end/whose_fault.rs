//! A user's kernel that fails is the kernel's fault, the driver's fault, or not proven. Only the driver's is filed.

use serde_json::Value;

use crate::support::{OCLGRIND, Sandbox, list};
use crate::{planted, write_case};

/// Replays a case for each body under `--sanitize`. In each, `n` is 3 and the kernel's body starts in line 2.
fn checked(bodies: &[&str]) -> Vec<Value> {
    let sandbox = Sandbox::new();
    for (at, body) in bodies.iter().enumerate() {
        let case = format!("cases/{at:02}");
        write_case(&sandbox, &case, body, 0);
        let toml = sandbox.read(format!("{case}/case.toml")).replace("count = 1\nexpect = 0", "count = 8");
        sandbox.write(format!("{case}/case.toml"), toml.replace("global = [1]", "global = [2]\nlocal = [2]"));
        let kernel = sandbox.read(format!("{case}/kernel.cl"));
        sandbox.write(format!("{case}/kernel.cl"), kernel.replacen('{', "{ uint i = get_global_id(0);", 1));
    }
    let replay = sandbox.clfuzz(&format!("replay cases --icd {} --sanitize --json", planted(&sandbox, ""))).json();
    list(&replay["cases"]).into()
}

#[test]
fn each_kind_of_undefined_behaviour_is_the_kernels_fault_with_its_line() {
    let kinds = [
        ("int x = INT_MAX - 1;\nout[i] = x + (int)n > x;", "signed integer overflow"),
        ("long x = LONG_MIN;\nout[i] = -x > 0;", "signed integer overflow"),
        ("ushort x = 65535 - n;\nout[i] = x * x;", "signed integer overflow"),
        ("uint zero = n - 3;\nout[i] = 7 / zero;", "division by zero"),
        ("int2 v = (int2)(1, n - 3);\nout[i] = ((int2)(7) % v).y;", "division by zero"),
        ("float x = n * 100.0f;\nout[i] = (uchar)x;", "outside the range of its integer type"),
        ("float2 x = (float2)(0, 255.25f + i);\nout[i] = convert_uchar2_rte(x).y;", "outside the range"),
        ("uint x = n << 23;\nout[i] = mul24(x, 1u);", "more than 24 bits"),
        ("uint low = n;\nout[i] = clamp(i, low, 1u);", "lower bound is above"),
        ("global uint *p = (global uint *)((global char *)out + 2 + 8 * i);\nout[4 + i] = *p;", "not aligned"),
        ("*(global float *)(out + i) = 2.0f;\nout[i] += 1;", "`int` of what was stored as `float` in line 2"),
        ("uint a[2] __attribute__((aligned(8))) = {0}; a[1] = n;\nout[i] = *(ulong *)a >> 32;", "aliasing"),
        ("uint x; if (n > 5) x = 1;\nout[i] = x;", "uninitialised"),
        ("for (uint j = 0; j < n; j++) { float x; if (j == 0) x = 1;\nout[i] += x > 0; }", "uninitialised"),
        ("int4 a[4]; a[0] = 0; int4 s = a[n];\nout[i] = s.x ^ s.y;", "uninitialised"),
        ("struct { char a, b; } s[4]; s[0].a = 0;\nout[i] = s[n].a;", "uninitialised"),
        ("local float tile[4]; tile[i] = 0; barrier(CLK_LOCAL_MEM_FENCE);\nout[i] = tile[n] > 0;", "uninitialised"),
        ("uint far = n + 5;\nout[i] = out[far];", "Invalid read"),
        ("uint x = n + i;\nout[0] = x;", "data race"),
        ("out[i] = 1;\nif (i) barrier(CLK_LOCAL_MEM_FENCE);", "divergence"),
    ];
    for ((body, what), case) in kinds.iter().zip(checked(&kinds.map(|(body, _)| body))) {
        let reason = case["faults"][0]["reason"].as_str().unwrap_or_default();
        assert!(case["faults"][0]["whose"] == "kernel" && reason.contains(what), "{body}\n{case}");
        assert!(reason.contains("At line 3 "), "{body}\n{reason}");
    }
}

#[test]
fn defined_code_that_looks_similar_passes_every_check() {
    let bodies = [
        "int x = INT_MAX - 3, y = -1; out[i] = (x + (int)n) * y - 1 + 0xFFFFFFFFu * n;",
        "out[i] = (uchar)(255.9f + n - 3) + convert_uchar_sat(n * 1e9f) + (uint)(-0.25f * n);",
        "union { float f; uint u; } x; x.f = n; out[i] = x.u + *(uchar *)&x.f;",
        "*(global float *)(out + 2 * i) = n; vstore2((uint2)(n), i, out); out[2 * i] += 1;",
        "struct { char c; int3 v; } a, b; a.c = 1; a.v.x = n; b = a; out[i] = b.c + b.v.x;",
        "uchar a[4] = {0xE1, 0x1E, 0xE1, 0x1E}; for (uint j = 0; j <= n; j++) out[i] += a[j];",
        "local uint tile[2]; tile[i] = n; barrier(CLK_LOCAL_MEM_FENCE); out[i] = tile[1 - i];",
    ];
    for (body, case) in bodies.iter().zip(checked(&bodies)) {
        assert!(case["status"] == "passed" && case["kernel_check"] == "passed", "{body}\n{case}");
    }
}

#[test]
fn a_value_that_is_left_open_keeps_a_kernel_from_passing_even_if_no_run_shows_its_effect() {
    let bodies = ["out[i] = n + (int)1e20f;", "uint a[2]; a[0] = 0; out[i] = a[n - 2] == 12345;"];
    for (body, case) in bodies.iter().zip(checked(&bodies)) {
        assert_eq!(case["kernel_check"], "incomplete", "{body}\n{case}");
    }
}

#[test]
fn an_overflow_on_which_drivers_differ_is_not_filed() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "mine", "int x = INT_MAX - n;\nout[0] = x + 100 > x;", 0);
    let replay = sandbox.clfuzz(&format!("replay mine --icd {OCLGRIND}")).exits(2).says("At line 3");
    assert!(
        replay.stdout.lines().next().unwrap().ends_with("expected 0, got 1. That is the kernel's fault."),
        "{replay:?}"
    );
    sandbox.clfuzz(&format!("triage mine --icd {OCLGRIND}")).exits(2).says("signed integer overflow");
    assert_eq!(sandbox.entries("triage"), [""; 0]);
}

#[test]
fn a_pass_says_whether_the_kernel_was_checked() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "mine", "out[0] = n;", 3);
    sandbox.clfuzz(&format!("replay mine --icd {OCLGRIND}")).exits(0).says("were not checked").says("--sanitize");
    sandbox.clfuzz(&format!("replay mine --icd {OCLGRIND} --sanitize")).exits(0).says("were checked");
}

#[test]
fn a_failure_that_is_not_proven_is_shown_and_not_filed() {
    let sandbox = Sandbox::new();
    let table = "constant uint one[1] = {1};\nconstant uint *constant rows[1] = {one};\n";
    let cases = [
        ("table", "out[0] = rotate(n, rows[n - 3][0]);", 6, "not fully checked"),
        ("unused", "uint idle = n / (n - 3);\nout[0] = rotate(n, 1u);", 6, "seem not to depend on it"),
        ("wrong", "out[0] = rotate(n, 1u);", 7, "does not compute the expected values"),
    ];
    let driver = planted(&sandbox, "rotate");
    for (name, body, expected, _) in cases {
        write_case(&sandbox, &format!("cases/{name}"), body, expected);
    }
    sandbox.write("cases/table/kernel.cl", table.to_owned() + &sandbox.read("cases/table/kernel.cl"));
    let replay = sandbox.clfuzz(&format!("replay cases --icd {driver} --json")).exits(1).json();
    for ((.., reason), case) in cases.iter().zip(list(&replay["cases"])) {
        let fault = &case["faults"][0];
        assert!(fault["whose"] == "not-proven" && fault["reason"].as_str().unwrap().contains(reason), "{case}");
    }
    sandbox.clfuzz(&format!("triage cases/wrong --icd {driver}")).exits(2).says("not proven").says("What to try");
    assert_eq!(sandbox.entries("triage"), [""; 0]);
}

#[test]
fn a_rejection_is_the_drivers_fault_whatever_the_kernel_does_when_it_runs() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "mine", "goto end;\nend: out[0] = out[n];", 0);
    let drivers = format!("--icd {} --icd {OCLGRIND}", planted(&sandbox, "reject-goto"));
    let replay = sandbox.clfuzz(&format!("replay mine {drivers} --json")).exits(2).json();
    let faults = list(&replay["cases"][0]["faults"]).iter().map(|it| (it["whose"].as_str(), it["verdict"].as_str()));
    assert_eq!(faults.collect::<Vec<_>>(), [(Some("kernel"), None), (Some("driver"), Some("rejected"))]);
}

#[test]
fn a_read_outside_an_image_is_the_kernels_fault_unless_its_sampler_has_an_addressing_mode() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "k.cl",
        "kernel void k(global uint4 *out, image2d_t in, sampler_t s) {\n*out = read_imageui(in, s, (int2)(2, 0)); }",
    );
    for (addressing, code, message) in [("none", 2, "a read outside an image"), ("clamp", 0, "were checked")] {
        let args =
            format!("[{{ buffer = 'out' }}, {{ buffer = 'in' }}, {{ sampler = {{ addressing = '{addressing}' }} }}]");
        let image = "image = { kind = '2d', order = 'rgba', channel = 'unsigned-int32', size = [2, 1] }";
        let buffers = format!("out = {{ type = 'uint', count = 4 }}\nin = {{ type = 'uint', count = 8, {image} }}");
        let steps = format!("steps = [{{ launch = 'k', global = [1], args = {args} }}]");
        sandbox.write("case.toml", format!("format = 1\nsource = 'k.cl'\n{steps}\n[buffers]\n{buffers}"));
        sandbox.clfuzz(&format!("replay case.toml --icd {OCLGRIND} --sanitize")).exits(code).says(message);
    }
}
