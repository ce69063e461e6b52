//! The cases that a GPU is running and has just run. A fault in one case can end the others, or show only in the next.

use std::collections::VecDeque;

use crate::case::{Case, Level, Outcome};

/// How many cases that have ended are remembered.
const RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Activity {
    #[strum(to_string = "failed ({0})")]
    Failed(String),
    #[strum(to_string = "was running")]
    Running,
    #[strum(to_string = "had just ended")]
    Ended,
}

#[derive(Clone)]
pub struct CaseOnDevice {
    pub case: Case,
    pub level: Level,
    pub activity: Activity,
    ticket: u64,
}

/// The running cases and the most recently ended cases. Ended cases are kept in the order in which they ended.
#[derive(Default)]
pub(super) struct InFlight {
    cases: VecDeque<CaseOnDevice>,
    tickets: u64,
}

impl InFlight {
    /// Records that `case` has started, and returns the ticket to pass to [`InFlight::end`].
    pub fn start(&mut self, case: &Case, level: Level) -> u64 {
        self.tickets += 1;
        self.cases.push_back(CaseOnDevice {
            case: case.clone(),
            level,
            activity: Activity::Running,
            ticket: self.tickets,
        });
        self.tickets
    }

    pub fn end(&mut self, ticket: u64, outcome: &Outcome) {
        let at = self.cases.iter().position(|it| it.ticket == ticket);
        let mut ended = at.and_then(|at| self.cases.remove(at)).expect("a running case is kept");
        ended.activity = match outcome {
            Outcome::Ran(_) | Outcome::Unsupported(_) => Activity::Ended,
            failure => Activity::Failed(super::evidence(failure).lines().next().unwrap_or_default().into()),
        };
        self.cases.push_back(ended);
        let has_ended = |it: &CaseOnDevice| it.activity != Activity::Running;
        if self.cases.iter().filter(|it| has_ended(it)).count() > RECENT {
            self.cases.iter().position(has_ended).map(|oldest| self.cases.remove(oldest));
        }
    }

    /// A copy of the cases, with the likeliest cause of a fault first.
    pub fn snapshot(&self) -> Vec<CaseOnDevice> {
        let mut cases = Vec::from_iter(self.cases.iter().rev().cloned());
        cases.sort_by(|a, b| a.activity.cmp(&b.activity));
        cases
    }
}
