//! Describes a worker's crash from its stderr, with the frames of the backtrace demangled.

use itertools::Itertools;
use regex::regex;

use crate::case::Phase;

const SHOWN_FRAMES: usize = 10;
const SHOWN_LINES: usize = 40;
/// The prefix of the line that a worker prints before it unwinds, because unwinding fails on a corrupted stack.
const FAULT_PREFIX: &str = "fault at ";
const UNNAMED_FILE: &str = "generated code";
const CLFUZZ_FILES: [&str; 2] = ["clfuzz", "exe"];
/// The libraries that a call to `abort` passes through.
const RUNTIME_LIBRARIES: [&str; 5] = ["libc.so", "libc-", "libstdc++", "libgcc", "libpthread"];

pub(super) struct Frame {
    pub name: String,
    file: String,
}

pub(super) fn function_name(symbol: &str) -> String {
    let bare = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let name = cpp_demangle::Symbol::new(symbol).ok().and_then(|mangled| mangled.demangle_with_options(&bare).ok());
    regex!("::h[0-9a-f]{16}$").replace(name.as_deref().unwrap_or(symbol), "").into()
}

impl Frame {
    /// Parses a line that `backtrace_symbols` or [`describe_crash`] wrote.
    pub(super) fn parse(line: &str) -> Option<Frame> {
        let raw = regex!(r"^(?:.*/)?([^/(]*?)(?:\(([^+)]*)\+?([^)]*)\))? ?\[0x[0-9a-f]+\]$");
        if let Some((name, file)) = line.strip_prefix("  at ").and_then(|rest| rest.rsplit_once(", in ")) {
            return Some(Frame { name: name.into(), file: file.into() });
        }
        let frame = raw.captures(line.strip_prefix(FAULT_PREFIX).unwrap_or(line))?;
        let [file, symbol, offset] = [1, 2, 3].map(|group| frame.get(group).map_or("", |it| it.as_str()));
        let name = match (file, symbol) {
            ("", _) => "no name".into(),
            (_, "") => format!("{}+{offset}", file.split(".so").next().unwrap_or_default()),
            _ => function_name(symbol),
        };
        Some(Frame { name, file: if file.is_empty() { UNNAMED_FILE } else { file }.into() })
    }

    /// Whether the frame is in a kernel's code. A driver compiles a kernel into memory, or into a file that is named
    /// after the kernel.
    pub(super) fn is_kernel(&self) -> bool {
        !self.file.starts_with("lib")
    }
}

/// How many frames at the top of a worker's backtrace belong to signal handlers. A driver's own handler may have run
/// before clfuzz's, and every handler returns to the same trampoline in the C library.
fn frames_of_handlers(frames: &[Frame]) -> usize {
    let is_from_worker = frames.first().is_some_and(|top| CLFUZZ_FILES.iter().any(|name| top.file.starts_with(name)));
    let trampoline = frames.iter().find(|frame| frame.file.starts_with("libc.so")).filter(|_| is_from_worker);
    trampoline.and_then(|it| frames.iter().rposition(|frame| frame.name == it.name)).map_or(0, |last| last + 1)
}

/// The frames in `text`, starting at the first frame outside signal handlers, the runtime libraries and clfuzz.
pub(super) fn frames(text: &str) -> Vec<Frame> {
    let (faults, unwound): (Vec<&str>, Vec<&str>) = text.lines().partition(|line| line.starts_with(FAULT_PREFIX));
    let of = |lines: Vec<&str>| {
        let is_runtime =
            |frame: &Frame| CLFUZZ_FILES.iter().chain(&RUNTIME_LIBRARIES).any(|name| frame.file.starts_with(name));
        let frames = lines.into_iter().filter_map(Frame::parse).collect_vec();
        let handlers = frames_of_handlers(&frames);
        frames.into_iter().skip(handlers).skip_while(is_runtime).collect_vec()
    };
    Some(of(unwound)).filter(|frames| !frames.is_empty()).unwrap_or_else(|| of(faults))
}

/// Says whether a crash happened in the compiler, the kernel or the runtime. Some drivers compile when a kernel is
/// launched, so the phase alone does not decide that.
pub fn crashed_component(phase: Phase, text: &str) -> Option<&'static str> {
    let compiler_pattern = regex!("(?i)llvm|clang|compil|codegen|nir_|spirv");
    let frames = frames(text);
    let is_in_compiler =
        |frame: &Frame| compiler_pattern.is_match(&frame.name) || compiler_pattern.is_match(&frame.file);
    match frames.first() {
        _ if phase == Phase::Build => Some("the compiler"),
        Some(top) if top.is_kernel() => Some("the kernel"),
        Some(_) if frames.iter().any(is_in_compiler) => Some("the compiler"),
        Some(_) => Some("the runtime"),
        None => None,
    }
}

/// Describes a crash: the signal and where it arose, the driver's messages, and the top frames.
pub fn describe_crash(phase: Phase, status: &str, stderr: &str) -> String {
    let place = crashed_component(phase, stderr).map(|place| format!(" in {place}")).unwrap_or_default();
    // A sanitizer's stack traces end in clfuzz's own frames, which say nothing about the driver.
    let is_message = |line: &&str| !line.is_empty() && Frame::parse(line).is_none() && !line.contains("/clfuzz+0x");
    let mut messages = stderr.lines().filter(is_message).collect_vec();
    let allocator_symbols = ["malloc", "calloc", "realloc", "free"].map(|name| format!("{name}+"));
    let is_allocator =
        |line: &str| line.contains("libc.so") && allocator_symbols.iter().any(|name| line.contains(name));
    messages.extend(stderr.lines().any(is_allocator).then_some("corrupted heap: the C library's allocator failed"));
    // A sanitizer's report is shown from its start. Any other output is shown by its last lines.
    let start = messages.iter().position(|line| line.contains("ERROR: AddressSanitizer"));
    let messages = messages[start.unwrap_or(messages.len().saturating_sub(SHOWN_LINES))..].iter().take(SHOWN_LINES);
    let frames = frames(stderr).into_iter().take_while(|frame| frame.file != CLFUZZ_FILES[0]).take(SHOWN_FRAMES);
    let frames = frames.map(|Frame { name, file }| format!("  at {name}, in {file}"));
    [format!("{status}{place}")].into_iter().chain(messages.map(|&line| line.into())).chain(frames).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_named_and_tell_the_compiler_from_the_kernel() {
        let handler = "clfuzz(+0x1)[0x55]\n/lib/libc.so.6(+0x3c050) [0x7f]";
        let of = |stderr: &str| describe_crash(Phase::Run, "signal: 11", stderr);
        assert_eq!(
            of(&format!(
                "oh dear\n{handler}\n/opt/libLLVM.so.19(_ZN4llvm5Value7setNameEi+0x2f)[0x7f]\n/opt/libcl.so.2(+0xbe)[0x7f]"
            )),
            "signal: 11 in the compiler\noh dear\n  at llvm::Value::setName, in libLLVM.so.19\n  at libcl+0xbe, in libcl.so.2"
        );
        assert_eq!(of("fault at /tmp/k.so(run_k+0x2c)[0x7f]"), "signal: 11 in the kernel\n  at run_k, in k.so");
        assert_eq!(of(&format!("{handler}\n[0x7f]")), "signal: 11 in the kernel\n  at no name, in generated code");
    }

    #[test]
    fn a_drivers_own_signal_handler_does_not_hide_the_crash() {
        let (trampoline, handler) = ("/lib/libc.so.6(+0x3c050)[0x7f]", "/opt/libcl.so(OnSignal+0x1)[0x7f]");
        let raised_again = format!("{trampoline}\n/lib/libc.so.6(raise+0x12)[0x7f]\n{handler}");
        for between in [raised_again.as_str(), handler] {
            let stderr = format!("exe(+0x1)[0x55]\n{between}\n{trampoline}\n/opt/libcl.so(launch+0x9)[0x7f]");
            assert_eq!(
                describe_crash(Phase::Run, "signal: 11", &stderr),
                "signal: 11 in the runtime\n  at launch, in libcl.so"
            );
        }
    }
}
