//! Asks clang's preprocessor which files a source includes.

use std::collections::BTreeSet;
use std::path::PathBuf;

use itertools::Itertools;
use path_clean::PathClean;
use regex::regex;

use super::Unit;
use super::query::clang_output;
use crate::case::{directives, read_code};

/// The most macros of devices that are tried one by one.
const MAX_MACROS: usize = 32;

/// The preprocessor of a source, with absolute paths in its `-I` options.
pub struct Includes(Unit);

impl Includes {
    pub fn new(code: &[u8], options: &str, search: &[PathBuf]) -> Option<Includes> {
        let words = shlex::split(options)?;
        // clang refuses the options of other vendors.
        let is_known = |(before, word): &(&str, &str)| {
            ["-D", "-U"].contains(before) || ["-D", "-U", "-cl-std="].iter().any(|it| word.starts_with(it))
        };
        let known =
            [""].into_iter().chain(words.iter().map(String::as_str)).tuple_windows().filter(is_known).map(|(_, it)| it);
        let folders = search.iter().map(|folder| format!("-I{}", folder.display())).collect_vec();
        let options = shlex::try_join(known.chain(folders.iter().map(String::as_str))).ok()?;
        Some(Includes(Unit { code: code.into(), headers: Default::default(), options }))
    }

    /// The files that the preprocessor opens with these further options, unless it fails or is not installed.
    pub fn opened(&self, options: &[String]) -> Option<BTreeSet<PathBuf>> {
        let args =
            ["-M", "-MG", "-w", "-cl-no-stdinc"].into_iter().chain(options.iter().map(String::as_str)).collect_vec();
        let rule = String::from_utf8_lossy(&clang_output(&self.0, &args)?.ok()?).replace("\\\n", " ");
        Some(
            shlex::split(&rule)?
                .into_iter()
                .map(|path| PathBuf::from(path).clean())
                .filter(|it| it.is_absolute())
                .collect(),
        )
    }

    /// The files that the preprocessor opens if the macros that only a driver can define have other values.
    pub fn opened_on_other_devices(&self) -> BTreeSet<PathBuf> {
        let reserved = regex!(r"\b(?:_[_A-Z]|cl_|cles_|CL_|POCL_|FP_FAST_)\w+");
        let headers = self.opened(&[]).into_iter().flatten().flat_map(|path| read_code(&path));
        let text = headers
            .chain([self.0.code.clone()])
            .map(|it| String::from_utf8_lossy(&directives(&it)).into_owned())
            .join("\n");
        let names_in = |kinds: &[&str]| -> BTreeSet<&str> {
            let lines = text.lines().map(|line| line.trim_start_matches([' ', '\t', '#']));
            let lines = lines.filter(|line| kinds.iter().any(|kind| line.starts_with(kind)));
            lines.flat_map(|line| reserved.find_iter(line)).map(|name| name.as_str()).collect()
        };
        let macros = &names_in(&["if", "elif"]) - &names_in(&["define"]);
        let with =
            |prefix: &str, suffix: &str| macros.iter().map(|name| format!("{prefix}{name}{suffix}")).collect_vec();
        let (defined, undefined) = (with("-D", "=999"), with("-U", ""));
        let alone = defined.iter().take(MAX_MACROS).map(|one| [&undefined[..], std::slice::from_ref(one)].concat());
        alone
            .chain([defined.clone(), undefined.clone()])
            .filter_map(|options| self.opened(&options))
            .flatten()
            .collect()
    }
}
