//! What a bug is. Two failures are one bug only if nothing that the driver says or does parts them, nor their shapes.

mod crash;
mod rewrite;
mod shape;
mod strip;
mod symptom;
mod traits;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use crash::{describe_crash, place_of_crash};
pub use shape::Shape;
pub use strip::strip;
pub use symptom::{Symptom, quotation};
pub use traits::{Trait, Traits, executed_pairs, traits};

use crate::case::{Case, Found, Level};

/// What the driver answered when it was asked where a case goes wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cause {
    /// The pass at which the result turns wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<String>,
    /// Whether its passes could be searched, so that naming none is an answer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bisected: bool,
    /// For each switch that was tried, whether the bug vanishes with it.
    pub switches: BTreeMap<String, bool>,
}

/// Whether no question that both have answered has two answers.
fn agree(first: &BTreeMap<String, bool>, second: &BTreeMap<String, bool>) -> bool {
    first.iter().all(|(question, answer)| second.get(question).is_none_or(|other| other == answer))
}

impl Cause {
    pub fn cures(&self) -> impl Iterator<Item = &String> {
        self.switches.iter().filter(|(_, cures)| **cures).map(|(switch, _)| switch)
    }

    fn agrees_with(&self, other: &Cause) -> bool {
        (!self.bisected || !other.bisected || self.pass == other.pass) && agree(&self.switches, &other.switches)
    }
}

#[derive(Clone, Debug)]
pub struct Identity {
    pub driver: String,
    pub symptom: Symptom,
    pub cause: Cause,
    pub levels: Vec<Level>,
    /// For each target with its driver that ran the case, whether it fails there. Empty where that is left open.
    pub fails_on: BTreeMap<String, bool>,
    pub shape: Shape,
}

impl Identity {
    /// Of a reduced case, with no more known than how it failed.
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

    /// The one equality. What was not asked of both parts nothing, so it is not transitive.
    pub fn is_same_bug(&self, other: &Identity) -> bool {
        let is_open = self.fails_on.is_empty() || other.fails_on.is_empty();
        let shares_a_target =
            is_open || self.fails_on.iter().any(|(target, &fails)| fails && other.affects(&self.driver, target));
        let is_alike = match self.symptom.is_specific() {
            // One message can stand for any built-in that is missing.
            true => self.shape.function_names().eq(other.shape.function_names()),
            false => {
                self.cause.agrees_with(&other.cause)
                    && agree(&self.fails_on, &other.fails_on)
                    && (&self.levels, &self.shape) == (&other.levels, &other.shape)
            }
        };
        (&self.driver, &self.symptom) == (&other.driver, &other.symptom) && shares_a_target && is_alike
    }

    /// What bugs that may well share a cause have in common.
    pub fn kinship(&self) -> String {
        let bond = match (self.shape.function_names().next(), &self.cause.pass) {
            _ if self.symptom.is_specific() => self.symptom.without_numbers(),
            (Some(function), _) => function.into(),
            (None, Some(pass)) => pass.clone(),
            (None, None) => self.shape.parts.first().map_or("", |part| part.name).into(),
        };
        format!("{} {bond}", self.driver)
    }
}

/// A name that unreduced cases share if nothing cheap tells them apart.
pub fn lookalike(case: &Case, found: &Found) -> String {
    let (symptom, shape) = (Symptom::of(found), Shape::of(case));
    // A large case has a little of everything.
    let kind = Some(shape.summary())
        .filter(|_| shape.parts.iter().all(|it| it.name == shape.parts[0].name) && !symptom.is_specific());
    let setting = (found.label(), &found.device, &found.levels, case.route, &case.environment);
    let hash = blake3::hash(format!("{setting:?} {} {kind:?}", symptom.message).as_bytes());
    slug::slugify(format!("{} {} {}", found.driver, found.shown(), &hash.to_hex()[..6]))
}
