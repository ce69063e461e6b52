//! Prints a program as a SPIR-V module. Each kernel's [`SpirvForm`]s choose among the legal ways to say a thing.

mod addresses;
mod arithmetic;
mod composites;
mod constants;
mod conversions;
mod expr;
mod flow;
mod functions;
mod groups;
mod library;
mod memory;
mod stmt;
#[cfg(test)]
mod tests;
mod types;

use std::collections::{BTreeSet, HashMap, HashSet};

use rspirv::binary::Assemble;
use rspirv::dr::{self, Instruction, ModuleHeader, Operand};
use spirv::{AddressingModel, BuiltIn, Capability, Decoration, MemoryModel, Op, SourceLanguage, Word};

use super::names::Names;
use crate::case::SpecConstants;
use crate::ir::{FunctionId, Num, Program, RecordId, SpirvForm, SpirvForms, Type, VarId};
use constants::Constant;
use flow::Body;

/// OpenCL C 3.0, as `OpSource` spells it.
const OPENCL_C_VERSION: u32 = 300_000;

pub struct PrintedModule {
    pub bytes: Vec<u8>,
    /// The values that the host must set for the module to compute what the program does.
    pub spec_constants: SpecConstants,
    /// The forms that found something to apply to.
    pub used_forms: SpirvForms,
}

/// Prints a valid program for which [`Program::has_direct_spirv`] holds.
pub fn print_module(program: &Program) -> PrintedModule {
    let mut printer = Printer::new(program);
    for (id, function) in program.functions.iter().enumerate() {
        if let Some(kernel) = &function.kernel {
            printer.forms.clone_from(&kernel.spirv_forms);
            printer.entry_point(id, kernel);
        }
    }
    printer.finish()
}

/// The result of an instruction, with its type in the IR. SPIR-V's own integer types have no sign.
#[derive(Clone)]
struct Value {
    id: Word,
    ty: Type,
}

impl Value {
    fn new(id: Word, ty: impl Into<Type>) -> Value {
        Value { id, ty: ty.into() }
    }

    fn num(&self) -> Num {
        self.ty.as_num().expect("the program is valid")
    }
}

fn ids(ids: impl IntoIterator<Item = Word>) -> Vec<Operand> {
    ids.into_iter().map(Operand::IdRef).collect()
}

fn ids_and_literals(first: impl IntoIterator<Item = Word>, literals: impl IntoIterator<Item = u32>) -> Vec<Operand> {
    first.into_iter().map(Operand::IdRef).chain(literals.into_iter().map(Operand::LiteralBit32)).collect()
}

/// Helpers, records and program-scope variables are printed at their first use, in the forms of the kernel that uses them.
struct Printer<'a> {
    program: &'a Program,
    names: Names,
    module: dr::Module,
    minor_version: u8,
    last_id: Word,
    forms: SpirvForms,
    used_forms: SpirvForms,
    capabilities: BTreeSet<Capability>,
    extensions: BTreeSet<&'static str>,
    /// The id of each type and constant, by the words of its instruction.
    declared: HashMap<Vec<u32>, Word>,
    constants: HashMap<Word, Constant>,
    spec_constants: SpecConstants,
    spec_ids: u32,
    records: HashMap<RecordId, Word>,
    /// The records that are being declared, each with the pointer types that must follow it.
    open_records: HashMap<Word, Vec<Instruction>>,
    globals: HashMap<VarId, Word>,
    /// The program-scope variables, whose addresses constant expressions may use.
    static_addresses: HashSet<Word>,
    built_ins: HashMap<BuiltIn, Word>,
    functions: HashMap<FunctionId, Word>,
    /// The function being printed. There is none in the initialiser of a program-scope variable.
    body: Option<Body>,
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program) -> Printer<'a> {
        Printer {
            program,
            names: Names::of(program),
            module: dr::Module::new(),
            minor_version: program.spirv_minor_version(),
            last_id: 0,
            forms: SpirvForms::new(),
            used_forms: program.spirv_forms().into_iter().filter(|form| form.is_version()).collect(),
            capabilities: [Capability::Addresses, Capability::Kernel].into(),
            extensions: BTreeSet::new(),
            declared: HashMap::new(),
            constants: HashMap::new(),
            spec_constants: SpecConstants::new(),
            spec_ids: 0,
            records: HashMap::new(),
            open_records: HashMap::new(),
            globals: HashMap::new(),
            static_addresses: HashSet::new(),
            built_ins: HashMap::new(),
            functions: HashMap::new(),
            body: None,
        }
    }

    fn fresh_id(&mut self) -> Word {
        self.last_id += 1;
        self.last_id
    }

    /// Whether the kernel has `form`. If so, the form is recorded as used, and the caller must use it.
    fn uses(&mut self, form: SpirvForm) -> bool {
        self.used_forms.extend(self.forms.get(&form));
        self.forms.contains(&form)
    }

    fn require(&mut self, capability: Capability, extension: Option<&'static str>) {
        self.capabilities.insert(capability);
        self.extensions.extend(extension);
    }

    /// Adds a type, constant or variable at module scope.
    fn declare_distinct(&mut self, opcode: Op, ty: Option<Word>, operands: Vec<Operand>) -> Word {
        let id = self.fresh_id();
        self.module.types_global_values.push(Instruction::new(opcode, ty, Some(id), operands));
        id
    }

    /// Adds a type or constant at module scope, unless the module has an equal one.
    fn declare(&mut self, opcode: Op, ty: Option<Word>, operands: Vec<Operand>) -> Word {
        let key = declaration_key(opcode, ty, &operands);
        let id = self.declared.get(&key).copied().unwrap_or_else(|| self.declare_distinct(opcode, ty, operands));
        self.declared.insert(key, id);
        id
    }

    fn decorate(&mut self, target: Word, decoration: Decoration, value: Option<Operand>) {
        let operands = [Operand::IdRef(target), decoration.into()].into_iter().chain(value).collect();
        self.module.annotations.push(Instruction::new(Op::Decorate, None, None, operands));
    }

    fn name(&mut self, target: Word, name: String) {
        self.module.debug_names.push(Instruction::new(Op::Name, None, None, vec![Operand::IdRef(target), name.into()]));
    }

    fn finish(mut self) -> PrintedModule {
        let plain = |opcode: Op, operands: Vec<Operand>| Instruction::new(opcode, None, None, operands);
        // These last choices concern the whole module, so any kernel can ask for them.
        self.forms = self.program.spirv_forms();
        let mut header = ModuleHeader::new(self.last_id + 1);
        header.set_version(1, self.minor_version);
        self.module.header = Some(header);
        self.module.capabilities = self.capabilities.iter().map(|&it| plain(Op::Capability, vec![it.into()])).collect();
        self.module.extensions = self.extensions.iter().map(|&it| plain(Op::Extension, vec![it.into()])).collect();
        let model = vec![AddressingModel::Physical64.into(), MemoryModel::OpenCL.into()];
        self.module.memory_model = Some(plain(Op::MemoryModel, model));
        if !self.uses(SpirvForm::NoSource) {
            let language = vec![SourceLanguage::OpenCL_C.into(), Operand::LiteralBit32(OPENCL_C_VERSION)];
            self.module.debug_string_source.push(plain(Op::Source, language));
        }
        if !self.spec_constants.is_empty() {
            self.uses(SpirvForm::Rebuild);
        }
        let bytes = self.module.assemble().into_iter().flat_map(u32::to_le_bytes).collect();
        PrintedModule { bytes, spec_constants: self.spec_constants, used_forms: self.used_forms }
    }
}

fn declaration_key(opcode: Op, ty: Option<Word>, operands: &[Operand]) -> Vec<u32> {
    [opcode as u32].into_iter().chain(ty).chain(operands.iter().flat_map(Operand::assemble)).collect()
}
