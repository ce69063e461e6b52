//! Reads a targets file. Every error names the file, the key and the cause.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use toml::Value;

use super::Target;
use crate::case::{check_added_options, read_text};
use crate::driver::{Launcher, library_in};

pub const TARGETS_FILE: &str = "clfuzz.toml";

/// The path of this executable. It is read once, because the reported path changes when an upgrade replaces the file.
static OWN_PATH: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_exe().unwrap_or("clfuzz".into()));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TargetsFile {
    #[serde(default)]
    targets: IndexMap<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    icd: PathBuf,
    #[serde(default)]
    env: BTreeMap<String, Value>,
    #[serde(default)]
    options: String,
    launcher: Option<Vec<String>>,
    worker: Option<PathBuf>,
    #[serde(default)]
    build_only: bool,
}

pub fn read_targets(path: &Path) -> Result<Vec<Target>> {
    let (text, name) = (read_text(path)?, path.display().to_string());
    let file: TargetsFile = toml::from_str(&text).context(name.clone())?;
    let folder = std::path::absolute(path)?.with_file_name("");
    let target = |(key, entry): (String, Value)| {
        let origin = format!("{name}: targets.{key}");
        let target = parse(&key, entry, &folder).context(origin.clone())?;
        Ok(Target { name: Some(key), origin, ..target })
    };
    file.targets.into_iter().map(target).collect()
}

fn parse(name: &str, entry: Value, folder: &Path) -> Result<Target> {
    ensure!(!name.trim().is_empty() && !name.contains(char::is_control), "a name must be printable, and not empty");
    let entry: Entry =
        entry.try_into().map_err(|error| anyhow::anyhow!("{}", error.to_string().trim().replace('\n', " ")))?;
    check_added_options(&entry.options).context("options")?;
    let launcher = launcher(&entry, folder)?;
    let library = library(&entry.icd, folder, launcher.is_some()).context("icd")?;
    let variable = |(name, value): (String, Value)| {
        Ok((name.clone(), variable_value(&name, value).context(format!("env.{name}"))?))
    };
    let environment = entry.env.into_iter().map(variable).collect::<Result<_>>()?;
    Ok(Target {
        library,
        environment,
        options: entry.options,
        launcher,
        build_only: entry.build_only,
        ..Target::default()
    })
}

fn variable_value(name: &str, value: Value) -> Result<String> {
    ensure!(!name.is_empty() && !name.contains(['=', '\0']), "is not the name of a variable");
    match value {
        Value::String(text) if !text.contains('\0') => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        // Booleans are rejected too, because drivers spell `true` in different ways.
        other => bail!("is {other}; give the text that the driver should see, in quotes and without a NUL"),
    }
}

/// Resolves `path` against `folder`. A bare name that is not a file in `folder` is left for the system to search for.
fn resolve_path(path: &Path, folder: &Path) -> PathBuf {
    let is_bare = !path.as_os_str().as_encoded_bytes().contains(&b'/');
    if is_bare && !folder.join(path).is_file() { path.to_owned() } else { folder.join(path) }
}

fn library(icd: &Path, folder: &Path, has_launcher: bool) -> Result<String> {
    ensure!(!icd.as_os_str().is_empty(), "is empty; name an .icd file or a library");
    let is_icd = icd.extension().is_some_and(|extension| extension == "icd");
    let path = if is_icd { folder.join(icd) } else { resolve_path(icd, folder) };
    // A driver that has not been built yet must not stop the file's other targets, so its error is left until loading.
    if is_icd && !has_launcher && path.exists() { library_in(&path) } else { Ok(path.display().to_string()) }
}

fn launcher(entry: &Entry, folder: &Path) -> Result<Option<Launcher>> {
    if entry.launcher.is_none() && entry.worker.is_none() {
        return Ok(None);
    }
    let mut command = entry.launcher.clone().unwrap_or_default();
    ensure!(entry.launcher.is_none() || command.first().is_some_and(|it| !it.is_empty()), "launcher: names no program");
    ensure!(!command.concat().contains('\0'), "launcher: holds a NUL");
    if let Some(program) = command.first_mut() {
        *program = resolve_path(program.as_ref(), folder).display().to_string();
    }
    command.push(
        entry.worker.as_ref().map_or(OWN_PATH.clone(), |worker| resolve_path(worker, folder)).display().to_string(),
    );
    Ok(Some(Launcher { command, folder: folder.to_owned() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<Target>> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(TARGETS_FILE), text).unwrap();
        read_targets(&folder.path().join(TARGETS_FILE))
    }

    #[test]
    fn paths_are_relative_to_the_file_and_bare_names_are_left() {
        let text = "\u{feff}[targets.a]\r\nicd = 'build/a.so'\r\nlauncher = ['./enter', 'x']\r\nworker = 'clfuzz'\r\n\
                    [targets.b]\r\nicd = 'libb.so'\r\nenv = { N = 2 }\r\n";
        let [a, b] = <[Target; 2]>::try_from(read(text).unwrap()).unwrap();
        let Launcher { command, folder } = a.launcher.unwrap();
        assert_eq!(Path::new(&a.library), folder.join("build/a.so"));
        assert_eq!(
            (Path::new(&command[0]), &command[1..]),
            (&*folder.join("enter"), &["x", "clfuzz"].map(String::from)[..])
        );
        assert_eq!((b.library.as_str(), b.environment["N"].as_str()), ("libb.so", "2"));
    }

    #[test]
    fn a_mistake_is_named_by_file_key_and_cause() {
        let mistakes = [
            ("env = {}", "missing field `icd`"),
            ("icd = 'a'\nlibrary = 'b'", "unknown field `library`"),
            ("icd = 'a'\nlauncher = 'ssh board'", "expected a sequence in `launcher`"),
            ("icd = 'a'\nlauncher = []", "launcher: names no program"),
            ("icd = 'a'\nenv = { A = true }", "env.A: is true"),
            ("icd = 'a'\noptions = '-D\"'", "options: an unclosed quote"),
            ("icd = 'a'\noptions = '-Werror'", "options: -Werror"),
        ];
        for (keys, cause) in mistakes {
            let message = format!("{:#}", read(&format!("[targets.mine]\n{keys}")).unwrap_err());
            assert!(message.contains("clfuzz.toml: targets.mine: ") && message.contains(cause), "{message}");
        }
    }
}
