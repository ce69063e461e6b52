//! A bug that clfuzz knows of, and the one question that is asked of such bugs: which of them explains this failure?

use semver::{Version, VersionReq};

use super::{Published, fingerprint, is_same_example};
use crate::case::{Case, Found, Level};
use crate::identity::{Identity, Symptom, Traits};
use crate::ir::Scalar;

/// One example of a finding or of a published bug, or an entry of the known-issues file.
#[derive(Clone)]
pub struct Bug {
    /// The name of the finding's folder, or the path of the entry's case.
    pub id: String,
    pub identity: Identity,
    /// The reduced case that shows the bug.
    pub case: Case,
    /// The scalar types with which that case fails in the same way.
    pub types: Vec<Scalar>,
    /// Whether the bug is in the known-issues file, so that meeting it again does not fail a run.
    pub is_known: bool,
    /// For an entry of the known-issues file, where that entry applies.
    pub listing: Option<Listing>,
    /// The published bug of which this is an example. Its identity was measured on another machine, so it explains nothing
    /// until its case has failed on the device in question.
    pub published: Option<&'static Published>,
}

#[derive(Clone)]
pub struct Listing {
    pub versions: VersionReq,
    pub target: Option<String>,
    pub link: Option<String>,
}

/// A failure that wants an explanation.
#[derive(Clone, Copy)]
pub struct Failure<'a> {
    pub case: &'a Case,
    pub found: &'a Found,
    /// Only a reduced case has an identity, because a large case contains a little of everything.
    pub identity: Option<&'a Identity>,
    /// The fingerprints of the cases of bugs that are known not to explain the failure.
    pub distinct_from: &'a [String],
}

impl<'a> Failure<'a> {
    pub fn unreduced(case: &'a Case, found: &'a Found) -> Failure<'a> {
        Failure { case, found, identity: None, distinct_from: &[] }
    }
}

/// The first of `bugs` that explains `failure`, as far as that can be told without running anything.
pub fn explain<'a>(bugs: &'a [Bug], failure: Failure) -> Option<&'a Bug> {
    let local = || bugs.iter().filter(|bug| bug.published.is_none());
    let covers = |bug: &&Bug| bug.covers(failure) && !failure.distinct_from.contains(&fingerprint(&bug.case));
    local().find(|bug| bug.is_own_failure(failure)).or_else(|| local().find(covers))
}

/// Reads a driver's version, which may have fewer than three numbers.
pub(super) fn parse_version(text: &str) -> Version {
    let mut parts = text.split('.').map(|part| part.parse().unwrap_or(0));
    let [major, minor, patch] = [(); 3].map(|()| parts.next().unwrap_or(0));
    Version::new(major, minor, patch)
}

impl Bug {
    /// Whether the target with this driver, version and name has the bug.
    pub fn affects(&self, driver: &str, version: &str, target: &str) -> bool {
        let Some(listing) = &self.listing else { return self.identity.affects(driver, target) };
        self.identity.driver == driver
            && listing.versions.matches(&parse_version(version))
            && listing.target.as_ref().is_none_or(|listed| listed == target)
    }

    fn affects_target_of(&self, found: &Found) -> bool {
        self.affects(&found.driver, &found.version, &found.label())
    }

    /// Whether a failure at `levels` can be this bug. An error message identifies a finding at any level, but a known
    /// issue must not hide a failure at a level that its entry does not list.
    pub fn allows_levels(&self, levels: &[Level]) -> bool {
        (self.identity.symptom.is_specific() && !self.is_known)
            || levels.iter().all(|level| self.identity.levels.contains(level))
    }

    /// Whether any failure with the bug's message is this bug. That is not so for the bug of a built-in, because one message
    /// can stand for any missing built-in. A bug that needs earlier programs lies in the driver's state, and not in a built-in.
    pub fn is_identified_by_message(&self) -> bool {
        let lies_in_a_built_in = self.identity.shape.functions().next().is_some() && self.case.earlier.is_empty();
        self.identity.symptom.is_specific() && !lies_in_a_built_in
    }

    /// Whether `symptom` is the bug's message for a case with the `present` traits, which calls the bug's built-ins or others of
    /// their library.
    pub fn has_message_for_relatives(&self, symptom: &Symptom, present: &Traits) -> bool {
        let Identity { symptom: own, shape, .. } = &self.identity;
        let has_message = |names: Vec<&str>| {
            own.is_alike(symptom)
                || own.without_names(shape.function_names()) == symptom.without_names(names.into_iter())
        };
        own.is_specific()
            && own.verdict == symptom.verdict
            && shape.relatives_in(present).filter(|names| !names.is_empty()).is_some_and(has_message)
    }

    /// Whether a case with the `present` traits has every part of the bug's shape.
    pub fn is_exposed_by(&self, present: &Traits) -> bool {
        self.identity.shape.is_subset_of(present, &self.types)
    }

    /// Whether the bug's own case fails with this symptom at these levels. An entry without a message accepts any.
    pub(super) fn fails_as(&self, symptom: &Symptom, levels: &[Level]) -> bool {
        let accepts_any_message = self.identity.symptom == Symptom { message: String::new(), ..*symptom };
        (accepts_any_message || self.has_symptom(symptom)) && self.allows_levels(levels)
    }

    /// Whether the bug has `symptom`, apart from the offsets and line numbers that differ between builds of a driver, and
    /// from the variant of the bug's built-in that the message names.
    pub fn has_symptom(&self, symptom: &Symptom) -> bool {
        let Identity { symptom: own, shape, .. } = &self.identity;
        let [own_message, message] = [own, symptom].map(|it| it.without_names(shape.function_names()));
        (own.verdict == symptom.verdict && own_message == message) || own.is_alike(symptom)
    }

    /// Whether a listed case fails as its entry says. Two findings can have one case and yet differ in their cause.
    fn is_own_failure(&self, Failure { case, found, .. }: Failure) -> bool {
        self.listing.is_some()
            && self.affects_target_of(found)
            && is_same_example(&self.case, case)
            && self.fails_as(&Symptom::of(found), &found.levels)
    }

    /// Whether the failure of another case is this bug.
    fn covers(&self, Failure { found, identity, .. }: Failure) -> bool {
        let applies = || self.affects_target_of(found) && self.allows_levels(&found.levels);
        match identity {
            // Two findings are compared on all targets that ran both, which `is_same_bug` does itself.
            Some(identity) => self.identity.is_same_bug(identity) && (self.listing.is_none() || applies()),
            None => self.is_identified_by_message() && applies() && self.identity.symptom == Symptom::of(found),
        }
    }
}
