//! The optional parts of OpenCL that a case uses.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Action, Arg, Case, Memory, Route, Std};
use crate::ir::{
    Collective, Expr, ImageKind, Kind, MemoryOrder, MemoryScope, Op, Program, Scalar, Space, SubGroup, Type,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    #[default]
    Full,
    Embedded,
}

impl Profile {
    pub fn need(self) -> Option<Need> {
        (self == Profile::Full).then_some(Need::FullProfile)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Need {
    /// `float` supports round to nearest, infinities and NaNs.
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
    /// Arithmetic on `half`, with infinities and NaNs.
    HalfArithmetic,
    /// Halves are rounded to nearest, and not towards zero.
    NearestHalves,
    Images,
    VolumeWrites,
    /// Writes to 2D image arrays, which are optional in the embedded profile before OpenCL 2.0.
    ArrayWrites,
    /// Linear filtering of `float` or `half` images, which is optional in the embedded profile before OpenCL 2.0.
    FloatFiltering,
    Atomics64,
    AcquireRelease,
    SequentialConsistency,
    DeviceScope,
    SubGroups,
    SubGroupBallots,
    SubGroupVotes,
    SubGroupArithmetic,
    SubGroupShuffles,
    SubGroupRelativeShuffles,
    /// Inline assembly in PTX, with the instructions of PTX 7.6.
    InlinePtx,
}

impl Need {
    /// The extensions and features that together satisfy this need. The list is empty if the need is detected another
    /// way.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Need::VolumeWrites => &["cl_khr_3d_image_writes"],
            Need::Atomics64 => &["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"],
            Need::AcquireRelease => &["__opencl_c_atomic_order_acq_rel"],
            Need::SequentialConsistency => &["__opencl_c_atomic_order_seq_cst"],
            Need::DeviceScope => &["__opencl_c_atomic_scope_device"],
            Need::SubGroups => &["__opencl_c_subgroups"],
            Need::SubGroupBallots => &["cl_khr_subgroup_ballot"],
            Need::SubGroupVotes => &["cl_khr_subgroup_non_uniform_vote"],
            Need::SubGroupArithmetic => &["cl_khr_subgroup_non_uniform_arithmetic"],
            Need::SubGroupShuffles => &["cl_khr_subgroup_shuffle"],
            Need::SubGroupRelativeShuffles => &["cl_khr_subgroup_shuffle_relative"],
            Need::InlinePtx => &["cl_nv_compiler_options"],
            _ => &[],
        }
    }

    /// The extensions that a source must enable with `#pragma` to use this need.
    pub fn pragmas(self) -> &'static [&'static str] {
        match self {
            Need::HalfArithmetic => &["cl_khr_fp16"],
            Need::VolumeWrites | Need::Atomics64 => self.extensions(),
            _ => &[],
        }
    }
}

impl Case {
    /// The optional parts of OpenCL that the case uses. For a case without IR, these are only the needs of the host
    /// steps and the declared needs; a compiler must find the rest.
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
            (self.buffers.values().any(|buffer| buffer.image.is_some()), Need::Images),
            (self.filters_floats(), Need::FloatFiltering),
            (self.out_of_order, Need::OutOfOrder),
            (self.route == Route::Link, Need::Linker),
            (self.route.is_spirv() || self.route == Route::Module, Need::Spirv),
        ];
        needs.extend(host.into_iter().filter_map(|(needed, need)| needed.then_some(need)));
        needs
    }

    fn filters_floats(&self) -> bool {
        let is_linear_argument = |arg: &Arg| matches!(arg, Arg::Sampler(it) if it.linear);
        let is_linear_constant = |expr: &Expr| matches!(expr.kind, Kind::Sampler(it) if it.linear);
        self.buffers.values().any(|buffer| buffer.image.is_some() && buffer.scalar.is_float())
            && (self.launches().flat_map(|launch| &launch.args).any(is_linear_argument)
                || self.ir().into_iter().flat_map(Program::expressions).any(is_linear_constant))
    }

    /// The extension that the case needs for sub-groups, if its version of OpenCL C does not have them as a feature.
    pub fn sub_group_extension(&self) -> Option<&'static str> {
        (self.std == Std::Cl20 && self.needs().contains(&Need::SubGroups)).then_some("cl_khr_subgroups")
    }

    /// Whether the IR uses what OpenCL C 1.2 lacks.
    pub fn needs_version_2(&self) -> bool {
        let newer = [Need::Generic, Need::ProgramGlobals, Need::Collectives, Need::NonUniform, Need::PointerFields];
        let newer_function = self.ir().into_iter().flat_map(Program::expressions).any(|expr| match expr.kind {
            Kind::Query(query, _) => query.needs_version_2() || query.is_sub_group_query(),
            Kind::SubGroup(_) | Kind::Explicit(_) => true,
            ref other => *other == Kind::Op(Op::Ctz),
        });
        let mut variables = self.ir().into_iter().flat_map(|program| &program.variables);
        newer_function
            || variables.any(|var| var.spelling == Some(crate::ir::Spelling::Atomic))
            || self.needs().iter().any(|need| newer.contains(need))
    }
}

fn extension_for(function: SubGroup) -> Need {
    use SubGroup::*;
    match function {
        Barrier(_) | Uniform(_) => Need::SubGroups,
        Ballot | BallotBitCount | BroadcastFirst | NonUniform(Collective::Broadcast) => Need::SubGroupBallots,
        Elect | AllEqual | NonUniform(Collective::Any | Collective::All) => Need::SubGroupVotes,
        NonUniform(_) => Need::SubGroupArithmetic,
        Shuffle | ShuffleXor => Need::SubGroupShuffles,
        ShuffleUp | ShuffleDown => Need::SubGroupRelativeShuffles,
    }
}

pub fn program_needs(program: &Program) -> BTreeSet<Need> {
    let mut needs = BTreeSet::new();
    let scalar_need = |scalar: Scalar| match scalar {
        Scalar::Half => Some(Need::HalfArithmetic),
        Scalar::Float => Some(Need::Floats),
        Scalar::Double => Some(Need::Doubles),
        Scalar::Long | Scalar::ULong => Some(Need::Int64),
        Scalar::Char | Scalar::UChar | Scalar::Short | Scalar::UShort | Scalar::Int | Scalar::UInt => None,
    };
    let fields = program.records.iter().flat_map(|record| &record.fields);
    let results = program.functions.iter().map(|function| &function.result);
    for ty in program.variables.iter().map(|var| &var.ty).chain(fields).chain(results) {
        needs.extend(ty.innermost().as_num().and_then(|num| scalar_need(num.scalar)));
        needs.extend(ty.is_opaque().then_some(Need::Images));
        needs.extend((*ty == Type::Image { kind: ImageKind::Volume, writes: true }).then_some(Need::VolumeWrites));
        needs.extend((*ty == Type::Image { kind: ImageKind::Planes, writes: true }).then_some(Need::ArrayWrites));
        needs.extend(ty.pointers().iter().any(|pointer| pointer.space == Space::Generic).then_some(Need::Generic));
    }
    let is_64_bit = |ty: &Type| ty.innermost().as_num().is_some_and(|word| word.size() == 8);
    let mut atomics = program.variables.iter().filter(|var| var.spelling == Some(crate::ir::Spelling::Atomic));
    needs.extend(atomics.any(|var| is_64_bit(&var.ty)).then_some(Need::Atomics64));
    let mut add_needs_of = |expr: &Expr| {
        needs.extend(expr.kind.involves_sub_group().then_some(Need::SubGroups));
        needs.extend(
            matches!(expr.kind, Kind::Explicit(it) if it.scope == MemoryScope::Device).then_some(Need::DeviceScope),
        );
        needs.extend(match &expr.kind {
            Kind::Literal(scalar, _) => scalar_need(*scalar),
            Kind::Cast(to) | Kind::Reinterpret(to) | Kind::Vector(to) => scalar_need(to.scalar),
            Kind::Convert(conversion) => scalar_need(conversion.to.scalar),
            Kind::Op(Op::Upsample) => program.num_of(expr).and_then(|num| scalar_need(num.scalar)),
            Kind::Load(transfer) if transfer.half => Some(Need::Floats),
            Kind::Ptx(_) => Some(Need::InlinePtx),
            Kind::Collective(_) => Some(Need::Collectives),
            Kind::SubGroup(function) => Some(extension_for(*function)),
            Kind::Atomic(_) => program.typed(expr).is_ok_and(|it| is_64_bit(&it.ty)).then_some(Need::Atomics64),
            Kind::Explicit(atomic) if atomic.order == MemoryOrder::SeqCst => Some(Need::SequentialConsistency),
            Kind::Explicit(atomic) if atomic.order != MemoryOrder::Relaxed => Some(Need::AcquireRelease),
            _ => None,
        });
    };
    program.expressions().into_iter().for_each(&mut add_needs_of);
    program.globals.iter().for_each(|global| global.init.walk(&mut add_needs_of));
    if program.variables.iter().any(|var| var.space == Space::Global) {
        needs.insert(Need::ProgramGlobals);
    }
    needs.extend((!program.records.is_empty()).then_some(Need::NaturalLayout));
    for &param in program.functions.iter().filter(|it| it.kernel.is_some()).flat_map(|kernel| &kernel.params) {
        let ty = &program.variables[param].ty;
        if matches!(ty, Type::Record(id) if !program.records[*id].integer_addresses) && program.contains_pointer(ty) {
            needs.insert(Need::PointerFields);
        }
    }
    needs
}
