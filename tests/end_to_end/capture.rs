//! From an unmodified program to a finding.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::planted;
use crate::support::{OCLGRIND, POCL, ROOT, RUSTICL, Sandbox, finish, list, wait_until};

const STEP: &str = "'kernel void k(global int *p) { *p = *p * 2 + 1; }'";

fn with_application() -> Sandbox {
    let sandbox = with_program("application");
    sandbox.write("include/types.h", "typedef uint word;\ntypedef struct { word factor, bias; } Weights;\n");
    sandbox
}

/// A sandbox in which `./app` is a program of `tests/support`.
fn with_program(name: &str) -> Sandbox {
    let (sandbox, source) = (Sandbox::new(), format!("{ROOT}/tests/support/{name}.c"));
    finish(Command::new("cc").arg(source).args(["-lOpenCL", "-pthread", "-o"]).arg(sandbox.path("app"))).exits(0);
    sandbox
}

#[test]
fn a_program_runs_as_before_and_its_launches_replay_elsewhere() {
    let sandbox = with_application();
    sandbox.write("vendors/only.icd", POCL);
    let mut plain = Command::new(sandbox.path("app"));
    let plain = finish(plain.current_dir(sandbox.path("")).env("OCL_ICD_VENDORS", sandbox.path("vendors/"))).exits(3);
    let captured = sandbox.clfuzz(&format!("capture --out cases --launches 1-2 --icd {POCL} -- ./app")).exits(3);
    assert_eq!(
        captured.says("Skipped 1 of mix_bits: --launches").says("program made 6").says("source and data").stdout,
        plain.stdout
    );
    assert_eq!(
        sandbox.entries("cases"),
        ["0001-scale", "0002-sample", "0003-mix-bits", "0004-mix-bits", "0005-trade-secret"]
    );
    assert_eq!(sandbox.path("cases").metadata().unwrap().permissions().mode() & 0o777, 0o700);
    assert!(sandbox.read("cases/0005-trade-secret/case.toml").contains("route = \"binary\""));
    let case = sandbox.read("cases/0001-scale/case.toml");
    assert!(["type = \"uint\"", "within", "local = 16", "SECRET=5"].iter().all(|key| case.contains(key)), "{case}");

    std::fs::remove_dir_all(sandbox.path("include")).unwrap();
    sandbox
        .clfuzz(&format!("replay cases --icd {POCL} --icd {OCLGRIND}"))
        .exits(0)
        .says("5 passed")
        .says("5 launches give what");
    sandbox.clfuzz(&format!("capture --out cases --icd {POCL} -- ./app")).exits(2).says("is not empty");
}

#[test]
fn a_captured_launch_is_reduced_to_what_a_planted_bug_needs() {
    let sandbox = with_application();
    let driver = planted(&sandbox, "rotate");
    sandbox.clfuzz(&format!("capture --out cases --kernel mix_bits --launches 1-2 --icd {driver} -- ./app")).exits(3);
    sandbox
        .clfuzz(&format!("replay cases --icd {driver} --icd {OCLGRIND}"))
        .exits(1)
        .says("first launch to differ: cases/0001-mix-bits/case.toml, launch 1 of `mix_bits`, differs at O0 and O2 on faulty 21.10: data[0]")
        .says("2 diverged")
        .says("the driver's fault");
    let triage = sandbox.clfuzz(&format!("triage cases --icd {driver} --icd {OCLGRIND} --json")).exits(1).json();
    assert_eq!(list(&triage["reductions"]).len(), 1);
    let finding = format!("triage/{}", triage["findings"][0]["id"].as_str().unwrap());
    let repro = sandbox.read(format!("{finding}/repro.c"));
    assert!(repro.contains("rotate(") && !repro.to_lowercase().contains("secret"), "{repro}");
    assert!(!sandbox.read(format!("{finding}/case.toml")).contains("count = 512"));
    sandbox.repro(&finding, &driver).exits(1);
    sandbox.repro(&finding, OCLGRIND).exits(0);
}

/// Captures `./app` with these arguments, and checks that each launch replays to what the program got. Returns the program's
/// output and the last case.
fn replayed(sandbox: &Sandbox, driver: &str, arguments: &str) -> (String, String) {
    _ = std::fs::remove_dir_all(sandbox.path("captured"));
    let output = sandbox
        .clfuzz(&format!("capture --launches 1-9 --icd {driver} -- ./app {arguments}"))
        .exits(0)
        .says("skipped 0");
    let replay = sandbox.clfuzz(&format!("replay captured --icd {driver} --json")).exits(0).json();
    assert!(list(&replay["cases"]).iter().all(|case| case["same_as_program"] == true), "{replay}");
    (output.stdout, sandbox.read(format!("captured/{}/case.toml", sandbox.entries("captured").pop().unwrap())))
}

#[test]
fn a_launch_keeps_the_programs_own_options_and_earlier_launches_that_it_depends_on() {
    let sandbox = with_program("launcher");
    let (_, case) = replayed(&sandbox, OCLGRIND, &format!("direct {STEP} '-cl-opt-disable -DA=1' k"));
    assert!(case.contains("std = \"default\"\noptions = \"-DA=1\""), "{case}");
    assert!(sandbox.read("captured/0001-k/capture.toml").contains("level = \"O0\""));

    let source = "'global int saved; kernel void set(global int *p) { saved = *p; *p = 0; } kernel void use(global int *p) { *p = saved + 1; }'";
    sandbox
        .clfuzz(&format!(
            "capture --out used --kernel use --icd {OCLGRIND} -- ./app direct {source} -cl-std=CL2.0 set use"
        ))
        .exits(0);
    assert_eq!(sandbox.entries("used"), ["0001-use"]);
    assert_eq!(std::fs::read(sandbox.path("used/0001-use/result-1.bin")).unwrap(), 5i32.to_le_bytes());
    let case = sandbox
        .read("used/0001-use/case.toml")
        .replace("std = \"CL2.0\"", "std = \"default\"\noptions = \"-cl-std=CL2.0\"");
    sandbox.write("used/0001-use/case.toml", case.replace("[buffers.p]", "[buffers.p]\nexpect = 5"));
    sandbox.clfuzz(&format!("replay used --icd {OCLGRIND}")).exits(0).says("1 passed");
}

#[test]
fn each_launch_in_a_command_buffer_has_its_own_inputs_and_results() {
    let sandbox = with_program("launcher");
    let (output, last) = replayed(&sandbox, POCL, &format!("commands {STEP} '' k k"));
    assert_eq!((output.as_str(), sandbox.entries("captured").len()), ("79\n", 4));
    assert!(last.contains("init = 39"), "{last}");
}

#[test]
fn only_the_files_that_a_preprocessor_opens_are_copied() {
    let sandbox = with_program("launcher");
    for (name, text) in
        [("config.h", "#define N 1\n"), ("vendor.h", "\n"), ("settings.env", "KEY=1\n"), ("data.bin", "\0")]
    {
        sandbox.write(name, text);
    }
    let source = "'// settings.env\n#define DATA \"data.bin\"\n#if 0\n#include \"settings.env\"\n#endif\n#ifdef __VENDOR__\n\
                  #include \"vendor.h\"\n#endif\n#include CONFIG\nkernel void k(global int *p) { *p = N; }'";
    replayed(&sandbox, OCLGRIND, &format!("direct {source} '-DCONFIG=<config.h> -I .' k"));
    assert_eq!(sandbox.entries("captured/0001-k/include"), ["config.h", "vendor.h"]);
}

#[test]
fn a_replay_that_differs_from_the_program_blames_the_capture() {
    let sandbox = with_program("launcher");
    replayed(&sandbox, OCLGRIND, &format!("binary {STEP} '' k"));
    sandbox.write("captured/0001-k/result-0.bin", 7i32.to_le_bytes());
    for command in ["replay", "triage"] {
        let done = sandbox.clfuzz(&format!("{command} captured --icd {OCLGRIND}")).exits(2);
        done.says("not faithful").says("the program got 7 in p[0], and the replay gives 9");
    }
    // The results say nothing about a case that has been edited.
    sandbox.write("captured/0001-k/kernel.cl", sandbox.read("captured/0001-k/kernel.cl") + "\n");
    sandbox.clfuzz(&format!("replay captured --icd {OCLGRIND}")).exits(0).says("could not be compared");
}

#[test]
fn the_program_sees_its_platforms_in_their_usual_order() {
    let sandbox = with_program("launcher");
    // The loader puts platforms with equal devices in the order in which it meets their files.
    for (at, names) in [["a", "b", "c"], ["c", "b", "a"], ["b", "c", "a"]].into_iter().enumerate() {
        let folder = sandbox.path(format!("vendors{at}"));
        names
            .iter()
            .zip([POCL, RUSTICL, OCLGRIND])
            .for_each(|(name, it)| sandbox.write(folder.join(format!("{name}.icd")), it));
        let list = |command: &mut Command| {
            finish(command.env("OPENCL_VENDOR_PATH", &folder).env("OCL_ICD_PLATFORM_SORT", "none")).exits(0).stdout
        };
        let plain = list(Command::new(sandbox.path("app")).arg("platforms"));
        assert_eq!(plain.lines().count(), 3);
        assert_eq!(list(&mut sandbox.command(&format!("capture --out out{at} -- ./app platforms"))), plain);
    }
}

#[test]
fn a_signal_reaches_the_program_and_ends_clfuzz_as_it_ends_the_program() {
    let sandbox = with_program("launcher");
    let mut command = sandbox.command(&format!("capture --icd {OCLGRIND} -- ./app wait {STEP} '' k"));
    let mut capture = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until("the program waits", || sandbox.path("waiting").exists());
    finish(Command::new("sh").args(["-c", &format!("kill -TERM {}", capture.id())])).exits(0);
    assert_eq!(capture.wait().unwrap().signal(), Some(15));
    assert_eq!(sandbox.entries("captured"), ["0001-k"]);
}

#[test]
fn capture_and_replay_work_where_the_temporary_folder_runs_no_code() {
    let sandbox = with_program("launcher");
    let (folder, clfuzz) = (sandbox.path("noexec").display().to_string(), env!("CARGO_BIN_EXE_clfuzz"));
    let script = format!(
        "mkdir {folder} && mount -t tmpfs -o noexec none {folder} && export TMPDIR={folder} && \
         {clfuzz} capture --out {folder}/out --icd {POCL} -- ./app direct {STEP} '' k && {clfuzz} replay {folder}/out --icd {POCL}"
    );
    let mut unshare = Command::new("unshare");
    unshare.args(["--map-root-user", "--mount", "sh", "-c", &script]).current_dir(sandbox.path(""));
    finish(unshare.env("XDG_CACHE_HOME", sandbox.path("cache"))).exits(0).says("1 launches give what");
}

#[test]
fn a_program_is_built_once_at_each_level_for_all_its_launches() {
    let sandbox = with_program("launcher");
    sandbox.clfuzz(&format!("capture --icd {OCLGRIND} -- ./app direct {STEP} '' k k k")).exits(0);
    // This driver refuses the third build of a process, which would leave a note about the used worker.
    let replay =
        sandbox.clfuzz(&format!("replay captured --icd {} --json", planted(&sandbox, "late-refusal"))).exits(0).json();
    let results = list(&replay["cases"]).iter().flat_map(|case| list(&case["results"]));
    assert_eq!(results.filter(|it| it["verdict"] == "agree" && it["details"] == "").count(), 6, "{replay}");
}
