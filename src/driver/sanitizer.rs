//! Hosting a driver that was built with AddressSanitizer.

use std::env;

/// The first lets a driver load once without the runtime preloaded, which is how we learn that it needs one. A leak
/// report would fail the linkers that a driver starts.
const OPTIONS: &str = "verify_asan_link_order=0:detect_leaks=0:allocator_may_return_null=1:handle_abort=1:\
                       handle_sigill=1:print_legend=0:color=never";

pub const OPTIONS_VARIABLE: &str = "ASAN_OPTIONS";

/// Ours, and then the target's or the user's, which win.
pub fn options(of_target: Option<&str>) -> String {
    let own = of_target.map(str::to_owned).or_else(|| env::var(OPTIONS_VARIABLE).ok());
    own.map_or(OPTIONS.into(), |own| format!("{OPTIONS}:{own}"))
}

pub fn is_runtime(file_name: &str) -> bool {
    ["libasan.so", "libclang_rt.asan"].iter().any(|start| file_name.starts_with(start))
}

/// Whether this process runs under it.
pub fn is_active() -> bool {
    // SAFETY: it only looks a name up.
    !unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"__asan_init".as_ptr()) }.is_null()
}
