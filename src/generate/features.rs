//! The named features, how often each is drawn, and the user's say in that.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::ir::{Math, Op};

macro_rules! features {
    ($($feature:ident $kernel:literal $host:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Display, EnumString, VariantArray, Serialize, Deserialize)]
        #[strum(serialize_all = "kebab-case")]
        #[serde(rename_all = "kebab-case")]
        pub enum Feature { $($feature),* }

        impl Feature {
            /// The percentage of kernel cases, or of host cases, that may use it.
            pub(super) fn odds(self, host: bool) -> u32 {
                match self { $(Feature::$feature => if host { $host } else { $kernel }),* }
            }
        }
    };
}

// What few devices offer is drawn seldom, because the others skip those cases.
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
}

/// What `--with` and `--without` ask for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    with: BTreeSet<Feature>,
    without: BTreeSet<Feature>,
    /// Built-in functions, by name.
    aimed_at: BTreeSet<&'static str>,
    banned: BTreeSet<&'static str>,
}

fn exact_builtins() -> impl Iterator<Item = &'static str> {
    Op::VARIANTS.iter().filter(|op| op.is_builtin()).map(|op| op.name())
}

impl Selection {
    /// Both also take the names of built-in functions.
    pub fn parse(with: &[String], without: &[String]) -> Result<Selection> {
        let mut selection = Selection::default();
        let Selection { with: wanted, without: unwanted, aimed_at, banned } = &mut selection;
        for (flag, names, features, functions) in
            [("with", with, wanted, aimed_at), ("without", without, unwanted, banned)]
        {
            for name in names {
                match (name.parse(), exact_builtins().chain(Math::all().map(Math::name)).find(|it| it == name)) {
                    (Ok(feature), _) => _ = features.insert(feature),
                    (_, Some(function)) => _ = functions.insert(function),
                    _ => bail!(
                        "--{flag}: `{name}` is no feature; there are {}, and the built-in functions",
                        Feature::VARIANTS.iter().join(", ")
                    ),
                }
            }
        }
        let functions = selection.aimed_at.intersection(&selection.banned).map(|name| name.to_string());
        let both = selection.with.intersection(&selection.without).map(Feature::to_string).chain(functions).join(", ");
        ensure!(both.is_empty(), "{both}: named in both --with and --without");
        Ok(selection)
    }

    pub(super) fn wants(&self, feature: Feature) -> Option<bool> {
        let is_implied = match feature {
            _ if self.aimed_at.is_empty() => false,
            Feature::Sweep => exact_builtins().any(|name| self.aimed_at.contains(name)),
            Feature::Math => Math::all().any(|math| self.aimed_at.contains(math.name())),
            _ => false,
        };
        let named = [(&self.with, true), (&self.without, false)].into_iter().find(|(set, _)| set.contains(&feature));
        named.map(|(_, is_wanted)| is_wanted).or(is_implied.then_some(true))
    }

    /// Asking for a feature that only host sequences have is asking for those.
    pub(super) fn wants_host(&self) -> Option<bool> {
        let implied = self.with.iter().any(|feature| feature.odds(false) == 0 && feature.odds(true) > 0);
        self.wants(Feature::Host).or(implied.then_some(true))
    }

    /// Whether it leaves nothing out and aims at nothing, so that any case will do.
    pub fn is_default(&self) -> bool {
        *self == Selection::default()
    }

    pub(super) fn allows(&self, function: &str) -> bool {
        !self.banned.contains(function)
    }

    /// Whether a case may be all about `function`.
    pub(super) fn chooses(&self, function: &str) -> bool {
        self.allows(function) && (self.aimed_at.is_empty() || self.aimed_at.contains(function))
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.with.iter().try_for_each(|feature| write!(f, " --with {feature}"))?;
        self.without.iter().try_for_each(|feature| write!(f, " --without {feature}"))?;
        self.aimed_at.iter().try_for_each(|name| write!(f, " --with {name}"))?;
        // In the order of the table, as stored progress is keyed by this text.
        let all = exact_builtins().chain(Math::all().map(Math::name)).unique();
        all.filter(|name| self.banned.contains(name)).try_for_each(|name| write!(f, " --without {name}"))
    }
}
