//! Queries on the LLVM IR of a kernel.

use itertools::Itertools;
use regex::regex;

use super::query::clang_output;
use super::{Layout, Outline, Unit};
use crate::ir::{Num, Space};

/// The LLVM IR that clang makes of `unit` at `-O2`, if clang is installed and accepts the unit.
pub fn optimised_ir(unit: &Unit) -> Option<String> {
    let text = clang_output(unit, &["-O2", "-S", "-emit-llvm", "-w"])?.ok()?;
    Some(String::from_utf8_lossy(&text).into_owned())
}

/// Unoptimised LLVM IR for a 32-bit device with every extension.
pub struct Module {
    pub(super) text: String,
    unit: Unit,
}

impl Module {
    pub fn of(unit: &Unit) -> Option<Module> {
        let text =
            clang_output(unit, &["-target", "spir", "-O0", "-S", "-emit-llvm", "-w", "-cl-kernel-arg-info"])?.ok()?;
        Some(Module { text: String::from_utf8_lossy(&text).into_owned(), unit: unit.clone() })
    }

    /// Whether the module uses the LLVM scalar type `ty`, alone or in a vector.
    pub fn uses(&self, ty: &str) -> bool {
        let code = self.text.lines().filter(|line| line.starts_with(['@', '%', ' ']) || line.starts_with("de"));
        code.flat_map(|line| line.split([' ', ',', '(', ')', '<', '>', '*', ']'])).any(|word| word == ty)
    }

    pub fn has_sub_groups(&self) -> bool {
        self.text.lines().any(|line| line.starts_with("declare") && line.contains("sub_group"))
    }

    /// The name and the size of each variable in one of SPIR's address spaces.
    fn variables(&self, space: u32) -> Vec<(&str, u64)> {
        let variable_pattern = regex!(r"(?m)^@(\S+) = [^%\[<{]*addrspace\((\d)\) (?:global|constant) (.*)");
        let variables = variable_pattern.captures_iter(&self.text).map(|variable| variable.extract().1);
        let in_space = variables.filter(|[_, number, _]| number.parse() == Ok(space));
        in_space.filter_map(|[name, _, rest]| Some((name, Layout::of(rest, &self.text)?.size))).collect()
    }

    /// The most local memory that any one kernel declares. clang names such a variable `kernel.variable`.
    pub fn local_bytes(&self) -> u64 {
        let by_kernel = self.variables(3).into_iter().map(|(name, size)| (name.split('.').next(), size));
        by_kernel.into_grouping_map().sum().into_values().max().unwrap_or(0)
    }

    /// Whether the program has variables in global memory, which keep their values from one launch to the next.
    pub fn has_global_variables(&self) -> bool {
        regex!(r"(?m)^@\S+ = [\w ]*addrspace\(1\) global ").is_match(&self.text)
    }

    pub fn constant_bytes(&self) -> u64 {
        self.variables(2).iter().filter(|(name, _)| !name.starts_with(['_', '.'])).map(|(_, size)| size).sum()
    }

    /// The types of a kernel's parameters, with typedefs of scalar, vector and opaque types resolved.
    pub fn parameter_types(&self, kernel: &str) -> Option<Vec<String>> {
        let vector = regex!(r" __attribute__\(\(ext_vector_type\((\d+)\)\)\)");
        Some(
            self.listed(kernel, "kernel_arg_base_type")?
                .iter()
                .map(|name| vector.replace(name, "$1").into_owned())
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

    /// The layout of a parameter's type or, for a pointer, of the pointee.
    pub fn parameter_layout(&self, kernel: &str, index: usize) -> Option<Layout> {
        let types = self.parameter_types(kernel)?;
        let name = types.get(index)?.trim_end_matches('*');
        let record = |keyword: &str| {
            Layout::of(&format!("%{keyword}.{}", name.trim_start_matches(keyword).trim_start()), &self.text)
        };
        Num::named(name).map(Layout::from).or_else(|| record("struct")).or_else(|| record("union"))
    }

    /// The strings or numbers in the kernel's metadata node `list`, such as `kernel_arg_name`.
    pub fn listed(&self, kernel: &str, list: &str) -> Option<Vec<String>> {
        let definition =
            self.text.lines().find(|line| line.starts_with("define") && line.contains(&format!(" @{kernel}(")))?;
        let node = definition.split(&format!("!{list} ")).nth(1)?.split(' ').next()?;
        let items = self.text.lines().find_map(|line| line.strip_prefix(node)?.strip_prefix(" = "))?;
        Some(
            regex!(r#""([^"]*)"|i32 (\d+)"#)
                .captures_iter(items)
                .map(|item| item.extract::<1>().1[0].to_owned())
                .collect(),
        )
    }

    /// The names of the kernels that the source defines. This runs clang again.
    pub fn kernels(&self) -> Vec<String> {
        Outline::of(&self.unit).map(|outline| outline.kernels()).unwrap_or_default()
    }

    /// Whether the module calls a built-in whose name, followed by its mangled parameter types, starts with `prefix`.
    pub fn calls(&self, prefix: &str) -> bool {
        let mut declared = self.text.lines().filter_map(|line| line.strip_prefix("declare")?.split_once("@_Z"));
        declared.any(|(_, name)| name.trim_start_matches(char::is_numeric).starts_with(prefix))
    }

    /// The number of NDRange dimensions that the module uses, judged by the constant arguments of its ID queries.
    pub fn dimensions(&self) -> usize {
        let query_pattern = regex!(r"get_(?:global|local|group)_idj\(i32 (?:noundef )?([0-2])\)");
        query_pattern.captures_iter(&self.text).filter_map(|query| query[1].parse::<usize>().ok()).max().unwrap_or(0)
            + 1
    }

    /// Whether every function that the module calls is defined or built in.
    pub fn has_no_undefined_functions(&self) -> bool {
        let is_built_in = |line: &str| ["@_Z", "@llvm.", "@printf", "@__"].iter().any(|start| line.contains(start));
        self.text.lines().filter(|line| line.starts_with("declare")).all(is_built_in)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unit(code: &str) -> Unit {
        Unit { code: code.into(), headers: Default::default(), options: "-cl-std=CL1.2".into() }
    }

    #[test]
    fn sizes_and_types_match_the_compilers() {
        let code = "typedef float4 real; typedef struct { char a; int3 b; double c[3]; } S; constant S lut[3] = {{1}};
            kernel void k(global real *o, S s) { local S t[7]; local short u; o[0] = t[0].a + u + lut[s.a].a; }";
        let module = Module::of(&unit(code)).unwrap();
        assert_eq!((module.local_bytes(), module.constant_bytes()), (7 * 64 + 2, 3 * 64));
        assert_eq!(module.parameter_types("k").unwrap(), ["float4*", "S"]);
        let layout = module.parameter_layout("k", 1).unwrap();
        assert_eq!((layout.size, layout.padding().iter().filter(|it| **it).count()), (64, 15 + 4 + 8));
    }
}
