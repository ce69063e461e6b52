//! Gives a case the ways and the queries of its features.

use std::collections::BTreeSet;

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use crate::case::script::{Dialect, Query, Script};
use crate::case::{Capabilities, Case, Need, Route, Way, WayScope};
use crate::emit;

/// The feature that generates a way, and the percentage of that feature's cases that may use the way.
fn origin(way: Way) -> (Feature, u32) {
    use Way::*;
    match way {
        Marker | QueueBarrier | HostWait | Relay | UserEvent | TrailingMarker | Callback => (Feature::Events, 30),
        EarlyCallbacks | ReleasedQueue | ReleasedKernel | ReleasedBuffer => (Feature::Events, 20),
        Migration | MigrationToHost => (Feature::Events, 15),
        // A worker is replaced after a command has failed, which costs as much as a hundred other host cases.
        FailedEvent | FailingEvent => (Feature::Events, 1),
        OtherThread | SharedQueues => (Feature::Threads, 60),
        Twins => (Feature::Threads, 50),
        // The host sequence chooses the steps to record.
        CommandBuffer | MutableDispatch => (Feature::CommandBuffers, 0),
        IndirectAccess => (Feature::Usm, 50),
        HostPitches | ImagePitches | ImagesOverBuffers => (Feature::ImagePitches, 60),
        ShortAnswers => (Feature::Queries, 25),
        Beyond2Gib => (Feature::HugeBuffers, 100),
        Beyond4Gib => (Feature::HugeBuffers, 50),
        LongFill => (Feature::HugeBuffers, 10),
        SubDevices => (Feature::SubDevices, 100),
        SourceInPieces | BuildCallback | OtherOptionsFirst | FailedBuildFirst | WarmCache => (Feature::Programs, 20),
        FailedLink => (Feature::Programs, 10),
        EmbeddedHeader | TwoUnits | Library | ReloadedObjects | ReloadedLibrary => (Feature::Programs, 40),
    }
}

impl Builder<'_> {
    /// Adds ways and queries to `case`, whose steps and route are final.
    pub fn add_ways(&mut self, case: &mut Case) {
        let drawn = Way::VARIANTS.iter().copied().filter(|&way| self.draws(way)).collect_vec();
        let (of_steps, others): (Vec<Way>, Vec<Way>) = drawn.into_iter().partition(|way| way.scope() == WayScope::Step);
        case.ways.extend(others);
        if case.check_buffers().is_err() {
            case.ways.remove(&Way::SubDevices);
        }
        let percent = if self.has(Feature::Queries) { self.dice.pick(&[5, 15, 40]) } else { 0 };
        let queries = Query::all().filter(|_| percent > 0 && self.dice.chance(percent)).collect_vec();
        for step in &mut case.steps {
            step.ways.extend(of_steps.iter().filter(|_| self.dice.chance(30)));
            if !queries.is_empty() && self.dice.chance(50) {
                step.queries.extend(&queries);
            }
        }
        drop_unapplied(case);
        self.used.extend(case.all_ways().into_iter().map(|way| origin(way).0).filter(|it| self.enabled.contains(it)));
        self.used.extend(case.steps.iter().any(|step| !step.queries.is_empty()).then_some(Feature::Queries));
    }

    fn draws(&mut self, way: Way) -> bool {
        let (feature, percent) = origin(way);
        let is_migration = matches!(way, Way::Migration | Way::MigrationToHost);
        if is_migration && self.has(Feature::SubDevices) {
            return self.dice.chance(60);
        }
        self.has(feature) && (!way.fails_a_command() || self.permits(Feature::Refusals)) && self.dice.chance(percent)
    }
}

/// Removes the ways and the queries that would change nothing even on a device that offers everything.
fn drop_unapplied(case: &mut Case) {
    if case.all_ways().is_empty() && case.steps.iter().all(|step| step.queries.is_empty()) {
        return;
    }
    let offers = BTreeSet::from_iter(Need::VARIANTS.iter().copied());
    let dialect =
        Dialect { device: Capabilities { api: (3, 0), offers, ..Capabilities::default() }, ..Dialect::default() };
    let (_, applied) = Script::with_applied(case, "", &dialect);
    for (index, step) in case.steps.iter_mut().enumerate() {
        step.ways.retain(|&way| applied.contains(&(Some(index), way.into())));
        step.queries.retain(|query| applied.contains(&(Some(index), query.name())));
    }
    case.ways.retain(|&way| way.scope() == WayScope::Program || applied.contains(&(None, way.into())));
    let making = |case: &Case| emit::recipe(case, String::new()).script().statements;
    // A module that is printed directly has no source for the other ways to apply to.
    for way in case.program_ways().into_iter().filter(|&way| way != Way::SubDevices) {
        let with_way = (case.route != Route::SpirvDirect).then(|| making(case));
        case.ways.remove(&way);
        case.ways.extend(with_way.is_some_and(|it| it != making(case)).then_some(way));
    }
}
