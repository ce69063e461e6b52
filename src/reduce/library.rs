//! Passes that simplify `printf` formats, samplers, images, atomics, sub-group calls and deliberate API mistakes, so
//! that every detail that remains is needed for the bug.

use strum::VariantArray;

use super::{Edit, View, edit, program, replace_expr};
use crate::case::{Arg, Buffer, Case, Image};
use crate::ir::{
    Addressing, ChannelOrder, Collective, Explicit, Expr, Fold, ImageKind, ImageOp, Kind, MemoryOrder, MemoryScope,
    Sampler, Specifier, SubGroup, Type, with_operands,
};

fn simpler_samplers(sampler: Sampler) -> Vec<Sampler> {
    let addressings = Addressing::VARIANTS.iter().map(|&addressing| Sampler { addressing, ..sampler });
    [Sampler::PLAIN, Sampler { linear: false, ..sampler }, Sampler { normalized: false, ..sampler }]
        .into_iter()
        .chain(addressings)
        .collect()
}

fn simpler_specifiers(it: &Specifier) -> Vec<Specifier> {
    let flags = it.flags.chars().map(|flag| Specifier { flags: it.flags.replace(flag, ""), ..it.clone() });
    let letters = ['d', 'u', 'f', it.letter.to_ascii_lowercase()].map(|letter| Specifier { letter, ..it.clone() });
    let rest = [Specifier { width: None, ..it.clone() }, Specifier { precision: None, ..it.clone() }];
    flags.chain(rest).chain(letters).collect()
}

fn simpler_calls(expr: &Expr) -> Vec<Expr> {
    let with = |kind: Kind| kind.of(expr.args.clone());
    match &expr.kind {
        Kind::Sampler(sampler) => simpler_samplers(*sampler).into_iter().map(|it| with(Kind::Sampler(it))).collect(),
        Kind::Image(ImageOp::Read(_)) if expr.args.len() == 3 => {
            let (image, at) = (expr.args[0].clone(), expr.args[2].clone());
            vec![expr.kind.clone().of([image, at])]
        }
        Kind::Explicit(it) => {
            [Explicit { order: MemoryOrder::Relaxed, ..*it }, Explicit { scope: MemoryScope::WorkGroup, ..*it }]
                .map(|it| with(Kind::Explicit(it)))
                .into()
        }
        Kind::SubGroup(SubGroup::NonUniform(collective)) => vec![with(Kind::SubGroup(SubGroup::Uniform(*collective)))],
        Kind::SubGroup(SubGroup::Uniform(_)) => {
            vec![with(Kind::SubGroup(SubGroup::Uniform(Collective::Reduce(Fold::Add))))]
        }
        Kind::Print(format) => {
            let mut calls = vec![Kind::Print(Vec::new()).of([])];
            for (specifier, operand) in with_operands(format, &expr.args) {
                let alone = |it: Specifier| Kind::Print(vec![it]).of(Vec::from_iter(operand.cloned()));
                calls.extend([specifier.clone()].into_iter().chain(simpler_specifiers(specifier)).map(alone));
            }
            calls
        }
        _ => Vec::new(),
    }
}

/// Applies `change` to the format, kind or size of every image. If an image's element type or count changes, the image
/// is refilled with consecutive numbers.
fn reshape(case: &mut Case, change: impl Fn(&mut Image)) {
    for buffer in case.buffers.values_mut() {
        let Some(mut image) = buffer.image.clone() else { continue };
        change(&mut image);
        let (scalar, count) = (image.channel.in_memory(), image.elements());
        if (scalar, count) != (buffer.scalar, buffer.count) {
            let numbered = (0..count).flat_map(|at| scalar.bytes(scalar.number(at as i64 % 100 + 1))).collect();
            *buffer = Buffer { scalar, count, init: Some(numbered), ..buffer.clone() };
        }
        buffer.image = Some(image);
    }
}

/// Makes every image two-dimensional. A kernel that used a one-dimensional image then uses the first row.
fn flatten(case: &mut Case) {
    reshape(case, |image| {
        let [width, height, depth] = image.extent();
        (image.kind, image.size) = (ImageKind::Plane, vec![width, height * depth]);
    });
    let (types, program) = (program(case).declarations(), program(case));
    for var in &mut program.variables {
        if let Type::Image { kind, .. } = &mut var.ty {
            *kind = ImageKind::Plane;
        }
    }
    program.edit_expressions(|expr| {
        let at = match expr.kind {
            Kind::Image(ImageOp::Read(_)) => expr.args.len() - 1,
            Kind::Image(ImageOp::Write) => 1,
            _ => return,
        };
        let Some(ty) = types.num_of(&expr.args[at]) else { return };
        expr.args[at] = match ty.lanes {
            1 => Kind::Vector(ty.scalar.with_lanes(2)).of([expr.args[at].take(), Expr::number(ty, 0)]),
            2 => expr.args[at].take(),
            _ => expr.args[at].take().swizzle([0, 1]),
        };
    });
}

pub fn simplify(view: &View) -> Vec<Edit> {
    let mut edits = vec![edit(|case| case.mistakes.clear())];
    for at in 0..view.case.mistakes.len() {
        edits.push(edit(move |case| case.mistakes = vec![case.mistakes[at]]));
    }
    for (at, expr) in view.program.expressions().into_iter().enumerate() {
        edits.extend(simpler_calls(expr).into_iter().map(|call| replace_expr(at, call)));
    }
    for arg in view.case.launches().flat_map(|launch| launch.args.clone()) {
        let Arg::Sampler(old) = arg else { continue };
        edits.extend(simpler_samplers(old).into_iter().map(|new| {
            edit(move |case| {
                let args = case.launches_mut().flat_map(|launch| &mut launch.args);
                args.filter(|arg| **arg == Arg::Sampler(old)).for_each(|arg| *arg = Arg::Sampler(new));
            })
        }));
    }
    if view.case.buffers.values().any(|buffer| buffer.image.is_some()) {
        edits.extend([
            edit(|case| {
                reshape(case, |image| (image.order, image.channel) = (ChannelOrder::Rgba, image.channel.widest()))
            }),
            edit(|case| reshape(case, |image| image.order = ChannelOrder::Rgba)),
            edit(|case| reshape(case, |image| image.order = ChannelOrder::R)),
            edit(|case| reshape(case, |image| image.channel = image.channel.widest())),
            edit(flatten),
        ]);
        for max_size in [1, 2] {
            edits.push(edit(move |case| {
                reshape(case, |image| image.size.iter_mut().for_each(|size| *size = max_size.min(*size)))
            }));
        }
    }
    edits
}
