//! Whether a program's types, variables and signatures are valid, apart from its code.

use itertools::Itertools;

use super::typing::require;
use super::{Function, Invalid, Linkage, Num, Program, Record, Space, Spelling, Type, Variable};

const MAX_OBJECT_BYTES: u32 = 1 << 18;

pub(super) fn check_declarations(program: &Program) -> Result<(), Invalid> {
    for (id, record) in program.records.iter().enumerate() {
        for field in &record.fields {
            check_names(field, id + usize::from(!field.pointers().is_empty()))?;
        }
        check_record(program, record)?;
    }
    for var in &program.variables {
        check_names(&var.ty, program.records.len())?;
        check_variable(program, var)?;
    }
    let names = program.functions.iter().filter_map(|function| Some(&function.kernel.as_ref()?.name));
    require(names.into_iter().all_unique(), "two kernels share a name")?;
    program.functions.iter().try_for_each(|function| check_signature(program, function))
}

fn check_names(ty: &Type, records: usize) -> Result<(), Invalid> {
    require(!matches!(ty.core(), Type::Record(id) if *id >= records), "a record is used before it is defined")
}

fn check_type(program: &Program, ty: &Type) -> Result<(), Invalid> {
    match ty {
        Type::Void => return Err(Invalid("nothing is of type void")),
        Type::Num(num) => require(Num::LANES.contains(&num.lanes), "no vector has that many lanes")?,
        Type::Record(_) => {}
        Type::Image { .. } | Type::Sampler => return Err(Invalid("only parameters are images or samplers")),
        Type::Array(element, length) => {
            check_type(program, element)?;
            require(*length > 0, "an array is empty")?;
        }
        Type::Pointer(pointer) => {
            check_type(program, &pointer.to)?;
            require(!matches!(pointer.to, Type::Array(..)), "nothing points to a whole array")?;
            check_holder(program, &pointer.to, pointer.space)?;
            require(pointer.read_only || pointer.space != Space::Constant, "constant memory is read-only")?;
        }
    }
    require(program.size_of(ty) <= MAX_OBJECT_BYTES, "an object is larger than 256 KiB")
}

/// The host could neither lay such memory out nor judge it.
fn check_holder(program: &Program, ty: &Type, space: Space) -> Result<(), Invalid> {
    let is_hosted = matches!(space, Space::Global | Space::Constant);
    require(!is_hosted || !program.holds_pointer(ty), "global or constant memory holds a pointer")
}

fn check_record(program: &Program, record: &Record) -> Result<(), Invalid> {
    require(!record.fields.is_empty(), "a record is empty")?;
    require(record.aligned.is_none_or(|align| align.is_power_of_two() && align <= 128), "a bad alignment")?;
    for field in &record.fields {
        check_type(program, field)?;
        // Indexing an array goes through a pointer, which a packed struct would misalign.
        let direct = field.as_num().is_some() || program.align_of(field) == 1;
        require(direct || !record.packed, "a packed struct holds an aligned aggregate")?;
    }
    require(!record.integer_addresses || has_only_addresses(program, record), "an integer stands for a near pointer")?;
    let dense_size = |field: &Type| field.as_num().filter(|num| num.lanes != 3).map(|num| num.size());
    let sizes = record.fields.iter().map(dense_size).all_equal_value();
    require(!record.union || matches!(sizes, Ok(Some(_))), "a union's members must fill it exactly")
}

/// Whether all its pointers are fields of its own, and of the kind that the host can give.
fn has_only_addresses(program: &Program, record: &Record) -> bool {
    let fits = |field: &Type| field.as_pointer().map_or(!program.holds_pointer(field), |it| it.space == Space::Global);
    record.fields.iter().all(fits)
}

fn check_variable(program: &Program, var: &Variable) -> Result<(), Invalid> {
    if var.ty.is_opaque() {
        let is_plain = var.space == Space::Private && !var.volatile && !var.restrict && var.spelling.is_none();
        return require(is_plain, "an image or a sampler is qualified");
    }
    check_type(program, &var.ty)?;
    check_holder(program, &var.ty, var.space)?;
    require(var.space != Space::Generic, "a variable needs a named address space")?;
    require(var.ty.as_pointer().is_some() || !var.restrict, "only pointers are restrict")?;
    let fits = match var.spelling {
        None => return Ok(()),
        Some(Spelling::Bool | Spelling::Enum) => var.ty == Num::INT.into(),
        Some(Spelling::Atomic) => {
            let is_word = |ty: Num| ty.is_integer_scalar() && ty.size() >= 4;
            var.ty.as_pointer().is_some_and(|it| !it.read_only && it.to.as_num().is_some_and(is_word)) && !var.restrict
        }
        Some(Spelling::SizeT) => var.ty == Num::UINT.into(),
        Some(Spelling::Array(length)) => {
            let is_named = var.ty.as_pointer().is_some_and(|pointer| pointer.space != Space::Generic);
            is_named && length > 0 && !var.restrict && !var.volatile
        }
    };
    require(fits && var.space == Space::Private, "a variable cannot be spelled so")
}

fn check_signature(program: &Program, function: &Function) -> Result<(), Invalid> {
    let params = function.params.iter().map(|&param| program.variables.get(param).ok_or(Invalid("no such variable")));
    let params: Vec<&Variable> = params.try_collect()?;
    let is_called_kernel = function.style.linkage == Linkage::Kernel;
    for var in &params {
        require(var.space == Space::Private && !matches!(var.ty, Type::Array(..)), "not a parameter's type")?;
        let is_atomic = var.spelling == Some(Spelling::Atomic) && function.kernel.is_some();
        require(
            is_atomic || matches!(var.spelling, None | Some(Spelling::Array(_))),
            "a parameter cannot be spelled so",
        )?;
        let is_hosted = match &var.ty {
            Type::Pointer(it) if it.space == Space::Constant => !is_called_kernel,
            Type::Pointer(it) => matches!(it.space, Space::Global | Space::Local) && !program.holds_pointer(&it.to),
            Type::Record(id) if !is_called_kernel => has_only_addresses(program, &program.records[*id]),
            other => !program.holds_pointer(other),
        };
        require(is_hosted || (function.kernel.is_none() && !is_called_kernel), "a kernel cannot take that")?;
    }
    // The reference holds a restrict pointer only against the other arguments.
    let hides_pointer = |ty: &Type| program.holds_pointer(ty.as_pointer().map_or(ty, |pointer| &pointer.to));
    let may_leak = function.kernel.is_none() && params.iter().any(|var| hides_pointer(&var.ty));
    require(!may_leak || params.iter().all(|var| !var.restrict), "restrict beside stored pointers")?;
    if let Some(kernel) = &function.kernel {
        let name = kernel.name.as_bytes();
        let word = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        require(word && name.first().is_some_and(u8::is_ascii_alphabetic), "a kernel's name is no identifier")?;
        require(function.style.is_plain(), "a kernel is written like a helper")?;
    }
    if function.result == Type::Void {
        return Ok(());
    }
    check_names(&function.result, program.records.len()).and_then(|()| check_type(program, &function.result))?;
    let returns = function.kernel.is_none() && !is_called_kernel && !matches!(function.result, Type::Array(..));
    require(returns, "not a result type")
}
