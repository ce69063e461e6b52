//! The weight of a case, which measures its complexity. Every accepted edit lowers the weight, so reduction terminates,
//! and it ends at canonical types and values.

use crate::case::{Access, Action, Arg, Buffer, Case, Memory, Route, Std, Step};
use crate::ir::{
    ChannelOrder, Collective, Expr, Fence, Fold, ImageKind, Kind, LoopKind, MemoryOrder, MemoryScope, Num, Op, Program,
    Query, Sampler, Scalar, Space, Specifier, Stmt, SubGroup, Type,
};

fn flags<const N: usize>(set: [bool; N]) -> u64 {
    set.into_iter().map(u64::from).sum::<u64>() * 8
}

fn magnitude(value: u64) -> u64 {
    (u64::BITS - value.leading_zeros()).into()
}

pub fn weight(case: &Case) -> u64 {
    let settings = flags([case.route != Route::Source, case.std != Std::Cl12, case.out_of_order]);
    let host = case.buffers.values().map(buffer).chain(case.steps.iter().map(step)).sum::<u64>();
    let text = if let crate::case::Code::Text(text) = &case.code { text.len() as u64 * 10 } else { 0 };
    settings
        + 100 * (case.mistakes.len() + case.ways.len()) as u64
        + host
        + case.ir().map_or(text, program)
        + case.earlier.iter().map(weight).sum::<u64>()
}

fn buffer(buffer: &Buffer) -> u64 {
    let special = [buffer.memory != Memory::default(), buffer.access != Access::default(), buffer.within.is_some()];
    let data = buffer.init.as_ref().is_none_or(|init| init.iter().any(|&byte| byte != 0));
    // A simpler format may have more elements, and must still weigh less.
    let image = buffer.image.as_ref().map_or(0, |it| {
        let is_unusual = ![ChannelOrder::Rgba, ChannelOrder::R].contains(&it.order);
        8 * flags([
            it.kind != ImageKind::Plane,
            it.order != ChannelOrder::Rgba,
            is_unusual,
            it.channel != it.channel.widest(),
        ])
    });
    40 + image
        + flags(special)
        + flags([buffer.guard, buffer.expect.is_some(), data])
        + 2 * magnitude(buffer.count as u64)
}

fn step(step: &Step) -> u64 {
    let action = match &step.action {
        Action::Launch(launch) => {
            let range = &launch.range;
            let kept =
                launch.args.iter().filter(|arg| matches!(arg, Arg::Keep | Arg::Buffer { offset: 1.., .. })).count();
            let shape = flags([range.offset.is_some(), range.local.is_none(), !range.is_uniform()]);
            let samplers = launch.args.iter().map(|arg| if let Arg::Sampler(it) = arg { sampler(*it) } else { 0 });
            shape
                + samplers.sum::<u64>()
                + 8 * (range.global.len() + kept) as u64
                + 4 * range.items()
                + range.group_items()
        }
        Action::Copy(copy) => {
            flags([copy.mapped, copy.rect.is_some(), copy.from_offset > 0, copy.to_offset > 0])
                + magnitude(copy.size as u64)
        }
        Action::Fill(fill) => {
            flags([fill.offset > 0]) + magnitude(fill.size as u64) + magnitude(fill.pattern.len() as u64)
        }
        Action::CopyPixels(it) => {
            flags([it.mapped, it.from_origin != [0; 3], it.to_origin != [0; 3], it.region != [1; 3]])
        }
        Action::FillPixels(it) => flags([it.origin != [0; 3], it.region != [1; 3]]),
        Action::Clone { .. } | Action::Renew(_) => 0,
    };
    200 + action + 50 * (step.ways.len() + step.queries.len()) as u64 + flags([step.queue > 0, !step.blocking])
}

fn program(program: &Program) -> u64 {
    let functions = program.functions.iter().map(|function| {
        let required = function.kernel.as_ref().is_some_and(|kernel| kernel.required_size.is_some());
        let fixes_sub_groups = function.kernel.as_ref().is_some_and(|kernel| kernel.sub_group_size.is_some());
        let forms = function.kernel.as_ref().map_or(0, |kernel| kernel.spirv_forms.len() as u64);
        300 + 8 * forms
            + flags([
                function.noinline,
                required,
                fixes_sub_groups,
                !function.style.is_plain(),
                function.style.prototype,
            ])
            + ty(&function.result)
    });
    let records = program.records.iter().map(|record| {
        let special = flags([record.union, record.packed, record.aligned.is_some()]);
        80 + special + 8 * record.volatile.len() as u64 + record.fields.iter().map(|field| 20 + ty(field)).sum::<u64>()
    });
    let variables = program.variables.iter().map(|var| {
        40 + ty(&var.ty) + flags([var.volatile, var.restrict, var.space != Space::Private, var.spelling.is_some()])
    });
    let mut nodes = program.expressions();
    program.globals.iter().for_each(|global| global.init.walk(&mut |node| nodes.push(node)));
    functions
        .chain(records)
        .chain(variables)
        .chain(program.statements().into_iter().map(statement))
        .chain(nodes.into_iter().map(node))
        .sum()
}

fn sampler(sampler: Sampler) -> u64 {
    flags([sampler.normalized, sampler.linear]) + sampler.addressing as u64
}

fn specifier(it: &Specifier) -> u64 {
    20 + it.flags.len() as u64
        + flags([it.width.is_some(), it.precision.is_some(), !"duf".contains(it.letter), it.letter.is_uppercase()])
}

fn num(num: Num) -> u64 {
    let canonical =
        [Scalar::UInt, Scalar::Int, Scalar::ULong, Scalar::Long, Scalar::UShort, Scalar::Short, Scalar::UChar];
    let rank = canonical.iter().position(|&scalar| scalar == num.scalar).unwrap_or(if num.scalar == Scalar::Half {
        10
    } else {
        7 + num.scalar.size() as usize / 4
    });
    rank as u64 + 4 * u64::from(num.lanes - 1)
}

fn ty(of: &Type) -> u64 {
    match of {
        Type::Void | Type::Record(_) | Type::Image { .. } | Type::Sampler => 0,
        Type::Num(it) => 1 + num(*it),
        Type::Array(element, length) => 10 + magnitude((*length).into()) + ty(element),
        Type::Pointer(pointer) => {
            flags([pointer.volatile, matches!(pointer.space, Space::Generic | Space::Constant)]) + ty(&pointer.to)
        }
    }
}

fn operation(op: Op) -> u64 {
    match op {
        Op::Add => 20,
        Op::Xor | Op::Lt | Op::Eq => 22,
        Op::Div => 24,
        // A built-in weighs more than a parameter, so that a parameter replaces any built-in that only hides a value
        // from the optimiser.
        Op::Min | Op::Fmin | Op::Isless => 110,
        _ if op.is_builtin() => 120,
        _ => 25,
    }
}

fn statement(stmt: &Stmt) -> u64 {
    60 + match stmt {
        Stmt::Assign { op, .. } => op.map_or(0, operation),
        Stmt::Loop(looped) => {
            60 + flags([looped.unroll.is_some(), looped.kind != LoopKind::For, looped.kind == LoopKind::Goto])
        }
        Stmt::Switch { arms, .. } => 80 + 20 * arms.len() as u64,
        Stmt::Barrier(fence) => flags([*fence != Fence::Local]),
        _ => 0,
    }
}

fn node(expr: &Expr) -> u64 {
    match &expr.kind {
        // Small `int`s are the literals that print without a suffix.
        Kind::Literal(scalar, bits) => {
            let simple = [0, 1].map(|value| scalar.number(value)).iter().position(|it| it == bits);
            2 + u64::from(*scalar != Scalar::Int) + simple.map_or(2 + magnitude(*bits) / 9, |at| at as u64)
        }
        Kind::Query(query @ (Query::GlobalId | Query::LocalId), dimension) => {
            15 + *query as u64 + u64::from(*dimension)
        }
        // Like a built-in, a query may only be hiding a value that a parameter could hold.
        Kind::Query(_, dimension) => 70 + u64::from(*dimension),
        Kind::Var(_) => 14,
        Kind::Op(op) => operation(*op),
        Kind::Ptx(_) | Kind::Extension(_) => 130,
        Kind::Cast(to) | Kind::Vector(to) | Kind::Reinterpret(to) => 10 + num(*to),
        Kind::Convert(it) => 30 + num(it.to) + 10 * flags([it.saturate, it.rounding.is_some()]),
        Kind::Swizzle(lanes) => 15 + lanes.len() as u64,
        Kind::Load(transfer) | Kind::Store(transfer) => {
            160 + u64::from(transfer.lanes) + flags([transfer.rounding.is_some()])
        }
        Kind::List => 1,
        Kind::Null => 3,
        Kind::Omitted => 8,
        Kind::Update(_) | Kind::Step { .. } | Kind::Comma => 90,
        Kind::Sampler(it) => 60 + sampler(*it),
        Kind::Print(format) => 150 + format.iter().map(specifier).sum::<u64>(),
        Kind::Explicit(it) => 150 + flags([it.order != MemoryOrder::Relaxed, it.scope != MemoryScope::WorkGroup]),
        Kind::SubGroup(it) => {
            let is_simplest = *it == SubGroup::Uniform(Collective::Reduce(Fold::Add));
            150 + flags([!it.needs_whole_group(), !is_simplest, it.fold().is_some_and(|fold| fold != Fold::Add)])
        }
        kind if kind.has_effect() => 150,
        _ => 15,
    }
}
