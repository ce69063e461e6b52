//! The named features, how often each is drawn, and the user's say in that.

use std::collections::BTreeSet;
use std::fmt;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray};

use crate::ir::Op;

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
}

/// What `--with` and `--without` ask for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    with: BTreeSet<Feature>,
    without: BTreeSet<Feature>,
    banned: BTreeSet<Op>,
}

impl Selection {
    /// `without` also takes the names of built-in functions.
    pub fn parse(with: &[String], without: &[String]) -> Result<Selection> {
        let unknown = |name: &str| format!("`{name}` is no feature; there are {}", Feature::VARIANTS.iter().join(", "));
        let mut selection = Selection::default();
        for name in with {
            let Ok(feature) = name.parse() else { bail!("--with: {}", unknown(name)) };
            selection.with.insert(feature);
        }
        for name in without {
            match (name.parse(), Op::VARIANTS.iter().find(|op| op.is_builtin() && op.name() == name)) {
                (Ok(feature), _) => _ = selection.without.insert(feature),
                (_, Some(op)) => _ = selection.banned.insert(*op),
                _ => bail!("--without: {}, and the built-in functions", unknown(name)),
            }
        }
        let both = selection.with.intersection(&selection.without).join(", ");
        ensure!(both.is_empty(), "{both}: named in both --with and --without");
        Ok(selection)
    }

    pub(super) fn wants(&self, feature: Feature) -> Option<bool> {
        [(&self.with, true), (&self.without, false)].iter().find(|(set, _)| set.contains(&feature)).map(|it| it.1)
    }

    /// Asking for a feature that only host sequences have is asking for those.
    pub(super) fn wants_host(&self) -> Option<bool> {
        let implied = self.with.iter().any(|feature| feature.odds(false) == 0 && feature.odds(true) > 0);
        self.wants(Feature::Host).or(implied.then_some(true))
    }

    pub(super) fn allows(&self, op: Op) -> bool {
        !self.banned.contains(&op)
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.with.iter().try_for_each(|feature| write!(f, " --with {feature}"))?;
        self.without.iter().try_for_each(|feature| write!(f, " --without {feature}"))?;
        self.banned.iter().try_for_each(|op| write!(f, " --without {}", op.name()))
    }
}
