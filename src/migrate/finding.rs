//! Findings whose `finding.json` has neither a title nor a rank.

use regex::regex;

use crate::case::{Case, Mismatch, WrongValue, parse_number};

/// Recovers the wrong values of such a finding from its `details`, so that a title and a rank can be made for it.
pub fn mismatch_in(details: &str, case: &Case) -> Mismatch {
    let wrong_value_pattern = regex!(r"^(.+)\[(\d+)\]: expected (\S+), got (\S+)(.*)$");
    let wrong_value = |line: &str| {
        let [buffer, index, expected, actual, excess] = wrong_value_pattern.captures(line)?.extract().1;
        let (scalar, index) = (case.buffers.get(buffer)?.scalar, index.parse().ok()?);
        let [expected, actual] = [expected, actual].map(|text| parse_number(scalar, &text.into()).ok());
        Some(WrongValue {
            buffer: buffer.into(),
            index,
            scalar,
            expected: expected?,
            actual: actual?,
            excess: excess.into(),
        })
    };
    let mut mismatch = Mismatch::default();
    for line in details.lines() {
        match (wrong_value(line), line.strip_prefix("printed ")) {
            (Some(value), _) => mismatch.values.push(value),
            (None, Some(misprint)) => mismatch.misprint = Some(misprint.into()),
            (None, None) => mismatch.remarks.push(line.into()),
        }
    }
    mismatch
}
