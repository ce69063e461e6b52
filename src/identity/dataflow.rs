//! The data flow that a compiler has made of a kernel, read from its listing. Two spellings of one computation give the same
//! data flow, because the compiler has canonicalised them.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use itertools::Itertools;
use regex::{Regex, regex};

use super::crash::function_name;

/// Stands for the operations from which a driver computes a work-item's id.
const ID: &str = "id";
/// A reduced case may need this many further edges to make the wrong value of a known pattern visible.
const MAX_FURTHER_EDGES: usize = 3;

/// The pairs of an operation and another one that uses its result, on the way to a stored value. Constants and the widths
/// of types are left out, and `min` counts as `max`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dataflow(BTreeSet<(String, String)>);

impl Dataflow {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether this is `pattern` with little else. A single edge is too common to be looked for among others.
    pub fn contains(&self, pattern: &Dataflow) -> bool {
        let further_edges = if pattern.0.len() > 1 { MAX_FURTHER_EDGES } else { 0 };
        !pattern.is_empty() && pattern.0.is_subset(&self.0) && self.0.len() <= pattern.0.len() + further_edges
    }
}

/// What is known of one register.
#[derive(Clone, Default)]
struct Value {
    /// The operations whose results the register holds. There are none for a loaded value or a constant.
    sources: Vec<String>,
    flow: Dataflow,
}

/// How to read one kind of listing.
pub struct Syntax {
    /// The extension of the listing's file.
    extension: &'static str,
    /// An instruction with a result, with the groups `result`, `op` and `operands`.
    definition: Regex,
    /// A store to global memory, with the group `value`.
    store: Regex,
    /// The operations whose result the kernel does not compute, and those that only move their operand.
    input: Regex,
    copy: Regex,
    /// The instructions that read a part of a work-item's id, and the operations that put such parts together.
    id_part: Regex,
    id_arithmetic: Regex,
}

/// The extension, and the regular expressions in the order of the fields of [`Syntax`].
const ROWS: [(&str, [&str; 6]); 3] = [
    (
        "ll",
        [
            r"^\s*(?<result>%\S+) = (?:(?:tail )?call [^@]*@)?(?<op>[\w.]+)(?<operands>.*)",
            r"^\s*store (?<value>.*?), .*addrspace\(1\)",
            r"^(load|alloca|getelementptr)$",
            r"^(bitcast|trunc|freeze|phi)$",
            r"@_Z\d+get_",
            r"^[sz]ext$",
        ],
    ),
    (
        "ptx",
        [
            r"^\s*(?<op>[a-z][\w.]*)\s+(?<result>%\w+),(?<operands>.*)",
            r"^\s*st\.global\S+\s+\[.*?\],(?<value>.*)",
            r"^ld\.",
            r"^mov",
            r"%(n?tid|n?ctaid|envreg)",
            r"^(add|mad|mul\.wide|cvt$)",
        ],
    ),
    (
        "txt",
        [
            r"^[\w\s]*(?<result>%\d+) = (?<op>@?\w+)(?<operands>.*)",
            r"@store_global \((?<value>%\d+)",
            r"^(@load_|load_const)",
            r"^(mov|phi|vec)$",
            r"@load_(workgroup|local_invocation|global_invocation|base)",
            r"^(iadd|imul|u2u)$",
        ],
    ),
];

impl Syntax {
    /// The syntax of the listings whose file name ends in `extension`: LLVM IR, PTX or NIR.
    pub fn of(extension: &str) -> Option<&'static Syntax> {
        static ALL: LazyLock<[Syntax; 3]> = LazyLock::new(|| {
            ROWS.map(|(extension, patterns)| {
                let [definition, store, input, copy, id_part, id_arithmetic] =
                    patterns.map(|it| Regex::new(it).expect("a valid pattern"));
                Syntax { extension, definition, store, input, copy, id_part, id_arithmetic }
            })
        });
        ALL.iter().find(|syntax| syntax.extension == extension)
    }

    /// Reads `listing` from top to bottom, so a value that a loop carries backwards counts as an input.
    pub fn dataflow(&self, listing: &str) -> Dataflow {
        let (mut values, mut stored) = (HashMap::<&str, Value>::new(), Dataflow::default());
        for line in listing.lines() {
            let read = |operands: &str| {
                let registers = regex!(r"%\w+").find_iter(operands).filter_map(|name| values.get(name.as_str()));
                registers.fold(Value::default(), |all, it| Value {
                    sources: all.sources.into_iter().chain(it.sources.clone()).unique().collect(),
                    flow: Dataflow(&all.flow.0 | &it.flow.0),
                })
            };
            if let Some(store) = self.store.captures(line) {
                stored.0.extend(read(&store["value"]).flow.0);
            } else if let Some(definition) = self.definition.captures(line) {
                let (op, mut value) = (operation_name(&definition["op"]), read(&definition["operands"]));
                if self.id_part.is_match(line) || (value.sources == [ID] && self.id_arithmetic.is_match(&op)) {
                    value = Value { sources: vec![ID.into()], ..Value::default() };
                } else if self.input.is_match(&op) {
                    value = Value::default();
                } else if !self.copy.is_match(&op) {
                    let sources = std::mem::replace(&mut value.sources, vec![op.clone()]);
                    value.flow.0.extend(sources.into_iter().filter(|it| it != ID).map(|source| (source, op.clone())));
                }
                values.extend(definition.name("result").map(|result| (result.as_str(), value)));
            }
        }
        stored
    }
}

/// One name for a built-in, for the instruction or LLVM intrinsic that does the same, and for each integer width.
fn operation_name(op: &str) -> String {
    let name = if op.starts_with("_Z") { function_name(op) } else { op.into() };
    regex!(r"^[sui]?(min|max)\b")
        .replace(&regex!(r"^llvm\.|\.(v\d+)?[subi]\d+|\d+$").replace_all(&name, ""), "max")
        .into()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::tools::{Unit, optimised_ir};

    fn edges(flow: &Dataflow) -> String {
        flow.0.iter().map(|(from, to)| format!("{from} to {to}")).join(", ")
    }

    fn of_source(value: &str) -> Dataflow {
        let code = format!("kernel void k(global int *out, int a, int b, int c) {{ int t; out[0] = {value}; }}");
        let unit = Unit { code: code.into(), headers: Default::default(), options: "-cl-std=CL1.2".into() };
        Syntax::of("ll").unwrap().dataflow(&optimised_ir(&unit).unwrap())
    }

    #[test]
    fn two_spellings_of_one_computation_have_one_data_flow() {
        let pattern = of_source("max(max(-a, b), c)");
        assert_eq!(edges(&pattern), "max to max, sub to max");
        assert_eq!(of_source("(t = b > -a ? b : -a, c > t ? c : t)"), pattern);
        assert!(of_source("min(min(-a, b & 9), (int)get_global_id(0))").contains(&pattern));
        assert!(!of_source("max(max(~a, b), c)").contains(&pattern));
        assert!(!of_source("max(max(-a, b * b >> c), c) / (a ^ b) % c").contains(&pattern));
        assert!(!of_source("max(-a, b) * c").contains(&of_source("max(-a, b)")));
        assert!(!of_source("max(a, b)").contains(&of_source("max(a, b)")));
    }

    #[test]
    fn a_drivers_listing_gives_the_data_flow_without_addresses_and_ids() {
        let of = |folder: &str| {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("triage").join(folder).join("compiled.ptx");
            edges(&Syntax::of("ptx").unwrap().dataflow(&String::from_utf8_lossy(&std::fs::read(path).unwrap())))
        };
        assert_eq!(
            of("nvidia-wrong-code-max-n-max-in-0-in-1-gives-670-not-70-for-int-d2edf8"),
            "max to max, neg to max"
        );
        assert_eq!(
            of("nvidia-wrong-code-int-get-global-id-0-shr-1-plus-1-gives-1-not-40ab02"),
            "neg to shr, shr to add"
        );

        let nir = "32 %1 = @load_ubo (%0, %0)\n32 %2 = load_const (0x8)\n32 %3 = ineg %1\n32 %4 = ishr %3, %2 (0x8)\n\
                   64 %5 = iadd %3, %9\n @store_global (%4, %5) (wrmask=x)";
        assert_eq!(edges(&Syntax::of("txt").unwrap().dataflow(nir)), "ineg to ishr");
    }
}
