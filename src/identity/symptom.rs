//! The part of a driver's error message that stays the same from one occurrence of a bug to the next.

use std::borrow::Cow;

use itertools::Itertools;
use regex::{Captures, Regex, regex};

use super::crash::{Frame, frames, function_name};
use crate::case::{Found, Verdict};

fn error_message() -> &'static Regex {
    regex!(
        r"(?i)assertion .*failed|LLVM ERROR.*|UNREACHABLE executed.*|panicked at.*|terminate called.*|SPIR-V parsing FAILED.*|^(?-i:Invalid|Requires)[a-z]+: .*|[a-z ]*\berror\b.*"
    )
}

/// Matches signs of heap corruption. The allocator detects it long after the bad write, so the message identifies no
/// bug.
fn heap_corruption() -> &'static Regex {
    regex!(r"(?m)^(\w+\(\): |double free|corrupted )|libc\.so[.\d]*\((__libc_)?(malloc|calloc|realloc|c?free)\+")
}

/// Group 1 matches a location in the driver's source or binary, which a symptom keeps. The other alternatives match the
/// names and numbers of one case, which a symptom replaces with `_`.
fn variable_part() -> &'static Regex {
    regex!(
        r"([\w-]+\.(?:c|cc|cpp|h|rs):\d+|[\w.-]+\+0x[0-9a-f]+)|_(m\d+_)?k\d*_|\b(m\d+_)?(k|helper|lut|state|tile|S|U)\d*\b|\b(v\d+)?[if]\d+\b|%[\w.]+|\b0x[0-9a-f]+|\d+"
    )
}

#[derive(Clone, Debug)]
pub struct Symptom {
    pub verdict: Verdict,
    /// The normalised error message. It is empty for wrong values, hangs, heap corruption, and crashes in the kernel's
    /// own code.
    pub message: String,
}

impl PartialEq for Symptom {
    fn eq(&self, other: &Symptom) -> bool {
        self.verdict == other.verdict && (self.message == other.message || self.essence() == other.essence())
    }
}

impl Symptom {
    /// The message without the details that depend on the case and that stored messages have: which call was the first to
    /// report an error that the driver has explained, and which work-item function or variable the explanation names.
    fn essence(&self) -> Cow<'_, str> {
        let detail = regex!(
            r"^[^:]* gave (CL_\w+: )|\b(?:get)?_(?:(?:global|local|group)_(?:id|size|offset)|num_groups|work_dim)(?:_[xyz])?\b"
        );
        detail.replace_all(&self.message, "$1")
    }

    pub fn new(verdict: Verdict, evidence: &str) -> Symptom {
        let generalise = |found: &Captures| found.get(1).map_or("_", |place| place.as_str()).to_owned();
        Symptom { verdict, message: variable_part().replace_all(&headline(verdict, evidence), generalise).into() }
    }

    pub fn of(found: &Found) -> Symptom {
        Symptom::new(found.verdict, &found.evidence)
    }

    /// Whether the message is enough to identify a bug. An error code alone has too many causes, and so has a message that
    /// only names the stage that failed.
    pub fn is_specific(&self) -> bool {
        !self.message.is_empty()
            && !regex!(r"^[\w ]*error: \w+ failed$").is_match(&self.message)
            && (self.verdict != Verdict::ApiError || self.message.contains(": "))
    }

    /// The message without the words that name one of the built-ins `functions`. A message that names a built-in also loses
    /// its numbers, because the driver reports each built-in at a line of its own.
    pub fn without_names<'a>(&self, functions: impl Iterator<Item = &'a str>) -> String {
        let word_pattern = regex!(r"\w+");
        let functions = functions.collect_vec();
        let is_name = |word: &str| functions.iter().any(|name| format!("_{word}").contains(&format!("_{name}")));
        if !word_pattern.find_iter(&self.message).any(|word| is_name(word.as_str())) {
            return self.essence().into();
        }
        let mask = |word: &Captures| if is_name(&word[0]) { "_".to_owned() } else { word[0].to_owned() };
        word_pattern.replace_all(&self.without_numbers(), mask).into()
    }

    /// Whether two failures have the same verdict and message, apart from the numbers that change from build to build.
    pub fn is_alike(&self, other: &Symptom) -> bool {
        self.verdict == other.verdict && self.without_numbers() == other.without_numbers()
    }

    /// The message without offsets and line numbers, which change when the driver is rebuilt.
    pub fn without_numbers(&self) -> String {
        regex!(r"0x[0-9a-f]+|\d+").replace_all(&self.essence(), "_").into()
    }
}

/// The most informative part of `evidence`, on one line.
fn headline(verdict: Verdict, evidence: &str) -> String {
    let (first, rest) = evidence.split_once('\n').unwrap_or((evidence, ""));
    let is_message = |line: &&str| {
        !line.trim().is_empty()
            && Frame::parse(line).is_none()
            && !line.ends_with(" generated.")
            && !line.contains(" warning: ")
    };
    let error_message =
        || evidence.lines().filter(is_message).find_map(|line| Some(normalise(error_message().find(line)?.as_str())));
    match verdict {
        Verdict::Rejected => error_message(),
        Verdict::BuildCrash | Verdict::RunCrash if evidence.contains("AddressSanitizer") => sanitizer_report(evidence),
        Verdict::BuildCrash | Verdict::RunCrash if heap_corruption().is_match(evidence) => None,
        Verdict::BuildCrash | Verdict::RunCrash => {
            let before_abort = || rest.lines().rfind(is_message).filter(|_| first.contains("SIGABRT")).map(normalise);
            error_message().or_else(before_abort).or_else(|| top_frames(evidence))
        }
        Verdict::ApiError => {
            let call = first.split(" (").next().unwrap_or(first).to_owned();
            let message = rest.lines().filter(is_message).take(2).map(normalise).join(" ");
            Some(if message.is_empty() { call } else { format!("{call}: {message}") })
        }
        _ => None,
    }
    .unwrap_or_default()
}

/// The headline of `evidence`. If the headline ends in a colon, the next line is appended.
pub fn quotation(verdict: Verdict, evidence: &str) -> String {
    let headline = headline(verdict, evidence);
    let next = evidence.lines().map(normalise).skip_while(|line| !line.ends_with(&headline)).nth(1);
    match next.filter(|_| headline.ends_with(':')) {
        Some(next) => format!("{headline} {next}"),
        None => headline,
    }
}

/// Returns `line` with symbols demangled, and without a logger's columns, folder names and temporary file names.
/// A list of symbols is cut to one, because its length and its order vary, and a reduction could not remove any of them.
fn normalise(line: &str) -> String {
    let path = regex!(r"[^\s(]*/([\w-]+\.(?:c|cc|cpp|h|rs):\d+)?[^\s/)]*");
    let line = path.replace_all(line.rsplit(" | ").next().unwrap_or(line), "$1");
    let line = regex!(r"\b_Z\w+").replace_all(&line, |symbol: &Captures| function_name(&symbol[0]));
    let first_name = |list: &Captures| format!("[ {} ]", list[1].split(", ").min().unwrap_or_default());
    regex!(r"\[ (\w+(?:, \w+)+) \]").replace_all(&line, first_name).split_whitespace().join(" ")
}

/// The kind of error and its top two functions. Inlined functions share their caller's address, and are left out, because
/// accessors such as `size` are at the top of many different bugs.
fn sanitizer_report(evidence: &str) -> Option<String> {
    let kind = &regex!(r"AddressSanitizer: ([\w-]+)").captures(evidence)?[1];
    let frames = regex!(r"#\d+ (0x\w+) in ([^\s(]+)").captures_iter(evidence).map(|frame| frame.extract::<2>().1);
    let callers = frames.coalesce(|inner, outer| if inner[0] == outer[0] { Ok(outer) } else { Err((inner, outer)) });
    let callers = callers.map(|[_, name]| name).filter(|name| !name.starts_with("__") && !name.starts_with("std::"));
    Some(format!("{kind} in {}", callers.take(2).join(" < ")))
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
    fn a_symptom_drops_details_of_the_case_and_keeps_locations_in_the_driver() {
        let abort = |message| crash("signal: 6 (SIGABRT)", message);
        assert_eq!(abort("clfuzz: /a/b.cc:12: f(): Assertion `n < 77' failed."), "Assertion `n < _' failed");
        assert_eq!(abort("thread 'a' panicked at ../src/program.rs:588:14"), "panicked at program.rs:588");
        assert_eq!(abort("1 warning generated.\nNo way to block 7.\n"), "No way to block _.");
        assert_eq!(abort("1 warning generated."), "");
        let of = |log| Symptom::new(Verdict::Rejected, log);
        assert_eq!(of("a.cl:3:5: error: bad thing in m3_k"), of("b.cl:9:1: error: bad thing in k"));
        assert_eq!(
            of("InvalidBitWidth: Invalid bit width in input: 33").message,
            "InvalidBitWidth: Invalid bit width in input: _"
        );
        assert_ne!(of("error: bad thing"), of("error: other thing"));
        assert!(
            of("error: bad thing").is_specific() && !of("Internal compilation error: lowering failed").is_specific()
        );
    }

    #[test]
    fn a_crash_without_a_message_is_identified_by_its_top_frames_outside_the_kernel() {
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
    fn a_sanitizers_report_is_identified_by_functions_that_were_not_inlined() {
        let report = "==1==ERROR: AddressSanitizer: SEGV on unknown address\n#0 0xa in Use::get() const Use.h:66\n\
                      #1 0xa in Loops::save(Value*) Loops.cc:9\n#2 0xb in Loops::run() Loops.cc:2\n#3 0xc in main";
        assert_eq!(crash("exit status: 1", report), "SEGV in Loops::save < Loops::run");
    }

    #[test]
    fn a_list_of_missing_symbols_stands_for_the_first_in_the_alphabet() {
        let of = |list| Symptom::new(Verdict::Rejected, &format!("JIT session error: Symbols not found: [ {list} ]"));
        assert_eq!(of("_Z3maxii, _Z3absDv2_i, _Z3absi"), of("_Z3absi"));
        assert_ne!(of("_Z3maxii, _Z3minii"), of("_Z3absi"));
    }

    #[test]
    fn a_quotation_continues_after_a_colon() {
        let of = |log| quotation(Verdict::Rejected, log);
        assert_eq!(of("Errors, error in linking: \nNo symbol _Z3absi\nmore"), "error in linking: No symbol abs");
        assert_eq!(of("error: bad thing\nmore"), "error: bad thing");
    }

    #[test]
    fn heap_corruption_has_an_empty_message() {
        for message in ["free(): invalid pointer", "corrupted top size", "/lib/libc.so.6(malloc+0x9)[0x7f]"] {
            assert_eq!(
                crash("signal: 6 (SIGABRT)", &format!("{message}\n/opt/libsim.so(_ZN3Sim4stepEv+0x1)[0x7f]")),
                ""
            );
        }
    }

    #[test]
    fn a_kernels_name_inside_a_symbol_is_left_out() {
        let of =
            |name: &str| Symptom::new(Verdict::ApiError, &format!("clFinish gave CL_A\nno symbol run_{name}_group"));
        assert!([of("k"), of("k1"), of("m12_k"), of("m0_k1")].iter().all_equal());
    }

    #[test]
    fn an_error_code_is_specific_only_with_a_message() {
        let of = |evidence| Symptom::new(Verdict::ApiError, evidence);
        assert!(!of("clFinish gave CL_OUT_OF_RESOURCES (-5)").is_specific());
        let logged = of("clFinish gave CL_A (-1)\n[10:17] in fn f | ERROR | /tmp/Xy/k.so: undefined symbol: _Z3absi");
        let unresolved = |call, name| of(format!("{call} gave CL_A (-1)\nundefined symbol: {name}").leak());
        assert_eq!(unresolved("clFinish", "_Z13get_global_idj"), unresolved("A launch's event", "_Z12get_local_idj"));
        assert_eq!(unresolved("clFinish", "_work_dim"), unresolved("clFinish", "_global_offset_z"));
        assert!(
            unresolved("clFinish", "abs") != unresolved("clFinish", "max") && of("a gave CL_A") != of("b gave CL_A")
        );
        assert!(logged.is_specific() && logged.message == "clFinish gave CL_A: undefined symbol: abs", "{logged:?}");
    }
}
