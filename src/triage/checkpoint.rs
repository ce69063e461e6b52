//! The smallest case that an unfinished reduction has reached. It lies in the pending case's folder, which keeps the
//! first case too, as a reduction may drop a second bug.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::case::{CASE_FILE, CHECKPOINT_FOLDER, Case, write_folder};
use crate::emit;
use crate::findings::fingerprint;

pub(super) struct Checkpoint<'a> {
    pending: &'a Path,
    pub first: &'a Case,
    pub folder: PathBuf,
}

impl<'a> Checkpoint<'a> {
    /// For the reduction of `start`, which is `first` or what is left of `first` without the bugs found in it so far.
    pub fn new(pending: &'a Path, first: &'a Case, start: &Case) -> Checkpoint<'a> {
        Checkpoint { pending, first, folder: pending.join(CHECKPOINT_FOLDER).join(fingerprint(start)) }
    }

    pub fn save(&self, best: &Case) -> Result<()> {
        // A case that was named on the command line has no pending folder yet.
        if !self.pending.join(CASE_FILE).exists() {
            write_folder(self.pending, &emit::files(self.first))?;
        }
        write_folder(&self.folder, &emit::files(best))
    }

    pub fn load(&self) -> Option<Case> {
        Case::load(&self.folder.join(CASE_FILE)).ok()
    }
}
