//! Decides whether two failures are the same bug, from the driver's messages, its behaviour, and the reduced cases.

mod antidote;
mod crash;
mod dataflow;
mod hide;
mod loops;
mod operands;
mod rewrite;
mod shape;
mod strip;
mod sub_groups;
mod symptom;
mod traits;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use antidote::Antidote;
pub use crash::{crashed_component, describe_crash};
pub use dataflow::{Dataflow, Syntax};
pub use shape::Shape;
pub use symptom::{Symptom, quotation};
pub use traits::{Trait, Traits, executed_pairs, traits};

use crate::case::{Case, Found, Level};

/// The results of the experiments that locate a bug in the driver.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cause {
    /// The compiler pass at which the result turns wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<String>,
    /// Whether the driver's passes could be bisected. If so, an absent `pass` is a result and not a missing answer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bisected: bool,
    /// For each switch that was tried, whether the bug vanishes with it.
    pub switches: BTreeMap<String, bool>,
}

/// Whether the two maps have the same value for every key that is in both.
fn agree(first: &BTreeMap<String, bool>, second: &BTreeMap<String, bool>) -> bool {
    first.iter().all(|(key, value)| second.get(key).is_none_or(|other| other == value))
}

impl Cause {
    pub fn cures(&self) -> impl Iterator<Item = &String> {
        self.switches.iter().filter(|(_, cures)| **cures).map(|(switch, _)| switch)
    }

    /// Whether the driver gets the same input right with a switch, or without a pass. The input is then not at fault.
    pub fn is_in_driver(&self) -> bool {
        self.pass.is_some() || self.cures().next().is_some()
    }

    pub fn agrees_with(&self, other: &Cause) -> bool {
        (!self.bisected || !other.bisected || self.pass == other.pass) && agree(&self.switches, &other.switches)
    }
}

#[derive(Clone, Debug)]
pub struct Identity {
    pub driver: String,
    pub symptom: Symptom,
    pub cause: Cause,
    pub levels: Vec<Level>,
    /// For each target of this driver that ran the case, whether the case fails there. An empty map matches any target.
    pub fails_on: BTreeMap<String, bool>,
    pub shape: Shape,
}

impl Identity {
    /// The identity of a reduced case, from only the way in which it failed. No cause is known yet.
    pub fn of(case: &Case, found: &Found) -> Identity {
        Identity {
            driver: found.driver.clone(),
            symptom: Symptom::of(found),
            cause: Cause::default(),
            levels: found.levels.clone(),
            fails_on: [(found.label(), true)].into(),
            shape: Shape::of(case),
        }
    }

    pub fn affects(&self, driver: &str, target: &str) -> bool {
        self.driver == driver && self.fails_on.get(target) == Some(&true)
    }

    /// The only equality on bugs. An experiment that was run on only one of the two bugs is ignored, so this relation
    /// is not transitive.
    pub fn is_same_bug(&self, other: &Identity) -> bool {
        let matches_any_target = self.fails_on.is_empty() || other.fails_on.is_empty();
        let shares_a_target = matches_any_target
            || self.fails_on.iter().any(|(target, &fails)| fails && other.affects(&self.driver, target));
        let is_alike = match self.symptom.is_specific() {
            true => self.has_message_of(other),
            false => {
                self.cause.agrees_with(&other.cause)
                    && agree(&self.fails_on, &other.fails_on)
                    && (&self.symptom, &self.levels, &self.shape) == (&other.symptom, &other.levels, &other.shape)
            }
        };
        self.driver == other.driver && shares_a_target && is_alike
    }

    /// Whether the driver's messages identify one bug. A driver can give the same message for any built-in that is
    /// missing, so the built-ins must be the same or belong to the same library.
    pub fn has_message_of(&self, other: &Identity) -> bool {
        let key = |it: &Identity| {
            (it.symptom.verdict, it.symptom.without_names(it.shape.function_names()), it.shape.libraries())
        };
        self.symptom.is_specific() && key(self) == key(other)
    }

    /// A key that groups bugs which are likely to share a cause.
    pub fn relation_key(&self) -> String {
        let common_part = match (self.shape.function_names().next(), &self.cause.pass) {
            _ if self.symptom.is_specific() => self.symptom.without_numbers(),
            (Some(function), _) => function.into(),
            (None, Some(pass)) => pass.clone(),
            (None, None) => self.shape.parts.first().map_or("", |part| part.name).into(),
        };
        format!("{} {common_part}", self.driver)
    }
}

/// A name for an unreduced failure. Failures get the same name if no cheap test distinguishes them.
pub fn lookalike(case: &Case, found: &Found) -> String {
    let (symptom, shape) = (Symptom::of(found), Shape::of(case));
    // The shape counts only if it has a single trait, because a large case has some of every trait.
    let kind = Some(shape.summary())
        .filter(|_| shape.parts.iter().all(|it| it.name == shape.parts[0].name) && !symptom.is_specific());
    let setting = (found.label(), &found.device, &found.levels, case.route, &case.environment);
    let hash = blake3::hash(format!("{setting:?} {} {kind:?}", symptom.message).as_bytes());
    slug::slugify(format!("{} {} {}", found.driver, found.shown(), &hash.to_hex()[..6]))
}
