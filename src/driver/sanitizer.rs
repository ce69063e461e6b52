//! Support for drivers that were built with AddressSanitizer.

use std::env;

use itertools::Itertools;

/// The options that keep a correct driver from failing. A leak report would fail the linkers that a driver starts. LLVM's
/// allocators and the standard containers mark their spare memory in inline functions, so a driver with the sanitizer marks
/// memory that its LLVM, without the sanitizer, later uses and does not unmark.
pub const SANITIZER_OPTIONS: &str = "detect_leaks=0:allow_user_poisoning=0:detect_container_overflow=0";

/// `verify_asan_link_order=0` lets a driver load once without the runtime preloaded, which is how we learn that the
/// driver needs the runtime.
const WORKER_OPTIONS: &str =
    "verify_asan_link_order=0:allocator_may_return_null=1:handle_abort=1:handle_sigill=1:print_legend=0:color=never";

pub const OPTIONS_VARIABLE: &str = "ASAN_OPTIONS";

/// The value for `ASAN_OPTIONS`: our options, followed by the target's or else the user's, which take precedence.
pub fn options(target_options: Option<&str>) -> String {
    let overrides = target_options.map(str::to_owned).or_else(|| env::var(OPTIONS_VARIABLE).ok());
    [SANITIZER_OPTIONS, WORKER_OPTIONS].into_iter().chain(overrides.as_deref()).join(":")
}

pub fn is_runtime(file_name: &str) -> bool {
    ["libasan.so", "libclang_rt.asan"].iter().any(|start| file_name.starts_with(start))
}

/// Whether this process runs under AddressSanitizer.
pub fn is_active() -> bool {
    // SAFETY: `dlsym` only looks up a symbol.
    !unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"__asan_init".as_ptr()) }.is_null()
}
