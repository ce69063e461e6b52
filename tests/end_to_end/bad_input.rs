//! Mistakes get exit status 2 and a message that names the file, the key and the cause.

use crate::support::{OCLGRIND, Sandbox, finish};
use crate::write_case;

#[test]
fn each_mistake_in_a_case_is_named_and_the_rest_is_replayed() {
    let mistakes = [
        ("format = 1", "format = 2", "format: is 2"),
        ("count = 1", "cuont = 1", "unknown field `cuont`"),
        ("count = 1", "count = 999999999999", "buffers.out: count: a case's buffers may hold 256 MiB"),
        ("\"uint\"", "\"unit\"", "buffers.out: type: `unit` is not"),
        ("expect = 3", "expect = [3, 4]", "buffers.out: expect: has 2 values, but count is 1"),
        ("expect = 3", "expect = -1", "-1 is not a number of type uint"),
        ("expect = 3", "expect = { hex = \"03\" }", "has 1 bytes"),
        ("expect = 3", "expect = 3\natol = -1", "buffers.out: atol: must be a number from 0 up"),
        (
            "format = 1",
            "format = 1\nfound = { driver = 'a', version = '1', device = 'b', verdict = 'hang', levels = [] }",
            "found: levels: is empty",
        ),
        ("[[steps]]", &format!("{}[[steps]]", "[[steps]]\nrun = 'a'\n".repeat(1001)), "limit of 1000 `run` steps"),
        ("kernel.cl", "absent.cl", "absent.cl: No such file"),
        ("global = [1]", "global = [1]\nlocl = [1]", "steps[0]: unknown key `locl`"),
        ("global = [1]", "global = [0]", "steps[0]: global: a size is 0"),
        ("global = [1]", "global = [1, 1, 1, 1]", "global: needs one to three sizes"),
        ("global = [1]", "global = [99999, 99999]", "more than the limit"),
        ("global = [1]", "global = [3]\nlocal = [2]", "`local` must divide `global`"),
        ("buffer = \"out\"", "buffer = \"in\"", "steps[0]: args[0]: there is no buffer `in`"),
        ("launch = \"k\"", "launch = \"kk\"", "there is no kernel `kk`; the program has `k`"),
        ("{ uint = 3 }", "{ long = 3 }", "args[1]: `uint n` of `k` needs { uint = NUMBER }"),
        ("{ buffer = \"out\" }", "{ ulong = 3 }", "needs { buffer = NAME }"),
        (", { uint = 3 }", "", "`k` takes 2, and 1 are given"),
        ("format = 1", "format = 1\noptions = \"-Dout=1\"", "source: it builds on no device"),
        ("format = 1", &format!("format = 1\nx = {}", "[".repeat(500)), "recurs"),
    ];
    let sandbox = Sandbox::new();
    write_case(&sandbox, "cases/good", "out[0] = n;", 3);
    for (index, (right, wrong, _)) in mistakes.iter().enumerate() {
        write_case(&sandbox, &format!("cases/{index:02}"), "out[0] = n;", 3);
        sandbox
            .write(format!("cases/{index:02}/case.toml"), sandbox.read("cases/good/case.toml").replace(right, wrong));
    }
    let replay = sandbox.clfuzz(&format!("replay cases --icd {OCLGRIND} --json")).exits(2).json();
    for (index, (_, _, cause)) in mistakes.iter().enumerate() {
        let error = replay["cases"][index]["error"].as_str().unwrap_or_default();
        assert!(
            error.starts_with(&format!("cases/{index:02}/case.toml: ")) && error.contains(cause),
            "{cause}: {error}"
        );
    }
    assert_eq!(replay["cases"][mistakes.len()]["status"], "passed");
}

#[test]
fn missing_things_are_named() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = n;", 3);
    sandbox.write("empty/.keep", "");
    sandbox.write("text.so", "not a library");
    let lines = [
        ("replay absent", "absent: No such file"),
        ("replay empty", "empty: there is no case.toml"),
        ("replay case --icd absent.icd", "absent.icd: No such file"),
        ("replay case --icd text.so", "text.so"),
        ("replay case --known absent.toml", "absent.toml: No such file"),
        (&format!("replay case --icd {OCLGRIND} --device nvidia"), "--device nvidia: no usable device matches"),
        ("run --with vectorz", "`vectorz` is no feature"),
        ("run --shard 3/2", "I at most N"),
        ("report absent", "absent: No such file"),
    ];
    for (line, cause) in lines {
        sandbox.clfuzz(line).exits(2).says(cause);
    }
    finish(sandbox.command("run --cases 1").env("OCL_ICD_VENDORS", "empty").env_remove("OCL_ICD_FILENAMES"))
        .exits(2)
        .says("no usable OpenCL device");
    sandbox.clfuzz("replay case --icd text.so --bisect").exits(125);
}

#[test]
fn an_empty_kernel_file_is_not_blamed_on_the_driver() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "", 0);
    sandbox.write("case/kernel.cl", "");
    sandbox.clfuzz(&format!("replay case --icd {OCLGRIND}")).exits(2).says("there is no kernel `k`");
}

#[test]
fn a_case_that_nothing_can_run_is_no_pass() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "case", "out[0] = n;", 3);
    sandbox
        .write("case/case.toml", sandbox.read("case/case.toml").replace("format = 1", "format = 1\nneeds = [\"svm\"]"));
    sandbox.clfuzz(&format!("replay case --icd {OCLGRIND}")).exits(2).says("no device could run");
}

#[test]
fn files_as_people_save_them_give_the_same_result() {
    let sandbox = Sandbox::new();
    write_case(&sandbox, "clean", "out[0] = n;", 6);
    let case =
        sandbox.read("clean/case.toml").replace("\"uint\"", "\"unsigned int\"").replace("kernel.cl", "noyau é.cl");
    sandbox.write("mes cas/case.toml", format!("\u{feff}# größe\n{case}").replace('\n', "\r\n"));
    sandbox.write("mes cas/twice.h", "\u{feff}#pragma once\r\nuint twice(uint n) { return 2 * n; }");
    let kernel = b"\xef\xbb\xbf// caf\xe9\r\n#include \"twice.h\"\r\n#include \"twice.h\"\r\n\
        __kernel void k(__global unsigned int *out, unsigned int n) { out[0] = twice(n); }";
    sandbox.write("mes cas/noyau é.cl", kernel);
    sandbox.clfuzz(&format!("replay 'mes cas' --icd {OCLGRIND}")).exits(0).says("1 passed");
}
