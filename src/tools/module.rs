//! What a hand-written kernel's LLVM IR says of it.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;
use strum::VariantArray;

use super::frontend::{ask, pattern};
use super::{Layout, Unit};
use crate::ir::{Num, Op, Space, Split};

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
        let text = ask(unit, &["-target", "spir", "-O0", "-S", "-emit-llvm", "-w", "-cl-kernel-arg-info"])?.ok()?;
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
        in_space.filter_map(|[name, _, rest]| Some((name, Layout::of(rest, &self.text)?.size))).collect()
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
        Some(
            self.listed(kernel, "kernel_arg_base_type")?
                .iter()
                .map(|name| VECTOR.replace(name, "$1").into_owned())
                .collect(),
        )
    }

    pub fn parameter_spaces(&self, kernel: &str) -> Option<Vec<Space>> {
        let spaces = [Space::Private, Space::Global, Space::Constant, Space::Local];
        self.listed(kernel, "kernel_arg_addr_space")?
            .iter()
            .map(|it| spaces.get(it.parse::<usize>().ok()?).copied())
            .collect()
    }

    /// That of a parameter's type, or of what it points to.
    pub fn parameter_layout(&self, kernel: &str, index: usize) -> Option<Layout> {
        let types = self.parameter_types(kernel)?;
        let name = types.get(index)?.trim_end_matches('*');
        let record = |keyword: &str| {
            Layout::of(&format!("%{keyword}.{}", name.trim_start_matches(keyword).trim_start()), &self.text)
        };
        Num::named(name).map(Layout::from).or_else(|| record("struct")).or_else(|| record("union"))
    }

    /// The strings or numbers of one list in a kernel's metadata.
    pub fn listed(&self, kernel: &str, list: &str) -> Option<Vec<String>> {
        static ITEM: LazyLock<Regex> = LazyLock::new(|| pattern(r#""([^"]*)"|i32 (\d+)"#));
        let definition =
            self.text.lines().find(|line| line.starts_with("define") && line.contains(&format!(" @{kernel}(")))?;
        let node = definition.split(&format!("!{list} ")).nth(1)?.split(' ').next()?;
        let items = self.text.lines().find_map(|line| line.strip_prefix(node)?.strip_prefix(" = "))?;
        Some(ITEM.captures_iter(items).map(|item| item.extract::<1>().1[0].to_owned()).collect())
    }

    pub fn kernels(&self) -> Vec<String> {
        static KERNEL: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^define .*spir_kernel void @(\w+)\("));
        KERNEL.captures_iter(&self.text).map(|kernel| kernel[1].to_owned()).collect()
    }

    /// Whether it calls a built-in whose name, and the mangled types after that, start so.
    pub fn calls(&self, start: &str) -> bool {
        let mut declared = self.text.lines().filter_map(|line| line.strip_prefix("declare")?.split_once("@_Z"));
        declared.any(|(_, name)| name.trim_start_matches(char::is_numeric).starts_with(start))
    }

    /// How many dimensions it asks about, as far as those are literals.
    pub fn dimensions(&self) -> usize {
        static QUERY: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"get_(?:global|local|group)_idj\(i32 (?:noundef )?([0-2])\)"));
        QUERY.captures_iter(&self.text).filter_map(|query| query[1].parse::<usize>().ok()).max().unwrap_or(0) + 1
    }

    /// Whether all that it calls is defined, or built in.
    pub fn is_complete(&self) -> bool {
        let is_built_in = |line: &str| ["@_Z", "@llvm.", "@printf", "@__"].iter().any(|start| line.contains(start));
        self.text.lines().filter(|line| line.starts_with("declare")).all(is_built_in)
    }

    /// Whether sound devices may give it unlike results: it uses what an atomic returns, or sizes that they choose.
    pub fn is_device_dependent(&self, has_local_size: bool) -> bool {
        static ATOMIC: LazyLock<Regex> = LazyLock::new(|| pattern(r"(%[\w.]+) = call [^@\n]*@_Z\d+atom"));
        let uses_atomic = |function: &str| {
            let is_used =
                |result: &str| [",", ")", " to", "\n"].iter().any(|end| function.contains(&format!(" {result}{end}")));
            ATOMIC.captures_iter(function).any(|call| is_used(&call[1]))
        };
        let asks_of_groups = ["get_local_", "get_group_id", "get_num_groups"].iter().any(|name| self.calls(name));
        let has_sub_groups =
            ["sub_group_", "get_sub_group", "get_max_sub_group", "get_num_sub"].iter().any(|name| self.calls(name));
        self.text.split("\ndefine").any(uses_atomic) || has_sub_groups || (asks_of_groups && !has_local_size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unit(code: &str) -> Unit {
        Unit { code: code.into(), headers: Default::default(), options: "-cl-std=CL1.2".into() }
    }

    #[test]
    fn sizes_and_types_are_the_compilers() {
        let code = "typedef float4 real; typedef struct { char a; int3 b; double c[3]; } S; constant S lut[3] = {{1}};
            kernel void k(global real *o, S s) { local S t[7]; local short u; o[0] = t[0].a + u + lut[s.a].a; }";
        let module = Module::of(&unit(code)).unwrap();
        assert_eq!((module.local_bytes(), module.constant_bytes()), (7 * 64 + 2, 3 * 64));
        assert_eq!(module.parameter_types("k").unwrap(), ["float4*", "S"]);
        let layout = module.parameter_layout("k", 1).unwrap();
        assert_eq!((layout.size, layout.padding().iter().filter(|it| **it).count()), (64, 15 + 4 + 8));
    }

    #[test]
    fn a_kernel_that_uses_an_atomics_result_has_several_right_answers() {
        let is_open = |body: &str, has_local| {
            Module::of(&unit(&format!("kernel void k(global int *n) {{ {body}; }}")))
                .unwrap()
                .is_device_dependent(has_local)
        };
        assert!(is_open("n[atomic_inc(n)] = 1", true) && !is_open("atomic_inc(n)", true));
        assert!(is_open("n[0] = get_local_size(0)", false) && !is_open("n[0] = get_local_size(0)", true));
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
