//! Turns the folder that the shim has filled into cases, and accounts for every launch.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::convert::{Converted, case_from_record};
use super::program::Program;
use super::{LaunchFilter, Recording};
use crate::case::{MAX_BUFFER_BYTES, Route, write_folder};

/// What became of one launch that the filter selects.
#[derive(Serialize)]
pub struct Captured {
    pub kernel: String,
    pub launch: u64,
    pub folder: Option<PathBuf>,
    pub skipped: Option<String>,
}

/// The launches of one kernel that were skipped for one reason.
#[derive(Serialize)]
pub struct Skipped {
    pub kernel: String,
    pub count: u64,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Summary {
    /// How many launches the program has made. Each is either captured or counted in `skipped`.
    pub made: u64,
    pub launches: Vec<Captured>,
    pub skipped: Vec<Skipped>,
    /// Whether the program has loaded any driver through the shim.
    #[serde(skip)]
    pub was_hooked: bool,
}

#[derive(Deserialize)]
struct Header {
    /// The number of the launch among those of its kernel.
    ordinal: u64,
    /// A launch that the filter does not select is recorded only because its program has variables.
    is_selected: bool,
    program: String,
    route: Route,
    /// A name for one build of the program, and the number of the launch among those of that build.
    instance: String,
    position: usize,
    /// What the driver says. Some drivers count constants too.
    has_variables: bool,
    /// The names of the kernel, the platform and the device, and the driver's version.
    names: [Vec<u8>; 4],
}

struct Collector<'a> {
    records: &'a Path,
    programs: HashMap<String, Result<Program, String>>,
    /// The launches so far of each build of a program with variables, as long as none is missing.
    histories: HashMap<String, Vec<Converted>>,
}

impl Collector<'_> {
    /// An error is the reason why the launch is skipped.
    fn convert(&mut self, folder: &Path, header: &Header) -> Result<(Converted, Recording)> {
        if let Ok(reason) = fs::read_to_string(folder.join("skipped")) {
            bail!(reason);
        }
        let load =
            || Program::load(&self.records.join("programs").join(&header.program)).map_err(|it| format!("{it:#}"));
        let program =
            self.programs.entry(header.program.clone()).or_insert_with(load).as_ref().map_err(|it| anyhow!("{it}"))?;
        let [kernel, platform, device, driver_version] =
            header.names.each_ref().map(|it| String::from_utf8_lossy(it).into_owned());
        let mut converted = case_from_record(folder, program, &kernel)?;
        (converted.case.route, converted.case.note) =
            (header.route, format!("Captured: launch {} of {kernel}.", header.ordinal));
        if program.module.as_ref().map_or(header.has_variables, |it| it.has_global_variables()) {
            let history = self.histories.entry(header.instance.clone()).or_default();
            ensure!(
                history.len() + 1 == header.position,
                "it may read program-scope variables that an earlier launch has set, and that launch could not be kept"
            );
            history.push(converted.clone());
            converted = converted.after(&history[..history.len() - 1]);
            ensure!(
                converted.case.buffer_bytes() <= MAX_BUFFER_BYTES as u64,
                "its data are past the limit, together with those of the earlier launches that set its program's variables"
            );
        }
        let (launch, level, program, case_hash) =
            (header.ordinal, program.level, header.program.clone(), String::new());
        Ok((
            converted,
            Recording { kernel, launch, program, platform, device, driver_version, level, case_hash, results: None },
        ))
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    Ok(fs::read_dir(folder)
        .with_context(|| folder.display().to_string())?
        .flatten()
        .map(|entry| entry.path())
        .sorted()
        .collect())
}

/// How many launches the program has made of each kernel.
fn counts(records: &Path) -> Result<BTreeMap<String, u64>> {
    let count = |bytes: Vec<u8>| {
        let (count, name) = bytes.split_first_chunk()?;
        Some((String::from_utf8_lossy(name).into_owned(), u64::from_ne_bytes(*count)))
    };
    entries(&records.join("counts"))?.iter().map(|path| Ok(count(fs::read(path)?))).flatten_ok().collect()
}

/// Accounts for the `made` launches of `kernel`, apart from those that were captured.
fn skipped_launches(kernel: &str, made: u64, launches: &[Captured], filter: &LaunchFilter) -> Vec<Skipped> {
    let (own, (&first, &last)) =
        (launches.iter().filter(|it| it.kernel == kernel), (filter.launches.start(), filter.launches.end()));
    let is_named = filter.kernels.is_empty() || filter.kernels.iter().any(|it| it == kernel);
    let selected = if is_named { (made.min(last) + 1).saturating_sub(first) } else { 0 };
    let unselected = match is_named {
        true => format!("--launches selects only the launches {first}-{last} of each kernel"),
        false => "--kernel does not name it".into(),
    };
    let lost = "the program ended, or the disk was full, while the launch was being recorded".into();
    let uncounted = [(unselected, made - selected), (lost, selected.saturating_sub(own.clone().count() as u64))];
    let refused =
        own.filter_map(|it| it.skipped.clone()).counts().into_iter().map(|(reason, count)| (reason, count as u64));
    let all = refused.sorted().chain(uncounted).filter(|(_, count)| *count > 0);
    all.map(|(reason, count)| Skipped { kernel: kernel.into(), count, reason }).collect()
}

/// Writes a case in `out` for each selected launch in `records`.
pub fn collect(records: &Path, filter: &LaunchFilter, out: &Path) -> Result<Summary> {
    let (mut collector, mut launches) =
        (Collector { records, programs: HashMap::new(), histories: HashMap::new() }, Vec::new());
    let folders = entries(&records.join("launches"))?;
    // The cases are replayed in the order of their names.
    let digits = folders.len().to_string().len().max(4);
    for folder in folders {
        let header =
            fs::read_to_string(folder.join("header")).ok().and_then(|text| toml::from_str::<Header>(&text).ok());
        let Some(header) = header else { continue };
        let (kernel, converted) =
            (String::from_utf8_lossy(&header.names[0]).into_owned(), collector.convert(&folder, &header));
        fs::remove_dir_all(folder)?;
        let mut captured = Captured { kernel, launch: header.ordinal, folder: None, skipped: None };
        match converted {
            _ if !header.is_selected => continue,
            Ok((converted, recording)) => {
                let name: String = slug::slugify(&captured.kernel).chars().take(100).collect();
                let folder = captured.folder.insert(out.join(format!("{:0digits$}-{name}", launches.len() + 1)));
                write_folder(folder, &recording.files(converted)?)?;
            }
            Err(reason) => captured.skipped = Some(format!("{reason:#}")),
        }
        launches.push(captured);
    }
    let counts = counts(records)?;
    let skipped = counts.iter().flat_map(|(kernel, &made)| skipped_launches(kernel, made, &launches, filter)).collect();
    Ok(Summary { made: counts.values().sum(), launches, skipped, was_hooked: records.join("hooked").exists() })
}
