//! Findings as tests for LLVM and for PoCL.

use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{ROOT, Sandbox, finish};

#[test]
fn a_lit_test_is_written_only_if_stock_llvm_has_the_bug() {
    let sandbox = Sandbox::new();
    sandbox.copy_in("findings", "findings");
    let stock = sandbox.clfuzz("export --lit findings --out stock").exits(0);
    stock.says("ab60f8 is left out: stock LLVM compiles it correctly").says("1a6c9e is left out: it calls a built-in");
    assert!(sandbox.entries("stock").is_empty());

    // The newest LLVM now has an optimiser that gets wrong the shift which `n < 0L` becomes.
    sandbox.write("bin/opt-24", "#!/bin/sh\nopt-15 -S \"$@\" | sed 's/ lshr / ashr /'\n");
    std::fs::set_permissions(sandbox.path("bin/opt-24"), PermissionsExt::from_mode(0o755)).unwrap();
    for tool in ["clang", "lli", "llc"] {
        symlink(format!("/usr/bin/{tool}-15"), sandbox.path(format!("bin/{tool}-24"))).unwrap();
    }
    let path = format!("{}:/usr/bin:/bin", sandbox.path("bin").display());
    finish(sandbox.command("export --lit findings/rusticl-wrong-code-test-ab60f8 --out planted").env("PATH", path))
        .exits(0);
    let test = sandbox.read("planted/rusticl-wrong-code-test-ab60f8.ll");
    assert!(
        test.starts_with("; RUN: lli -O0 %s\n; RUN: opt -O2 %s | lli\n") && test.contains("InstCombinePass"),
        "{test}"
    );
}

#[test]
fn a_test_for_pocl_is_the_reproducer_with_its_cmake_lines() {
    let (sandbox, bug) = (Sandbox::new(), "pocl-wrong-code-local-memory-barrier-fe60c0");
    sandbox.clfuzz(&format!("export --pocl {ROOT}/triage/{bug} --out tests")).exits(0).says("Wrote 1 test ");
    let name = format!("test_{}", bug.replace('-', "_"));
    assert_eq!(sandbox.read(format!("tests/{name}.c")), sandbox.read(format!("{ROOT}/triage/{bug}/repro.c")));
    assert!(sandbox.read(format!("tests/{name}.cmake")).contains(&format!("add_test(NAME \"regression/{name}\"")));
    sandbox.clfuzz("export triage --out tests").exits(2).says("--piglit");
}
