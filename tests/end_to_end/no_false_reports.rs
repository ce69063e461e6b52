//! What a sound driver may do is never a finding, and what it may not do still is.

use std::process::Command;

use crate::support::{OCLGRIND, POCL, RUSTICL, Sandbox, finish, list};
use crate::{NEWER, OCLGRIND_BUGS, planted, verdicts, write_case, write_targets};

fn debian() -> String {
    format!("--icd {POCL} --icd {RUSTICL} --icd {OCLGRIND}")
}

#[test]
fn samplers_headers_and_vendors_functions_blame_no_sound_driver() {
    let sandbox = Sandbox::new();
    for name in ["header-in-angle-brackets", "linear-sampler-argument", "unclaimed-intel-shuffle"] {
        sandbox.copy_in(&format!("cases/{name}"), &format!("cases/{name}"));
    }
    let replay = sandbox.clfuzz(&format!("replay cases --icd {POCL} --icd {OCLGRIND} --json")).exits(0).json();
    let on_pocl_alone = ["agree", "agree", "skip", "skip"];
    assert_eq!([0, 1, 2].map(|case| verdicts(&replay, case)), [["agree"; 4], on_pocl_alone, ["skip"; 4]]);
}

#[test]
fn a_worker_that_grows_large_during_a_cases_history_still_runs_the_case() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/worker-replaced-after-history", "case");
    let ballast = sandbox.path("ballast.so");
    finish(Command::new("cc").args(["-shared", "-fPIC", "-o"]).arg(&ballast).arg(sandbox.path("case/ballast.c")))
        .exits(0);
    write_targets(&sandbox, &[("large", OCLGRIND, &format!("env = {{ LD_PRELOAD = {ballast:?} }}"))]);
    sandbox.clfuzz("replay case --target large").exits(0).says("1 passed");
}

#[test]
fn a_failure_that_its_reproducer_does_not_share_blames_no_driver() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/generated/rotate", "case");
    let triage = sandbox.clfuzz(&format!("triage case --icd {} --json", planted(&sandbox, "rotate-in-worker")));
    assert_eq!(list(&triage.exits(2).says("the fault is clfuzz's").json()["findings"]).len(), 0);
    assert_eq!(sandbox.entries("triage"), ["disputed"]);
    let kept = format!("triage/disputed/{}", sandbox.entries("triage/disputed")[0]);
    assert!(sandbox.read(format!("{kept}/disagreement.txt")).contains("its repro.c passes"));
    assert_eq!(sandbox.read(format!("{kept}/unreduced/kernel.cl")), sandbox.read("case/kernel.cl"));
    assert!(!sandbox.path(format!("{kept}/report.md")).exists());
    sandbox.clfuzz("report").exits(0).says("shows 0 bugs");
    assert!(sandbox.read("triage/report.html").contains("1 cases in <code>disputed/</code>"));
}

#[test]
fn a_device_with_the_smallest_embedded_limits_gets_no_finding() {
    for (faults, least_judged) in [("embedded", 100), ("embedded no-int64", 1)] {
        let sandbox = Sandbox::new();
        let features = format!("--with constant-buffers,constant-tables,struct-arguments {NEWER} {OCLGRIND_BUGS}");
        let line =
            format!("run --icd {} --seed 1 --cases 300 --no-triage --json {features}", planted(&sandbox, faults));
        let run = sandbox.clfuzz(&line.replace("halves,floats,doubles,", "")).exits(0).json();
        let [judged, skipped] = ["completed", "skipped"].map(|key| run["devices"][0][key].as_u64().unwrap());
        assert!(judged >= least_judged && judged + skipped == 300, "{run}");
    }
}

#[test]
fn a_hand_written_kernel_beyond_a_limit_is_skipped() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "cases/argument", "", 0);
    sandbox.write("cases/argument/kernel.cl", "kernel void k(constant uint *out, uint n) {}");
    let case = sandbox.read("cases/argument/case.toml").replace("count = 1", "count = 300");
    sandbox.write("cases/argument/case.toml", case);
    write_case(&sandbox, "cases/local", "local uint tile[300]; tile[n] = n; out[0] = tile[3];", 3);
    write_case(&sandbox, "cases/table", "constant uint lut[300] = {0, 1, 2, 3}; out[0] = lut[n];", 3);
    write_case(&sandbox, "cases/wide", "out[0] = (ulong)n << 32 >> 32;", 3);
    sandbox.clfuzz(&format!("replay cases --icd {OCLGRIND}")).exits(0).says("4 passed");
    sandbox.clfuzz(&format!("replay cases --icd {}", planted(&sandbox, "embedded no-int64"))).says("4 skipped");
}

#[test]
fn running_out_of_memory_once_is_no_finding_and_each_time_is_one() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "out-of-memory-once");
    let line = format!("run --icd {driver} --seed 1 --cases 12 --batch 12 -j 1 --json {NEWER} {OCLGRIND_BUGS}");
    let run = sandbox.clfuzz(&line).exits(0).json();
    assert!(sandbox.read(format!("{driver}.mark")).len() > 3, "the error was never returned");
    assert_eq!(run["devices"][0]["verdicts"]["O0"]["agree"], run["cases"]);

    write_case(&sandbox, "case", "out[0] = rotate(n, 0u);", 3);
    sandbox.clfuzz(&format!("replay case --icd {}", planted(&sandbox, "out-of-resources"))).exits(1).says("api-error");
}

#[test]
fn a_nearly_full_temporary_folder_is_an_error_and_no_finding() {
    let sandbox = Sandbox::new();
    sandbox.write("small/.keep", "");
    let small = sandbox.path("small").display().to_string();
    let wrapper = format!("TMPDIR={small} bwrap --dev-bind / / --size 65536 --tmpfs {small}");
    let line = format!("run --icd {POCL} --seed 1 --cases 24 --no-triage");
    finish(&mut sandbox.command_under(&wrapper, &line)).exits(2).says("set TMPDIR");
    assert_eq!(sandbox.entries("triage/pending"), [""; 0]);
}

#[test]
fn a_driver_with_a_basic_bug_is_used_and_its_bug_reported() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "", 1);
    sandbox.write("case/kernel.cl", "kernel void k(global uint *out, ulong n) { out[0] = n >> 32; }");
    sandbox.write("case/case.toml", sandbox.read("case/case.toml").replace("uint = 3", "ulong = 0x100000000"));
    sandbox.clfuzz(&format!("replay case --icd {}", planted(&sandbox, "long-argument"))).exits(1).says("wrong-code");
    sandbox.clfuzz(&format!("replay case --icd {}", planted(&sandbox, "no-o0"))).exits(1).says("rejected at O0");
}

#[test]
fn needs_are_what_the_compiler_sees() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/half-without-fp16", "half");
    sandbox.copy_in("cases/double-under-if-0", "double");
    sandbox.clfuzz(&format!("init double/kernel.cl --icd {RUSTICL}")).exits(0);
    let replay = sandbox.clfuzz(&format!("replay half double {} --json", debian())).exits(0).json();
    assert_eq!([verdicts(&replay, 0), verdicts(&replay, 1)], [["skip"; 6], ["agree"; 6]]);

    write_case(&sandbox, "live", "double x = n; out[0] = x;", 3);
    let without_clang = format!("replay live --icd {RUSTICL} --icd {OCLGRIND} --json");
    let replay = finish(sandbox.command(&without_clang).env("PATH", "")).exits(0).json();
    assert_eq!(verdicts(&replay, 0), ["skip", "skip", "agree", "agree"]);
}

#[test]
fn the_drivers_own_preprocessor_reads_the_headers() {
    let sandbox = Sandbox::new();
    for name in ["header-in-both-arms", "header-in-a-comment", "header-by-option"] {
        sandbox.copy_in(&format!("cases/{name}"), &format!("cases/{name}"));
    }
    let body = "#define NAME \"../common/a.h\"\n#include NAME\nout[0] = V + __LINE__ + (uchar)\"\u{e9}\"[0];";
    write_case(&sandbox, "cases/computed", body, 7 + 4 + 0xE9);
    let latin_1: Vec<u8> = sandbox.read("cases/computed/kernel.cl").chars().map(|it| it as u8).collect();
    sandbox.write("cases/computed/kernel.cl", latin_1);
    sandbox.write("cases/common/a.h", "#include \"b.h\"\n");
    sandbox.write("cases/common/b.h", "#define V 7\n");
    let replay = sandbox.clfuzz(&format!("replay cases {} --json", debian())).exits(0).json();
    assert!((0..4).all(|case| verdicts(&replay, case) == ["agree"; 6]), "{replay}");
}

#[test]
fn a_finding_carries_its_headers() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "mine/case", "#include \"../turn.h\"\nout[0] = TURN(n);", 6);
    sandbox.write("mine/turn.h", "#define TURN(n) rotate(n, 1u)\n");
    let driver = planted(&sandbox, "rotate");
    let triage = finish(sandbox.command(&format!("triage mine --icd {driver} --json")).env("PATH", "")).exits(1).json();
    let finding = format!("triage/{}", triage["findings"][0]["id"].as_str().unwrap());
    std::fs::remove_dir_all(sandbox.path("mine")).unwrap();
    sandbox.clfuzz(&format!("replay {finding} --icd {OCLGRIND}")).exits(0);
    sandbox.repro(&finding, &driver).exits(1).says("expected 6, got 3");
    sandbox.repro(&finding, OCLGRIND).exits(0);
}

#[test]
fn legal_float_differences_are_rounding() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/contracted-saxpy", "saxpy");
    sandbox.clfuzz(&format!("triage saxpy {}", debian())).exits(0);
    assert_eq!(sandbox.entries("triage"), [""; 0]);

    let kernels = [
        ("cancelled", "float p = x[i] * x[i]; y[i] = x[i] * x[i] - p;"),
        ("chaotic", "float v = x[i]; for (int n = 0; n < 60; n++) v = 3.9f * v - 3.9f * v * v; y[i] = v;"),
        ("functions", "y[i] = (int)(tgamma(x[i] + 1) * 0x1p22f) + pow(x[i], 2.5f) / 3 + fmax(0.0f * x[i], -0.0f);"),
    ];
    for (name, body) in kernels {
        sandbox.write(format!("more/{name}/case.toml"), sandbox.read("saxpy/case.toml"));
        let kernel =
            format!("kernel void k(global float *y, global float *x, float a) {{ int i = get_global_id(0); {body} }}");
        sandbox.write(format!("more/{name}/k.cl"), kernel);
    }
    let replay = sandbox.clfuzz(&format!("replay saxpy more {} --json", debian())).exits(0).says("(1 ulp)").json();
    assert!((0..4).all(|case| verdicts(&replay, case).contains(&"rounding")), "{replay}");
}

#[test]
fn a_wrong_float_among_rounded_ones_is_still_wrong() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/contracted-saxpy", "case");
    sandbox.write("case/k.cl", sandbox.read("case/k.cl").replace("+y[i]", "+y[i]+rotate(i,1)/1000.0f"));
    let driver = planted(&sandbox, "rotate");
    let devices = format!("--icd {driver} --icd {POCL} --icd {RUSTICL}");
    let replay = sandbox.clfuzz(&format!("replay case {devices} --json")).exits(1).json();
    assert_eq!(verdicts(&replay, 0).iter().rposition(|verdict| *verdict == "wrong-code"), Some(1), "{replay}");

    // Two devices tie, and the sound one comes last.
    let devices = format!("--icd {driver} --icd {RUSTICL}");
    let triage = finish(sandbox.command(&format!("triage case {devices} --json")).env("PATH", "/nowhere"));
    let finding = format!("triage/{}", triage.json()["findings"][0]["id"].as_str().unwrap());
    sandbox.repro(&finding, &driver).exits(1);
    sandbox.repro(&finding, RUSTICL).exits(0);
}

#[test]
fn init_makes_an_image_for_an_image() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/image-argument", "image");
    sandbox.clfuzz(&format!("init image/kernel.cl --global 4,2 --icd {OCLGRIND}")).exits(0);
    sandbox.copy_in("cases/image-argument", "guessed");
    sandbox.write("guessed/case.toml", sandbox.read("image/case.toml"));

    let mut case: toml::Table = sandbox.read("image/case.toml").parse().unwrap();
    let pixels: Vec<u8> = (0..8).flat_map(|p| [3 * p + 2, 3 * p + 1, 3 * p, 255]).collect();
    let bytes: Vec<u8> = (0..24).collect();
    case["buffers"]["picture"].as_table_mut().unwrap().insert("expect".into(), pixels.into());
    case["buffers"]["bgr"]["count"] = 24.into();
    case["buffers"]["bgr"]["init"] = bytes.into();
    sandbox.write("image/case.toml", case.to_string());
    sandbox.clfuzz(&format!("replay guessed image --icd {POCL} --icd {OCLGRIND}")).exits(0).says("2 passed");
}

#[test]
fn init_resolves_typedefs_and_refuses_what_it_cannot_pass() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("cases/typedef-argument", "typedef");

    let init = format!("init typedef/kernel.cl --icd {OCLGRIND}");
    finish(sandbox.command(&init).env("PATH", "")).exits(2).says("`u32 n`: its size is not known");
    assert_eq!(sandbox.entries("typedef"), ["kernel.cl"]);
    sandbox.clfuzz(&init).exits(0);
    let case = sandbox.read("typedef/case.toml");
    assert!(case.contains("type = \"float\"") && case.contains("{ uint = 64 }"), "{case}");

    write_case(&sandbox, "by-hand", "", 0);
    sandbox.write("by-hand/kernel.cl", "kernel void k(write_only image2d_t out, uint n) {}");
    sandbox.clfuzz(&format!("replay by-hand --icd {OCLGRIND}")).exits(2).says("needs a buffer with `image`");
}
