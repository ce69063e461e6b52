//! The published bugs: the labelled folders of `triage/`, which are built into the binary.

use std::fs;
use std::sync::{LazyLock, OnceLock};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use super::Finding;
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

/// A folder of the gallery, which is read when it is first needed.
struct Folder {
    name: &'static str,
    files: &'static [(&'static str, &'static [u8])],
    published: OnceLock<Result<Published>>,
}

static FOLDERS: LazyLock<Vec<Folder>> = LazyLock::new(|| {
    let name = |(path, _): &(&'static str, &[u8])| path.split('/').next().unwrap_or_default();
    let folders = FILES.chunk_by(|first, second| name(first) == name(second));
    folders.map(|files| Folder { name: name(&files[0]), files, published: OnceLock::new() }).collect()
});

impl Folder {
    fn has_line(&self, file: &str, start: &str) -> bool {
        let contents = self.files.iter().find(|(path, _)| path.strip_prefix(self.name) == Some(file));
        contents.is_some_and(|(_, it)| it.split(|&byte| byte == b'\n').any(|line| line.starts_with(start.as_bytes())))
    }

    /// Cases are read from files, so the folder is written out for as long as it takes to read it.
    fn unpack(&self) -> Result<Published> {
        let root = tempfile::tempdir()?;
        for (name, contents) in self.files {
            let path = root.path().join(name);
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, contents))?;
        }
        let folder = root.path().join(self.name);
        let label = toml::from_str(&read_text(&folder.join("label.toml"))?)?;
        Ok(Published { finding: Finding { folder: Default::default(), ..Finding::load(&folder)? }, label })
    }

    fn published(&self) -> Result<&Published> {
        let unpacked = self.published.get_or_init(|| self.unpack()).as_ref().map_err(|error| anyhow!("{error:#}"));
        let folder = || tempfile::env::temp_dir().display().to_string();
        unpacked
            .with_context(|| format!("cannot unpack the published bugs in {}; set TMPDIR to another folder", folder()))
    }
}

/// The published bugs, in the order of their names.
pub fn gallery() -> Result<Vec<&'static Published>> {
    FOLDERS.iter().map(Folder::published).collect()
}

/// The published bugs that a failure on `driver` can be. Reading only these saves most of a command's start-up time.
pub fn gallery_of(driver: &str) -> Result<Vec<&'static Published>> {
    let own = format!("driver = \"{driver}\"");
    let folders = FOLDERS.iter().filter(|it| it.has_line("/case.toml", &own) || it.has_line("/label.toml", "producer"));
    folders.map(Folder::published).collect()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use itertools::Itertools;

    use super::*;
    use crate::findings::case_folders;

    #[test]
    fn the_binary_has_every_labelled_folder_with_its_ir_and_its_further_examples() {
        let folders = case_folders(&Path::new(env!("CARGO_MANIFEST_DIR")).join("triage"));
        let on_disk = folders.iter().filter(|it| it.join("label.toml").exists()).map(|it| Finding::load(it).unwrap());
        for (on_disk, Published { finding, label }) in on_disk.zip_eq(gallery().unwrap()) {
            assert!((&on_disk.id, &on_disk.case, &on_disk.others) == (&finding.id, &finding.case, &finding.others));
            assert!(finding.case.ir().is_some() && !label.what.is_empty(), "{}", finding.id);
        }
        for driver in ["pocl", "intel", "spirv-backend", "unknown"] {
            let all = gallery().unwrap().into_iter().filter(|it| it.concerns(driver));
            assert!(all.map(|it| &it.finding.id).eq(gallery_of(driver).unwrap().iter().map(|it| &it.finding.id)));
        }
    }
}
