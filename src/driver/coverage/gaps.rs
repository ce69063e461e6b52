//! Finds the parts of a driver that were entered but have the most unreached code.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use elf::ElfStream;
use elf::abi::{STB_LOCAL, STT_FILE, STT_FUNC};
use elf::endian::AnyEndian;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Point, base_point, file_name};

const MAX_GAPS_PER_LIBRARY: usize = 12;

/// A partly covered source file or C++ class, such as an LLVM pass.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gap {
    pub library: String,
    pub part: String,
    pub functions: usize,
    pub reached: usize,
    /// The names of the largest functions that were not reached.
    pub examples: Vec<String>,
}

fn demangled(symbol: &str) -> String {
    let bare = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    cpp_demangle::Symbol::new(symbol).ok().and_then(|it| it.demangle_with_options(&bare).ok()).unwrap_or(symbol.into())
}

fn gaps_in(path: &Path, known: &HashSet<Point>) -> Option<Vec<Gap>> {
    let mut library = ElfStream::<AnyEndian, _>::open_stream(File::open(path).ok()?).ok()?;
    let is_stripped = library.symbol_table().ok()?.is_none();
    let (symbols, names) = if is_stripped { library.dynamic_symbol_table() } else { library.symbol_table() }.ok()??;
    let (base, mut file, mut seen) = (base_point(path), "", HashSet::new());
    let mut parts: HashMap<String, Vec<(bool, u64, String)>> = HashMap::new();
    for symbol in symbols {
        let name = names.get(symbol.st_name as usize).unwrap_or_default();
        if symbol.st_symtype() == STT_FILE {
            file = name;
        } else if symbol.st_symtype() == STT_FUNC && !symbol.is_undefined() && seen.insert(symbol.st_value) {
            let name = demangled(name);
            // A file's local symbols follow its `STT_FILE` symbol. For other symbols, only the class is known.
            let class = name
                .split('<')
                .next()
                .and_then(|it| it.rsplit_once("::"))
                .map(|(class, _)| class)
                .filter(|it| it.contains("::"));
            let part = if symbol.st_bind() == STB_LOCAL && !file.is_empty() { Some(file) } else { class };
            if let Some(part) = part.filter(|part| !part.starts_with("std::")).map(str::to_owned) {
                parts.entry(part).or_default().push((known.contains(&(base + symbol.st_value)), symbol.st_size, name));
            }
        }
    }
    let gap = |(part, functions): (String, Vec<(bool, u64, String)>)| {
        let missed = functions.iter().filter(|it| !it.0).sorted_by_key(|it| Reverse(it.1)).collect_vec();
        let examples =
            missed.iter().map(|it| it.2.rsplit("::").next().unwrap_or_default().to_owned()).unique().take(6).collect();
        let (bytes, reached) = (missed.iter().map(|it| it.1).sum::<u64>(), functions.len() - missed.len());
        // A part that was never entered is left out, as it mostly serves other languages and processors.
        (reached > 0 && bytes > 0)
            .then(|| (bytes, Gap { library: file_name(path), part, functions: functions.len(), reached, examples }))
    };
    Some(
        parts
            .into_iter()
            .filter_map(gap)
            .sorted_by_key(|(bytes, _)| Reverse(*bytes))
            .map(|(_, gap)| gap)
            .take(MAX_GAPS_PER_LIBRARY)
            .collect(),
    )
}

/// For each library with symbols, returns the parts with the most code in unreached functions. A function is reached if
/// its entry point is in `known`.
pub fn gaps(libraries: &[PathBuf], known: &HashSet<Point>) -> Vec<Gap> {
    libraries.iter().filter_map(|library| gaps_in(library, known)).flatten().collect()
}
