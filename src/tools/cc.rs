//! Builds a `repro.c` with the system's C compiler, with the command that the finding's report gives.

use std::sync::LazyLock;
use std::{fs, io};

use super::{DEFAULT_TIME_LIMIT, Failure, run};

/// A program that uses the headers and the library that every reproducer needs.
const PROBE: &str = "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/cl.h>\n\
                     int main(void) { cl_name_version unused; return clGetPlatformIDs(0, 0, 0); }\n";

/// Why this machine cannot build a `repro.c`, or `None` if it can.
pub fn missing_c_toolchain() -> Option<&'static str> {
    static MISSING: LazyLock<Option<&str>> = LazyLock::new(|| match which::which("cc") {
        Ok(_) => build_reproducer(PROBE).err().map(|_| "the OpenCL 3.0 headers or `-lOpenCL` are not installed"),
        Err(_) => Some("no C compiler is installed as `cc`"),
    });
    *MISSING
}

/// Compiles `source` and returns the bytes of the executable.
pub fn build_reproducer(source: &str) -> Result<Vec<u8>, Failure> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("repro.c"), source)?;
    run("cc".as_ref(), ["repro.c", "-o", "repro", "-lOpenCL"], folder.path(), DEFAULT_TIME_LIMIT, io::sink())?;
    Ok(fs::read(folder.path().join("repro"))?)
}
