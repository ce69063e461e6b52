//! The choices that SPIR-V leaves to a producer. Without any of these forms, a module has the shapes that clang writes.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Collective, Expr, Kind, Program, SubGroup};

macro_rules! forms {
    ($($form:ident $minor:literal $name:literal,)*) => {
        /// Another legal way to say something in SPIR-V. A form never changes what a program computes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
        #[serde(rename_all = "snake_case")]
        pub enum SpirvForm { $($form),* }

        impl SpirvForm {
            /// The `n` of the first SPIR-V 1.n that has the form.
            pub fn minor_version(self) -> u8 { match self { $(SpirvForm::$form => $minor),* } }

            /// The form's name in reports.
            pub const fn name(self) -> &'static str { match self { $(SpirvForm::$form => $name),* } }
        }
    };
}

// `docs/spirv.md` says what each form prints.
forms! {
    MixedShifts 0 "shift count of another width",
    AddCarry 0 "OpIAddCarry",
    SubBorrow 0 "OpISubBorrow",
    MulExtended 0 "extended multiplication",
    Modulo 0 "OpSMod",
    Negate 0 "OpSNegate",
    Not 0 "OpNot",
    BitCount 0 "OpBitCount of another width",
    RegroupedBits 0 "bitcast to other lanes",
    InvertedTests 0 "inverted comparison",
    BooleanEquality 0 "OpLogicalEqual",
    VectorTimesScalar 0 "OpVectorTimesScalar",
    NoWrap 4 "NoSignedWrap",

    CompositeConstruct 0 "OpCompositeConstruct",
    MixedShuffles 0 "shuffle of unequal vectors",
    DynamicLanes 0 "dynamic lane index",
    AggregateValues 0 "aggregate value",
    ConstantNull 0 "OpConstantNull",
    CopyObject 0 "OpCopyObject",
    ScalarSelect 4 "scalar condition of a vector OpSelect",

    NarrowIndices 0 "narrow index",
    AccessChains 0 "access chain without an element",
    UncheckedChains 0 "access chain without InBounds",
    MergedChains 0 "access chain of several levels",
    LaneChains 0 "access chain into a vector",
    IntegerAddresses 0 "OpConvertUToPtr",
    GenericCasts 0 "cast through a generic pointer",
    PointerComparisons 4 "OpPtrEqual or OpPtrDiff",
    CopyMemory 0 "OpCopyMemory",
    CopyMemorySized 0 "OpCopyMemorySized",
    VariableInitialisers 0 "initialiser of a private variable",
    UnalignedVectors 0 "underaligned vector access",
    Aligned 0 "Aligned operand",
    Nontemporal 0 "Nontemporal operand",
    StructParameters 0 "struct as a kernel parameter",
    ParameterAttributes 0 "FuncParamAttr",

    Phis 0 "OpPhi",
    SeveralReturns 0 "several returns",
    DepthFirstBlocks 0 "blocks in depth-first order",
    BreadthFirstBlocks 0 "blocks in breadth-first order",
    Merges 0 "merge instruction",
    Selects 0 "OpSelect for a branch",
    SwitchForBranch 0 "OpSwitch for a branch",
    NarrowSwitch 0 "narrow OpSwitch",
    BranchWeights 0 "branch weights",
    Expect 0 "OpExpectKHR",
    Assume 0 "OpAssumeTrueKHR",

    NoSource 0 "no OpSource",
    Version11 1 "SPIR-V 1.1",
    Version12 2 "SPIR-V 1.2",
    Version13 3 "SPIR-V 1.3",
    Version14 4 "SPIR-V 1.4",
    Version15 5 "SPIR-V 1.5",
    Version16 6 "SPIR-V 1.6",

    SpecConstants 0 "OpSpecConstant",
    SpecConstantOp 0 "OpSpecConstantOp",
    SpecBooleans 0 "OpSpecConstantTrue",
    SpecArrayLengths 0 "specialised array length",
    SetSpecConstants 0 "clSetProgramSpecializationConstant",
    Rebuild 0 "second build",
}

pub type SpirvForms = BTreeSet<SpirvForm>;

impl SpirvForm {
    pub fn is_version(self) -> bool {
        (SpirvForm::Version11..=SpirvForm::Version16).contains(&self)
    }

    pub fn is_specialisation(self) -> bool {
        self >= SpirvForm::SpecConstants
    }

    /// Whether the form can be wrong by itself, as a built-in can. The other forms only change what an optimiser sees.
    pub fn is_instruction(self) -> bool {
        use SpirvForm::{Expect, NoWrap, ParameterAttributes, Phis, SpecConstantOp, SpecConstants};
        (self < Phis || self == Expect || self > SpecConstants)
            && ![NoWrap, ParameterAttributes, SpecConstantOp].contains(&self)
    }

    /// The OpenCL extension that makes a device accept the form.
    pub fn extension(self) -> Option<&'static str> {
        matches!(self, SpirvForm::Expect | SpirvForm::Assume).then_some("cl_khr_expect_assume")
    }
}

impl Program {
    pub fn spirv_forms(&self) -> SpirvForms {
        let kernels = self.functions.iter().filter_map(|function| function.kernel.as_ref());
        kernels.flat_map(|kernel| &kernel.spirv_forms).copied().collect()
    }

    pub fn edit_spirv_forms(&mut self, mut edit: impl FnMut(&mut SpirvForms)) {
        let kernels = self.functions.iter_mut().filter_map(|function| function.kernel.as_mut());
        kernels.for_each(|kernel| edit(&mut kernel.spirv_forms));
    }

    /// Whether clfuzz can print the program as SPIR-V by itself.
    pub fn has_direct_spirv(&self) -> bool {
        let is_missing = |expr: &Expr| match expr.kind {
            Kind::SubGroup(function) => function.is_intels(),
            ref other => matches!(other, Kind::Ptx(_) | Kind::Print(_) | Kind::Image(_) | Kind::Sampler(_)),
        };
        !self.expressions().into_iter().any(is_missing)
            && !self.variables.iter().any(|var| var.ty.is_opaque())
            && self.required_sub_group_sizes().next().is_none()
    }

    /// The `n` of the first SPIR-V 1.n that has the program's forms and sub-group functions.
    pub fn spirv_minor_version(&self) -> u8 {
        let of_call = |expr: &Expr| match expr.kind {
            // The lane of this broadcast had to be a constant before 1.5.
            Kind::SubGroup(SubGroup::NonUniform(Collective::Broadcast)) => 5,
            Kind::SubGroup(function) if !function.needs_whole_group() => 3,
            _ => 0,
        };
        let of_forms = self.spirv_forms().into_iter().map(SpirvForm::minor_version);
        of_forms.chain(self.expressions().into_iter().map(of_call)).max().unwrap_or(0)
    }
}
