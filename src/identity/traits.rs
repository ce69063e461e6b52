//! The operations and constructs that a case contains, by name.

use std::collections::BTreeSet;
use std::fmt;

use strum::VariantArray;

use crate::case::{Access, Action, Arg, Case, Memory, Route, Way};
use crate::ir::{
    Addressing, ChannelOrder, Expr, Extension, Fold, ImageKind, Kind, Linkage, LoopKind, Math, MemoryOrder,
    MemoryScope, NodeId, Num, Op, Program, Query, Sampler, Scalar, Space, Spelling, Stmt, Type, TypeRule,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    Function,
    Construct,
    Operator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Trait {
    pub name: &'static str,
    pub(super) class: Class,
    /// The most distinctive scalar type among an operation's operands and result.
    pub(super) scalar: Option<Scalar>,
    on_vectors: bool,
    /// The part of a driver's library that a built-in belongs to, if the driver is likely to implement that part as a whole.
    pub(super) library: Option<Library>,
    /// Whether the trait stands for its built-in at every type, and for every other built-in of its library.
    pub(super) is_family: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Library {
    Math,
    Images,
    SubGroups,
    /// The sub-group functions that only some work-items of a sub-group need to call.
    NonUniform,
    IntelSubGroups,
}

impl Library {
    pub fn is_of_sub_groups(self) -> bool {
        matches!(self, Library::SubGroups | Library::NonUniform | Library::IntelSubGroups)
    }

    pub fn of(kind: &Kind) -> Option<Library> {
        match kind {
            Kind::Op(op) if op.is_builtin() && !op.domain().holds(Scalar::Int) => Some(Library::Math),
            Kind::Math(_) | Kind::Split(_) => Some(Library::Math),
            Kind::Image(_) => Some(Library::Images),
            Kind::SubGroup(function) if function.is_intels() => Some(Library::IntelSubGroups),
            Kind::SubGroup(function) if !function.needs_whole_group() => Some(Library::NonUniform),
            _ => kind.involves_sub_group().then_some(Library::SubGroups),
        }
    }
}

pub type Traits = BTreeSet<Trait>;

impl Trait {
    pub fn is_construct(&self) -> bool {
        self.class == Class::Construct
    }

    pub fn is_way(&self) -> bool {
        Way::VARIANTS.iter().any(|way| <&str>::from(way) == self.name)
    }

    pub fn is_math(&self) -> bool {
        self.library == Some(Library::Math)
    }

    /// Whether the trait is a math function whose result has an error bound.
    pub fn is_inexact_math(&self) -> bool {
        Math::all().any(|math| math.name() == self.name)
    }

    /// The type of an operation, such as `int vectors`.
    pub fn type_name(&self) -> Option<String> {
        self.scalar.map(|scalar| format!("{scalar}{}", if self.on_vectors { " vectors" } else { "" }))
    }

    /// Whether the trait is a built-in, a work-item function or a comparison of pointers. Such an expression can be
    /// wrong by itself, and a case has few of each, so a rewrite of one touches little else.
    pub fn is_self_contained(&self) -> bool {
        self.class == Class::Function || self.name.starts_with("get_") || self.name == "pointer comparison"
    }

    /// Whether the trait is an operator that the reducer substitutes for others, or needs to carry a value to the output.
    pub(super) fn is_filler(&self) -> bool {
        ["add", "xor", "cast"].contains(&self.name)
    }

    pub(super) fn family(&self) -> Trait {
        Trait { is_family: true, ..*self }
    }

    /// Whether `other` is an instance of this trait. The scalar types in `types` count as interchangeable.
    pub fn matches_instance(&self, other: &Trait, types: &[Scalar]) -> bool {
        if self.is_family {
            return other.class == self.class && other.library.ok_or(other.name) == self.library.ok_or(self.name);
        }
        let are_listed = [self.scalar, other.scalar].iter().all(|it| it.is_some_and(|it| types.contains(&it)));
        self.name == other.name && (self.scalar == other.scalar || are_listed) && self.on_vectors <= other.on_vectors
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)?;
        self.type_name().map_or(Ok(()), |ty| write!(f, " on {ty}"))
    }
}

pub(super) fn construct(name: &'static str) -> Trait {
    Trait { name, class: Class::Construct, scalar: None, on_vectors: false, library: None, is_family: false }
}

fn constructs<const N: usize>(tests: [(bool, &'static str); N]) -> impl Iterator<Item = Trait> {
    tests.into_iter().filter_map(|(holds, name)| holds.then_some(construct(name)))
}

fn operation<'a>(program: &Program, name: &'static str, class: Class, values: impl Iterator<Item = &'a Expr>) -> Trait {
    let types: Vec<Num> = values.filter_map(|value| program.num_of(value)).collect();
    // The reducer simplifies types towards `uint`, so any other type that remains matters to the bug.
    let scalar =
        types.iter().map(|it| it.scalar).max_by_key(|it| (it.size() != 4 || it.is_float(), *it != Scalar::UInt, *it));
    Trait { name, class, scalar, on_vectors: types.iter().any(|it| it.is_vector()), ..construct(name) }
}

pub(super) fn of_expr(program: &Program, expr: &Expr) -> Option<Trait> {
    let library = Library::of(&expr.kind);
    let is_float = |expr: &Expr| program.num_of(expr).is_some_and(|num| num.scalar.is_float());
    let (name, class) = match &expr.kind {
        Kind::Op(Op::Ternary) if program.num_of(expr).is_none() => ("choice of pointers", Class::Construct),
        Kind::Op(op) if op.is_builtin() => (op.name(), Class::Function),
        Kind::Op(op) if matches!(op.type_rule(), TypeRule::Compare | TypeRule::Logical) => ("test", Class::Operator),
        Kind::Op(op) => (op.name(), Class::Operator),
        Kind::Extension(Extension::Dot) => ("integer dot", Class::Function),
        Kind::Extension(function) => (function.name(), Class::Function),
        Kind::Ptx(ptx) => (ptx.name(), Class::Function),
        Kind::Convert(conversion) => match (is_float(&expr.args[0]), is_float(expr), conversion.saturate) {
            (false, false, false) => ("cast", Class::Operator),
            (false, false, true) => ("convert_sat", Class::Function),
            (true, false, false) => ("convert to integer", Class::Function),
            (true, false, true) => ("convert_sat to integer", Class::Function),
            (_, true, _) => ("convert to float", Class::Function),
        },
        Kind::Cast(_) | Kind::Reinterpret(_) if !expr.is_constant() => ("cast", Class::Operator),
        Kind::Load(transfer) => (if transfer.half { "vload_half" } else { "vload" }, Class::Function),
        Kind::Store(transfer) => (if transfer.half { "vstore_half" } else { "vstore" }, Class::Function),
        Kind::Split(split) => (split.into(), Class::Function),
        Kind::Atomic(_) => ("atomic", Class::Function),
        Kind::Collective(_) => ("work-group function", Class::Function),
        Kind::AsyncCopy => ("async copy", Class::Function),
        Kind::Math(math) => (math.name(), Class::Function),
        // The image's own traits give the element type.
        Kind::Image(op) => return Some(Trait { class: Class::Function, library, ..construct(op.name()) }),
        Kind::SubGroup(function) => (function.row().name, Class::Function),
        Kind::Explicit(_) => ("explicit atomic", Class::Function),
        Kind::Print(_) => ("printf", Class::Function),
        Kind::Call(_) => ("helper", Class::Construct),
        Kind::Swizzle(_) => ("swizzle", Class::Construct),
        Kind::Recast(_) => ("pointer cast", Class::Construct),
        Kind::ComparePointers(_) => ("pointer comparison", Class::Construct),
        Kind::Distance => ("pointer difference", Class::Construct),
        Kind::Omitted => ("designator", Class::Construct),
        Kind::Enumerator(_) => ("enum", Class::Construct),
        Kind::SizeOf => ("sizeof", Class::Construct),
        Kind::AlignOf => ("_Alignof", Class::Construct),
        Kind::Misalignment => ("alignment test", Class::Construct),
        Kind::Comma | Kind::Update(_) | Kind::Step { .. } => ("side effect", Class::Construct),
        Kind::ByteOffset | Kind::Bytes => ("byte offset", Class::Construct),
        Kind::Query(query, _) if !matches!(query, Query::GlobalId | Query::LocalId) => (query.into(), Class::Construct),
        _ => return None,
    };
    // An operator's result type is left out, because comparisons and promotions hide the types of the operands.
    let result = Some(expr).filter(|_| !matches!(expr.kind, Kind::Op(_)));
    let found = match class {
        Class::Construct => construct(name),
        _ => operation(program, name, class, expr.args.iter().chain(result)),
    };
    Some(Trait { library, ..found })
}

pub(super) fn of_statement(program: &Program, stmt: &Stmt) -> Vec<Trait> {
    let name = match stmt {
        Stmt::Assign { value, .. } | Stmt::Return(Some(value)) if value.kind == Kind::List => "compound literal",
        Stmt::Fence(_) => "fence",
        Stmt::Assign { place, op, value } => {
            let converts = !value.is_constant() && program.num_of(place) != program.num_of(value);
            let name = op.map(Op::name).or(converts.then_some("cast"));
            return Vec::from_iter(
                name.map(|name| operation(program, name, Class::Operator, [place, value].into_iter())),
            );
        }
        Stmt::If { .. } => "branch",
        Stmt::Switch { .. } => "switch",
        Stmt::Loop(looped) if looped.kind == LoopKind::Goto => "goto",
        Stmt::Loop(_) => "loop",
        Stmt::Goto(_) => "goto",
        Stmt::Return(None) => "return",
        Stmt::Barrier(_) => "barrier",
        _ => return Vec::new(),
    };
    let holds_barrier = stmt.blocks().into_iter().flatten().any(|inner| matches!(inner, Stmt::Barrier(_)));
    let mut traits: Vec<Trait> = constructs([(true, name), (holds_barrier, "nested barrier")]).collect();
    if let (Stmt::Loop(looped), "loop") = (stmt, name) {
        traits.extend(super::loops::kinds(program, looped).map(construct));
    }
    traits
}

/// The ways in which a sampler differs from the simplest sampler. The traits of an image follow the same rule.
fn of_sampler(Sampler { addressing, normalized, linear }: Sampler) -> impl Iterator<Item = Trait> {
    constructs([
        (addressing != Addressing::None, addressing.into()),
        (normalized, "normalized coordinates"),
        (linear, "linear filter"),
    ])
}

fn of_modifiers(kind: &Kind) -> Vec<Trait> {
    match kind {
        Kind::Sampler(sampler) => of_sampler(*sampler).chain([construct("constant sampler")]).collect(),
        Kind::Explicit(it) => constructs([
            (it.order != MemoryOrder::Relaxed, "memory order"),
            (it.scope == MemoryScope::Device, "device scope"),
        ])
        .collect(),
        Kind::SubGroup(function) => Vec::from_iter(
            function.fold().filter(|fold| !Fold::BASIC.contains(fold)).map(|_| construct("extended operator")),
        ),
        Kind::Print(format) => {
            let mut traits = Vec::new();
            for it in format {
                let flags = [('-', "flag -"), ('+', "flag +"), (' ', "space flag"), ('#', "flag #"), ('0', "flag 0")];
                traits.extend(constructs(flags.map(|(flag, name)| (it.flags.contains(flag), name))));
                traits.extend(constructs([(it.width.is_some(), "width"), (it.precision.is_some(), "precision")]));
                let letters = ["%c", "%s", "%%", "%o", "%x", "%X", "%i", "%e", "%E", "%g", "%G", "%F"];
                traits.extend(constructs(letters.map(|name| (name.ends_with(it.letter), name))));
            }
            traits
        }
        _ => Vec::new(),
    }
}

fn of_program(program: &Program) -> Traits {
    let mut traits: Traits = program.statements().into_iter().flat_map(|stmt| of_statement(program, stmt)).collect();
    for expr in program.expressions() {
        traits.extend(of_expr(program, expr).into_iter().chain(of_modifiers(&expr.kind)));
        traits.extend(constructs([(program.num_of(expr).is_some_and(|it| it.lanes == 3), "three lanes")]));
    }
    for (id, var) in program.variables.iter().enumerate() {
        let space = var.ty.as_pointer().map_or(var.space, |pointer| pointer.space);
        let is_argument = || program.functions.iter().any(|it| it.kernel.is_some() && it.params.contains(&id));
        traits.extend(constructs([
            (space == Space::Local, "local memory"),
            (space == Space::Constant, "constant memory"),
            (space == Space::Generic, "generic pointer"),
            (var.space == Space::Global, "program-scope variable"),
            (var.space == Space::Private && matches!(var.ty, Type::Array(..)), "array"),
            (matches!(var.ty, Type::Record(_)) && is_argument(), "struct argument"),
            (var.volatile || var.ty.as_pointer().is_some_and(|pointer| pointer.volatile), "volatile"),
            (var.restrict, "restrict"),
            (
                !is_argument() && program.contains_pointer(var.ty.as_pointer().map_or(&var.ty, |it| &it.to)),
                "stored pointer",
            ),
            (var.spelling == Some(Spelling::Bool), "bool"),
            (var.spelling == Some(Spelling::SizeT), "size_t"),
            (var.spelling == Some(Spelling::Enum), "enum"),
            (matches!(var.spelling, Some(Spelling::Array(_))), "array parameter"),
        ]));
    }
    for record in &program.records {
        let kind = if record.union { "union" } else { "struct" };
        traits.extend(constructs([
            (true, kind),
            (record.packed, "packed"),
            (record.aligned.is_some(), "aligned"),
            (!record.volatile.is_empty(), "volatile"),
        ]));
    }
    for function in &program.functions {
        traits.extend(constructs([
            (matches!(function.style.linkage, Linkage::Static | Linkage::StaticInline), "static"),
            (function.style.linkage == Linkage::Kernel, "called kernel"),
            (function.style.prototype, "prototype"),
            (matches!(function.result, Type::Record(_)), "returned struct"),
        ]));
    }
    let kernels = || program.functions.iter().filter_map(|function| function.kernel.as_ref());
    traits.extend(constructs([
        (kernels().any(|kernel| kernel.required_size.is_some()), "required size"),
        (program.required_sub_group_sizes().next().is_some(), "required sub-group size"),
        (program.globals.iter().any(|it| it.init.contains(&|node| node.kind == Kind::AddressOf)), "address constant"),
        (program.has_endless_loop(), "endless loop"),
        (super::sub_groups::has_divergent_call(program), "divergent call"),
        (kernels().count() > 1, "several kernels"),
        (program.functions.iter().any(|function| function.noinline), "noinline"),
    ]));
    traits
}

pub fn traits(case: &Case) -> Traits {
    let mut traits = case.ir().map(of_program).unwrap_or_default();
    traits.extend(constructs([
        (case.route == Route::Spirv, "SPIR-V"),
        (case.route == Route::SpirvBackend, "SPIR-V from LLVM"),
        (case.route == Route::SpirvDirect, "direct SPIR-V"),
        (case.route == Route::Binary, "binary"),
        (case.route == Route::Link, "linking"),
        (case.out_of_order, "out-of-order queue"),
        (!case.earlier.is_empty(), "earlier programs"),
        (!case.environment.is_empty(), "variables"),
        (case.ir().is_some() && !case.options.is_empty(), "options"),
    ]));
    for form in case.spirv_forms() {
        let class = if form.is_instruction() { Class::Function } else { Class::Construct };
        traits.insert(Trait { class, ..construct(form.name()) });
    }
    traits.extend(case.mistakes.iter().map(|mistake| Trait { class: Class::Function, ..construct(mistake.into()) }));
    traits.extend(case.all_ways().into_iter().map(|way| construct(way.into())));
    traits.extend(case.steps.iter().flat_map(|step| &step.queries).map(|query| construct(query.name())));
    for image in case.buffers.values().filter_map(|buffer| buffer.image.as_ref()) {
        traits.extend(constructs([
            (true, "image"),
            (image.kind != ImageKind::Plane, image.kind.into()),
            (image.order != ChannelOrder::Rgba, image.order.into()),
            (image.channel != image.channel.widest(), image.channel.into()),
        ]));
    }
    for arg in case.launches().flat_map(|launch| &launch.args) {
        if let Arg::Sampler(sampler) = arg {
            traits.extend(of_sampler(*sampler).chain([construct("sampler argument")]));
        }
    }
    for buffer in case.buffers.values() {
        traits.extend(constructs([
            (buffer.memory.is_svm(), if buffer.memory.is_usm() { "unified memory" } else { "SVM" }),
            (matches!(buffer.memory, Memory::UseHostPtr | Memory::AllocHostPtr), "host pointer"),
            (buffer.access != Access::ReadWrite, "access flags"),
            (buffer.within.is_some(), "sub-buffer"),
        ]));
    }
    for step in &case.steps {
        traits.extend(constructs([(step.queue > 0, "two queues")]));
        match &step.action {
            Action::Launch(launch) => traits.extend(constructs([
                (!launch.range.is_uniform(), "non-uniform groups"),
                (launch.range.offset.is_some(), "global offset"),
                (launch.range.global.len() > 1, "dimensions"),
                (launch.args.contains(&Arg::Keep), "kept argument"),
            ])),
            Action::Copy(copy) => {
                traits.extend(constructs([(true, "copy"), (copy.rect.is_some(), "rectangle"), (copy.mapped, "map")]))
            }
            Action::Fill(_) => _ = traits.insert(construct("fill")),
            Action::CopyPixels(copy) => traits.extend(constructs([(true, "copy of pixels"), (copy.mapped, "map")])),
            Action::FillPixels(_) => _ = traits.insert(construct("fill of pixels")),
            Action::Clone { .. } => _ = traits.insert(construct("clone")),
            Action::Renew(_) => _ = traits.insert(construct("reallocation")),
        }
    }
    traits
}

/// Returns pairs from the statements that `ran`: each construct with each construct directly inside it, and each
/// operation with its result type.
pub fn executed_pairs(program: &Program, ran: &dyn Fn(NodeId) -> bool) -> BTreeSet<(&'static str, String)> {
    let of_statement = |stmt: &Stmt| of_statement(program, stmt).first().map(|it| it.name);
    let of_expr = |expr: &Expr| of_expr(program, expr).map(|it| it.name);
    let mut pairs = BTreeSet::new();
    for stmt in program.statements().into_iter().filter(|stmt| ran(stmt.site())) {
        let outer = of_statement(stmt).unwrap_or("statement");
        let inner = stmt.blocks().into_iter().flatten().filter(|inner| ran(inner.site()));
        let inner = inner.filter_map(of_statement).chain(stmt.exprs().filter_map(of_expr));
        pairs.extend(inner.map(|inner| (outer, inner.to_owned())));
        for root in stmt.exprs() {
            root.walk(&mut |expr| {
                let Some(outer) = of_expr(expr) else { return };
                pairs.extend(expr.args.iter().filter_map(|arg| Some((outer, of_expr(arg)?.to_owned()))));
                pairs.extend(program.num_of(expr).map(|ty| (outer, ty.to_string())));
            });
        }
    }
    pairs
}
