//! What a case asks of a device, and what a device has.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};
use strum::Display;

use super::{Action, Arg, Case, Code, Memory, Route, Std};
use crate::ir::{Expr, Kind, Op, Program, Scalar, Space, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Need {
    /// Round to nearest, infinities and NaNs.
    Floats,
    Doubles,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Capabilities {
    pub stds: BTreeSet<Std>,
    pub offers: BTreeSet<Need>,
    pub max_group_items: u64,
    pub max_local_sizes: Vec<u64>,
    pub local_bytes: u64,
    pub constant_args: u64,
    pub max_buffer_bytes: u64,
    pub sub_buffer_align: u64,
}

impl Case {
    pub fn needs(&self) -> BTreeSet<Need> {
        static DOUBLE_OR_COMMENT: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?s)//[^\n]*|/\*.*?\*/|\b(double)\d*\b").expect("a valid pattern"));
        let mut needs: BTreeSet<Need> = self.declared_needs.iter().copied().collect();
        match &self.code {
            Code::Ir(program) | Code::Printed(program, _) => needs.extend(program_needs(program)),
            Code::Text(text) => {
                needs.extend(DOUBLE_OR_COMMENT.captures_iter(text).find_map(|it| it.get(1)).map(|_| Need::Doubles));
            }
        }
        let has = |memory: Memory| self.buffers.values().any(|buffer| buffer.memory == memory);
        let host = [
            (has(Memory::Svm), Need::Svm),
            (has(Memory::FineSvm), Need::FineSvm),
            (self.buffers.values().any(|buffer| buffer.within.is_some()), Need::SubBuffers),
            (self.steps.iter().any(|step| matches!(step.action, Action::Clone { .. })), Need::Clone),
            (self.launches().any(|launch| !launch.range.is_uniform()), Need::NonUniform),
            (self.out_of_order, Need::OutOfOrder),
            (self.route == Route::Link, Need::Linker),
            (self.route == Route::Spirv, Need::Spirv),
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

    /// The program-scope constants, and the most constant arguments that one kernel takes.
    pub fn constant_use(&self) -> (u64, u64) {
        let Some(program) = self.ir() else { return (0, 0) };
        let tables = program.globals.iter().filter(|global| program.variables[global.var].space == Space::Constant);
        let is_constant =
            |var: &&usize| program.variables[**var].ty.as_pointer().is_some_and(|it| it.space == Space::Constant);
        let kernels = program.functions.iter().filter(|function| function.kernel.is_some());
        let args = kernels.map(|kernel| kernel.params.iter().filter(is_constant).count()).max();
        (tables.count() as u64, args.unwrap_or(0) as u64)
    }

    pub(super) fn local_variable_bytes(&self) -> u64 {
        let Some(program) = self.ir() else { return 0 };
        let locals = program.variables.iter().filter(|var| var.space == Space::Local);
        locals.map(|var| u64::from(program.size_of(&var.ty) + program.align_of(&var.ty))).sum()
    }

    /// What the case needs and the device lacks, if anything.
    pub fn lacking(&self, device: &Capabilities) -> Option<String> {
        if !device.stds.contains(&self.std) {
            return Some(self.std.to_string());
        }
        if let Some(need) = self.needs().difference(&device.offers).next() {
            return Some(need.to_string());
        }
        let local_variables = self.local_variable_bytes();
        for launch in self.launches() {
            let mut sizes = launch.range.local.iter().flatten().zip(&device.max_local_sizes);
            if launch.range.group_items() > device.max_group_items || sizes.any(|(size, limit)| size > limit) {
                return Some(format!("work-groups of {}", launch.range.group_items()));
            }
            let local = launch.args.iter().map(|arg| if let Arg::Local(size) = arg { *size as u64 } else { 0 });
            if local.fold(local_variables, u64::saturating_add) > device.local_bytes {
                return Some("more local memory".into());
            }
        }
        let (tables, args) = self.constant_use();
        let mut origins = self.buffers.values().filter_map(|buffer| Some(buffer.within.as_ref()?.origin as u64));
        let limits = [
            (tables + args > device.constant_args, "more constant arguments"),
            (self.buffers.values().any(|buffer| buffer.size() as u64 > device.max_buffer_bytes), "larger buffers"),
            (origins.any(|origin| !origin.is_multiple_of(device.sub_buffer_align)), "finer sub-buffer alignment"),
        ];
        let exceeded = limits.into_iter().find_map(|(exceeded, what)| exceeded.then(|| what.to_string()));
        exceeded.or_else(|| self.earlier.iter().find_map(|earlier| earlier.lacking(device)))
    }
}

fn program_needs(program: &Program) -> BTreeSet<Need> {
    let mut needs = BTreeSet::new();
    let of_scalar = |scalar: Scalar| match scalar {
        Scalar::Float => Some(Need::Floats),
        Scalar::Double => Some(Need::Doubles),
        _ => None,
    };
    let fields = program.records.iter().flat_map(|record| &record.fields);
    let results = program.functions.iter().map(|function| &function.result);
    for ty in program.variables.iter().map(|var| &var.ty).chain(fields).chain(results) {
        needs.extend(ty.core().as_num().and_then(|num| of_scalar(num.scalar)));
        needs.extend(ty.as_pointer().filter(|pointer| pointer.space == Space::Generic).map(|_| Need::Generic));
    }
    let mut of_expr = |expr: &Expr| {
        needs.extend(match &expr.kind {
            Kind::Literal(scalar, _) => of_scalar(*scalar),
            Kind::Cast(to) | Kind::Reinterpret(to) | Kind::Vector(to) => of_scalar(to.scalar),
            Kind::Convert(conversion) => of_scalar(conversion.to.scalar),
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
    for record in &program.records {
        needs.insert(Need::NaturalLayout);
        if !record.integer_addresses && record.fields.iter().any(|field| matches!(field, Type::Pointer(_))) {
            needs.insert(Need::PointerFields);
        }
    }
    needs
}
