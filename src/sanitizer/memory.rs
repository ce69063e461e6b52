//! The checks for reads of uninitialised memory, and for reads that break the aliasing rules.
//!
//! Private and local memory start with a pattern that a load can recognise. Each work-item remembers the C types of its
//! recent stores, and forgets them whenever memory may have been written without a type.

use std::collections::HashMap;

use itertools::Itertools;
use regex::regex;

use super::syntax::{Instruction, Operand, arguments, function_name, lanes_and_element, pointer_to};
use super::{Rewriter, Severity};
use crate::case::Arg;

/// In the description of a site, this stands for the store that the site's load conflicts with.
pub(super) const STORE: &str = "$STORE";
const PRIVATE: u32 = 0;
const GLOBAL: u32 = 1;
const LOCAL: u32 = 3;

#[derive(Default)]
struct Variable {
    ty: String,
    /// The basic block in which the variable's lifetime starts.
    block: usize,
    has_lifetime_marker: bool,
    /// Whether the variable's first use is a store to all of it in that block. It is `None` until there is a use.
    is_initialised: Option<bool>,
    /// Whether the variable's address is used for anything but a load or a store.
    escapes: bool,
}

/// The `alloca`s of one function. Most are scalars with an initialiser, and leaving those unchecked saves much time.
pub(super) struct Variables<'a> {
    by_name: HashMap<&'a str, Variable>,
    /// The variable that each operand of a lifetime marker points to.
    marked: HashMap<&'a str, &'a str>,
}

/// The operand of `instruction`, if that is the lifetime marker `kind`.
fn marked_pointer<'a>(instruction: &Instruction<'a>, kind: &str) -> Option<&'a str> {
    instruction.callee()?.strip_prefix("llvm.lifetime.")?.strip_prefix(kind)?;
    Some(arguments(instruction.rest).last()?.value())
}

/// The type and the pointer of a load or a store.
fn access<'a>(instruction: &Instruction<'a>) -> Option<(String, Operand<'a>)> {
    let operands = ["load", "store"].contains(&instruction.opcode).then(|| instruction.operands())?;
    Some((operands.first()?.ty(), *operands.get(1)?))
}

fn scalar_bytes(ty: &str) -> Option<u32> {
    match ty {
        "i8" => Some(1),
        "i16" | "half" => Some(2),
        "i32" | "float" => Some(4),
        "i64" | "double" => Some(8),
        _ => None,
    }
}

impl<'a> Variables<'a> {
    pub fn of(function: &[Instruction<'a>]) -> Variables<'a> {
        let (mut by_name, mut marked, mut block) = (HashMap::<&str, Variable>::new(), HashMap::new(), 0);
        for (index, instruction) in function.iter().enumerate() {
            let mut names = regex!(r#"%[\w.$-]+|%"[^"]*""#).find_iter(instruction.rest).map(|name| name.as_str());
            let is_marked_next =
                || function.get(index + 1).and_then(|next| marked_pointer(next, "")) == instruction.result;
            block += usize::from(instruction.is_label());
            if let ("alloca", Some(name)) = (instruction.opcode, instruction.result) {
                by_name.insert(name, Variable { ty: instruction.operands()[0].ty(), block, ..Variable::default() });
                marked.insert(name, name);
            } else if instruction.opcode == "bitcast" && is_marked_next() {
                marked.extend(instruction.result.zip(names.find(|name| by_name.contains_key(name))));
            } else if let Some(pointer) = marked_pointer(instruction, "start") {
                if let Some(variable) = marked.get(pointer).and_then(|name| by_name.get_mut(name)) {
                    (variable.block, variable.has_lifetime_marker) = (block, true);
                }
            } else if marked_pointer(instruction, "end").is_none() {
                let access = access(instruction);
                for name in names {
                    let Some(variable) = by_name.get_mut(name) else { continue };
                    let is_direct = access.as_ref().is_some_and(|(ty, it)| it.value() == name && *ty == variable.ty);
                    variable.escapes |= !is_direct;
                    variable
                        .is_initialised
                        .get_or_insert(is_direct && instruction.opcode == "store" && variable.block == block);
                }
            }
        }
        Variables { by_name, marked }
    }

    /// The name of the variable whose lifetime `instruction` starts.
    fn started_by(&self, instruction: &Instruction<'a>) -> Option<&'a str> {
        match instruction.result.filter(|_| instruction.opcode == "alloca") {
            Some(name) => Some(name).filter(|name| !self.by_name[name].has_lifetime_marker),
            None => self.marked.get(marked_pointer(instruction, "start")?).copied(),
        }
    }
}

fn size_of(ty: &str) -> String {
    let pointer = pointer_to(ty, PRIVATE);
    format!("ptrtoint ({pointer} getelementptr ({ty}, {pointer} null, i32 1) to i64)")
}

impl Rewriter<'_> {
    fn fill(&mut self, pointer: &str, space: u32, size: &str) {
        let (address, seed) = (self.compute(format!("ptrtoint {pointer} to i64")), self.temporaries);
        self.emit(format!(
            "call spir_func void @clfuzz.fill(i64 {address}, i1 {}, i64 {size}, i64 {seed})",
            space == LOCAL
        ));
    }

    fn forget_stores(&mut self, space: u32) {
        self.emit(format!("call spir_func void @clfuzz.forget(i64 {space})"));
    }

    /// Emits the start of the function with this `header`. A kernel fills its local variables and arguments there.
    pub(super) fn fill_local_memory(&mut self, header: &str) {
        let variable = regex!(r"(?m)^(@\S+) = [\w ]*addrspace\(3\) global (.*)");
        // A struct that is passed by value may lie where another variable lay before.
        if header.contains("byval") {
            self.forget_stores(PRIVATE);
        }
        let Some(kernel) = function_name(header).filter(|_| header.contains(" spir_kernel ")) else { return };
        // If another kernel calls this one, the memory may be in use already.
        if self.module.contains(&format!("call spir_kernel void @{kernel}(")) {
            return;
        }
        let variables = variable.captures_iter(self.module).map(|it| it.extract().1);
        let own = variables.filter(|[name, _]| name.starts_with(&format!("@{kernel}.")));
        let mut blocks = own
            .map(|[name, rest]| (name, Operand(rest).ty()))
            .map(|(name, ty)| (format!("{} {name}", pointer_to(&ty, LOCAL)), size_of(&ty)))
            .collect_vec();
        for (index, parameter) in arguments(header).into_iter().enumerate() {
            let launches = self.case.launches().filter(|launch| launch.kernel == kernel);
            let sizes =
                launches.filter_map(|it| if let Arg::Local(size) = it.args.get(index)? { Some(size) } else { None });
            blocks.extend(
                sizes.min().map(|size| (format!("{} {}", parameter.ty(), parameter.value()), size.to_string())),
            );
        }
        blocks.iter().for_each(|(pointer, size)| self.fill(pointer, LOCAL, size));
        if !blocks.is_empty() {
            self.emit("call spir_func void @_Z7barrierj(i32 1)");
        }
    }

    /// Checks that the result of `instruction`, which has the type `ty`, is not the pattern of uninitialised memory.
    fn check_initialised(&mut self, instruction: &Instruction, ty: &str, pointer: Option<Operand>) {
        let (Some(bytes), Some(value)) = (scalar_bytes(ty), instruction.result) else { return };
        let site = self.add_site(instruction, "a read of uninitialised memory", Severity::Uninitialised);
        let (integer, mut bits) = (format!("i{}", 8 * bytes), value.to_owned());
        if ty != integer {
            bits = self.compute(format!("bitcast {ty} {bits} to {integer}"));
        }
        if bytes < 8 {
            bits = self.compute(format!("zext {integer} {bits} to i64"));
        }
        // Which part of the signature a narrow value has depends on its place in the word.
        let address =
            pointer.filter(|_| bytes < 4).map_or("0".into(), |it| self.compute(format!("ptrtoint {} to i64", it.0)));
        let mask = (1 << (8 * bytes.min(3))) - 1;
        self.emit(format!(
            "call spir_func void @clfuzz.check_initialised(i64 {bits}, i64 {mask}, i64 {address}, i64 {site})"
        ));
    }

    fn check_aliasing(&mut self, instruction: &Instruction, ty: &str, pointer: Operand, space: u32) {
        let (bytes, is_store) = (scalar_bytes(ty).or(Operand(ty).space().map(|_| 8)), instruction.opcode == "store");
        let Some((name, bytes)) = self.metadata.accessed_type(instruction).zip(bytes) else {
            if is_store {
                self.forget_stores(space);
            }
            return;
        };
        let what = if is_store {
            format!("`{name}`")
        } else {
            format!("a read as `{name}` of what was stored as {STORE}, which breaks the aliasing rules")
        };
        let site = self.add_site(instruction, what, Severity::Undefined);
        let (address, mask) = (self.compute(format!("ptrtoint {} to i64", pointer.0)), (1 << bytes) - 1);
        let tag = self.types.insert_full(name).0;
        self.emit(format!(
            "call spir_func void @clfuzz.access(i64 {address}, i64 {space}, i64 {mask}, i64 {tag}, i64 {site}, i1 {is_store})"
        ));
    }

    pub(super) fn check_memory_after<'a>(&mut self, instruction: &Instruction<'a>, variables: &Variables<'a>) {
        if let Some(name) = variables.started_by(instruction) {
            let Variable { ty, is_initialised, escapes, .. } = &variables.by_name[name];
            if *is_initialised == Some(false) {
                self.fill(&format!("{} {name}", pointer_to(ty, PRIVATE)), PRIVATE, &size_of(ty));
            }
            if *escapes {
                self.forget_stores(PRIVATE);
            }
        } else if let Some((ty, pointer)) = access(instruction) {
            let (variable, space) = (variables.by_name.get(pointer.value()), pointer.space().unwrap_or(PRIVATE));
            if [PRIVATE, LOCAL].contains(&space) && variable.is_none_or(|it| it.is_initialised != Some(true)) {
                self.check_initialised(instruction, &ty, Some(pointer));
            }
            if [PRIVATE, GLOBAL, LOCAL].contains(&space) && variable.is_none_or(|it| it.escapes) {
                self.check_aliasing(instruction, &ty, pointer, space);
            }
        } else if instruction.opcode == "extractelement" {
            // A vector may be loaded while only some of its lanes are set.
            self.check_initialised(instruction, lanes_and_element(&instruction.operands()[0].ty()).1, None);
        } else if let Some(callee) =
            instruction.callee().filter(|it| it.starts_with("_Z") || it.starts_with("llvm.mem"))
        {
            let sees_other_work_items = ["barrier", "fence", "wait_group", "atom"].iter().any(|it| callee.contains(it));
            let shared = [GLOBAL, LOCAL].into_iter().filter(|_| sees_other_work_items);
            let spaces = arguments(instruction.rest).into_iter().filter_map(Operand::space).chain(shared);
            spaces.unique().for_each(|space| self.forget_stores(space));
        }
    }
}
