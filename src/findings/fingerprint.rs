//! What stays the same in a driver's last words from one occurrence of a bug to the next.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use crate::case::Verdict;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)assertion .*failed|LLVM ERROR.*|UNREACHABLE executed.*|panicked at.*|terminate called.*|SPIR-V parsing FAILED.*|[a-z ]*\berror\b.*",
    )
});
/// A line from `backtrace_symbols`: the file, and the symbol or else the offset.
static FRAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:.*/)?([^/(]*)(?:\(([^+)]*)\+?([^)]*)\))? ?\[0x[0-9a-f]+\]$"));
/// Whatever wrote out of bounds is long gone when the allocator trips over it.
static HEAP_DAMAGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)^(\w+\(\): |double free|corrupted )|libc\.so[.\d]*\((__libc_)?(malloc|calloc|realloc|c?free)\+")
});
static PARTICULAR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"\S*/\S*|\b(m\d+_)?(k|helper|lut|state|tile|S|U)\d*\b|\b_Z\w+|\b(v\d+)?[if]\d+\b|\b0x[0-9a-f]+|\d+"#)
});

/// Empty where the words do not tell bugs apart: for wrong values, hangs, a damaged heap, and crashes in the kernel's
/// own code.
pub fn fingerprint(verdict: Verdict, evidence: &str) -> String {
    let complaint = || {
        let line = evidence.lines().filter(|line| !FRAME.is_match(line)).find_map(|line| COMPLAINT.find(line))?;
        Some(generalised(line.as_str()))
    };
    match verdict {
        Verdict::Rejected => complaint(),
        Verdict::BuildCrash | Verdict::RunCrash if evidence.contains("AddressSanitizer") => sanitizer_report(evidence),
        Verdict::BuildCrash | Verdict::RunCrash if HEAP_DAMAGE.is_match(evidence) => None,
        Verdict::BuildCrash | Verdict::RunCrash => {
            complaint().or_else(|| top_frames(evidence)).or_else(|| words_before_abort(evidence))
        }
        // NVIDIA reports any wild access so.
        Verdict::ApiError if evidence.contains("CL_OUT_OF_RESOURCES") => None,
        Verdict::ApiError => {
            let (call, said) = evidence.split_once('\n').unwrap_or((evidence, ""));
            Some(format!("{call} {}", generalised(&said.lines().take(2).join(" "))).trim_end().into())
        }
        _ => None,
    }
    .unwrap_or_default()
}

/// Without the paths, names and numbers that change from case to case.
fn generalised(words: &str) -> String {
    PARTICULAR.replace_all(words, "_").split_whitespace().join(" ")
}

fn sanitizer_report(evidence: &str) -> Option<String> {
    static KIND: LazyLock<Regex> = LazyLock::new(|| pattern(r"AddressSanitizer: ([\w-]+)"));
    static CALLER: LazyLock<Regex> = LazyLock::new(|| pattern(r"#\d+ 0x\w+ in ([^\s(]+)"));
    let callers = CALLER.captures_iter(evidence).map(|frame| frame[1].to_owned()).filter(|it| !it.starts_with("__"));
    Some(format!("{} in {}", &KIND.captures(evidence)?[1], callers.take(2).join(" < ")))
}

fn words_before_abort(evidence: &str) -> Option<String> {
    let (status, said) = evidence.split_once('\n')?;
    let last = said.lines().rfind(|line| !line.trim().is_empty() && !FRAME.is_match(line))?;
    (status.contains("SIGABRT") && !last.ends_with(" generated.")).then(|| generalised(last))
}

fn top_frames(evidence: &str) -> Option<String> {
    const RUNTIME: [&str; 6] = ["clfuzz", "libc.so", "libc-", "libstdc++", "libgcc", "libpthread"];
    let frames = evidence.lines().filter_map(|line| FRAME.captures(line));
    let mut frames = frames.skip_while(|frame| RUNTIME.iter().any(|name| frame[1].starts_with(name))).peekable();
    frames.peek().filter(|top| top[1].starts_with("lib"))?;
    let name = |frame: regex::Captures| match frame.get(2).filter(|symbol| !symbol.is_empty()) {
        Some(symbol) => function_name(symbol.as_str()),
        None => format!(
            "{}+{}",
            frame[1].split(".so").next().unwrap_or_default(),
            frame.get(3).map_or("", |offset| offset.as_str())
        ),
    };
    Some(frames.take(2).map(name).join(" < "))
}

fn function_name(symbol: &str) -> String {
    let bare = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let name = cpp_demangle::Symbol::new(symbol).ok().and_then(|mangled| mangled.demangle_with_options(&bare).ok());
    name.unwrap_or_else(|| symbol.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_assertion_is_the_same_whatever_the_paths_and_numbers() {
        let [first, second] = [("/a/b.cc:12", 3), ("/c/b.cc:14", 77)].map(|(place, number)| {
            fingerprint(
                Verdict::BuildCrash,
                &format!("signal: 6\nclfuzz: {place}: f(): Assertion `n < {number}' failed."),
            )
        });
        assert_eq!(first, "Assertion `n < _' failed");
        assert_eq!(first, second);
    }

    #[test]
    fn a_crash_without_words_is_known_by_its_top_frames() {
        let evidence = "signal: 11 (SIGSEGV)\nclfuzz(+0x1234)[0x55aa]\n/lib/libc.so.6(+0x3c050)[0x7f01]\n\
            /opt/libLLVM.so.19(_ZN4llvm5Value7setNameEi+0x2f)[0x7f02]\n/opt/libpocl.so.2(+0xbeef)[0x7f03]\n/opt/libpocl.so.2(+0x1)[0x7f04]";
        assert_eq!(fingerprint(Verdict::RunCrash, evidence), "llvm::Value::setName < libpocl+0xbeef");
    }

    #[test]
    fn a_crash_in_the_kernel_has_no_fingerprint() {
        for top in ["/tmp/AB/k.so(_pocl_kernel_k_workgroup+0x2f)[0x7f02]", "[0x7f02]"] {
            let evidence = format!(
                "signal: 11 (SIGSEGV)\nclfuzz(+0x1)[0x55]\n/lib/libc.so.6(+0x3)[0x7f]\n{top}\n/opt/libpocl.so.2(+0xb)[0x7f]"
            );
            assert_eq!(fingerprint(Verdict::RunCrash, &evidence), "");
        }
    }

    #[test]
    fn an_abort_is_known_by_its_last_words() {
        let of = |said| fingerprint(Verdict::RunCrash, &format!("signal: 6 (SIGABRT)\n{said}"));
        assert_eq!(of("1 warning generated.\nNo way to block 7.\n"), "No way to block _.");
        assert_eq!(of("1 warning generated."), "");
    }

    #[test]
    fn a_damaged_heap_says_nothing_of_who_damaged_it() {
        let caller = "/opt/libsim.so(_ZN3Sim4stepEv+0x1)[0x7f]";
        for said in ["free(): invalid pointer", "corrupted top size", "/lib/libc.so.6(malloc+0x9)[0x7f]"] {
            assert_eq!(fingerprint(Verdict::RunCrash, &format!("signal: 6 (SIGABRT)\n{said}\n{caller}")), "");
        }
    }

    #[test]
    fn different_diagnostics_stay_apart() {
        let of = |log| fingerprint(Verdict::Rejected, log);
        assert_eq!(of("a.cl:3:5: error: bad thing in m3_k"), of("b.cl:9:1: error: bad thing in k"));
        assert_ne!(of("error: bad thing"), of("error: other thing"));
    }
}
