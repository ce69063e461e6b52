//! The optional parts of OpenCL that a case uses.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::{Action, Case, Memory, Route};
use crate::ir::{Expr, Kind, Op, Program, Scalar, Space, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Need {
    /// Round to nearest, infinities and NaNs.
    Floats,
    Doubles,
    /// `long` and `ulong`, which are optional in the embedded profile.
    Int64,
    /// Signed zeros and subnormal halves, which the embedded profile may drop.
    FullProfile,
    Generic,
    ProgramGlobals,
    Collectives,
    NonUniform,
    /// Structs are laid out as the reference lays them out.
    NaturalLayout,
    /// A struct passed by value may hold a pointer.
    PointerFields,
    SubBuffers,
    Svm,
    FineSvm,
    Clone,
    OutOfOrder,
    Linker,
    Spirv,
}

impl Case {
    /// For a text kernel these are only its host's needs and the declared ones; a compiler must tell the rest.
    pub fn needs(&self) -> BTreeSet<Need> {
        let mut needs: BTreeSet<Need> = self.declared_needs.iter().copied().collect();
        needs.extend(self.ir().into_iter().flat_map(program_needs));
        let has = |memory: Memory| self.buffers.values().any(|buffer| buffer.memory == memory);
        let host = [
            (has(Memory::Svm), Need::Svm),
            (has(Memory::FineSvm), Need::FineSvm),
            (self.buffers.values().any(|buffer| buffer.within.is_some()), Need::SubBuffers),
            (self.steps.iter().any(|step| matches!(step.action, Action::Clone { .. })), Need::Clone),
            (self.launches().any(|launch| !launch.range.is_uniform()), Need::NonUniform),
            (self.out_of_order, Need::OutOfOrder),
            (self.route == Route::Link, Need::Linker),
            (self.route.is_spirv(), Need::Spirv),
        ];
        needs.extend(host.into_iter().filter_map(|(needed, need)| needed.then_some(need)));
        needs
    }

    /// Whether the IR uses what OpenCL C 1.2 lacks.
    pub fn needs_version_2(&self) -> bool {
        let newer = [Need::Generic, Need::ProgramGlobals, Need::Collectives, Need::NonUniform, Need::PointerFields];
        let newer_function = self.ir().into_iter().flat_map(Program::expressions).any(|expr| match expr.kind {
            Kind::Query(query, _) => query.needs_version_2(),
            ref other => *other == Kind::Op(Op::Ctz),
        });
        newer_function || self.needs().iter().any(|need| newer.contains(need))
    }
}

fn program_needs(program: &Program) -> BTreeSet<Need> {
    let mut needs = BTreeSet::new();
    let of_scalar = |scalar: Scalar| match scalar {
        Scalar::Float => Some(Need::Floats),
        Scalar::Double => Some(Need::Doubles),
        Scalar::Long | Scalar::ULong => Some(Need::Int64),
        Scalar::Char | Scalar::UChar | Scalar::Short | Scalar::UShort | Scalar::Int | Scalar::UInt => None,
    };
    let fields = program.records.iter().flat_map(|record| &record.fields);
    let results = program.functions.iter().map(|function| &function.result);
    for ty in program.variables.iter().map(|var| &var.ty).chain(fields).chain(results) {
        needs.extend(ty.core().as_num().and_then(|num| of_scalar(num.scalar)));
        needs.extend(ty.pointers().iter().any(|pointer| pointer.space == Space::Generic).then_some(Need::Generic));
    }
    let mut of_expr = |expr: &Expr| {
        needs.extend(match &expr.kind {
            Kind::Literal(scalar, _) => of_scalar(*scalar),
            Kind::Cast(to) | Kind::Reinterpret(to) | Kind::Vector(to) => of_scalar(to.scalar),
            Kind::Convert(conversion) => of_scalar(conversion.to.scalar),
            Kind::Op(Op::Upsample) => program.num_of(expr).and_then(|num| of_scalar(num.scalar)),
            Kind::Load(transfer) if transfer.half => Some(Need::Floats),
            Kind::Collective(_) => Some(Need::Collectives),
            _ => None,
        });
    };
    program.expressions().into_iter().for_each(&mut of_expr);
    program.globals.iter().for_each(|global| global.init.walk(&mut of_expr));
    if program.variables.iter().any(|var| var.space == Space::Global) {
        needs.insert(Need::ProgramGlobals);
    }
    needs.extend((!program.records.is_empty()).then_some(Need::NaturalLayout));
    for &param in program.functions.iter().filter(|it| it.kernel.is_some()).flat_map(|kernel| &kernel.params) {
        let ty = &program.variables[param].ty;
        if matches!(ty, Type::Record(id) if !program.records[*id].integer_addresses) && program.holds_pointer(ty) {
            needs.insert(Need::PointerFields);
        }
    }
    needs
}
