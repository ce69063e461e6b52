//! What a compiler sees in a hand-written kernel. Without clang, or if clang cannot compile it, nothing is known.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use itertools::Itertools;
use parking_lot::Mutex;
use regex::Regex;
use strum::VariantArray;

use super::{Unit, clang, compile};
use crate::ir::{Op, Split};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// The file `out` that clang writes, or what it printed if it failed. Each case is asked about many times in a row.
fn ask(unit: &Unit, args: &[&str]) -> Option<Result<Vec<u8>, String>> {
    const REMEMBERED: usize = 64;
    type Answers = HashMap<u64, Result<Vec<u8>, String>>;
    static ANSWERS: LazyLock<(RandomState, Mutex<Answers>)> = LazyLock::new(Default::default);
    let (key, answers) = (ANSWERS.0.hash_one((unit, args)), &ANSWERS.1);
    if let Some(answer) = answers.lock().get(&key) {
        return Some(answer.clone());
    }
    let compiled = compile(clang()?, unit, &[args, &["-o", "out"]].concat());
    let answer = compiled.map(|folder| fs::read(folder.path().join("out")).unwrap_or_default());
    let mut answers = answers.lock();
    if answers.len() == REMEMBERED {
        answers.clear();
    }
    Some(answers.entry(key).or_insert(answer).clone())
}

/// The source with its headers and macros expanded.
pub fn preprocessed(unit: &Unit) -> Option<Vec<u8>> {
    ask(unit, &["-E", "-P", "-cl-no-stdinc"])?.ok()
}

/// What clang objects to if it has only these extensions and features.
fn objection(unit: &Unit, extensions: &BTreeSet<String>) -> Option<String> {
    let names = extensions.iter().filter(|name| name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_'));
    let switches = format!("-cl-ext=-all{}", names.clone().map(|name| format!(",+{name}")).join(""));
    let macros = names.map(|name| format!("-D{name}")).collect_vec();
    // For a SPIR target, clang's header defines many extensions whatever it is told.
    let args = ["-target", "x86_64", "-fsyntax-only", "-Xclang", &switches];
    ask(unit, &args.into_iter().chain(macros.iter().map(String::as_str)).collect_vec())?.err()
}

/// The first extension or feature that a compiler's diagnostics name, and that is not among those `claimed`.
pub fn unclaimed_in(log: &str, claimed: &BTreeSet<String>) -> Option<String> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\b(cl_(khr|ext|amd|arm|img|intel|nv|qcom)_\w+|__opencl_c_\w+)"));
    let diagnostics = log.lines().filter(|line| line.contains("error") || line.contains("warning"));
    let mut names = diagnostics.flat_map(|line| NAME.find_iter(line)).map(|name| name.as_str());
    names.find(|name| !claimed.contains(*name)).map(str::to_owned)
}

/// What keeps a source that is valid with every extension from being so with those `claimed`.
pub fn missing_extension(unit: &Unit, claimed: &BTreeSet<String>) -> Option<String> {
    let log = objection(unit, claimed).filter(|_| Module::of(unit).is_some())?;
    let error = log.lines().find(|line| line.contains("error")).unwrap_or_default();
    Some(unclaimed_in(&log, claimed).unwrap_or(format!("an extension that the device lacks ({error})")))
}

/// Those of the `claimed` extensions and features that a source cannot do without.
pub fn needed_extensions(unit: &Unit, claimed: &BTreeSet<String>) -> Vec<String> {
    if objection(unit, &BTreeSet::new()).is_none() || objection(unit, claimed).is_some() {
        return Vec::new();
    }
    // An extension and the feature of the same meaning must go together.
    let without = |kept: &BTreeSet<String>, name: &str| {
        let meaning = name.trim_start_matches("cl_khr_").trim_start_matches("__opencl_c_");
        kept - &[name.into(), format!("cl_khr_{meaning}"), format!("__opencl_c_{meaning}")].into()
    };
    let mut kept = claimed.clone();
    for name in claimed.iter().rev() {
        kept = Some(without(&kept, name)).filter(|fewer| objection(unit, fewer).is_none()).unwrap_or(kept);
    }
    kept.into_iter().collect()
}

/// How far the specification lets devices differ in a kernel's floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Latitude {
    /// Only in subnormals and in the sign of a zero.
    Exact,
    /// By contraction, by a few ulps in a function, or by the order of a sum.
    Bounded,
    /// By the thousands of ulps of `half_` and `native_` functions and of fast math.
    Relaxed,
}

/// Unoptimised LLVM IR for a 32-bit device with every extension.
pub struct Module {
    text: String,
    options: String,
}

impl Module {
    pub fn of(unit: &Unit) -> Option<Module> {
        let text = ask(unit, &["-target", "spir", "-O0", "-S", "-emit-llvm", "-w"])?.ok()?;
        Some(Module { text: String::from_utf8_lossy(&text).into_owned(), options: unit.options.clone() })
    }

    /// The scalar type of that name in LLVM, alone or in a vector.
    pub fn uses(&self, ty: &str) -> bool {
        let code = self.text.lines().filter(|line| line.starts_with(['@', '%', ' ']) || line.starts_with("de"));
        code.flat_map(|line| line.split([' ', ',', '(', ')', '<', '>', '*', ']'])).any(|word| word == ty)
    }

    pub fn latitude(&self) -> Latitude {
        static FUNCTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^declare .*@_Z(\d+)(\w+).*$"));
        let on_floats = FUNCTION
            .captures_iter(&self.text)
            .filter(|it| ["float", "double", "half"].iter().any(|ty| it[0].contains(ty)));
        let of_function = |function: regex::Captures| {
            let name = function[1].parse().ok().and_then(|length| function[2].get(..length)).unwrap_or_default();
            let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
            let is_exact = Op::VARIANTS.iter().any(|op| op.name() == name && *op != Op::Sqrt)
                || Split::VARIANTS.iter().any(|split| <&str>::from(split) == name)
                || starts(&["convert_", "vload", "vstore", "async_"]);
            match () {
                () if starts(&["native_", "half_", "fast_"]) => Latitude::Relaxed,
                () if is_exact => Latitude::Exact,
                () => Latitude::Bounded,
            }
        };
        let has = |parts: &[&str]| parts.iter().any(|part| self.text.contains(part) || self.options.contains(part));
        let is_loose = has(&["@llvm.fmuladd", " fdiv ", "-cl-mad-enable", "cmpxchg"]);
        let has_floats = ["float", "double", "half"].iter().any(|ty| self.uses(ty));
        let of_operators = match () {
            () if has_floats && has(&["-cl-fast-relaxed-math", "-cl-unsafe-math", "-cl-finite-math"]) => {
                Latitude::Relaxed
            }
            () if has_floats && is_loose => Latitude::Bounded,
            () => Latitude::Exact,
        };
        on_floats.map(of_function).fold(of_operators, Latitude::max)
    }

    /// The name and the size of each variable in one of SPIR's address spaces.
    fn variables(&self, space: u32) -> Vec<(&str, u64)> {
        static VARIABLE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?m)^@(\S+) = [^%\[<{]*addrspace\((\d)\) (?:global|constant) (.*)"));
        let variables = VARIABLE.captures_iter(&self.text).map(|variable| variable.extract().1);
        let in_space = variables.filter(|[_, number, _]| number.parse() == Ok(space));
        in_space.filter_map(|[name, _, rest]| Some((name, self.layout(&mut tokens(rest))?.0))).collect()
    }

    /// The most that one kernel declares. Its variables have its name before theirs.
    pub fn local_bytes(&self) -> u64 {
        let by_kernel = self.variables(3).into_iter().map(|(name, size)| (name.split('.').next(), size));
        by_kernel.into_grouping_map().sum().into_values().max().unwrap_or(0)
    }

    pub fn constant_bytes(&self) -> u64 {
        self.variables(2).iter().filter(|(name, _)| !name.starts_with(['_', '.'])).map(|(_, size)| size).sum()
    }

    /// The types of a kernel's parameters, without typedefs of numbers and of opaque types.
    pub fn parameter_types(&self, kernel: &str) -> Option<Vec<String>> {
        static VECTOR: LazyLock<Regex> = LazyLock::new(|| pattern(r" __attribute__\(\(ext_vector_type\((\d+)\)\)\)"));
        let node = self.definition(kernel)?.split("!kernel_arg_base_type ").nth(1)?.split(' ').next()?;
        let list = self.text.lines().find_map(|line| line.strip_prefix(node)?.strip_prefix(" = "))?;
        Some(list.split('"').skip(1).step_by(2).map(|name| VECTOR.replace(name, "$1").into_owned()).collect())
    }

    /// The size of each struct that a kernel takes by value, in order.
    pub fn struct_sizes(&self, kernel: &str) -> Option<Vec<u64>> {
        let types = self.definition(kernel)?.split("byval(").skip(1);
        types.map(|ty| self.layout(&mut tokens(ty)).map(|(size, _)| size)).collect()
    }

    fn definition(&self, kernel: &str) -> Option<&str> {
        self.text.lines().find(|line| line.starts_with("define") && line.contains(&format!(" @{kernel}(")))
    }

    /// The size and the alignment of the type that `tokens` start with. There are none for a pointer.
    fn layout<'a>(&self, rest: &mut impl Iterator<Item = &'a str>) -> Option<(u64, u64)> {
        let first = rest.next()?;
        self.layout_from(first, rest)
    }

    fn layout_from<'a>(&self, first: &str, rest: &mut impl Iterator<Item = &'a str>) -> Option<(u64, u64)> {
        match first {
            "[" | "<" => {
                let count: u64 = rest.next()?.parse().ok()?;
                rest.next()?;
                let (size, align) = self.layout(rest)?;
                rest.next().filter(|end| ["]", ">"].contains(end))?;
                let vector = size * count.next_power_of_two();
                Some(if first == "<" { (vector, vector) } else { (size.checked_mul(count)?, align) })
            }
            "{" | "<{" => {
                let (mut end, mut most) = (0u64, 1);
                while let Some(field) = rest.next().filter(|token| !token.starts_with('}')) {
                    let (size, align) = self.layout_from(field, rest)?;
                    let align = if first == "<{" { 1 } else { align };
                    (end, most) = (end.next_multiple_of(align) + size, most.max(align));
                }
                Some((end.next_multiple_of(most), most))
            }
            "i8" => Some((1, 1)),
            "i16" | "half" => Some((2, 2)),
            "i32" | "float" => Some((4, 4)),
            "i64" | "double" => Some((8, 8)),
            name => {
                let definition = self.text.lines().find_map(|it| it.strip_prefix(name)?.strip_prefix(" = type "))?;
                self.layout(&mut tokens(definition).filter(|_| !definition.contains('*')).collect_vec().into_iter())
            }
        }
    }
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"<\{|\}>|[%\w.]+|[^\s,]"));
    TOKEN.find_iter(text).map(|token| token.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unit(code: &str) -> Unit {
        Unit { code: code.into(), headers: Default::default(), options: "-cl-std=CL1.2".into() }
    }

    #[test]
    fn only_live_code_needs_an_extension() {
        let claimed = ["cl_khr_fp64", "cl_khr_fp16", "cl_khr_icd"].map(String::from).into();
        let needs = |code| (missing_extension(&unit(code), &BTreeSet::new()), needed_extensions(&unit(code), &claimed));
        let fallback = "#ifdef cl_khr_fp64\ntypedef double real;\n#else\ntypedef float real;\n#endif\nreal f(void);";
        assert_eq!(needs(fallback), (None, vec![]));
        assert_eq!(needs("not a program"), (None, vec![]));
        let pasted = "#define T(a, b) a##b\nkernel void k(global T(dou, ble) *p) { p[0]++; }";
        assert_eq!(needs(pasted), (Some("cl_khr_fp64".into()), vec!["cl_khr_fp64".into()]));
    }

    #[test]
    fn sizes_and_types_are_the_compilers() {
        let code = "typedef float4 real; typedef struct { char a; int3 b; double c[3]; } S; constant S lut[3] = {{1}};
            kernel void k(global real *o, S s) { local S t[7]; local short u; o[0] = t[0].a + u + lut[s.a].a; }";
        let module = Module::of(&unit(code)).unwrap();
        assert_eq!((module.local_bytes(), module.constant_bytes()), (7 * 64 + 2, 3 * 64));
        assert_eq!(module.parameter_types("k").unwrap(), ["float4*", "S"]);
        assert_eq!(module.struct_sizes("k").unwrap(), [64]);
    }

    #[test]
    fn the_loosest_operation_sets_the_latitude() {
        let of = |value: &str| {
            let code = format!("kernel void k(global float *x, global uint *n) {{ x[0] = {value}; }}");
            Module::of(&unit(&code)).unwrap().latitude()
        };
        assert_eq!(["x[1] + floor(x[2])", "rotate(n[0], 3u)"].map(of), [Latitude::Exact; 2]);
        assert_eq!(["x[1] * x[2] + x[3]", "x[1] / x[2]", "sqrt(x[1])", "sin(x[1])"].map(of), [Latitude::Bounded; 4]);
        assert_eq!(of("sin(native_cos(x[1]))"), Latitude::Relaxed);
    }
}
