//! Recognises an unreduced failure as a known bug, at the cost of a build or two.

use std::cmp::Reverse;

use anyhow::Result;
use itertools::Itertools;

use super::Triage;
use super::profile::Curable;
use crate::case::{Case, Found, Level, Route, Verdict};
use crate::check::{Attempt, Device, judge};
use crate::findings::{Bug, Failure, explain};
use crate::identity::{Antidote, Symptom, traits};

/// How many bugs are tested against one case before the case counts as unexplained.
const MAX_BUGS_TRIED: usize = 6;

pub(super) enum Match {
    Bug(Box<Bug>),
    /// No bug explains the failure.
    None(Box<Remainder>),
}

/// What is left of a failing case when the bugs that were suspected in it are neutralised.
#[derive(Clone)]
pub(super) struct Remainder {
    pub case: Case,
    /// The bugs, each with the antidote that was applied and after which the case still failed.
    pub neutralised: Vec<(Curable, Antidote)>,
}

impl Remainder {
    pub fn whole(case: &Case) -> Remainder {
        Remainder { case: case.clone(), neutralised: Vec::new() }
    }

    /// Applies the same antidotes to another case, as far as that case has their bugs' patterns.
    pub fn neutralise(&self, case: &Case) -> Case {
        self.neutralised.iter().fold(case.clone(), |case, (bug, antidote)| {
            bug.is_exposed_by(&traits(&case)).then(|| antidote.applied_to(&case)).flatten().unwrap_or(case)
        })
    }
}

/// How many of `bugs` have the symptom of `found` and a shape that `case` contains. Nearly every large case has the shape of
/// some published bug, so those do not count.
pub(super) fn similar_bugs(bugs: &[Bug], case: &Case, found: &Found) -> usize {
    let (symptom, present) = (Symptom::of(found), traits(case));
    let local = bugs.iter().filter(|bug| bug.published.is_none());
    local.filter(|bug| bug.identity.symptom == symptom && bug.is_exposed_by(&present)).count()
}

/// What the antidotes of one bug have shown about a case.
enum Trial {
    /// The first antidote could not be applied.
    Untested,
    Cured,
    /// The case fails as before with this antidote.
    StillFails(Box<Case>, Antidote),
    Unexplained,
}

impl Triage<'_> {
    /// Finds the bug in `bugs` that explains a failure. If the driver's message cannot tell, an experiment decides: the case
    /// must have the bug's pattern, and pass when that pattern is neutralised.
    pub(super) fn recognise(&self, device: &Device, case: &Case, found: &Found, bugs: &[Bug]) -> Result<Match> {
        if let Some(bug) = explain(bugs, Failure::unreduced(case, found)) {
            return Ok(Match::Bug(Box::new(bug.clone())));
        }
        let (symptom, level) = (Symptom::of(found), found.last_level());
        let likelihood = |bug: &&Bug| {
            let (shape, hits) = (&bug.identity.shape, self.ledger.hits(&bug.id));
            Reverse((bug.identity.levels == found.levels, shape.has_self_contained_part(), hits, shape.parts.len()))
        };
        let suspects = bugs.iter().filter(|bug| bug.has_symptom(&symptom)).sorted_by_cached_key(likelihood);
        let (by_message, mut suspects): (Vec<&Bug>, Vec<&Bug>) = suspects.partition(|it| it.is_identified_by_message());
        for bug in by_message.into_iter().filter(|bug| bug.published.is_some()) {
            if self
                .as_shown_by(device, bug)?
                .is_some_and(|it| it.identity.symptom == symptom && it.allows_levels(&found.levels))
            {
                return Ok(Match::Bug(Box::new(bug.clone())));
            }
        }
        if let Some(bug) = self.bug_of_library(device, case, found, bugs)? {
            return Ok(Match::Bug(Box::new(bug.clone())));
        }
        // One case often hits several bugs, so a bug stays neutralised if the case still fails. A rewrite may also add a
        // bug's shape, so the traits are recomputed each time.
        let (mut rest, mut tried) = (Remainder::whole(case), 0);
        while tried < MAX_BUGS_TRIED {
            let present = traits(&rest.case);
            let Some(at) = suspects.iter().position(|bug| bug.is_exposed_by(&present)) else { break };
            let bug = suspects.remove(at);
            if !self.as_shown_by(device, bug)?.is_some_and(|shown| shown.allows_levels(&found.levels)) {
                continue;
            }
            let Some(curable) = self.curable(device, bug)?.filter(|it| it.is_exposed_by(&present)) else { continue };
            // Several examples of one bug often have the same antidote.
            if rest.neutralised.iter().any(|(_, applied)| curable.antidotes.contains(applied)) {
                continue;
            }
            match self.try_antidotes(device, &rest.case, level, &curable)? {
                Trial::Untested => continue,
                // A driver's message is its own evidence, and a case that failed with an antidote has just run alone.
                Trial::Cured
                    if symptom.is_specific()
                        || !rest.neutralised.is_empty()
                        || self.fails_alone(device, case, found, bug)? =>
                {
                    return Ok(Match::Bug(Box::new(bug.clone())));
                }
                Trial::Cured => break,
                Trial::StillFails(rewritten, antidote) => {
                    rest.case = *rewritten;
                    rest.neutralised.push((curable, antidote));
                }
                Trial::Unexplained => {}
            }
            tried += 1;
        }
        if let Some((case, found)) = self.as_rejected_from_source(device, case, found)?
            && let Match::Bug(bug) = self.recognise(device, &case, &found, bugs)?
        {
            return Ok(Match::Bug(bug));
        }
        Ok(Match::None(Box::new(rest)))
    }

    /// The bug of a built-in that has the message of `found`, if that message goes when the built-in's whole library is replaced.
    /// A reduction would end at the same bug, because reduced cases with one message and one library are one bug.
    fn bug_of_library<'a>(
        &self,
        device: &Device,
        case: &Case,
        found: &Found,
        bugs: &'a [Bug],
    ) -> Result<Option<&'a Bug>> {
        let (symptom, present) = (Symptom::of(found), traits(case));
        for bug in bugs.iter().filter(|bug| bug.has_message_for_relatives(&symptom, &present)) {
            if bug.allows_levels(&found.levels)
                && self.own_failure(device, bug)?.is_some()
                && let Some(without) = Antidote::for_family(&bug.identity.shape).and_then(|it| it.applied_to(case))
            {
                let after = self.symptom_at(device, &without, found.last_level(), bug)?;
                let has_run = after.verdict.passes() || after.verdict.diverges();
                return Ok((has_run && !after.is_alike(&symptom)).then_some(bug));
            }
        }
        Ok(None)
    }

    /// The first antidote must cure `case`, and so must the second if it can be applied. Unless the bug is in a self-contained
    /// part, the switch that cures the bug must cure the case too.
    fn try_antidotes(&self, device: &Device, case: &Case, level: Level, curable: &Curable) -> Result<Trial> {
        let (Curable { bug, antidotes }, mut trial) = (curable, Trial::Untested);
        for antidote in antidotes {
            let Some(rewritten) = antidote.applied_to(case) else { break };
            trial = match self.symptom_at(device, &rewritten, level, bug)? {
                after if bug.has_symptom(&after) => {
                    return Ok(Trial::StillFails(Box::new(rewritten), antidote.clone()));
                }
                after if after.verdict.passes() => Trial::Cured,
                // The message has gone with the pattern, whatever else the driver then meets.
                after if after.verdict.diverges() && bug.identity.symptom.is_specific() => Trial::Cured,
                _ => return Ok(Trial::Unexplained),
            };
        }
        let cure = bug.identity.cause.cures().find_map(|switch| switch.split_once('='));
        let needs_cure = matches!(trial, Trial::Cured) && !antidotes[0].part.is_self_contained();
        let Some(cure) = cure.filter(|_| needs_cure) else { return Ok(trial) };
        Ok(if self.testbed.passes_with(device, case, level, cure, Attempt::REDUCING)? {
            Trial::Cured
        } else {
            Trial::Unexplained
        })
    }

    /// A driver that rejects a program in separate compiling and linking may give its reason only in a plain build. Returns
    /// the case as such a build and its failure, if that is so here.
    fn as_rejected_from_source(&self, device: &Device, case: &Case, found: &Found) -> Result<Option<(Case, Found)>> {
        if found.verdict != Verdict::Rejected || case.route != Route::Link || Symptom::of(found).is_specific() {
            return Ok(None);
        }
        let case = Case { route: Route::Source, ..case.clone() };
        let outcome = self.testbed.run(device, &case, found.last_level(), Attempt::REDUCING)?;
        let found = device.found(judge(&case, &outcome), found.levels.clone(), &outcome);
        Ok((found.verdict == Verdict::Rejected).then_some((case, found)))
    }
}
