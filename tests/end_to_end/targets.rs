//! Named targets, their set-up, and baselines.

use serde_json::json;

use crate::support::{OCLGRIND, POCL, Sandbox, finish, list};
use crate::{PLAIN, filed, planted, rejecting, write_case, write_targets};

const ROTATES: &str = "out[0] = rotate(n, 1u);";

#[test]
fn a_baseline_tells_the_regressed_from_the_cured_and_the_same() {
    let sandbox = Sandbox::new();
    write_targets(
        &sandbox,
        &[("old", &planted(&sandbox, "hadd switch"), ""), ("new", &planted(&sandbox, "rotate switch"), "")],
    );
    write_case(&sandbox, "cases/hadd", "out[0] = hadd(n, 0u);", 1);
    write_case(&sandbox, "cases/rotate", ROTATES, 6);
    write_case(&sandbox, "cases/switch", "switch (n) { case 3: out[0] = 1; }", 1);
    let replay = sandbox.clfuzz("replay cases --baseline old --junit out.xml --json").exits(1).json();
    let names = ["regressed", "cured", "same"].map(|change| replay["baseline"][change].clone());
    assert_eq!(names, ["rotate", "hadd", "switch"].map(|name| json!([format!("cases/{name}/case.toml")])));
    assert!(sandbox.read("out.xml").contains("<testsuite name=\"new: Oclgrind Simulator\""));
    sandbox.clfuzz("replay cases/hadd cases/switch --baseline old").exits(0).says("1 same, 1 cured");
    sandbox.clfuzz("replay cases --baseline older").exits(2).says("no usable target `older`");
}

#[test]
fn no_target_is_loaded_that_will_not_be_used() {
    let sandbox = Sandbox::new();
    write_targets(&sandbox, &[("board", POCL, "launcher = ['touch', 'contacted']"), ("simulator", OCLGRIND, "")]);
    write_case(&sandbox, "case", "out[0] = n;", 3);
    for filter in ["Oclgrind", "simulator"] {
        sandbox.clfuzz(&format!("replay case --device {filter}")).exits(0).says("on 1 device: 1 passed");
    }
    sandbox.write("new/k.cl", "kernel void k(global int *out) {}");
    sandbox.clfuzz("init new/k.cl").exits(0);
    assert!(!sandbox.path("contacted").exists());
    sandbox.clfuzz("devices --target board").exits(2);
    assert!(sandbox.path("contacted").exists());
}

#[test]
fn a_hint_keeps_the_flags_that_chose_the_devices() {
    let sandbox = Sandbox::new();
    write_targets(&sandbox, &[("mine", &rejecting(&sandbox), "")]);
    let line = format!("run --target mine --timeout 9s --seed 1 --cases 3 --no-triage {PLAIN}");
    sandbox.clfuzz(&line).exits(1).says("clfuzz triage --out triage --target mine --timeout 9s\n");
}

#[test]
fn an_opencl_2_device_offers_c11_atomics_and_its_sub_groups() {
    let sandbox = Sandbox::new();
    let devices =
        sandbox.clfuzz(&format!("devices --icd {} --json", sandbox.faulty(POCL, "version-2"))).exits(0).json();
    let offers = list(&devices["devices"][0]["capabilities"]["offers"]);
    assert!(
        ["sub-groups", "sequential-consistency", "device-scope"].iter().all(|need| offers.contains(&json!(need))),
        "{offers:?}"
    );
}

#[test]
fn a_target_that_only_builds_launches_nothing() {
    let sandbox = Sandbox::new();
    write_targets(&sandbox, &[("compiler", &planted(&sandbox, "crash-volatile crash-union"), "build_only = true")]);
    write_case(&sandbox, "launch", "volatile uint x = n; out[0] = x;", 3);
    write_case(&sandbox, "build", "union { uint a; } u = { n }; out[0] = u.a;", 3);
    sandbox.clfuzz("replay launch --target compiler").exits(0).says("built at O0 and O2");
    sandbox.clfuzz("replay build --target compiler").exits(1).says("build-crash at O0 and O2");
}

#[test]
fn a_sanitizers_report_is_the_crash() {
    let sandbox = Sandbox::new();
    let driver = planted(&sandbox, "overflow");
    write_case(&sandbox, "sound", "out[0] = n;", 3);
    write_case(&sandbox, "case", ROTATES, 6);
    sandbox.clfuzz(&format!("replay sound --icd {driver}")).exits(0);
    let finding = filed(&sandbox, "", &format!("case --icd {driver}"));
    let title = sandbox.read(format!("{finding}/report.md")).lines().next().unwrap().replace('\\', "");
    assert!(title.contains("heap-buffer-overflow in copy_carelessly"), "{title}");
    sandbox.repro(&finding, &driver).says("heap-buffer-overflow");
}

#[test]
fn a_drivers_output_is_shown_and_its_files_are_kept() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = n;", 3);
    let wrapper = format!("POCL_DEBUG=llvm POCL_KERNEL_CACHE=1 POCL_CACHE_DIR={}", sandbox.path("cache").display());
    finish(&mut sandbox.command_under(&wrapper, &format!("replay case --icd {POCL}")))
        .exits(0)
        .says("all build options");
    assert!(!sandbox.entries("cache").is_empty());
    sandbox.clfuzz(&format!("replay case --icd {} --keep-files kept", planted(&sandbox, "litter"))).exits(0);
    assert!(sandbox.entries("kept/case/faulty-21-10/O2").contains(&"litter".into()));
}
