//! What stays the same in a driver's words from one occurrence of a bug to the next.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Captures, Regex};

use super::crash::{Frame, frames, function_name};
use crate::case::{Found, Verdict};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)assertion .*failed|LLVM ERROR.*|UNREACHABLE executed.*|panicked at.*|terminate called.*|SPIR-V parsing FAILED.*|[a-z ]*\berror\b.*",
    )
});
/// Whatever wrote out of bounds is long gone when the allocator trips over it.
static HEAP_DAMAGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?m)^(\w+\(\): |double free|corrupted )|libc\.so[.\d]*\((__libc_)?(malloc|calloc|realloc|c?free)\+")
});
/// A place in the driver's source or binary, which is kept; and the names and numbers of a case, which are not.
static PARTICULAR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"([\w-]+\.(?:c|cc|cpp|h|rs):\d+|[\w.-]+\+0x[0-9a-f]+)|_(m\d+_)?k\d*_|\b(m\d+_)?(k|helper|lut|state|tile|S|U)\d*\b|\b(v\d+)?[if]\d+\b|%[\w.]+|\b0x[0-9a-f]+|\d+",
    )
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symptom {
    pub verdict: Verdict,
    /// Empty for wrong values, hangs, a damaged heap, and crashes in the kernel's own code.
    pub message: String,
}

impl Symptom {
    pub fn new(verdict: Verdict, evidence: &str) -> Symptom {
        let generalise = |found: &Captures| found.get(1).map_or("_", |place| place.as_str()).to_owned();
        Symptom { verdict, message: PARTICULAR.replace_all(&headline(verdict, evidence), generalise).into() }
    }

    pub fn of(found: &Found) -> Symptom {
        Symptom::new(found.verdict, &found.evidence)
    }

    /// Whether the words name a bug. An error code alone has too many causes.
    pub fn is_specific(&self) -> bool {
        !self.message.is_empty() && (self.verdict != Verdict::ApiError || self.message.contains(": "))
    }

    /// Without the offsets and line numbers, which move when the driver is built again.
    pub fn without_numbers(&self) -> String {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"0x[0-9a-f]+|\d+"));
        NUMBER.replace_all(&self.message, "_").into()
    }
}

/// The words of `evidence` that tell most, on one line.
fn headline(verdict: Verdict, evidence: &str) -> String {
    let (first, rest) = evidence.split_once('\n').unwrap_or((evidence, ""));
    let is_words = |line: &&str| {
        !line.trim().is_empty()
            && Frame::parse(line).is_none()
            && !line.ends_with(" generated.")
            && !line.contains(" warning: ")
    };
    let complaint = || evidence.lines().filter(is_words).find_map(|line| Some(tidy(COMPLAINT.find(line)?.as_str())));
    match verdict {
        Verdict::Rejected => complaint(),
        Verdict::BuildCrash | Verdict::RunCrash if evidence.contains("AddressSanitizer") => sanitizer_report(evidence),
        Verdict::BuildCrash | Verdict::RunCrash if HEAP_DAMAGE.is_match(evidence) => None,
        Verdict::BuildCrash | Verdict::RunCrash => {
            let before_abort = || rest.lines().rfind(is_words).filter(|_| first.contains("SIGABRT")).map(tidy);
            complaint().or_else(before_abort).or_else(|| top_frames(evidence))
        }
        Verdict::ApiError => {
            let call = first.split(" (").next().unwrap_or(first).to_owned();
            let said = rest.lines().filter(is_words).take(2).map(tidy).join(" ");
            Some(if said.is_empty() { call } else { format!("{call}: {said}") })
        }
        _ => None,
    }
    .unwrap_or_default()
}

/// The headline, and the line after it if it only introduces that.
pub fn quotation(verdict: Verdict, evidence: &str) -> String {
    let headline = headline(verdict, evidence);
    let next = evidence.lines().map(tidy).skip_while(|line| !line.ends_with(&headline)).nth(1);
    match next.filter(|_| headline.ends_with(':')) {
        Some(next) => format!("{headline} {next}"),
        None => headline,
    }
}

/// Without a logger's columns, folders, temporary files and mangling.
fn tidy(line: &str) -> String {
    static PATH: LazyLock<Regex> = LazyLock::new(|| pattern(r"[^\s(]*/([\w-]+\.(?:c|cc|cpp|h|rs):\d+)?[^\s/)]*"));
    static MANGLED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b_Z\w+"));
    let line = PATH.replace_all(line.rsplit(" | ").next().unwrap_or(line), "$1");
    MANGLED.replace_all(&line, |symbol: &Captures| function_name(&symbol[0])).split_whitespace().join(" ")
}

fn sanitizer_report(evidence: &str) -> Option<String> {
    static KIND: LazyLock<Regex> = LazyLock::new(|| pattern(r"AddressSanitizer: ([\w-]+)"));
    static CALLER: LazyLock<Regex> = LazyLock::new(|| pattern(r"#\d+ 0x\w+ in ([^\s(]+)"));
    let callers = CALLER.captures_iter(evidence).map(|frame| frame[1].to_owned()).filter(|it| !it.starts_with("__"));
    Some(format!("{} in {}", &KIND.captures(evidence)?[1], callers.take(2).join(" < ")))
}

fn top_frames(evidence: &str) -> Option<String> {
    let frames = frames(evidence);
    frames.first().filter(|top| !top.is_kernel()).map(|_| frames.iter().take(2).map(|frame| &frame.name).join(" < "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::Phase;
    use crate::identity::describe_crash;

    fn crash(status: &str, stderr: &str) -> String {
        let [raw, named] = [format!("{status}\n{stderr}"), describe_crash(Phase::Run, status, stderr)];
        assert_eq!(Symptom::new(Verdict::RunCrash, &raw), Symptom::new(Verdict::RunCrash, &named));
        Symptom::new(Verdict::RunCrash, &raw).message
    }

    #[test]
    fn a_complaint_loses_what_is_the_cases_and_keeps_what_is_the_drivers() {
        let abort = |said| crash("signal: 6 (SIGABRT)", said);
        assert_eq!(abort("clfuzz: /a/b.cc:12: f(): Assertion `n < 77' failed."), "Assertion `n < _' failed");
        assert_eq!(abort("thread 'a' panicked at ../src/program.rs:588:14"), "panicked at program.rs:588");
        assert_eq!(abort("1 warning generated.\nNo way to block 7.\n"), "No way to block _.");
        assert_eq!(abort("1 warning generated."), "");
        let of = |log| Symptom::new(Verdict::Rejected, log);
        assert_eq!(of("a.cl:3:5: error: bad thing in m3_k"), of("b.cl:9:1: error: bad thing in k"));
        assert_ne!(of("error: bad thing"), of("error: other thing"));
    }

    #[test]
    fn a_crash_without_words_is_known_by_its_top_frames_unless_they_are_the_kernels() {
        let of = |top: &str| {
            crash("signal: 11 (SIGSEGV)", &format!("clfuzz(+0x1)[0x55]\n{top}\n/opt/libcl.so.2(+0xbeef)[0x7f]"))
        };
        assert_eq!(
            of("/opt/libLLVM.so.19(_ZN4llvm5Value7setNameEi+0x2f)[0x7f]"),
            "llvm::Value::setName < libcl+0xbeef"
        );
        assert_eq!([of("/tmp/AB/k.so(run_k+0x2f)[0x7f]"), of("[0x7f]")], [""; 2]);
    }

    #[test]
    fn a_quotation_goes_on_after_a_colon() {
        let of = |log| quotation(Verdict::Rejected, log);
        assert_eq!(of("Errors, error in linking: \nNo symbol _Z3absi\nmore"), "error in linking: No symbol abs");
        assert_eq!(of("error: bad thing\nmore"), "error: bad thing");
    }

    #[test]
    fn a_damaged_heap_says_nothing_of_who_damaged_it() {
        for said in ["free(): invalid pointer", "corrupted top size", "/lib/libc.so.6(malloc+0x9)[0x7f]"] {
            assert_eq!(crash("signal: 6 (SIGABRT)", &format!("{said}\n/opt/libsim.so(_ZN3Sim4stepEv+0x1)[0x7f]")), "");
        }
    }

    #[test]
    fn a_kernels_name_inside_a_symbol_is_left_out() {
        let of =
            |name: &str| Symptom::new(Verdict::ApiError, &format!("clFinish gave CL_A\nno symbol run_{name}_group"));
        assert!([of("k"), of("k1"), of("m12_k"), of("m0_k1")].iter().all_equal());
    }

    #[test]
    fn an_error_code_tells_only_with_the_drivers_words() {
        let of = |evidence| Symptom::new(Verdict::ApiError, evidence);
        assert!(!of("clFinish gave CL_OUT_OF_RESOURCES (-5)").is_specific());
        let logged = of("clFinish gave CL_A (-1)\n[10:17] in fn f | ERROR | /tmp/Xy/k.so: undefined symbol: _Z3absi");
        assert!(logged.is_specific() && logged.message == "clFinish gave CL_A: undefined symbol: abs", "{logged:?}");
    }
}
