//! Cases that an earlier release accepted.

use std::path::{Path, PathBuf};

/// The folders that `-I option` stands for in the case in `case_folder`. The option is relative to the case file, but the
/// first release read it relative to the current folder, and the case format does not say which was meant.
pub fn include_folders(case_folder: &Path, option: &Path) -> [PathBuf; 2] {
    [case_folder.join(option), option.to_owned()]
}
