//! The files that a kernel may include. They travel with its case, and the driver's own preprocessor reads them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use itertools::Itertools;
use path_clean::PathClean;
use regex::bytes::Regex;
use serde::{Deserialize, Serialize};

use super::disk::read_code;

/// Where a saved case keeps its headers.
pub const HEADER_FOLDER: &str = "include";
const MAX_BYTES: usize = 16 << 20;
const MAX_HEADERS: usize = 1000;

/// Paths are relative to the folder that the compiler runs in.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Headers {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The folders for `-I`, in order.
    pub search: Vec<PathBuf>,
}

/// Build options without their `-I`, and the folders that those named.
pub fn split_search_path(options: &str) -> (String, Vec<PathBuf>) {
    static OPTION: LazyLock<regex::Regex> =
        LazyLock::new(|| regex::Regex::new(r#"(?:^|\s)-I\s*(?:"([^"]*)"|'([^']*)'|(\S+))"#).expect("a valid pattern"));
    let folders = OPTION.captures_iter(options).map(|option| option.extract::<1>().1[0].into()).collect();
    (OPTION.replace_all(options, "").trim().to_owned(), folders)
}

/// A folder as an option. Compilers know double quotes, if any, so those are used only where they must be.
pub fn search_option(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    if text.contains([' ', '\'']) { format!("-I \"{text}\"") } else { format!("-I {text}") }
}

/// Whatever might name a header. Which of them are read depends on each device's macros, so all that exist are taken:
/// also those in comments and dead arms, and every path-like word where an `#include` is computed.
fn possible_names(text: &[u8], is_computed: bool) -> BTreeSet<PathBuf> {
    static DIRECT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)include(?:_next)?(?:\s|\\|\(|/\*.*?\*/)*["<]([^">\n]+)[">]"#).expect("a valid pattern")
    });
    static WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?-u)([\w./+-]+\.\w+)").expect("a valid pattern"));
    let words = WORD.captures_iter(if is_computed { text } else { b"" });
    let names = DIRECT.captures_iter(text).chain(words).map(|name| String::from_utf8_lossy(&name[1]).into_owned());
    names.map(|name| PathBuf::from(name.trim_start_matches('/'))).collect()
}

fn has_computed_include(text: &[u8]) -> bool {
    static COMPUTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m-u)^\s*#\s*include\s+\w").expect("a valid pattern"));
    COMPUTED.is_match(text)
}

impl Headers {
    /// The headers of the source `code` at `path`, looked for beside it and then in the `folders` of `-I`.
    pub fn gather(path: &Path, code: &[u8], options: &str, folders: &[PathBuf]) -> Result<Headers> {
        let absolute = |path: &Path| std::path::absolute(path).map(|path| path.clean());
        let mut search = vec![absolute(path)?.with_file_name("").clean()];
        for folder in folders {
            search.push(absolute(folder)?);
        }
        let (mut files, mut used) = (BTreeMap::<PathBuf, Vec<u8>>::new(), BTreeSet::new());
        let mut is_computed = has_computed_include(code);
        let roots = || vec![(None, code.to_vec()), (None, options.into())];
        let mut unread: Vec<(Option<PathBuf>, Vec<u8>)> = roots();
        while let Some((beside, text)) = unread.pop() {
            for name in possible_names(&text, is_computed) {
                let exists = |folder: &&PathBuf| folder.join(&name).clean().is_file();
                let Some(folder) = beside.iter().chain(&search).find(exists) else { continue };
                used.extend((Some(folder) != beside.as_ref()).then(|| folder.clone()));
                let header = folder.join(&name).clean();
                if files.contains_key(&header) {
                    continue;
                }
                let text = read_code(&header)?;
                unread.push((header.parent().map(Path::to_owned), text.clone()));
                // The macro that it includes may be defined in any file read so far.
                if !is_computed && has_computed_include(&text) {
                    is_computed = true;
                    unread.extend(roots());
                    unread.extend(files.iter().map(|(path, text)| (path.parent().map(Path::to_owned), text.clone())));
                }
                files.insert(header, text);
                let fits = files.len() <= MAX_HEADERS && files.values().map(Vec::len).sum::<usize>() <= MAX_BYTES;
                ensure!(fits, "{}: a source may have {MAX_HEADERS} headers, of 16 MiB in all", path.display());
            }
        }
        search.retain(|folder| used.contains(folder));
        Ok(Headers::moved_into_one_folder(files, search))
    }

    /// Keeps the places of headers and folders among each other, which relative includes depend on.
    fn moved_into_one_folder(files: BTreeMap<PathBuf, Vec<u8>>, search: Vec<PathBuf>) -> Headers {
        let Some(first) = search.first() else { return Headers::default() };
        let holds_all = |folder: &&Path| files.keys().chain(&search).all(|path| path.starts_with(folder));
        let top = first.ancestors().find(holds_all).expect("the root holds everything");
        let moved = |path: &Path| Path::new(HEADER_FOLDER).join(path.strip_prefix(top).expect("it holds all")).clean();
        Headers {
            files: files.iter().map(|(path, text)| (moved(path), text.clone())).collect(),
            search: search.iter().map(|folder| moved(folder)).unique().collect(),
        }
    }

    /// Every folder that must exist, parents first. A compiler goes through an empty one to reach `../a.h`.
    pub fn folders(&self) -> BTreeSet<&Path> {
        let deepest =
            self.files.keys().filter_map(|path| path.parent()).chain(self.search.iter().map(PathBuf::as_path));
        deepest.flat_map(Path::ancestors).filter(|folder| !folder.as_os_str().is_empty()).collect()
    }

    /// Puts them in `folder`, in place of any that are there.
    pub fn write_to(&self, folder: &Path) -> std::io::Result<()> {
        _ = std::fs::remove_dir_all(folder.join(HEADER_FOLDER));
        self.folders().iter().try_for_each(|it| std::fs::create_dir(folder.join(it)))?;
        self.files.iter().try_for_each(|(path, text)| std::fs::write(folder.join(path), text))
    }
}
