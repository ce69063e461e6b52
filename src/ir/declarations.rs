//! Validates a program's types, variables and function signatures. `validate.rs` checks the code.

use itertools::Itertools;

use super::typing::require;
use super::{Function, Invalid, Linkage, Num, Program, Record, Space, Spelling, Type, Variable};

const MAX_OBJECT_BYTES: u32 = 1 << 18;

pub(super) fn check_declarations(program: &Program) -> Result<(), Invalid> {
    for (id, record) in program.records.iter().enumerate() {
        for field in &record.fields {
            check_record_defined(field, id + usize::from(!field.pointers().is_empty()))?;
        }
        check_record(program, record)?;
    }
    for var in &program.variables {
        check_record_defined(&var.ty, program.records.len())?;
        check_variable(program, var)?;
    }
    let names = program.functions.iter().filter_map(|function| Some(&function.kernel.as_ref()?.name));
    require(names.into_iter().all_unique(), "two kernels share a name")?;
    program.functions.iter().try_for_each(|function| check_signature(program, function))
}

fn check_record_defined(ty: &Type, records: usize) -> Result<(), Invalid> {
    require(!matches!(ty.innermost(), Type::Record(id) if *id >= records), "a record is used before it is defined")
}

fn check_type(program: &Program, ty: &Type) -> Result<(), Invalid> {
    match ty {
        Type::Void => return Err(Invalid("an object has type void")),
        Type::Num(num) => require(Num::LANES.contains(&num.lanes), "no vector has that many lanes")?,
        Type::Record(_) => {}
        Type::Image { .. } | Type::Sampler => return Err(Invalid("only a parameter may be an image or a sampler")),
        Type::Array(element, length) => {
            check_type(program, element)?;
            require(*length > 0, "an array is empty")?;
        }
        Type::Pointer(pointer) => {
            check_type(program, &pointer.to)?;
            require(!matches!(pointer.to, Type::Array(..)), "pointers to arrays are not supported")?;
            require(
                pointer.read_only || pointer.space != Space::Constant,
                "a pointer to constant memory is not read-only",
            )?;
        }
    }
    require(program.size_of(ty) <= MAX_OBJECT_BYTES, "an object is larger than 256 KiB")
}

fn check_record(program: &Program, record: &Record) -> Result<(), Invalid> {
    require(!record.fields.is_empty(), "a record is empty")?;
    require(
        record.aligned.is_none_or(|align| align.is_power_of_two() && align <= 512),
        "an alignment is not a power of two up to 512",
    )?;
    for field in &record.fields {
        check_type(program, field)?;
        // Indexing an array goes through a pointer, which a packed struct would misalign.
        let may_be_packed = field.as_num().is_some() || program.align_of(field) == 1;
        require(may_be_packed || !record.packed, "a packed struct holds an aligned aggregate")?;
    }
    require(
        !record.integer_addresses || has_only_global_pointer_fields(program, record),
        "a record with integer addresses holds a nested or non-global pointer",
    )?;
    let is_unpadded = |field: &Type| field.as_num().is_some_and(|num| num.lanes != 3) || field.as_pointer().is_some();
    let has_uniform_members = record.fields.iter().all(is_unpadded)
        && record.fields.iter().map(|field| program.size_of(field)).all_equal()
        && record.fields.iter().filter_map(Type::as_pointer).all_equal();
    require(
        !record.union || (has_uniform_members && !record.integer_addresses),
        "a union's members must be unpadded scalars, vectors or pointers of one size, and its pointers of one type",
    )
}

/// Whether every pointer in `record` is a direct field and points to global memory, so that the host can supply it.
fn has_only_global_pointer_fields(program: &Program, record: &Record) -> bool {
    let fits = |field: &Type| match field.as_pointer() {
        Some(pointer) => pointer.space == Space::Global && !program.contains_pointer(&pointer.to),
        None => !program.contains_pointer(field),
    };
    record.fields.iter().all(fits)
}

fn check_variable(program: &Program, var: &Variable) -> Result<(), Invalid> {
    if var.ty.is_opaque() {
        let is_plain = var.space == Space::Private && !var.volatile && !var.restrict && var.spelling.is_none();
        return require(is_plain, "an image or a sampler has a qualifier");
    }
    check_type(program, &var.ty)?;
    require(var.space != Space::Generic, "a variable needs a named address space")?;
    require(var.ty.as_pointer().is_some() || !var.restrict, "only a pointer may be restrict")?;
    let fits = match var.spelling {
        None => return Ok(()),
        Some(Spelling::Bool | Spelling::Enum) => var.ty == Num::INT.into(),
        Some(Spelling::Atomic) => {
            let is_atomic_type = |ty: Num| !ty.is_vector() && ty.size() >= 4;
            var.ty.as_pointer().is_some_and(|it| !it.read_only && it.to.as_num().is_some_and(is_atomic_type))
                && !var.restrict
        }
        Some(Spelling::SizeT) => var.ty == Num::UINT.into(),
        Some(Spelling::Array(length)) => {
            let has_named_space = var.ty.as_pointer().is_some_and(|pointer| pointer.space != Space::Generic);
            has_named_space && length > 0 && !var.restrict && !var.volatile
        }
    };
    require(fits && var.space == Space::Private, "a variable cannot be declared with that C type")
}

fn check_signature(program: &Program, function: &Function) -> Result<(), Invalid> {
    let params = function.params.iter().map(|&param| program.variables.get(param).ok_or(Invalid("no such variable")));
    let params: Vec<&Variable> = params.try_collect()?;
    let is_called_kernel = function.style.linkage == Linkage::Kernel;
    for var in &params {
        require(
            var.space == Space::Private && !matches!(var.ty, Type::Array(..)),
            "a parameter is an array or is not private",
        )?;
        let is_atomic = var.spelling == Some(Spelling::Atomic) && function.kernel.is_some();
        require(
            is_atomic || matches!(var.spelling, None | Some(Spelling::Array(_))),
            "a parameter cannot be declared with that C type",
        )?;
        let is_valid_for_kernel = match &var.ty {
            // The host could neither lay out nor check a buffer that holds pointers.
            Type::Pointer(it) if program.contains_pointer(&it.to) => false,
            Type::Pointer(it) if it.space == Space::Constant => !is_called_kernel,
            Type::Pointer(it) => matches!(it.space, Space::Global | Space::Local),
            Type::Record(id) if !is_called_kernel => has_only_global_pointer_fields(program, &program.records[*id]),
            other => !program.contains_pointer(other),
        };
        require(
            is_valid_for_kernel || (function.kernel.is_none() && !is_called_kernel),
            "a kernel cannot have a parameter of that type",
        )?;
    }
    // The reference checks a restrict pointer for aliasing with the other arguments, but not with pointers that are
    // stored in them or behind them.
    let leads_to_stored_pointer =
        |ty: &Type| program.contains_pointer(ty.as_pointer().map_or(ty, |pointer| &pointer.to));
    let may_alias_indirectly = function.kernel.is_none() && params.iter().any(|var| leads_to_stored_pointer(&var.ty));
    require(
        !may_alias_indirectly || params.iter().all(|var| !var.restrict),
        "a function has a restrict parameter and a parameter that leads to stored pointers",
    )?;
    if let Some(kernel) = &function.kernel {
        let name = kernel.name.as_bytes();
        let has_valid_characters = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        require(
            has_valid_characters && name.first().is_some_and(u8::is_ascii_alphabetic),
            "a kernel's name is not an identifier",
        )?;
        require(
            kernel.sub_group_size.is_none_or(|size| size.is_power_of_two()),
            "a sub-group size is no power of two",
        )?;
        require(function.style.is_plain(), "a launched kernel has a linkage or a prototype")?;
    }
    if function.result == Type::Void {
        return Ok(());
    }
    check_record_defined(&function.result, program.records.len())
        .and_then(|()| check_type(program, &function.result))?;
    let may_return = function.kernel.is_none() && !is_called_kernel && !matches!(function.result, Type::Array(..));
    require(may_return, "a kernel returns a value, or a function returns an array")
}
