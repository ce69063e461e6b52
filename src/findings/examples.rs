//! The further examples of a bug, which lie in the subfolder `others/` of its finding or known issue.

use std::path::{Path, PathBuf};

use super::finding::OTHERS;
use super::{Bug, Finding, Known, fingerprint};
use crate::case::Case;

/// The folder of a further example, relative to the folder of its finding.
pub fn example_folder(example: &Case) -> PathBuf {
    Path::new(OTHERS).join(fingerprint(example))
}

impl Finding {
    /// The finding's own case, followed by its further examples.
    pub fn examples(&self) -> impl Iterator<Item = &Case> {
        [&self.case].into_iter().chain(&self.others)
    }

    /// The finding of which the case in `folder` is a further example.
    pub fn with_example_at(folder: &Path) -> Option<Finding> {
        let folder = folder.canonicalize().ok()?;
        Finding::load(folder.parent().filter(|parent| parent.ends_with(OTHERS))?.parent()?).ok()
    }
}

impl Known {
    /// The further examples that were accepted together with the case of `issue`.
    pub fn examples_of(&self, issue: &Bug) -> Vec<Case> {
        let path = self.path.with_file_name(&issue.id);
        let folder = if path.is_dir() { path } else { path.with_file_name("") };
        Finding::load(&folder).map(|finding| finding.others).unwrap_or_default()
    }
}
