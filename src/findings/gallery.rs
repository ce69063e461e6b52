//! The published bugs: the labelled folders of `triage/`, which are built into the binary.

use std::fs;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Finding, case_folders};
use crate::case::read_text;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/gallery.rs"));

/// A bug of the gallery. The id of its finding is the name of its folder there, and the finding has no folder on disk.
pub struct Published {
    pub finding: Finding,
    pub label: Label,
}

/// The part of a gallery folder's `label.toml` that the binary uses.
#[derive(Deserialize)]
pub struct Label {
    /// One sentence that says what is wrong.
    pub what: String,
    /// The SPIR-V producer that has the bug, if the driver only shows it.
    producer: Option<toml::Table>,
}

impl Published {
    pub(super) fn is_in_producer(&self) -> bool {
        self.label.producer.is_some()
    }

    /// Whether a failure on `driver` can be this bug. Another driver that fails in the same way has a bug of its own.
    pub fn concerns(&self, driver: &str) -> bool {
        self.is_in_producer() || self.finding.found.driver == driver
    }
}

/// Cases are read from files, so the gallery is written to a temporary folder for as long as it takes to read it.
fn unpack() -> Result<Vec<Published>> {
    let root = tempfile::tempdir()?;
    for (name, contents) in FILES {
        let path = root.path().join(name);
        fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, contents))?;
    }
    let load = |folder: std::path::PathBuf| {
        let label = toml::from_str(&read_text(&folder.join("label.toml"))?)?;
        Ok(Published { finding: Finding { folder: Default::default(), ..Finding::load(&folder)? }, label })
    };
    case_folders(root.path()).into_iter().map(load).collect()
}

/// The published bugs, in the order of their names.
pub fn gallery() -> Result<&'static [Published]> {
    static GALLERY: LazyLock<Result<Vec<Published>>> = LazyLock::new(unpack);
    let unpacked = GALLERY.as_deref().map_err(|error| anyhow::anyhow!("{error:#}"));
    let folder = tempfile::env::temp_dir();
    unpacked.with_context(|| {
        format!("cannot unpack the published bugs in {}; set TMPDIR to another folder", folder.display())
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_binary_has_every_labelled_folder_with_its_ir_and_its_further_examples() {
        let folders = case_folders(&Path::new(env!("CARGO_MANIFEST_DIR")).join("triage"));
        let on_disk = folders.iter().filter(|it| it.join("label.toml").exists()).map(|it| Finding::load(it).unwrap());
        for (on_disk, Published { finding, label }) in on_disk.zip_eq(gallery().unwrap()) {
            assert!((&on_disk.id, &on_disk.case, &on_disk.others) == (&finding.id, &finding.case, &finding.others));
            assert!(finding.case.ir().is_some() && !label.what.is_empty(), "{}", finding.id);
        }
    }
}
