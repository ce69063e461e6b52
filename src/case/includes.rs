//! Pasting in the headers that lie beside a kernel, so that a case is one text wherever it is run or saved.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex::Regex;

use super::read_text;

const MAX_SOURCE_BYTES: usize = 16 << 20;
const MAX_INCLUDES: usize = 1000;

static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^\s*#\s*include\s*["<]([^">]+)[">](.*)"#).expect("a valid pattern"));
static PRAGMA_ONCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)^\s*#\s*pragma\s+once\b").expect("a valid pattern"));

pub fn read_source(path: &Path) -> Result<String> {
    let mut pasting = Pasting::default();
    pasting.paste(path)?;
    Ok(pasting.source)
}

#[derive(Default)]
struct Pasting {
    source: String,
    open: Vec<PathBuf>,
    seen: Vec<PathBuf>,
}

impl Pasting {
    fn paste(&mut self, path: &Path) -> Result<()> {
        let (text, identity) = (read_text(path)?, path.canonicalize()?);
        // A header that is already open can only be meant to hit its include guard.
        if self.open.contains(&identity) || (self.seen.contains(&identity) && PRAGMA_ONCE.is_match(&text)) {
            return Ok(());
        }
        let within_limits = self.seen.len() < MAX_INCLUDES && self.source.len() + text.len() <= MAX_SOURCE_BYTES;
        ensure!(within_limits, "{}: a source may have {MAX_INCLUDES} includes and 16 MiB", path.display());
        self.seen.push(identity.clone());
        self.open.push(identity);
        for line in text.split_inclusive('\n').filter(|line| !PRAGMA_ONCE.is_match(line)) {
            let include = INCLUDE.captures(line).map(|found| (path.with_file_name(&found[1]), found[2].to_owned()));
            match include.filter(|(header, _)| header.is_file()) {
                Some((header, rest_of_line)) => {
                    self.paste(&header)?;
                    self.source += &format!("\n{rest_of_line}\n");
                }
                None => self.source += line,
            }
        }
        self.open.pop();
        Ok(())
    }
}
