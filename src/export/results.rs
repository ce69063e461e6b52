//! The sections of a report that say how the test case fares on other devices, and with other settings.

use console::truncate_str;
use itertools::Itertools;

use super::escape::escaped;
use crate::case::{Verdict, is_producer};
use crate::findings::{Finding, Row};

const MAX_MESSAGE_LENGTH: usize = 160;

/// The table of results, and the messages of the other failures.
pub(super) fn results_section(finding: &Finding) -> String {
    let Finding { found, facts, .. } = finding;
    // A target that did not run the case says nothing, and neither does a producer of SPIR-V about a driver's bug.
    let is_telling = |row: &Row| {
        let is_comparable = !is_producer(&row.driver) || finding.is_found_in_producer();
        let is_own = row.driver == found.driver && (row.verdict != Verdict::Built || found.verdict.is_build_failure());
        is_own || (is_comparable && ![Verdict::Skip, Verdict::Built].contains(&row.verdict))
    };
    let targets = facts.table.chunks(2).filter(|levels| levels.iter().any(is_telling)).collect_vec();
    let is_this_failure = |row: &Row| row.label() == found.label() && found.levels.contains(&row.level);
    let cell = |row: &Row| match (found.rate.filter(|_| is_this_failure(row)), &row.hash) {
        (Some(rate), _) => format!("{} in about {:.0}% of runs", found.verdict, rate * 100.0),
        (None, Some(hash)) if row.verdict != Verdict::Agree => format!("{} `{hash}`", row.verdict),
        _ => row.verdict.to_string(),
    };
    let line = |levels: &&[Row]| {
        let [target, device] = [&levels[0].label(), &levels[0].device].map(|text| escaped(text));
        format!("| {target} | {device} | {} |", levels.iter().map(cell).join(" | "))
    };
    let others = targets.iter().copied().flatten().filter(|row| !is_this_failure(row));
    let messages = others
        .filter(|row| row.verdict.diverges() && !row.message.is_empty() && !row.message.ends_with(':'))
        .map(|row| {
            format!("- {}: {}", escaped(&row.label()), escaped(&truncate_str(&row.message, MAX_MESSAGE_LENGTH, "…")))
        })
        .unique()
        .join("\n");
    format!(
        "## Results on each device\n\n`agree` means that the outputs are the expected ones{}. Equal hashes mean equal outputs.{}\n\n\
         | target | device | O0 | O2 |\n|---|---|---|---|\n{}{}{messages}",
        if targets.iter().copied().flatten().any(|row| row.verdict == Verdict::Built) {
            ", and `built` that a target that only builds has succeeded"
        } else {
            ""
        },
        if found.rate.is_some() { " Each other result is from a single run, which this failure can miss." } else { "" },
        targets.iter().map(line).join("\n"),
        if messages.is_empty() {
            ""
        } else {
            "\n\nThe other failures have these messages, in which names and numbers are masked:\n\n"
        },
    )
}

/// Lists the switches, the `edits` and the types with which the bug disappears, and then those with which it remains.
pub(super) fn experiments_section(finding: &Finding, edits: &[(String, bool)]) -> Option<String> {
    let Finding { case, found, facts, .. } = finding;
    // A switch that the case sets itself changes nothing.
    let is_set = |switch: &str| case.environment.iter().any(|(name, value)| switch == format!("{name}={value}"));
    // A driver's switches seldom bear on a refusal, on a case without kernel code, or on a wrong module.
    let may_matter =
        !case.has_only_empty_kernels() && found.verdict != Verdict::Rejected && finding.suspected_producer().is_none();
    let switches = facts.cause.switches.iter().filter(|(switch, cures)| !is_set(switch) && (**cures || may_matter));
    let switches = switches.map(|(switch, cures)| (format!("`{switch}`"), *cures));
    let types = facts
        .types
        .split_first()
        .map(|(own, others)| (format!("`{}` in place of `{own}`", others.iter().join("`, `")), false));
    let tried = switches.chain(edits.iter().cloned()).chain(types).sorted_by_key(|(_, cures)| !cures);
    let lines = tried
        .map(|(what, cures)| format!("- The bug {} with {what}.", if cures { "disappears" } else { "remains" }))
        .join("\n");
    (!lines.is_empty()).then(|| format!("## What affects the bug\n\n{lines}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_drivers_failure_has_its_message_and_a_producer_is_no_witness_of_a_drivers_bug() {
        let text = results_section(&Finding::published("ee6a6a"));
        assert!(text.contains("\n- oclgrind 21.10: clCreateKernel gave "), "{text}");
        let finding = Finding::published("e965ad");
        assert!(finding.facts.table.iter().any(|row| is_producer(&row.driver) && row.verdict.diverges()));
        assert!(!results_section(&finding).contains("spirv-"));
    }
}
