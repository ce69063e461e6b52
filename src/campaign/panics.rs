//! Catches panics in clfuzz itself. A bug that a rare case triggers should abort only that case's task, not the run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, ensure};
use parking_lot::Mutex;

/// After more panics than this, the bug is not rare, and the run ends.
const MAX_PANICS: usize = 20;

#[derive(Default)]
pub struct PanicLog(Mutex<Vec<String>>);

impl PanicLog {
    /// Returns the result of `work`. If `work` panics, logs a message that names `task`, and returns `None`.
    pub fn catch<T>(&self, task: &str, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let Ok(result) = catch_unwind(AssertUnwindSafe(work)) else {
            let mut messages = self.0.lock();
            messages.push(format!("clfuzz panicked because of a bug of its own, and skipped {task}"));
            ensure!(messages.len() <= MAX_PANICS, "a bug in clfuzz itself caused more than {MAX_PANICS} panics");
            return Ok(None);
        };
        result.map(Some)
    }

    pub fn messages(&self) -> Vec<String> {
        self.0.lock().clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_usable_after_a_panic_under_it() {
        let (panic_log, store) = (PanicLog::default(), Mutex::new(crate::findings::Store::open("absent".as_ref())));
        assert_eq!(panic_log.catch("case 1", || Ok(store.lock().findings.remove(0).id)).unwrap(), None);
        assert_eq!(panic_log.catch("case 2", || Ok(store.lock().findings.len())).unwrap(), Some(0));
    }

    #[test]
    fn a_panic_is_noted_and_only_many_are_an_error() {
        let panic_log = PanicLog::default();
        let panics = || panic_log.catch::<()>("case 7", || panic!("planted"));
        assert_eq!(panics().unwrap(), None);
        assert_eq!(panic_log.catch("case 8", || Ok(8)).unwrap(), Some(8));
        assert!(panic_log.catch::<()>("case 9", || anyhow::bail!("the disk is full")).is_err());
        assert_eq!(panic_log.messages(), ["clfuzz panicked because of a bug of its own, and skipped case 7"]);
        assert!((1..MAX_PANICS).all(|_| panics().is_ok()));
        assert!(panics().is_err());
    }
}
