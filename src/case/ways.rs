//! The table of ways: other legal sequences of API calls for the same steps. A way never changes what a case computes, so the
//! reference ignores ways, and a way that finds nothing to apply to has no effect.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Case, Need, Route};

/// How many buffers of a case lie far into larger ones.
pub(super) const MAX_FAR_BUFFERS: usize = 2;

/// What a way applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WayScope {
    Step,
    /// All of a case's queues, buffers or queries.
    Case,
    /// The making of the context and the program. Only cases that agree in these ways can share a program.
    Program,
}

macro_rules! ways {
    ($($(#[$attribute:meta])* $way:ident $scope:ident [$($need:ident)?] $description:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, Display, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum Way { $($(#[$attribute])* $way),* }

        impl Way {
            pub fn scope(self) -> WayScope { match self { $(Way::$way => WayScope::$scope),* } }

            pub fn need(self) -> Option<Need> { match self { $(Way::$way => None $(.or(Some(Need::$need)))?),* } }

            /// A phrase for the report's description of the host code.
            pub fn description(self) -> &'static str { match self { $(Way::$way => $description),* } }
        }
    };
}

ways! {
    Marker Step [] "after a marker that waits in its place",
    QueueBarrier Step [] "after a barrier that waits in its place",
    HostWait Step [] "after the host has waited in its place",
    Relay Step [] "after a user event that a callback completes",
    Migration Step [] "after its buffers have migrated to the device",
    MigrationToHost Step [] "after its buffers have migrated to the host",
    UserEvent Step [] "held back by a user event, before which it must not start",
    TrailingMarker Step [] "with a following marker in place of its own event",
    Callback Step [] "with a callback for CL_COMPLETE, which must be called once",
    EarlyCallbacks Step [] "with callbacks for CL_SUBMITTED and CL_RUNNING, which must be called once",
    ReleasedQueue Step [] "on a queue that is released at once",
    ReleasedKernel Step [] "through a kernel object that is released at once",
    ReleasedBuffer Step [] "through a temporary buffer that is released at once",
    FailedEvent Step [] "and again at the end, after a user event that has failed",
    FailingEvent Step [] "and again at the end, after a user event that then fails",
    OtherThread Step [] "from a thread of its own",
    CommandBuffer Step [CommandBuffers] "in a command buffer, which runs again if the same commands follow",
    MutableDispatch Step [MutableDispatch] "with changed arguments passed by mutable dispatch",
    IndirectAccess Step [] "with indirect access to all unified memory",
    HostPitches Step [] "with row and slice pitches in host memory",

    Twins Case [] "three threads run these steps, each on its own buffers and kernels",
    SharedQueues Case [] "those threads share the queues",
    ShortAnswers Case [] "each query is also made with too small a size, which must give CL_INVALID_VALUE",
    ImagePitches Case [] "images are created with row and slice pitches",
    ImagesOverBuffers Case [ImagesOverBuffers] "2D images are created over buffers",
    #[serde(rename = "beyond-2gib")] #[strum(to_string = "beyond-2gib")]
    Beyond2Gib Case [] "the first two plain buffers lie 2 GiB into larger ones",
    #[serde(rename = "beyond-4gib")] #[strum(to_string = "beyond-4gib")]
    Beyond4Gib Case [] "the first two plain buffers lie 4 GiB into larger ones",
    LongFill Case [] "the first of those larger buffers is filled whole beforehand",

    SubDevices Program [SubDevices] "the context has two sub-devices, which the queues use in turn",
    SourceInPieces Program [] "the source is given in pieces with lengths",
    BuildCallback Program [] "the build reports to a callback",
    OtherOptionsFirst Program [] "the program is built with -D OTHER_BUILD, which changes it, and then again without that option",
    FailedBuildFirst Program [] "the program is built with -D FAILING_BUILD, which reaches an #error, and then again without that option, which must succeed",
    WarmCache Program [] "a variant of the program and an equal program are built first",
    FailedLink Program [Linker] "another program is linked first, which must fail and still give a program object",
    EmbeddedHeader Program [] "the source is an embedded header",
    TwoUnits Program [] "the helpers are compiled apart from the kernels",
    Library Program [] "the last unit is linked into a library first",
    ReloadedObjects Program [] "the compiled objects are saved and reloaded",
    ReloadedLibrary Program [] "the library is saved and reloaded",
}

pub type Ways = BTreeSet<Way>;

impl Way {
    /// Whether a context may be unusable after this way.
    pub fn fails_a_command(self) -> bool {
        matches!(self, Way::FailedEvent | Way::FailingEvent)
    }
}

impl Case {
    /// The ways of the case and of all its steps.
    pub fn all_ways(&self) -> Ways {
        self.steps.iter().flat_map(|step| &step.ways).chain(&self.ways).copied().collect()
    }

    pub fn retain_ways(&mut self, keep: impl Fn(Way) -> bool) {
        let sets = self.steps.iter_mut().map(|step| &mut step.ways).chain([&mut self.ways]);
        sets.for_each(|ways| ways.retain(|&way| keep(way)));
    }

    pub fn program_ways(&self) -> Ways {
        self.ways.iter().copied().filter(|way| way.scope() == WayScope::Program).collect()
    }

    /// Whether only wait lists order the case's commands. Many ways move a command to another queue or thread.
    pub fn may_reorder(&self) -> bool {
        self.out_of_order || self.steps.iter().any(|step| step.queue > 0 || !step.ways.is_empty())
    }

    /// The offset at which plain buffers lie in larger ones, if they do.
    pub fn far_offset(&self) -> Option<u64> {
        let offsets = [(Way::Beyond4Gib, 4 << 30), (Way::Beyond2Gib, 2 << 30)];
        offsets.into_iter().find_map(|(way, offset)| self.ways.contains(&way).then_some(offset))
    }

    pub(super) fn check_ways(&self) -> Result<()> {
        if let Some(way) = self.ways.iter().find(|way| way.scope() == WayScope::Step) {
            anyhow::bail!("ways: `{way}` belongs to a step");
        }
        let is_reloaded = [Way::ReloadedObjects, Way::ReloadedLibrary].iter().any(|way| self.ways.contains(way));
        // Each device has its own binary, its own program-scope variables and its own unified memory.
        let is_for_one_device = is_reloaded
            || self.route == Route::Binary
            || self.has_program_state()
            || self.buffers.values().any(|buffer| buffer.memory.is_usm());
        ensure!(
            !(is_for_one_device && self.ways.contains(&Way::SubDevices)),
            "ways: `sub-devices` cannot go with binaries, program-scope variables or unified memory"
        );
        Ok(())
    }
}
