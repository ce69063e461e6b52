//! Bugs of clfuzz's own. One that a rare case sets off should cost that case's task, and not the night.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, ensure};
use parking_lot::Mutex;

/// More than this, and the bug is no rare one.
const TOLERATED: usize = 20;

#[derive(Default)]
pub struct PanicLog(Mutex<Vec<String>>);

impl PanicLog {
    /// What `work` gives, or `None` if it panics. Then `task` names it in a message.
    pub fn survive<T>(&self, task: &str, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let Ok(result) = catch_unwind(AssertUnwindSafe(work)) else {
            let mut messages = self.0.lock();
            messages.push(format!("clfuzz itself has a bug, and passed over {task}"));
            ensure!(messages.len() <= TOLERATED, "clfuzz itself has a bug, and met it over {TOLERATED} times");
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
        assert_eq!(panic_log.survive("case 1", || Ok(store.lock().findings.remove(0).id)).unwrap(), None);
        assert_eq!(panic_log.survive("case 2", || Ok(store.lock().findings.len())).unwrap(), Some(0));
    }

    #[test]
    fn a_panic_is_noted_and_only_many_are_an_error() {
        let panic_log = PanicLog::default();
        let panics = || panic_log.survive::<()>("case 7", || panic!("planted"));
        assert_eq!(panics().unwrap(), None);
        assert_eq!(panic_log.survive("case 8", || Ok(8)).unwrap(), Some(8));
        assert!(panic_log.survive::<()>("case 9", || anyhow::bail!("the disk is full")).is_err());
        assert_eq!(panic_log.messages(), ["clfuzz itself has a bug, and passed over case 7"]);
        assert!((1..TOLERATED).all(|_| panics().is_ok()));
        assert!(panics().is_err());
    }
}
