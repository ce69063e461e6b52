//! Adds run-time checks to the textual LLVM IR of a kernel, for the undefined behaviour that Oclgrind does not detect.
//!
//! clang's `-fsanitize` emits intrinsics that Oclgrind cannot run, and has no check for aliasing or uninitialised reads. The
//! checks here are plain IR. A check that fails reads from an invalid address that encodes its site, and Oclgrind logs that read.

mod images;
mod memory;
mod operations;
mod syntax;

use std::collections::HashMap;
use std::fmt::Write;

use indexmap::IndexSet;
use itertools::Itertools;
use regex::{Regex, regex};

use crate::case::Case;
pub use syntax::Location;
use syntax::{Instruction, Metadata};

/// The clang options that keep type-based alias tags and lifetime markers in the IR, and yet optimise nothing.
pub const FRONT_END_OPTIONS: &str = "-O1 -disable-llvm-passes";

/// The low three bytes of each word of uninitialised memory, in the two runs of a kernel.
const SIGNATURES: [u32; 2] = [0xC3_A5E1, 0x3C_5A1E];
/// Each byte of an unspecified result, in the two runs.
const UNSPECIFIED_BYTES: [u8; 2] = [0x5B, 0xA4];

/// What a failed check says about the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The behaviour is undefined.
    Undefined,
    /// Only one value is unspecified, and the outputs need not depend on that value.
    Unspecified,
    /// A value looks like uninitialised memory. It is that only if the check fails alike in both runs.
    Uninitialised,
}

#[derive(Clone, Debug)]
struct Site {
    what: String,
    severity: Severity,
    location: Option<Location>,
}

/// A check that has failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub what: String,
    pub severity: Severity,
    pub location: Option<Location>,
    /// The global id of the work-item, such as `(3,0,0)`.
    pub work_item: String,
}

/// A module with checks.
pub struct Instrumented {
    code: String,
    sites: Vec<Site>,
}

/// The state of the rewrite of one module.
struct Rewriter<'a> {
    case: &'a Case,
    module: &'a str,
    metadata: Metadata<'a>,
    /// The rewritten lines so far.
    code: String,
    sites: Vec<Site>,
    /// The text of each generated function after its name, with its result type. The function's index is its name.
    helpers: IndexSet<(String, String)>,
    /// The declarations that the checks need, by the names of their functions.
    declarations: HashMap<String, String>,
    /// The C types that loads and stores access. A type's index is its tag.
    types: IndexSet<&'a str>,
    temporaries: usize,
}

impl Rewriter<'_> {
    fn emit(&mut self, instruction: impl AsRef<str>) {
        _ = writeln!(self.code, "  {}", instruction.as_ref());
    }

    /// Emits `instruction`, and returns the name of its result.
    fn compute(&mut self, instruction: impl AsRef<str>) -> String {
        self.temporaries += 1;
        let name = format!("%clfuzz.{}", self.temporaries);
        self.emit(format!("{name} = {}", instruction.as_ref()));
        name
    }

    fn add_site(&mut self, at: &Instruction, what: impl Into<String>, severity: Severity) -> usize {
        self.sites.push(Site { what: what.into(), severity, location: self.metadata.location(at) });
        self.sites.len() - 1
    }

    fn rewrite_function(&mut self, header: &str, lines: &[&str]) {
        let instructions = lines.iter().map(|line| Instruction::parse(line)).collect_vec();
        let variables = memory::Variables::of(&instructions);
        let labels = instructions.iter().take_while(|it| it.is_label()).count();
        _ = writeln!(self.code, "{header}");
        for (index, instruction) in instructions.iter().enumerate() {
            if index == labels {
                self.fill_local_memory(header);
            }
            self.check_folded_operands(instruction);
            let check = operations::check_for(instruction).or_else(|| self.image_check_for(instruction, &instructions));
            match check {
                Some(check) => self.emit_with_check(instruction, check),
                None => _ = writeln!(self.code, "{}", instruction.line),
            }
            self.check_memory_after(instruction, &variables);
        }
    }
}

impl Instrumented {
    /// Adds the checks to `module`, which is the IR of the program of `case` under [`FRONT_END_OPTIONS`].
    pub fn new(module: &str, case: &Case) -> Instrumented {
        let (code, sites, helpers, types, temporaries) = Default::default();
        let declarations = include_str!("runtime.ll").lines().filter(|line| line.starts_with("declare"));
        let declarations =
            declarations.flat_map(|line| Some((syntax::function_name(line)?.into(), line.into()))).collect();
        let mut rewriter = Rewriter {
            case,
            module,
            metadata: Metadata::of(module),
            code,
            sites,
            helpers,
            declarations,
            types,
            temporaries,
        };
        let mut lines = module.lines();
        while let Some(line) = lines.next() {
            if line.starts_with("define") {
                rewriter.rewrite_function(line, &lines.by_ref().take_while_inclusive(|it| *it != "}").collect_vec());
            } else {
                _ = writeln!(rewriter.code, "{line}");
            }
        }
        let Rewriter { mut code, sites, helpers, mut declarations, .. } = rewriter;
        for (index, (result, rest)) in helpers.iter().enumerate() {
            _ = writeln!(code, "define spir_func {result} @clfuzz.check.{index}{rest}");
        }
        let present = module.lines().filter(|line| line.starts_with("de")).filter_map(syntax::function_name);
        present.for_each(|name| _ = declarations.remove(name));
        code += &declarations.into_values().sorted().join("\n");
        Instrumented { code, sites }
    }

    /// The two modules to run. They differ in the contents of uninitialised memory and in every unspecified result.
    pub fn modules(&self) -> [String; 2] {
        [0, 1].map(|run| {
            // The top byte differs between neighbouring words, so that two uninitialised values do not cancel out.
            let top_byte = |word: u32| [word * 167, word * 39 + 255][run] & 0x7F | ((word + run as u32) & 1) << 7;
            let words = (0..256).map(|word| format!("i32 {}", (top_byte(word) << 24 | SIGNATURES[run]) as i32));
            let runtime = include_str!("runtime.ll").lines().filter(|line| !line.starts_with("declare")).join("\n");
            let runtime = runtime
                .replace("$SITES", &(self.sites.len() + 1).to_string())
                .replace("$SIGNATURE", &SIGNATURES[run].to_string())
                .replace("$UNINITIALISED", &words.format(", ").to_string())
                .replace("$UNSPECIFIED", &format!("\\{:02X}", UNSPECIFIED_BYTES[run]).repeat(128));
            format!("{}\n{runtime}\n", self.code)
        })
    }

    /// Whether one of Oclgrind's reports comes from a check.
    pub fn is_own_report(report: &str) -> bool {
        report_pattern().is_match(report)
    }

    /// The checks that have failed, in order, according to Oclgrind's logs of the two runs.
    pub fn violations(&self, logs: [&str; 2]) -> Vec<Violation> {
        let [first, second] =
            logs.map(|log| report_pattern().captures_iter(log).map(|it| it.extract::<3>().1).collect_vec());
        let violation = |report @ &[detail, site, work_item]: &[&str; 3]| {
            let site_at = |digits: &str| self.sites.get(usize::from_str_radix(digits, 16).ok()?);
            let Site { mut what, severity, location } = site_at(site)?.clone();
            if what.contains(memory::STORE) {
                let store = site_at(detail)?;
                let line = store.location.as_ref().map(|it| format!(" in line {}", it.line)).unwrap_or_default();
                what = what.replace(memory::STORE, &format!("{}{line}", store.what));
            }
            let is_real = severity != Severity::Uninitialised || second.contains(report);
            is_real.then(|| Violation { what, severity, location, work_item: work_item.into() })
        };
        first.iter().filter_map(violation).unique_by(|it| (it.what.clone(), it.location.clone())).collect()
    }
}

/// Matches the invalid read of `clfuzz.report`, and captures its detail, its site and its work-item.
fn report_pattern() -> &'static Regex {
    regex!(r"address 0xc1f0([0-9a-f]{6})([0-9a-f]{6})\s+Kernel: .*\s+Entity: Global(\(\S+\))")
}
