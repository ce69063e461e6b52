//! The named features, how often each is enabled, and the user's overrides.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use super::folds::{ARRAY_LOOPS, FOLDS, Family};
use crate::ir::{Math, Op};

macro_rules! features {
    ($($feature:ident $kernel:literal $host:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Display, EnumString, VariantArray, Serialize, Deserialize)]
        #[strum(serialize_all = "kebab-case")]
        #[serde(rename_all = "kebab-case")]
        pub enum Feature { $($feature),* }

        impl Feature {
            /// The percentage of kernel cases, or of host cases, in which the feature is enabled.
            pub(super) fn percent(self, host: bool) -> u32 {
                match self { $(Feature::$feature => if host { $host } else { $kernel }),* }
            }
        }
    };
}

// `docs/features.md` says what each feature generates.
// Each row gives a feature's percentage in kernel cases and in host cases. A feature that few devices support is rare,
// because the other devices skip its cases.
features! {
    Switch 45 10,
    Loops 70 25,
    LoopMixes 45 15,
    GridStride 20 0,
    LoopIdioms 35 0,
    LongLoops 4 0,
    Goto 20 0,
    EarlyExits 50 0,
    Helpers 45 15,
    Hints 25 5,
    Repeats 30 0,
    WildGuards 20 0,
    Arrays 50 10,
    Structs 35 10,
    Unions 15 0,
    Packed 15 10,
    Pointers 45 10,
    ByteOffsets 25 0,
    Aliasing 15 0,
    Volatile 12 0,
    Restrict 20 0,
    ConstantBuffers 35 40,
    ConstantTables 25 10,
    StructArguments 30 35,
    Vectors 45 10,
    Vload 22 0,
    Builtins 55 5,
    Conversions 35 0,
    Floats 25 0,
    Doubles 9 0,
    Halves 7 0,
    PointerResults 40 0,
    LocalMemory 33 0,
    Barriers 28 0,
    Atomics 18 0,
    AsyncCopies 8 0,
    RequiredSize 12 0,
    Dimensions 30 0,
    GlobalOffsets 20 0,
    UnspecifiedSize 15 40,
    Generic 12 0,
    ProgramGlobals 4 0,
    Collectives 6 0,
    NonUniform 19 0,
    Version2Functions 10 0,
    Sweep 0 0,
    Host 0 100,
    BufferFlags 25 60,
    SubBuffers 0 35,
    Rectangles 0 40,
    Fills 0 60,
    Maps 0 50,
    Reallocation 0 75,
    Clones 0 30,
    Svm 0 38,
    Queues 0 35,
    OutOfOrder 0 20,
    Binary 4 15,
    Link 4 15,
    Spirv 4 12,
    SpirvBackend 4 4,
    Chains 0 0,
    StoredPointers 30 0,
    CForms 45 0,
    Tiles 10 0,
    Large 3 0,
    Math 0 0,
    Images 0 0,
    SubGroups 0 0,
    HalfArithmetic 8 0,
    Printf 10 0,
    WideAtomics 4 0,
    ExplicitAtomics 8 0,
    Refusals 4 12,
    Folds 0 0,
    ArrayLoops 0 0,
    InlinePtx 0 0,
    LiveConditions 30 0,
    BitFields 8 0,
    DotProducts 5 0,
    FloatAtomics 3 0,
    AddressConstants 10 0,
    EndlessLoops 5 0,
    SpirvDirect 6 4,
    SpecConstants 2 0,
    Events 0 50,
    Threads 0 15,
    Programs 0 3,
    CommandBuffers 0 25,
    Usm 0 12,
    Queries 0 40,
    SubDevices 0 3,
    HugeBuffers 0 100,
    ImagePitches 40 0,
}

/// What `--with` and `--without` ask for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    with: BTreeSet<Feature>,
    without: BTreeSet<Feature>,
    /// The built-in functions named in `--with`.
    with_functions: BTreeSet<&'static str>,
    /// The built-in functions named in `--without`.
    without_functions: BTreeSet<&'static str>,
    /// The families named in `--with`.
    with_families: BTreeSet<&'static str>,
    /// The families named in `--without`.
    without_families: BTreeSet<&'static str>,
    /// The families that guidance has chosen. They matter only if the user has named none.
    steered_families: BTreeSet<&'static str>,
}

fn exact_builtins() -> impl Iterator<Item = &'static str> {
    Op::VARIANTS.iter().filter(|op| op.is_builtin()).map(|op| op.name())
}

impl Selection {
    /// Parses the values of `--with` and `--without`. Each value names a feature, a built-in function or a family.
    pub fn parse(with: &[String], without: &[String]) -> Result<Selection> {
        let mut selection = Selection::default();
        let Selection {
            with: wanted,
            without: unwanted,
            with_functions,
            without_functions,
            with_families,
            without_families,
            ..
        } = &mut selection;
        for (flag, names, features, functions, families) in [
            ("with", with, wanted, with_functions, with_families),
            ("without", without, unwanted, without_functions, without_families),
        ] {
            for name in names {
                match (name.parse(), exact_builtins().chain(Math::all().map(Math::name)).find(|it| it == name)) {
                    (Ok(feature), _) => _ = features.insert(feature),
                    (_, Some(function)) => _ = functions.insert(function),
                    _ => match Family::all().find(|family| family.name == *name) {
                        Some(family) => _ = families.insert(&family.name),
                        None => bail!(
                            "--{flag}: `{name}` is no feature, built-in function or family. The features are: {}",
                            Feature::VARIANTS.iter().join(", ")
                        ),
                    },
                }
            }
        }
        let functions =
            selection.with_functions.intersection(&selection.without_functions).map(|name| name.to_string());
        let functions = functions
            .chain(selection.with_families.intersection(&selection.without_families).map(|name| name.to_string()));
        let both = selection.with.intersection(&selection.without).map(Feature::to_string).chain(functions).join(", ");
        ensure!(both.is_empty(), "{both}: named in both --with and --without");
        Ok(selection)
    }

    /// Returns `Some(true)` if the user asked for `feature`, `Some(false)` if the user disabled it, and `None`
    /// otherwise.
    pub fn wants(&self, feature: Feature) -> Option<bool> {
        let is_implied = match feature {
            Feature::Folds | Feature::ArrayLoops if !self.with_families.is_empty() => {
                let table = if feature == Feature::Folds { &FOLDS } else { &ARRAY_LOOPS };
                table.iter().any(|family| self.with_families.contains(family.name.as_str()))
            }
            Feature::Images => self.with.contains(&Feature::ImagePitches),
            Feature::SpirvDirect => self.with.contains(&Feature::SpecConstants),
            _ if self.with_functions.is_empty() => false,
            Feature::Sweep => exact_builtins().any(|name| self.with_functions.contains(name)),
            Feature::Math => Math::all().any(|math| self.with_functions.contains(math.name())),
            _ => false,
        };
        let named = [(&self.with, true), (&self.without, false)].into_iter().find(|(set, _)| set.contains(&feature));
        named.map(|(_, is_wanted)| is_wanted).or(is_implied.then_some(true))
    }

    /// Whether the user asked for host cases, by name or through a feature that occurs only in host cases.
    pub(super) fn wants_host(&self) -> Option<bool> {
        let implied = self.with.iter().any(|feature| feature.percent(false) == 0 && feature.percent(true) > 0);
        self.wants(Feature::Host).or(implied.then_some(true))
    }

    /// Whether the user asked for a feature of kernels or of their routes, which the stock kernels of host cases lack.
    pub(super) fn wants_kernel_feature_of_host(&self) -> bool {
        let of_host = [Feature::UnspecifiedSize, Feature::BufferFlags, Feature::Refusals];
        self.with
            .iter()
            .any(|feature| feature.percent(false) > 0 && feature.percent(true) > 0 && !of_host.contains(feature))
    }

    /// Whether the built-in function or the family `name` may be generated.
    pub(super) fn allows(&self, name: &str) -> bool {
        !self.without_functions.contains(name) && !self.without_families.contains(name)
    }

    /// The same selection, except that folds and array loops are made of `families`.
    pub fn steered_to(&self, families: impl IntoIterator<Item = &'static str>) -> Selection {
        Selection { steered_families: families.into_iter().collect(), ..self.clone() }
    }

    pub(super) fn favours(&self, family: &str) -> bool {
        if self.with_families.is_empty() { &self.steered_families } else { &self.with_families }.contains(family)
    }

    /// Whether a sweep or a math case may have `function` as its subject.
    pub(super) fn may_focus_on(&self, function: &str) -> bool {
        self.allows(function) && (self.with_functions.is_empty() || self.with_functions.contains(function))
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.with.iter().try_for_each(|feature| write!(f, " --with {feature}"))?;
        self.without.iter().try_for_each(|feature| write!(f, " --without {feature}"))?;
        self.without_families.iter().try_for_each(|name| write!(f, " --without {name}"))?;
        self.with_families.iter().chain(&self.with_functions).try_for_each(|name| write!(f, " --with {name}"))?;
        // The functions are listed in table order, because stored progress is keyed by this text.
        let all = exact_builtins().chain(Math::all().map(Math::name)).unique();
        all.filter(|name| self.without_functions.contains(name)).try_for_each(|name| write!(f, " --without {name}"))
    }
}
