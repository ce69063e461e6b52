//! The opening paragraph of a report, for a reader who does not know clfuzz.

use itertools::Itertools;

use super::escape::{escaped, heading};
use super::rank;
use super::sections::specification;
use super::summary::quoted_failure;
use crate::case::{Level, RUNAWAY_MEMORY, Verdict};
use crate::findings::{Finding, Rank};

/// A sentence about the level at which the finding does not show, if the case has another failure there.
fn failure_at_other_level(Finding { found, facts, .. }: &Finding) -> Option<String> {
    let mut own = facts.table.iter().filter(|row| row.label() == found.label() && row.device == found.device);
    let row = own.find(|row| !found.levels.contains(&row.level) && row.verdict.diverges())?;
    Some(format!(" At {} it fails in another way ({}), which this report is not about.", row.level, row.verdict))
}

pub(super) fn introduction(finding: &Finding) -> String {
    let found = &finding.found;
    let failure = match found.verdict {
        _ if found.evidence.starts_with(RUNAWAY_MEMORY) => "makes the driver allocate too much memory",
        Verdict::WrongCode => "gives wrong results",
        Verdict::ApiError => "gets a wrong status or answer from an OpenCL call",
        Verdict::Rejected if finding.has_invalid_module() => {
            "is compiled to a module that is not valid SPIR-V 1.2, the version that was asked for,"
        }
        Verdict::Rejected => "fails to build",
        Verdict::Hang if found.precedes_launch() => "hangs the compiler",
        Verdict::Hang => "hangs",
        Verdict::RunCrash => "crashes at run time",
        Verdict::BuildCrash => "crashes the compiler",
        _ => "fails",
    };
    let sign_of_zero = match rank(finding) {
        Rank::EdgeValue => " Only the sign of a zero is wrong, which the conformance suite accepts.",
        Rank::Miscompile | Rank::Failure => "",
    };
    let other_failure = failure_at_other_level(finding);
    // A flaky case may have passed at the other level by chance.
    let passes_at_other_level = found.rate.is_none() && other_failure.is_none();
    let levels = match found.levels[..] {
        [_, _] if finding.case.has_only_empty_kernels() && !found.verdict.is_build_failure() => {
            "without running any kernel code"
        }
        [Level::O0] if !passes_at_other_level => "with `-cl-opt-disable` (O0)",
        [Level::O2] if !passes_at_other_level => "with the default optimisations (O2)",
        [Level::O0] => "only with `-cl-opt-disable` (O0)",
        [Level::O2] => "with the default optimisations (O2), but not with `-cl-opt-disable` (O0)",
        _ => "both with the default optimisations (O2) and with `-cl-opt-disable` (O0)",
    };
    let quoted = quoted_failure(finding).map(|it| format!("{}. ", heading(&it))).unwrap_or_default();
    let component = finding.component();
    let siblings =
        |verdict: Verdict| Some(escaped(&finding.sibling_targets(verdict).join(", "))).filter(|it| !it.is_empty());
    let failing =
        finding.rows_at_failing_level().filter(|row| row.version == found.version && row.verdict == Verdict::WrongCode);
    let other_values = if failing.map(|row| &row.hash).all_equal() { "" } else { ", but with other wrong values" };
    let facts = [
        Some(format!("**Component:** {}. {}", escaped(&component.name), heading(&component.evidence))),
        specification(finding).map(|sentence| format!("**Specification:** {sentence}")),
        siblings(found.verdict)
            .map(|targets| format!("**Also fails on:** {targets}, with the same version of the driver{other_values}")),
        siblings(Verdict::Agree)
            .map(|targets| format!("**Passes on:** {targets}, with the same version of the driver")),
        finding.last_good_version().map(|version| format!("**Last good version:** {}", escaped(version))),
        finding.first_fixed_version().map(|version| {
            format!(
                "**Already fixed:** Version {} passes the test case, so this matters only to older releases.",
                escaped(version)
            )
        }),
    ];
    let facts = facts.iter().flatten().map(|fact| format!("\n- {fact}")).join("");
    let variables =
        finding.case.environment.iter().map(|(name, value)| heading(&format!("`{name}={value}`"))).join(" and ");
    let variables = match finding.case.environment.len() {
        0 => String::new(),
        1 => format!(" It was found with {variables}, and disappears if that variable is unset."),
        _ => format!(" It was found with {variables}, and disappears if one of those variables is unset."),
    };
    let other_failure = other_failure.unwrap_or_default();
    format!("{quoted}The test case below {failure} {levels}.{variables}{sign_of_zero}{other_failure}\n{facts}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_that_fails_in_another_way_is_not_said_to_pass() {
        let text = introduction(&Finding::published("5d9830"));
        assert!(
            text.contains("(O2). At O0 it fails in another way (api-error)") && !text.contains("but not"),
            "{text}"
        );
    }

    #[test]
    fn the_driver_that_shows_a_wrong_module_is_only_a_witness() {
        let text = introduction(&Finding::published("626f28"));
        assert!(text.contains("then shows on rusticl-llvmpipe") && !text.contains("Also fails on"), "{text}");
    }
}
