//! The optional parts of OpenCL that a case uses.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Action, Arg, Case, Memory, Route, Std, Way};
use crate::ir::{
    Atomic, AtomicAction, Collective, Explicit, Expr, ImageKind, Kind, MemoryOrder, MemoryScope, Num, Op, Program,
    Scalar, Space, SubGroup, Type,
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
    /// The core sub-group functions on 8- and 16-bit integers, and broadcasts of vectors.
    SubGroupExtendedTypes,
    SubGroupClusters,
    SubGroupRotation,
    IntelSubGroups,
    IntelSubGroupChars,
    IntelSubGroupShorts,
    IntelSubGroupLongs,
    RequiredSubGroupSize,
    BitFields,
    DotProducts,
    PackedDotProducts,
    /// Atomic addition, minimum and maximum on `float`, in global and in local memory.
    FloatAtomics,
    DoubleAtomics,
    /// Inline assembly in PTX, with the instructions of PTX 7.6.
    InlinePtx,
    CommandBuffers,
    /// Command buffers on out-of-order queues.
    UnorderedCommandBuffers,
    /// Changing the arguments of a recorded launch, in version 0.9.2 or later of the extension.
    MutableDispatch,
    /// Partitioning by counts, into two sub-devices or more.
    SubDevices,
    ImagesOverBuffers,
    HostUsm,
    DeviceUsm,
    SharedUsm,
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
            Need::SubGroupExtendedTypes => &["cl_khr_subgroup_extended_types"],
            Need::SubGroupClusters => &["cl_khr_subgroup_clustered_reduce"],
            Need::SubGroupRotation => &["cl_khr_subgroup_rotate"],
            Need::IntelSubGroups => &["cl_intel_subgroups"],
            Need::IntelSubGroupChars => &["cl_intel_subgroups_char"],
            Need::IntelSubGroupShorts => &["cl_intel_subgroups_short"],
            Need::IntelSubGroupLongs => &["cl_intel_subgroups_long"],
            Need::RequiredSubGroupSize => &["cl_intel_required_subgroup_size"],
            Need::BitFields => &["cl_khr_extended_bit_ops"],
            Need::DotProducts => &["cl_khr_integer_dot_product", "__opencl_c_integer_dot_product_input_4x8bit"],
            Need::PackedDotProducts => {
                &["cl_khr_integer_dot_product", "__opencl_c_integer_dot_product_input_4x8bit_packed"]
            }
            Need::FloatAtomics => &[
                "cl_ext_float_atomics",
                "__opencl_c_ext_fp32_global_atomic_add",
                "__opencl_c_ext_fp32_global_atomic_min_max",
                "__opencl_c_ext_fp32_local_atomic_add",
                "__opencl_c_ext_fp32_local_atomic_min_max",
            ],
            Need::DoubleAtomics => &[
                "cl_ext_float_atomics",
                "__opencl_c_ext_fp64_global_atomic_add",
                "__opencl_c_ext_fp64_global_atomic_min_max",
                "__opencl_c_ext_fp64_local_atomic_add",
                "__opencl_c_ext_fp64_local_atomic_min_max",
            ],
            Need::InlinePtx => &["cl_nv_compiler_options"],
            Need::CommandBuffers | Need::UnorderedCommandBuffers => &["cl_khr_command_buffer"],
            Need::MutableDispatch => &["cl_khr_command_buffer", "cl_khr_command_buffer_mutable_dispatch"],
            Need::HostUsm | Need::DeviceUsm | Need::SharedUsm => &["cl_intel_unified_shared_memory"],
            _ => &[],
        }
    }

    /// Whether SPIR-V 1.2 without extensions, which is what clfuzz asks of its producers, can express this need.
    pub fn has_spirv_form(self) -> bool {
        !(Need::SubGroupBallots..=Need::InlinePtx).contains(&self) || self == Need::SubGroupExtendedTypes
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
            (has(Memory::HostUsm), Need::HostUsm),
            (has(Memory::DeviceUsm), Need::DeviceUsm),
            (has(Memory::SharedUsm), Need::SharedUsm),
            (self.buffers.values().any(|buffer| buffer.within.is_some()), Need::SubBuffers),
            (self.steps.iter().any(|step| matches!(step.action, Action::Clone { .. })), Need::Clone),
            (self.launches().any(|launch| !launch.range.is_uniform()), Need::NonUniform),
            (self.buffers.values().any(|buffer| buffer.image.is_some()), Need::Images),
            (self.filters_floats(), Need::FloatFiltering),
            (self.out_of_order, Need::OutOfOrder),
            (self.route == Route::Link, Need::Linker),
            (self.route.is_spirv(), Need::Spirv),
            (self.route == Route::SpirvDirect, Need::Int64),
        ];
        needs.extend(host.into_iter().filter_map(|(needed, need)| needed.then_some(need)));
        needs.extend(self.all_ways().into_iter().filter_map(Way::need));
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
            Kind::Extension(function) => function.is_dot_product(),
            ref other => *other == Kind::Op(Op::Ctz),
        });
        let mut variables = self.ir().into_iter().flat_map(|program| &program.variables);
        newer_function
            || variables.any(|var| var.spelling == Some(crate::ir::Spelling::Atomic))
            || self.needs().iter().any(|need| newer.contains(need))
    }
}

/// The extensions that have `function` with a result of type `ty`.
fn extensions_for(function: SubGroup, ty: Num) -> Vec<Need> {
    use SubGroup::*;
    let is_narrow = ty.scalar.size() < 4 && !ty.scalar.is_float();
    let need = match function {
        Uniform(_) if is_narrow || ty.is_vector() => Need::SubGroupExtendedTypes,
        Barrier(_) | Uniform(_) => Need::SubGroups,
        Elect | AllEqual | NonUniform(Collective::Any | Collective::All) => Need::SubGroupVotes,
        Ballot | BallotBitCount | InverseBallot | BallotBitExtract | BallotInclusiveScan | BallotExclusiveScan => {
            Need::SubGroupBallots
        }
        BallotFindLsb | BallotFindMsb | Mask(_) | BroadcastFirst | NonUniform(Collective::Broadcast) => {
            Need::SubGroupBallots
        }
        NonUniform(_) => Need::SubGroupArithmetic,
        Clustered(..) => Need::SubGroupClusters,
        Shuffle | ShuffleXor => Need::SubGroupShuffles,
        ShuffleUp | ShuffleDown => Need::SubGroupRelativeShuffles,
        Rotate | ClusteredRotate(_) => Need::SubGroupRotation,
        BlockRead(_) | IntelShuffle | IntelShuffleXor | IntelShuffleUp | IntelShuffleDown => Need::IntelSubGroups,
    };
    let for_type = match ty.scalar.size() {
        1 => Some(Need::IntelSubGroupChars),
        2 if is_narrow => Some(Need::IntelSubGroupShorts),
        8 if matches!(function, BlockRead(_)) => Some(Need::IntelSubGroupLongs),
        _ => None,
    };
    [need].into_iter().chain(for_type.filter(|_| function.is_intels())).collect()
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
        match expr.kind {
            Kind::SubGroup(function) => {
                needs.extend(extensions_for(function, program.num_of(expr).unwrap_or(Num::INT)))
            }
            Kind::Explicit(Explicit { action: AtomicAction::Fetch(atomic), .. }) if atomic != Atomic::Xchg => {
                let scalar = program.num_of(expr).map(|ty| ty.scalar);
                needs.extend((scalar == Some(Scalar::Float)).then_some(Need::FloatAtomics));
                needs.extend((scalar == Some(Scalar::Double)).then_some(Need::DoubleAtomics));
            }
            _ => {}
        }
        needs.extend(match &expr.kind {
            Kind::Literal(scalar, _) => scalar_need(*scalar),
            Kind::Cast(to) | Kind::Reinterpret(to) | Kind::Vector(to) => scalar_need(to.scalar),
            Kind::Convert(conversion) => scalar_need(conversion.to.scalar),
            Kind::Op(Op::Upsample) => program.num_of(expr).and_then(|num| scalar_need(num.scalar)),
            Kind::Load(transfer) if transfer.half => Some(Need::Floats),
            Kind::Ptx(_) => Some(Need::InlinePtx),
            Kind::Collective(_) => Some(Need::Collectives),
            Kind::Extension(function) if function.packed_types().is_some() => Some(Need::PackedDotProducts),
            Kind::Extension(function) if function.is_dot_product() => Some(Need::DotProducts),
            Kind::Extension(_) => Some(Need::BitFields),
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
    needs.extend(program.required_sub_group_sizes().next().map(|_| Need::RequiredSubGroupSize));
    needs.extend((!program.records.is_empty()).then_some(Need::NaturalLayout));
    for &param in program.functions.iter().filter(|it| it.kernel.is_some()).flat_map(|kernel| &kernel.params) {
        let ty = &program.variables[param].ty;
        if matches!(ty, Type::Record(id) if !program.records[*id].integer_addresses) && program.contains_pointer(ty) {
            needs.insert(Need::PointerFields);
        }
    }
    needs
}
