//! The headers that a kernel may include. They are saved with the case, and the driver's own preprocessor reads them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use path_clean::PathClean;
use regex::bytes::{Captures, regex};
use serde::{Deserialize, Serialize};

use super::disk::read_code;

/// The folder in which a saved case keeps its headers.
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

/// Splits build options into the options other than `-I`, and the folders that `-I` named.
pub fn split_search_path(options: &str) -> (String, Vec<PathBuf>) {
    let option_pattern = regex::regex!(r#"(?:^|\s)-I\s*(?:"([^"]*)"|'([^']*)'|(\S+))"#);
    let folders = option_pattern.captures_iter(options).map(|option| option.extract::<1>().1[0].into()).collect();
    (option_pattern.replace_all(options, "").trim().to_owned(), folders)
}

/// The `-I` option for `folder`. Some compilers accept double quotes and others no quotes at all, so the path is quoted
/// only if it must be.
pub fn search_option(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    if text.contains([' ', '\'']) { format!("-I \"{text}\"") } else { format!("-I {text}") }
}

/// How a header's name is written, which decides where a compiler looks for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum IncludeStyle {
    Quoted,
    Angled,
    /// `#include_next`, which may resolve to any file of that name on the search path.
    Next,
    /// A word that a macro may turn into a name.
    Bare,
}

/// The preprocessing directives of `source`, without comments.
pub fn directives(source: &[u8]) -> Vec<u8> {
    let comment = regex!(r#"(?s-u)("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|//[^\n]*|/\*.*?\*/"#);
    let joined = regex!(r"(?-u)\\\r?\n").replace_all(source, b"");
    let code = comment.replace_all(&joined, b"$1 ");
    code.split_inclusive(|&byte| byte == b'\n')
        .filter(|line| line.trim_ascii_start().starts_with(b"#"))
        .collect_vec()
        .concat()
}

/// Every string in `text`, which is directives or options, that might name a header. The headers that are really read depend
/// on each device's macros, so this includes the names in inactive `#if` branches. If some `#include` takes a macro
/// (`is_computed`), it also includes every word that looks like a path.
fn possible_names(text: &[u8], is_computed: bool) -> BTreeSet<(PathBuf, IncludeStyle)> {
    let direct = regex!(r#"(?-u)include(?<next>_next)?[\s(]*(?<open>["<])(?<name>[^">\n]+)[">]"#);
    let path = regex!(r"(?-u)(?<open><)?(?<name>[\w./+-]+\.\w+)");
    let named = |found: Captures| {
        let style = match found.name("open").map(|open| open.as_bytes()) {
            _ if found.name("next").is_some() => IncludeStyle::Next,
            Some(b"<") => IncludeStyle::Angled,
            Some(_) => IncludeStyle::Quoted,
            None => IncludeStyle::Bare,
        };
        (PathBuf::from(String::from_utf8_lossy(&found["name"]).trim_start_matches('/')), style)
    };
    direct.captures_iter(text).chain(path.captures_iter(if is_computed { text } else { b"" })).map(named).collect()
}

fn has_computed_include(text: &[u8]) -> bool {
    regex!(r"(?m-u)^\s*#\s*include\s+\w").is_match(text)
}

/// Orders `search` so that each name in `lookups` resolves to its file, with `source_folder` first if possible. A
/// driver gets the source as a string, so it needs `-I` even for the headers beside the source.
fn search_order(
    search: Vec<PathBuf>,
    source_folder: &Path,
    files: &BTreeMap<PathBuf, Vec<u8>>,
    lookups: &BTreeSet<(PathBuf, PathBuf)>,
) -> Result<Vec<PathBuf>> {
    let first_mismatch = |order: &[PathBuf]| {
        lookups.iter().find_map(|(name, file)| {
            let reached = order.iter().map(|folder| folder.join(name).clean()).find(|it| files.contains_key(it))?;
            (reached != *file).then_some((name, file, reached))
        })
    };
    let source_first = search.iter().cloned().sorted_by_key(|folder| folder != source_folder).collect_vec();
    match (first_mismatch(&source_first), first_mismatch(&search)) {
        (None, _) => Ok(source_first),
        (_, None) => Ok(search),
        (Some((name, one, other)), _) => bail!(
            "{} is included as both {} and {}, which one search path cannot tell apart; rename one of them",
            name.display(),
            one.display(),
            other.display()
        ),
    }
}

impl Headers {
    /// Collects the headers of the source `code` at `path`. A name in quotes is first looked for beside the file that
    /// includes it. Every name is then looked for in the `-I` `folders`, and last in the source's own folder, as
    /// programs tend to be run from there.
    pub fn gather(path: &Path, code: &[u8], options: &str, folders: &[PathBuf]) -> Result<Headers> {
        Headers::gather_only(path, code, options, folders, |_| true)
    }

    /// Like [`Headers::gather`], but leaves out each file for which `is_header` is false.
    pub fn gather_only(
        path: &Path,
        code: &[u8],
        options: &str,
        folders: &[PathBuf],
        is_header: impl Fn(&Path) -> bool,
    ) -> Result<Headers> {
        let code = &directives(code);
        let absolute = |path: &Path| std::path::absolute(path).map(|path| path.clean());
        let source_folder = absolute(path)?.with_file_name("").clean();
        let mut search: Vec<PathBuf> = folders.iter().map(|folder| absolute(folder)).try_collect()?;
        search.push(source_folder.clone());
        let (mut files, mut used) = (BTreeMap::<PathBuf, Vec<u8>>::new(), BTreeSet::new());
        // Each name that the driver will have to find through `-I`, with the file that it must resolve to.
        let mut lookups: BTreeSet<(PathBuf, PathBuf)> = BTreeSet::new();
        let mut is_computed = has_computed_include(code);
        let roots = || vec![(None, code.to_vec()), (None, options.into())];
        let mut unread: Vec<(Option<PathBuf>, Vec<u8>)> = roots();
        while let Some((including_folder, text)) = unread.pop() {
            for (name, style) in possible_names(&text, is_computed) {
                let is_local = matches!(style, IncludeStyle::Quoted | IncludeStyle::Bare);
                let first = is_local.then(|| including_folder.as_ref().unwrap_or(&source_folder));
                let folders_with_file =
                    first.into_iter().chain(&search).filter(|folder| folder.join(&name).clean().is_file());
                for folder in folders_with_file.take(if style == IncludeStyle::Next { usize::MAX } else { 1 }) {
                    let header = folder.join(&name).clean();
                    // A word in a macro may well name a file of data.
                    if !is_header(&header) || (style == IncludeStyle::Bare && read_code(&header).is_err()) {
                        continue;
                    }
                    if !is_local || Some(folder) != including_folder.as_ref() {
                        used.insert(folder.clone());
                        let is_certain = matches!(style, IncludeStyle::Quoted | IncludeStyle::Angled);
                        lookups.extend(is_certain.then(|| (name.clone(), header.clone())));
                    }
                    if files.contains_key(&header) {
                        continue;
                    }
                    let text = read_code(&header)?;
                    unread.push((header.parent().map(Path::to_owned), directives(&text)));
                    // Scan everything again, as the macro in this `#include` may be defined in any file read so far.
                    if !is_computed && has_computed_include(&directives(&text)) {
                        is_computed = true;
                        unread.extend(roots());
                        unread
                            .extend(files.iter().map(|(it, text)| (it.parent().map(Path::to_owned), directives(text))));
                    }
                    files.insert(header, text);
                    let fits = files.len() <= MAX_HEADERS && files.values().map(Vec::len).sum::<usize>() <= MAX_BYTES;
                    ensure!(fits, "{}: a source may have {MAX_HEADERS} headers, of 16 MiB in all", path.display());
                }
            }
        }
        search.retain(|folder| used.contains(folder));
        let search =
            search_order(search, &source_folder, &files, &lookups).with_context(|| path.display().to_string())?;
        Ok(Headers::relocated(files, search))
    }

    /// Moves all paths under `HEADER_FOLDER`. Their relative layout is kept, because relative includes depend on it.
    fn relocated(files: BTreeMap<PathBuf, Vec<u8>>, search: Vec<PathBuf>) -> Headers {
        // If the folders share only the root, the name of the user's home folder would end up in the case.
        let home = dirs::home_dir().filter(|home| home.parent().is_some());
        let anonymous = |path: PathBuf| {
            let renamed =
                home.as_ref().and_then(|it| Some(it.with_file_name("user").join(path.strip_prefix(it).ok()?)));
            renamed.map_or(path, |renamed| renamed.clean())
        };
        let files: BTreeMap<_, _> = files.into_iter().map(|(path, text)| (anonymous(path), text)).collect();
        let search = search.into_iter().map(anonymous).collect_vec();
        let Some(first) = search.first() else { return Headers::default() };
        let contains_all = |folder: &&Path| files.keys().chain(&search).all(|path| path.starts_with(folder));
        let top = first.ancestors().find(contains_all).expect("the root holds everything");
        let moved = |path: &Path| {
            Path::new(HEADER_FOLDER).join(path.strip_prefix(top).expect("`top` contains every path")).clean()
        };
        Headers {
            files: files.iter().map(|(path, text)| (moved(path), text.clone())).collect(),
            search: search.iter().map(|folder| moved(folder)).unique().collect(),
        }
    }

    /// Every folder that must exist, parents first. A compiler may go through an empty folder to reach `../a.h`.
    pub fn folders(&self) -> BTreeSet<&Path> {
        let deepest =
            self.files.keys().filter_map(|path| path.parent()).chain(self.search.iter().map(PathBuf::as_path));
        deepest.flat_map(Path::ancestors).filter(|folder| !folder.as_os_str().is_empty()).collect()
    }

    /// Writes the headers under `folder`, replacing any headers that are already there.
    pub fn write_to(&self, folder: &Path) -> std::io::Result<()> {
        _ = std::fs::remove_dir_all(folder.join(HEADER_FOLDER));
        self.folders().iter().try_for_each(|it| std::fs::create_dir(folder.join(it)))?;
        self.files.iter().try_for_each(|(path, text)| std::fs::write(folder.join(path), text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contents of the gathered headers, and the search path.
    fn gathered(source: &str, options: &str) -> Result<(Vec<String>, Vec<String>)> {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            ("config.h", "beside"),
            ("inc/config.h", "searched"),
            ("own.h", "#include \"config.h\""),
            ("sub/a.h", "#include <config.h>"),
            ("sub/config.h", "beside a header"),
        ];
        for (name, text) in files {
            crate::case::write_file(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        let folders = [folder.path().join("inc")];
        let headers = Headers::gather(&folder.path().join("k.cl"), source.as_bytes(), options, &folders)?;
        let texts = headers.files.into_values().map(|text| String::from_utf8(text).unwrap());
        let search = headers.search.iter().map(|folder| folder.display().to_string());
        Ok((texts.filter(|text| !text.starts_with('#')).collect(), search.collect()))
    }

    #[test]
    fn only_a_name_in_quotes_is_looked_for_beside_the_file_that_includes_it() {
        let taken = |source: &str, options: &str| gathered(source, options).unwrap().0;
        assert_eq!(taken("#include \"config.h\"", ""), ["beside"]);
        assert_eq!(taken("#include <config.h>", ""), ["searched"]);
        assert_eq!(taken("#include \"sub/a.h\"", ""), ["searched"]);
        assert_eq!(taken("#include CONFIG", "-DCONFIG=<config.h>"), ["searched"]);
    }

    #[test]
    fn a_file_that_only_a_comment_or_a_statement_names_is_no_header() {
        let source = "// #include \"sub/config.h\"\n/* see\n#include \"config.h\" */ f(\"sub/config.h\");\n# /**/ include \\\n CONFIG";
        assert_eq!(gathered(source, "-DCONFIG=<config.h>").unwrap().0, ["searched"]);
    }

    #[test]
    fn no_saved_path_has_the_name_of_the_home_folder() {
        let (home, other) = (dirs::home_dir().unwrap(), PathBuf::from("/opt/sdk"));
        let files = [&home, &other].map(|folder| (folder.join("a.h"), Vec::new())).into();
        let headers = Headers::relocated(files, vec![home.clone(), other]);
        assert!(headers.search[0].ends_with("user") && headers.files.contains_key(&headers.search[0].join("a.h")));
        assert_eq!(headers.search[1], Path::new("include/opt/sdk"));
    }

    #[test]
    fn the_search_path_leads_each_name_to_its_own_file_or_the_case_is_refused() {
        let (_, search) = gathered("#include \"own.h\"\n#include <config.h>", "").unwrap();
        assert_eq!(search, ["include/inc", "include"]);
        let error = gathered("#include \"config.h\"\n#include <config.h>", "").unwrap_err();
        assert!(format!("{error:#}").contains("k.cl: config.h is included as both"), "{error:#}");
    }
}
