//! What identifies a bug, worked out from its reduced case and how that failed.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::fingerprint;
use super::needs::{BYTE_CHOICE, CONTROL, is_operator, telling};
use super::traits::{Traits, traits};
use crate::case::{Case, Found, Level, Verdict};
use crate::emit;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub driver: String,
    pub verdict: Verdict,
    /// If there is one, it decides alone, but for malformed code.
    pub fingerprint: String,
    pub levels: Vec<Level>,
    /// What the reduced case still needs, the most telling first. Types count only as integer or float.
    pub needs: Vec<&'static str>,
    /// Of the source, for a kernel without IR.
    source_hash: Option<blake3::Hash>,
}

impl Signature {
    pub fn of(case: &Case, found: &Found) -> Signature {
        Signature {
            driver: found.driver.clone(),
            verdict: found.verdict,
            fingerprint: fingerprint(found.verdict, &found.evidence),
            levels: found.levels.clone(),
            needs: telling(&traits(case)),
            source_hash: case.ir().is_none().then(|| blake3::hash(emit::source(case).as_bytes())),
        }
    }

    /// Whether it is known only by the shape of its control flow, which other bugs can share.
    pub fn is_in_control_flow(&self) -> bool {
        self.fingerprint.is_empty() && self.needs.first().is_some_and(|need| CONTROL.contains(need))
    }

    /// Whether the driver's words alone show that `found` is this bug.
    pub fn has_fingerprint_of(&self, found: &Found) -> bool {
        !self.fingerprint.is_empty()
            && self.verdict == found.verdict
            && self.fingerprint == fingerprint(found.verdict, &found.evidence)
    }

    fn is_in_operators(&self) -> bool {
        self.needs.first().is_some_and(|need| is_operator(need))
    }

    /// The trait without which a case cannot hit it, and that other bugs are least likely to need.
    pub fn trigger(&self) -> Option<&'static str> {
        self.needs.iter().find(|need| ["jump", "guarded"].contains(need)).or(self.needs.first()).copied()
    }

    fn is_like(&self, other: &Signature) -> bool {
        // Work-items that take the wrong way around a barrier may store wrong values, or through wild pointers.
        let goes_astray = |it: &Signature| {
            it.needs.first() == Some(&"barrier") && matches!(it.verdict, Verdict::WrongCode | Verdict::RunCrash)
        };
        (&self.driver, &self.fingerprint) == (&other.driver, &other.fingerprint)
            && (self.verdict == other.verdict || (goes_astray(self) && goes_astray(other)))
    }

    /// A choice between operands of the wrong width is malformed code, which crashes anywhere or computes anything.
    fn is_malformed_like(&self, other: &Signature) -> bool {
        let is_malformed =
            |it: &Signature| it.needs == [BYTE_CHOICE] && matches!(it.verdict, Verdict::WrongCode | Verdict::RunCrash);
        self.driver == other.driver && is_malformed(self) && is_malformed(other)
    }

    pub fn same(&self, other: &Signature) -> bool {
        if self.is_malformed_like(other) {
            return true;
        }
        if !self.fingerprint.is_empty() {
            return self.is_like(other);
        }
        // A built-in has one piece of code for folding and another for running. Elsewhere the level that a bug shows
        // at depends on the details of the example.
        let levels_tell = !self.is_in_operators() && !self.is_in_control_flow();
        self.is_like(other)
            && (&self.needs, self.source_hash) == (&other.needs, other.source_hash)
            && (!levels_tell || self.levels == other.levels)
    }

    /// Whether `other` may be this bug, reduced less far.
    pub fn covers(&self, other: &Signature) -> bool {
        // Needing nothing is too little to stand for other bugs, and needing only floats too little for a built-in's.
        let is_too_vague = match self.needs[..] {
            [] => !other.needs.is_empty(),
            ["float"] => !other.is_in_operators() && other.needs != self.needs,
            _ => false,
        };
        // A barrier, a jump around one and a guard on one are causes of their own, and never there in passing.
        let causes = if self.is_in_control_flow() { &["jump", "barrier", "guarded"][..] } else { &["jump"] };
        let causes_alike = causes.iter().all(|cause| self.needs.contains(cause) == other.needs.contains(cause));
        let contained = self.needs.iter().all(|need| other.needs.contains(need)) && causes_alike && !is_too_vague;
        let by_case = contained
            && (self.is_in_operators() || self.levels.iter().any(|level| other.levels.contains(level)))
            && self.source_hash == other.source_hash;
        self.is_like(other) && (!self.fingerprint.is_empty() || by_case)
    }

    /// Whether a case with these traits has all that this bug needs.
    pub fn is_exposed_by(&self, traits: &Traits) -> bool {
        self.source_hash.is_none() && !self.needs.is_empty() && self.needs.iter().all(|need| traits.contains(need))
    }

    /// A few words on the bug.
    pub fn summary(&self) -> String {
        match (self.fingerprint.is_empty(), self.source_hash) {
            (false, _) => self.fingerprint.clone(),
            (true, Some(_)) => "a hand-written kernel".into(),
            (true, None) if self.needs.is_empty() => "a plain store".into(),
            (true, None) => self.needs.join(", "),
        }
    }

    /// Such as `rusticl-wrong-code-add-sat-3fa9c1`. Versions of a driver that share a bug share the first one's folder.
    pub fn id(&self, found: &Found, unusual_types: &BTreeSet<String>) -> String {
        let words = slug::slugify(self.needs.iter().take(2).join(" "));
        let particulars = match self.fingerprint.is_empty() {
            true => format!("{:?} {:?} {:?}", self.levels, self.needs, self.source_hash),
            false => self.fingerprint.clone(),
        };
        let hash = blake3::hash(
            format!(
                "{} {particulars}{}",
                found.target.as_ref().unwrap_or(&found.version),
                unusual_types.iter().join("")
            )
            .as_bytes(),
        );
        slug::slugify(format!("{} {} {words} {}", self.driver, found.shown(), &hash.to_hex()[..6]))
    }

    /// A name that unreduced cases share if nothing cheap tells them apart.
    pub fn lookalike(case: &Case, found: &Found) -> String {
        let (signature, traits) = (Signature::of(case, found), traits(case));
        let kind = match signature.fingerprint.is_empty() {
            // A sweep needs little, all of it telling.
            true if signature.needs.len() <= 2 => signature.needs.join(" "),
            true => format!("{:?}", ["barrier", "copy", "spirv", "float", "switch"].map(|name| traits.contains(name))),
            false => signature.fingerprint,
        };
        let hash = blake3::hash(
            format!("{} {} {:?} {kind}", found.target.as_ref().unwrap_or(&found.version), found.device, found.levels)
                .as_bytes(),
        );
        slug::slugify(format!("{} {} {}", found.driver, found.shown(), &hash.to_hex()[..6]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signature(verdict: Verdict, fingerprint: &str, traits: &[&'static str]) -> Signature {
        let (driver, fingerprint) = ("any".into(), fingerprint.into());
        Signature {
            driver,
            verdict,
            fingerprint,
            levels: Level::BOTH.into(),
            needs: telling(&traits.iter().copied().collect()),
            source_hash: None,
        }
    }

    #[test]
    fn a_bug_stands_only_for_those_that_add_something_in_passing() {
        let covers =
            |own, other| signature(Verdict::WrongCode, "", own).covers(&signature(Verdict::WrongCode, "", other));
        assert!(covers(&["barrier"], &["barrier", "local"]));
        assert!(covers(&["few-bits", "switch"], &["few-bits", "switch", "vstore"]));
        assert!(covers(&["add", "float"], &["float", "mul"]));
        assert!(covers(&["barrier", "guarded"], &["barrier", "guarded", "loop"]));
        assert!(!covers(&["barrier"], &["barrier", "jump"]));
        assert!(!covers(&["barrier"], &["barrier", "guarded"]));
        assert!(!covers(&["loop"], &["barrier", "loop"]));
        assert!(!covers(&["add", "float"], &["float", "fract"]));
    }

    #[test]
    fn an_untaken_barrier_and_a_read_repeated_after_one_are_two_bugs() {
        let [untaken, repeated] = crate::findings::two_barrier_bugs().map(|it| it.signature);
        assert_eq!((untaken.trigger(), repeated.trigger()), (Some("guarded"), Some("barrier")));
        assert!(!untaken.covers(&repeated) && !repeated.covers(&untaken));
    }

    #[test]
    fn a_choice_of_bytes_is_one_bug_however_it_ends() {
        let wrong = signature(Verdict::WrongCode, "", &[BYTE_CHOICE]);
        assert!(wrong.same(&signature(Verdict::RunCrash, "getNode", &["barrier", BYTE_CHOICE])));
        assert!(!signature(Verdict::WrongCode, "", &["clz"]).same(&signature(Verdict::RunCrash, "getNode", &["clz"])));
    }
}
