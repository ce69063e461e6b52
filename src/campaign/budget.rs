//! How much of a run's time triage may take. Triage earns its time by what it yields.

/// Triage may always take this share of the jobs' time, so that it notices when it could yield again.
const BASE_SHARE: f64 = 0.05;
/// However much triage yields, the rest of the time goes to new cases.
const MAX_SHARE: f64 = 0.75;
/// Samples only now and then turn out to be a second bug, so they get no more than this share.
const SAMPLE_SHARE: f64 = 0.01;
/// The seconds that each job has for triage before triage has yielded anything.
const STARTING_SECONDS: f64 = 90.0;
/// A reduction takes about 20 seconds, so triage goes on as long as one reduction in three or four finds a new bug.
const SECONDS_PER_FINDING: f64 = 70.0;
/// This pays for recognising a repeat, and not for reducing one.
const SECONDS_PER_CLOSED_RECORD: f64 = 3.0;

/// A task is charged when it ends. Until then, this much of the budget is held back for it.
const RESERVED_SECONDS: f64 = 30.0;

/// What one task of triage has cost and yielded.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub seconds: f64,
    pub new_findings: usize,
    pub closed_records: usize,
}

#[derive(Default)]
pub struct Budget {
    earned: f64,
    spent: f64,
    spent_on_samples: f64,
}

impl Budget {
    pub fn charge(&mut self, work: Work, is_sample: bool) {
        self.spent += work.seconds;
        self.spent_on_samples += if is_sample { work.seconds } else { 0.0 };
        self.earned += SECONDS_PER_FINDING * work.new_findings as f64;
        self.earned += SECONDS_PER_CLOSED_RECORD * work.closed_records as f64;
    }

    /// Whether triage may start on another case, after `jobs` jobs have each run for `seconds`, and while `busy`
    /// of them are triaging.
    pub fn allows(&self, jobs: usize, seconds: f64, busy: usize, is_sample: bool) -> bool {
        let all = jobs as f64 * seconds;
        let allowance = STARTING_SECONDS * jobs as f64 + BASE_SHARE * all + self.earned;
        self.spent + RESERVED_SECONDS * (busy as f64) < allowance.min(MAX_SHARE * all)
            && (!is_sample || self.spent_on_samples < SAMPLE_SHARE * all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The percentage of an eight-hour night that triage takes, if a case always waits and takes 20 seconds.
    fn percentage(is_sample: bool, is_new: impl Fn(usize) -> bool) -> f64 {
        let (mut budget, mut now, mut cases) = (Budget::default(), 0.0, 0);
        while now < 8.0 * 3600.0 {
            if budget.allows(1, now, 0, is_sample) {
                cases += 1;
                budget.charge(Work { seconds: 20.0, new_findings: is_new(cases).into(), closed_records: 1 }, is_sample);
            }
            now += 20.0;
        }
        (100.0 * budget.spent / now).round()
    }

    #[test]
    fn triage_gets_time_by_what_it_yields_and_never_all_of_it() {
        assert_eq!(percentage(false, |_| false), 6.0);
        assert_eq!(percentage(false, |case| case % 10 == 0), 10.0);
        assert_eq!(percentage(false, |case| case % 3 == 0), 75.0);
        assert_eq!(percentage(true, |_| true), 1.0);
    }

    #[test]
    fn early_in_a_run_only_one_of_two_jobs_triages() {
        assert_eq!([0, 1].map(|busy| Budget::default().allows(2, 10.0, busy, false)), [true, false]);
    }
}
