//! Replay results as JUnit XML: a suite for each device, and a test for each case and level.

use anyhow::Result;
use indexmap::IndexMap;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{ReplayResult, Status};

/// `problems` are the errors with devices, flags and files, which belong to no single case.
pub fn junit(replayed: &[ReplayResult], problems: &[String]) -> Result<String> {
    let mut suites: IndexMap<&str, TestSuite> = IndexMap::new();
    let mut add = |suite, name: String, mut status: TestCaseStatus, message: String, details: &str| {
        status.set_message(message).set_description(details);
        let mut test = TestCase::new(name, status);
        test.set_classname(suite);
        suites.entry(suite).or_insert_with(|| TestSuite::new(suite)).add_test_case(test);
    };
    let error = || TestCaseStatus::non_success(NonSuccessKind::Error);
    for problem in problems {
        add("clfuzz", "devices".into(), error(), "the cases could not be tested as requested".into(), problem);
    }
    for case in replayed {
        if let Some(cause) = &case.error {
            add("clfuzz", case.path.clone(), error(), "invalid case".into(), cause);
        }
        for result in &case.results {
            let status = match result.status {
                Status::Passed | Status::Fixed | Status::Cured => TestCaseStatus::success(),
                Status::Skipped | Status::Known | Status::Same | Status::Uncompared => TestCaseStatus::skipped(),
                Status::Unjudged | Status::Error => error(),
                Status::StillFails | Status::New | Status::Regressed => {
                    TestCaseStatus::non_success(NonSuccessKind::Failure)
                }
            };
            let message = format!("{} ({})", result.verdict, result.status);
            add(&result.device, format!("{} {}", case.path, result.level), status, message, &result.details);
        }
    }
    let mut report = Report::new("clfuzz replay");
    report.add_test_suites(suites.into_values());
    // XML forbids these two characters, even escaped, but quick-junit does not remove them.
    Ok(report.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}
