//! Finds the known bug that a reduced case is another example of, however differently the two cases are spelt.

use anyhow::Result;
use itertools::{Itertools, iproduct};

use super::Triage;
use super::predicate::SameBug;
use crate::case::{Case, Found, Level};
use crate::check::{Device, unit};
use crate::findings::{Bug, Finding};
use crate::identity::{Antidote, Dataflow, Identity, Syntax, traits};
use crate::reduce;
use crate::tools::optimised_ir;

/// How many other built-ins are tried in the place of a case's own, to see whether the choice of built-in matters.
const SIBLINGS_TRIED: usize = 6;

impl Triage<'_> {
    /// The bug in `bugs` that `finding`, which was just reduced on `device`, is an example of.
    pub(super) fn original_of<'a>(
        &self,
        device: &Device,
        finding: &Finding,
        bugs: &'a [Bug],
    ) -> Result<Option<&'a Bug>> {
        let own = &finding.identity;
        if own.symptom.is_specific() {
            for bug in bugs.iter().filter(|bug| bug.identity.symptom.verdict == own.symptom.verdict) {
                if (bug.has_symptom(&own.symptom) || bug.identity.has_message_of(own))
                    && let Some(shown) = self.as_shown_by(device, bug)?
                    && shown.identity.has_message_of(own)
                    && shown.allows_levels(&own.levels)
                {
                    return Ok(Some(bug));
                }
            }
            return Ok(None);
        }
        // The cause of a library-wide bug was measured with only one of its built-ins.
        let may_share_cause = |it: &Identity| it.cause.agrees_with(&own.cause) || it.shape.is_library_wide();
        let alike = bugs.iter().filter(|it| it.identity.symptom == own.symptom && may_share_cause(&it.identity));
        let alike = alike.sorted_by_key(|bug| bug.identity.shape != own.shape).collect_vec();
        // The strongest evidence comes first.
        let rules = [
            Self::has_pattern_of,
            Self::has_dataflow_of,
            Self::differs_in_an_incidental_built_in,
            Self::differs_in_types_from,
        ];
        for (is_same_bug, &bug) in iproduct!(rules, &alike) {
            if is_same_bug(self, device, finding, bug)? {
                return Ok(Some(bug));
            }
        }
        Ok(None)
    }

    /// Whether `case` passes with `antidote`, at the level at which `finding` was confirmed.
    fn cures(
        &self,
        device: &Device,
        antidote: &Antidote,
        case: &Case,
        (finding, bug): (&Finding, &Bug),
    ) -> Result<Option<bool>> {
        let run = |case: Case| self.symptom_at(device, &case, finding.found.last_level(), bug);
        Ok(antidote.applied_to(case).map(run).transpose()?.map(|symptom| symptom.verdict.passes()))
    }

    /// How the case of `bug` fails on `device`, if it does so at the same levels as `finding`.
    fn failure_at_levels_of(&self, device: &Device, finding: &Finding, bug: &Bug) -> Result<Option<Found>> {
        let levels = &finding.found.levels;
        Ok(self
            .own_failure(device, bug)?
            .filter(|it| it.levels == *levels && (!bug.is_known || bug.allows_levels(levels))))
    }

    /// Whether `finding` has the pattern of `bug` and is cured by its antidotes. A reduced case needs all that it has, so
    /// further constructs speak for another bug, unless an antidote shows that the bug lies in single expressions.
    fn has_pattern_of(&self, device: &Device, finding: &Finding, bug: &Bug) -> Result<bool> {
        let (shape, present) = (&finding.identity.shape, traits(&finding.case));
        let is_equal = *shape == bug.identity.shape;
        let has_its_calls = shape.calls_the_same_as(&bug.identity.shape) || bug.identity.shape.is_library_wide();
        if !(is_equal || (bug.is_exposed_by(&present) && has_its_calls)) {
            return Ok(false);
        }
        let Some(curable) = self.curable(device, bug)?.filter(|it| it.bug.allows_levels(&finding.found.levels)) else {
            return Ok(false);
        };
        let mut cures = Vec::new();
        for antidote in &curable.antidotes {
            match self.cures(device, antidote, &finding.case, (finding, bug))? {
                Some(true) => cures.push(antidote),
                Some(false) => return Ok(false),
                None => {}
            }
        }
        let has_same_levels = curable.bug.identity.levels == finding.found.levels;
        let is_cured = !cures.is_empty() && curable.is_exposed_by(&present);
        Ok((has_same_levels && (is_equal || (is_cured && shape.has_constructs_of(&bug.identity.shape))))
            || (is_cured && cures.into_iter().any(Antidote::is_narrow)))
    }

    /// Whether both cases need the same operations at other types, and go wrong only while the optimiser can see them. A
    /// built-in that is wrong by itself has code of its own for each type, so such cases stay apart.
    fn differs_in_types_from(&self, device: &Device, finding: &Finding, bug: &Bug) -> Result<bool> {
        let (own, other) = (&finding.identity.shape, &bug.identity.shape);
        if !own.has_operations_of(other) || self.failure_at_levels_of(device, finding, bug)?.is_none() {
            return Ok(false);
        }
        let antidotes = self.curable(device, bug)?.map(|it| it.antidotes).unwrap_or_default();
        let hiding = antidotes.iter().filter_map(Antidote::hiding_at_any_type);
        let cures: Vec<_> = hiding.map(|it| self.cures(device, &it, &finding.case, (finding, bug))).try_collect()?;
        Ok(cures.into_iter().all_equal_value() == Ok(Some(true)))
    }

    /// Whether the cases differ only in their built-ins, and each fails as well with most others of the same library.
    fn differs_in_an_incidental_built_in(&self, device: &Device, finding: &Finding, bug: &Bug) -> Result<bool> {
        let is_incidental = |case: &Case| {
            let siblings = reduce::with_other_built_ins(case).into_iter().filter(|it| device.lacks(it).is_none());
            let (siblings, mut passes) = (siblings.collect_vec(), 0);
            let tried = siblings.iter().step_by(siblings.len().div_ceil(SIBLINGS_TRIED).max(1));
            let count = tried.len();
            for sibling in tried {
                passes += usize::from(!bug.has_symptom(&self.symptom_at(
                    device,
                    sibling,
                    finding.found.last_level(),
                    bug,
                )?));
                if passes * 2 > count {
                    break;
                }
            }
            anyhow::Ok(count > 2 && passes * 2 <= count)
        };
        Ok(finding.identity.shape.differs_only_within_a_library(&bug.identity.shape)
            && self.failure_at_levels_of(device, finding, bug)?.is_some()
            && is_incidental(&finding.case)?
            && is_incidental(&bug.case)?)
    }

    /// Whether a compiler sees in `finding` what it sees in the case of `bug`, and little else.
    fn has_dataflow_of(&self, device: &Device, finding: &Finding, bug: &Bug) -> Result<bool> {
        if !(finding.identity.shape.is_only_arithmetic() && bug.identity.shape.is_only_arithmetic()) {
            return Ok(false);
        }
        let own = self.dataflows_of(device, &finding.to_bug(false), &finding.found)?;
        if own.iter().all(Dataflow::is_empty) {
            return Ok(false);
        }
        let Some(found) = self.failure_at_levels_of(device, finding, bug)? else { return Ok(false) };
        // With the same guilty pass, the finding may also be the smaller case.
        let has_same_pass = bug.identity.cause.pass.is_some() && bug.identity.cause.pass == finding.identity.cause.pass;
        let is_alike =
            |(own, pattern): (&Dataflow, &Dataflow)| own.contains(pattern) || (has_same_pass && pattern.contains(own));
        Ok(own.iter().zip(&self.dataflows_of(device, bug, &found)?).any(is_alike))
    }

    /// The data flow of the case of `bug` in the driver's own listing, and in the IR that `clang -O2` makes of it.
    fn dataflows_of(&self, device: &Device, bug: &Bug, found: &Found) -> Result<[Dataflow; 2]> {
        self.profiles.dataflows.get_or_measure(device, bug, || {
            let same_bug = SameBug::new(self.testbed, device, &bug.case, found).at_confirmed_level();
            let from_clang = Syntax::of("ll").zip(optimised_ir(&unit(&bug.case, Level::O2)));
            let listings = [same_bug.readable_listing(&bug.case)?, from_clang];
            Ok(listings.map(|it| it.map(|(syntax, text)| syntax.dataflow(&text)).unwrap_or_default()))
        })
    }
}
