//! Results as JUnit XML, with a suite for each device or target.

use std::path::Path;

use anyhow::Result;
use indexmap::IndexMap;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::{ReplayResult, Status};
use crate::campaign::{BugHistory, BugState, Standing, TrackedBug};
use crate::case::write_file;
use crate::export::title;

/// The suite of the tests that belong to no device.
const GENERAL_SUITE: &str = "clfuzz";

#[derive(Default)]
pub struct Junit {
    suites: IndexMap<String, TestSuite>,
}

fn error() -> TestCaseStatus {
    TestCaseStatus::non_success(NonSuccessKind::Error)
}

fn failure() -> TestCaseStatus {
    TestCaseStatus::non_success(NonSuccessKind::Failure)
}

impl Junit {
    /// Starts with an error for each of the `problems` with devices, flags and files.
    pub fn new(problems: &[String]) -> Junit {
        let mut junit = Junit::default();
        for problem in problems {
            junit.add(GENERAL_SUITE, "devices", error(), "the cases could not be tested as requested", problem);
        }
        junit
    }

    fn add(&mut self, suite: &str, name: &str, mut status: TestCaseStatus, message: &str, details: &str) {
        status.set_message(message).set_description(details);
        let mut test = TestCase::new(name, status);
        test.set_classname(suite);
        self.suites.entry(suite.into()).or_insert_with(|| TestSuite::new(suite)).add_test_case(test);
    }

    /// Adds a test for each device and level.
    pub fn add_replayed(&mut self, case: &ReplayResult) {
        if let Some(cause) = &case.error {
            self.add(GENERAL_SUITE, &case.path, error(), "invalid case", cause);
        }
        for result in &case.results {
            let status = match result.status {
                Status::Passed | Status::Fixed | Status::Cured => TestCaseStatus::success(),
                Status::Skipped | Status::Known | Status::Same | Status::Uncompared => TestCaseStatus::skipped(),
                Status::Unjudged | Status::Error => error(),
                Status::StillFails | Status::New | Status::Regressed => failure(),
            };
            let message = format!("{} ({})", result.verdict, result.status);
            let faults = case.faults.iter().filter(|it| it.is_about(result));
            let details = faults.fold(result.details.clone(), |text, fault| format!("{text}\n{fault}"));
            self.add(&result.device, &format!("{} {}", case.path, result.level), status, &message, &details);
        }
    }

    /// Adds the test of `bug` on `target`. The test fails if the bug `decides_exit_status`.
    pub fn add_bug(&mut self, target: &str, bug: &TrackedBug, history: &BugHistory, decides_exit_status: bool) {
        let (status, remark) = match history.state() {
            _ if decides_exit_status => (failure(), ""),
            BugState::Fixed => (TestCaseStatus::success(), ""),
            _ if bug.standing == Standing::Known => (TestCaseStatus::skipped(), ""),
            _ => (TestCaseStatus::skipped(), ", not hit by this run"),
        };
        let what = bug.finding.map(|finding| format!(": {}", title(finding))).unwrap_or_default();
        let message = format!("{}, {}{remark}{what}", bug.standing, history.state());
        let evidence = bug.finding.map_or("", |finding| &finding.facts.details);
        self.add(target, bug.id, status, &message, format!("{history}\n{evidence}").trim_end());
    }

    /// Adds the test of the divergences that no bug explains, which fails if there is a `complaint`.
    pub fn add_unexplained(&mut self, complaint: Option<String>) {
        let status = if complaint.is_some() { failure() } else { TestCaseStatus::success() };
        self.add(GENERAL_SUITE, "unexplained divergences", status, &complaint.unwrap_or_default(), "");
    }

    pub fn write(self, command: &str, path: &Path) -> Result<()> {
        let mut report = Report::new(format!("clfuzz {command}"));
        report.add_test_suites(self.suites.into_values());
        // XML forbids these two characters, even escaped, but quick-junit does not remove them.
        write_file(path, report.to_string()?.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").as_bytes())
    }
}
