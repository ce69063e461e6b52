//! Converts what the shim saved of a program into a case without steps.

use std::cell::LazyCell;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use regex::regex;

use crate::case::{Case, Code, Headers, Level, Route, SpecConstants, Std, read_code, split_search_path};
use crate::check::unit;
use crate::tools::{Includes, Module};

pub struct Program {
    pub case: Case,
    /// The level that the application has built the program at. A case runs at both.
    pub level: Level,
    pub module: Option<Module>,
}

/// Writes the headers that were passed to `clCompileProgram` into `given`.
fn write_given_headers(folder: &Path, given: &Path) -> Result<()> {
    for header in (0..).map_while(|at| fs::read(folder.join(format!("header-{at}"))).ok()) {
        let (name, text) = header.splitn(2, |&byte| byte == b'\n').collect_tuple().context("a header has no name")?;
        let name = Path::new(OsStr::from_bytes(name));
        ensure!(name.components().all(|it| matches!(it, Component::Normal(_))), "a header is named {}", name.display());
        fs::create_dir_all(given.join(name).with_file_name("")).and_then(|()| fs::write(given.join(name), text))?;
    }
    Ok(())
}

/// The headers that a preprocessor opens for `source`. Without clang, these are the files that its directives name.
fn headers(folder: &Path, source: &[u8], options: &str, search: &[PathBuf]) -> Result<Headers> {
    let (given, working) = (folder.join("given"), PathBuf::from(OsStr::from_bytes(&fs::read(folder.join("folder"))?)));
    write_given_headers(folder, &given)?;
    let search = search.iter().map(|it| working.join(it)).chain([working.clone()]).collect_vec();
    let includes = Includes::new(source, options, &[std::slice::from_ref(&given), &search].concat());
    let opened = LazyCell::new(|| includes.as_ref()?.opened(&[]));
    let elsewhere = LazyCell::new(|| includes.iter().flat_map(Includes::opened_on_other_devices).collect_vec());
    let is_header =
        |path: &Path| opened.as_ref().is_none_or(|it| it.contains(path) || elsewhere.iter().any(|it| it == path));
    Headers::gather_only(&given.join("kernel.cl"), source, options, &search, is_header)
}

fn spec_constants(folder: &Path) -> Result<SpecConstants> {
    let id_of = |name: &OsStr| name.to_str()?.strip_prefix("constant-")?.parse().ok();
    let files = fs::read_dir(folder)?.flatten().filter_map(|entry| Some((id_of(&entry.file_name())?, entry.path())));
    files.map(|(id, path)| Ok((id, fs::read(path)?))).collect()
}

impl Program {
    pub fn load(folder: &Path) -> Result<Program> {
        let own_key = regex!(r"(?:^|\s)-cl-(?:std=(\S+)|opt-disable\b)");
        let (given, search) = split_search_path(&String::from_utf8_lossy(&fs::read(folder.join("options"))?));
        let version = own_key.captures_iter(&given).filter_map(|option| option.get(1)).last().map(|it| it.as_str());
        let std = version.map_or(Ok(Std::Unspecified), |it| it.to_uppercase().parse());
        let std = std.with_context(|| format!("a case cannot have -cl-std={}", version.unwrap_or_default()))?;
        let level = if given.split_whitespace().contains(&"-cl-opt-disable") { Level::O0 } else { Level::O2 };
        let options = own_key.replace_all(&given, "").trim().to_owned();
        ensure!(shlex::split(&options).is_some(), "its build options have an unclosed quote");
        if let Ok(module) = fs::read(folder.join("module")) {
            let spec_constants = spec_constants(folder)?;
            let case = Case { route: Route::Module, std, options, spec_constants, ..Case::new(Code::Text(module)) };
            return Ok(Program { case, level, module: None });
        }
        let source = read_code(&folder.join("source"))?;
        let headers = headers(folder, &source, &given, &search)?;
        let case = Case { std, options, headers, ..Case::new(Code::Text(source)) };
        Ok(Program { module: Module::of(&unit(&case, Level::O0)), case, level })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::case::{Action, CASE_FILE, Launch, Range, write_folder};
    use crate::emit;

    #[test]
    fn a_module_keeps_its_specialisation_constants_when_it_is_saved_and_loaded() {
        let folder = tempfile::tempdir().unwrap();
        let module = [&spirv::MAGIC_NUMBER.to_le_bytes()[..], &[0; 16]].concat();
        let files = [("module", module), ("options", "-cl-opt-disable".into()), ("constant-7", vec![11, 0, 0, 0])];
        write_folder(&folder.path().join("program"), &files.map(|(name, bytes)| (name.into(), bytes)).into()).unwrap();
        let Program { mut case, level, .. } = Program::load(&folder.path().join("program")).unwrap();
        let launch = Launch { kernel: "k".into(), range: Range::one_dimensional(1, None), args: Vec::new() };
        case.steps.push(Action::Launch(launch).into());
        write_folder(&folder.path().join("case"), &emit::files(&case)).unwrap();
        let loaded = Case::load(&folder.path().join("case").join(CASE_FILE)).unwrap();
        assert_eq!((level, loaded.spec_constants), (Level::O0, [(7, vec![11, 0, 0, 0])].into()));
    }
}
