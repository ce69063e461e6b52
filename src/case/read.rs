//! Reads a case from its files. Every error names the file, the key and the cause.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use indexmap::IndexMap;
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};
use walkdir::WalkDir;

use super::disk::{read_bytes, read_code, read_text};
use super::numbers::parse_number;
use super::write::{FORMAT, IR_FILE, IrFile, MODULE_FILE, source_hash};
use super::{Access, Action, Arg, Buffer, Case, Code, Expectation, Found, Launch, Memory, Need, Range, Route, Std};
use super::{Headers, Image, Mistake, Printed, Profile, Step, Tolerance, WayScope, Ways, Within, split_search_path};
use crate::ir::{Program, Scalar, validate};
use crate::migrate::include_folders;

pub const CASE_FILE: &str = "case.toml";
/// The limit on the total size of a case's buffers.
pub const MAX_BUFFER_BYTES: usize = 256 << 20;
const MAX_STEPS: usize = 10_000;
/// Each `run` step loads a whole case, so these steps have a lower limit. The total size of their sources and buffers
/// is limited too.
const MAX_RUN_STEPS: usize = 1000;
const MAX_HISTORY_BYTES: u64 = 1 << 30;
/// The folder in which a pending case keeps the smallest cases that its unfinished reductions have reached.
pub const CHECKPOINT_FOLDER: &str = "best-so-far";

/// Returns `path` if it is a file, or else all case files below it. A case's history and checkpoints are not searched.
///
/// A dangling or circular link is skipped. An unreadable folder may hold cases, so the path of its case file is
/// returned, and loading that path then reports the error.
pub fn find_cases(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().with_context(|| path.display().to_string())?.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut cases = Vec::new();
    let visible = |entry: &walkdir::DirEntry| entry.depth() == 0 || entry.file_name().as_encoded_bytes()[0] != b'.';
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
        let is_part_of_case = entry.depth() > 0
            && ["earlier", CHECKPOINT_FOLDER].iter().any(|name| entry.file_name() == *name)
            && entry.path().with_file_name(CASE_FILE).exists();
        visible(entry) && !is_part_of_case
    }) {
        match entry.as_ref().map(|entry| entry.path()).map_err(|error| error.path().unwrap_or(path)) {
            Ok(file) | Err(file) if file.ends_with(CASE_FILE) => cases.push(file.to_owned()),
            Ok(_) => {}
            Err(link) if link.is_symlink() => eprintln!("warning: skipping {}, a broken link", link.display()),
            Err(folder) => cases.push(folder.join(CASE_FILE)),
        }
    }
    Ok(cases)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    #[serde(rename = "format")]
    _format: u32,
    source: PathBuf,
    #[serde(default)]
    std: Std,
    #[serde(default)]
    options: String,
    #[serde(default)]
    env: BTreeMap<String, String>,
    #[serde(default)]
    route: Route,
    #[serde(default)]
    spec_constants: BTreeMap<String, String>,
    #[serde(default)]
    rebuild: bool,
    #[serde(default)]
    out_of_order: bool,
    #[serde(default)]
    ways: Ways,
    #[serde(default)]
    needs: BTreeSet<Need>,
    #[serde(default)]
    extensions: Vec<String>,
    #[serde(default)]
    buffers: IndexMap<String, BufferTable>,
    #[serde(default)]
    mistakes: Vec<Mistake>,
    #[serde(default)]
    profile: Profile,
    printed: Option<Printed>,
    steps: Vec<Table>,
    found: Option<Found>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BufferTable {
    #[serde(rename = "type")]
    scalar: String,
    count: usize,
    init: Option<Value>,
    expect: Option<Value>,
    low: Option<Value>,
    high: Option<Value>,
    image: Option<Image>,
    #[serde(default)]
    memory: Memory,
    #[serde(default)]
    access: Access,
    within: Option<Within>,
    guard: Option<bool>,
    #[serde(default)]
    ulps: u64,
    #[serde(default)]
    rtol: f64,
    #[serde(default)]
    atol: f64,
}

impl Case {
    pub fn load(path: &Path) -> Result<Case> {
        load(path, true)
    }

    /// One of the cases in `tests/cases`.
    #[cfg(test)]
    pub fn fixture(name: &str) -> Case {
        Case::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name).join(CASE_FILE)).unwrap()
    }
}

fn load(path: &Path, may_have_history: bool) -> Result<Case> {
    let text = read_text(path)?;
    parse(&text, path.parent().unwrap_or(Path::new("")), may_have_history).with_context(|| path.display().to_string())
}

fn parse(text: &str, folder: &Path, may_have_history: bool) -> Result<Case> {
    let format = text.parse::<Table>()?.remove("format").context("format: missing; add `format = 1`")?;
    ensure!(format == Value::from(FORMAT), "format: is {format}, and this clfuzz reads format {FORMAT}");
    let file: CaseFile = toml::from_str(text)?;
    ensure!(
        !file.options.contains('\0') && shlex::split(&file.options).is_some(),
        "options: an unclosed quote or a NUL"
    );
    let (path, (options, search)) = (folder.join(&file.source), split_search_path(&file.options));
    let source = if file.route == Route::Module { read_module(&path) } else { read_code(&path) }.context("source")?;
    let search = search.iter().flat_map(|it| include_folders(folder, it)).collect_vec();
    let headers = Headers::gather(&path, &source, &options, &search).context("source")?;
    file.found.iter().try_for_each(Found::check).context("found")?;
    let code = match read_ir(&folder.join(IR_FILE), &source)? {
        Some(program) => Code::Printed(program, source),
        None => Code::Text(source),
    };
    let note = text.lines().map_while(|line| line.strip_prefix('#')).map(str::trim).join("\n");
    let CaseFile { std, route, out_of_order, extensions, found, env: environment, .. } = file;
    let is_variable = |(name, value): (&String, &String)| !name.contains(['=', '\0']) && !value.contains('\0');
    ensure!(environment.iter().all(is_variable), "env: a name contains `=`, or a name or value contains a NUL");
    let mut case =
        Case { note, headers, std, options, environment, route, out_of_order, extensions, found, ..Case::new(code) };
    (case.mistakes, case.printed, case.profile, case.ways) = (file.mistakes, file.printed, file.profile, file.ways);
    if route == Route::SpirvDirect {
        ensure!(
            case.ir().is_some_and(Program::has_direct_spirv),
            "route: \"spirv-direct\" needs the source and the {IR_FILE} that clfuzz wrote. To run an edited source, use \
             \"spirv\". To run {MODULE_FILE} by itself, use \"module\" with `source = \"{MODULE_FILE}\"`"
        );
        case.printed_module = read_module(&folder.join(MODULE_FILE)).context("route")?;
    }
    let has_module = matches!(route, Route::Module | Route::SpirvDirect);
    ensure!(has_module || !file.rebuild, "rebuild: only a case with `route = \"module\"` has specialisation constants");
    case.rebuild = file.rebuild;
    for (id, value) in &file.spec_constants {
        let parse = || -> Result<(u32, Vec<u8>)> {
            ensure!(has_module, "only a case with `route = \"module\"` has specialisation constants");
            let bytes = hex::decode(value).ok().filter(|bytes| [1, 2, 4, 8].contains(&bytes.len()));
            Ok((id.parse().context("the key must be a SpecId")?, bytes.context("must be 1, 2, 4 or 8 bytes in hex")?))
        };
        case.spec_constants.extend([parse().with_context(|| format!("spec_constants.{id}"))?]);
    }
    if case.ir().is_none() {
        case.declared_needs.extend(file.needs);
    }
    let mut bytes_left = MAX_BUFFER_BYTES;
    for (name, table) in file.buffers {
        let buffer = parse_buffer(table, folder, &mut bytes_left).with_context(|| format!("buffers.{name}"))?;
        case.buffers.insert(name, buffer);
    }
    ensure!(file.steps.len() <= MAX_STEPS, "steps: more than the limit of {MAX_STEPS}");
    let runs = file.steps.iter().filter(|step| step.contains_key("run")).count();
    ensure!(runs <= MAX_RUN_STEPS, "steps: more than the limit of {MAX_RUN_STEPS} `run` steps");
    let mut history_bytes = 0;
    for (index, mut table) in file.steps.into_iter().enumerate() {
        let mut add = || -> Result<()> {
            let Some(earlier) = take::<PathBuf>(&mut table, "run")? else {
                return parse_step(std::mem::take(&mut table)).map(|step| case.steps.push(step));
            };
            ensure!(
                may_have_history && case.steps.is_empty(),
                "run: must come before all other steps, and cannot be nested"
            );
            let earlier = load(&folder.join(earlier), false)?;
            history_bytes += stored_bytes(&earlier);
            ensure!(history_bytes <= MAX_HISTORY_BYTES, "run: the cases to run first exceed the limit of 1 GiB in all");
            case.earlier.push(earlier);
            reject_unknown_keys(&table)
        };
        add().with_context(|| format!("steps[{index}]"))?;
    }
    ensure!(!case.steps.is_empty(), "steps: there are none, so nothing would be tested");
    case.check_buffers()?;
    case.resolve().map_err(|bad| bad.cause.context(format!("steps[{}]", bad.step + case.earlier.len())))?;
    let uniform = case.route == Route::Module || case.launches().all(|launch| launch.range.is_uniform());
    ensure!(
        uniform || case.std >= Std::Cl20 || case.std == Std::Unspecified,
        "steps: `local` must divide `global` under std = \"{}\"",
        case.std
    );
    Ok(case)
}

/// The size of a case's source, headers and buffers.
fn stored_bytes(case: &Case) -> u64 {
    let source = if let Code::Text(source) | Code::Printed(_, source) = &case.code { source.len() } else { 0 };
    (source + case.headers.files.values().map(Vec::len).sum::<usize>()) as u64 + case.buffer_bytes()
}

fn read_module(path: &Path) -> Result<Vec<u8>> {
    let module = read_bytes(path, 64 << 20).with_context(|| path.display().to_string())?;
    let is_spirv = module.len() >= 20 && module.starts_with(&spirv::MAGIC_NUMBER.to_le_bytes());
    ensure!(is_spirv, "{}: is not a SPIR-V module", path.display());
    Ok(module)
}

/// Reads the IR file of a case. Returns `None` if there is no such file, or if the source has been edited since.
fn read_ir(path: &Path, source: &[u8]) -> Result<Option<Program>> {
    if !path.exists() {
        return Ok(None);
    }
    let text = read_text(path)?;
    let parse = || -> Result<Option<Program>> {
        let file: IrFile<serde_json::Value> = serde_json::from_str(&text)?;
        ensure!(file.format == FORMAT, "format: is {}, and this clfuzz reads format {FORMAT}", file.format);
        if file.source_hash != source_hash(source) {
            return Ok(None);
        }
        let program = serde_json::from_value(file.program)?;
        validate(&program).map_err(|invalid| anyhow!("not a valid program: {}", invalid.0))?;
        Ok(Some(program))
    };
    parse().with_context(|| path.display().to_string())
}

fn parse_scalar(name: &str) -> Result<Scalar> {
    let name = name.split_whitespace().join(" ").replace("unsigned ", "u");
    let known = "char, uchar, short, ushort, int, uint, long, ulong, half, float or double";
    name.parse().map_err(|_| anyhow!("`{name}` is not {known}"))
}

fn parse_buffer(table: BufferTable, folder: &Path, bytes_left: &mut usize) -> Result<Buffer> {
    let BufferTable { count, memory, access, ulps, rtol, atol, .. } = table;
    let tolerance = Tolerance { ulps, rtol: rtol.into(), atol: atol.into() };
    let scalar = parse_scalar(&table.scalar).context("type")?;
    let size = count.saturating_mul(scalar.size() as usize);
    *bytes_left = bytes_left.checked_sub(size).context("count: a case's buffers may hold 256 MiB in all")?;
    let contents = |value: &Value| parse_contents(scalar, count, value, folder);
    let init = match &table.init {
        None => table.within.is_none().then(|| vec![0; size].into()),
        Some(Value::String(any)) if any == "?" => None,
        Some(value) => {
            let Expectation { bytes, known } = contents(value).context("init")?;
            ensure!(!known.contains(&false), "init: \"?\" stands for a whole buffer, not for an element");
            Some(bytes)
        }
    };
    let expect = table.expect.as_ref().map(contents).transpose().context("expect")?;
    let guard = table.guard.unwrap_or(true);
    let bounds = match (&table.low, &table.high) {
        (None, None) => Vec::new(),
        (Some(low), Some(high)) if expect.is_some() && scalar.is_float() => {
            let ends = [contents(low).context("low")?.bytes, contents(high).context("high")?.bytes];
            (0..size)
                .step_by(scalar.size() as usize)
                .map(|at| ends.each_ref().map(|end| scalar.read(&end[at..])))
                .collect()
        }
        _ => bail!("`low` and `high` must be given together, and only for a float buffer that has `expect`"),
    };
    Ok(Buffer {
        scalar,
        count,
        memory,
        access,
        within: table.within,
        init,
        expect,
        guard,
        tolerance,
        bounds,
        image: table.image,
    })
}

fn parse_contents(scalar: Scalar, count: usize, value: &Value, folder: &Path) -> Result<Expectation> {
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Bulk {
        Hex(String),
        File(PathBuf),
        Random(u64),
    }
    let width = scalar.size() as usize;
    let element = |value: &Value| -> Result<(Vec<u8>, bool)> {
        let is_known = value.as_str() != Some("?");
        Ok((scalar.bytes(if is_known { parse_number(scalar, value)? } else { 0 }).collect(), is_known))
    };
    let contents = match value {
        Value::Array(values) => {
            ensure!(values.len() == count, "has {} values, but count is {count}", values.len());
            let (mut bytes, mut known) = (Vec::new(), Vec::new());
            for (index, value) in values.iter().enumerate() {
                let (one, is_known) = element(value).with_context(|| format!("element {index}"))?;
                bytes.extend(one);
                known.resize(bytes.len(), is_known);
            }
            Expectation::new(bytes.into(), known)
        }
        Value::Table(_) => match value.clone().try_into()? {
            Bulk::Hex(text) => parse_hex(&text)?,
            Bulk::File(path) => {
                let path = folder.join(path);
                Expectation::exactly(
                    read_bytes(&path, MAX_BUFFER_BYTES as u64).with_context(|| path.display().to_string())?.into(),
                )
            }
            Bulk::Random(seed) => Expectation::exactly(random_contents(scalar, count, seed).into()),
        },
        _ => {
            let (one, is_known) = element(value)?;
            Expectation::new(one.repeat(count).into(), vec![false; if is_known { 0 } else { count * width }])
        }
    };
    let size = count * width;
    ensure!(contents.bytes.len() == size, "has {} bytes, but {count} of {scalar} take {size}", contents.bytes.len());
    Ok(contents)
}

/// Hexadecimal bytes, in which `??` is any byte.
fn parse_hex(text: &str) -> Result<Expectation> {
    let digits: String = text.split_whitespace().collect();
    let known: Vec<bool> = digits.as_bytes().chunks(2).map(|pair| pair != b"??").collect();
    let pairs = digits.as_bytes().chunks(2).zip(&known).flat_map(|(pair, &known)| if known { pair } else { b"00" });
    Ok(Expectation::new(hex::decode(pairs.copied().collect_vec()).context("hex")?.into(), known))
}

/// Random integers from 0 to 127 or floats from 0 to 1, which are safe inputs for most kernels. Saved cases rely on
/// this exact sequence.
fn random_contents(scalar: Scalar, count: usize, seed: u64) -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut next = move || match scalar.is_float() {
        true => scalar.float_bits(f64::from(random.next_u32() >> 8) / f64::from(1 << 24)),
        false => u64::from(random.next_u32() >> 25),
    };
    (0..count).flat_map(|_| scalar.bytes(next())).collect()
}

fn take<T: DeserializeOwned>(table: &mut Table, key: &str) -> Result<Option<T>> {
    table.remove(key).map(Value::try_into).transpose().map_err(|error| anyhow!("{key}: {}", error.message()))
}

fn reject_unknown_keys(table: &Table) -> Result<()> {
    table.keys().next().map_or(Ok(()), |key| Err(anyhow!("unknown key `{key}`")))
}

fn parse_step(mut table: Table) -> Result<Step> {
    let queue = take(&mut table, "queue")?.unwrap_or(0);
    let blocking = take(&mut table, "blocking")?.unwrap_or(true);
    let ways: Ways = take(&mut table, "ways")?.unwrap_or_default();
    if let Some(way) = ways.iter().find(|way| way.scope() != WayScope::Step) {
        bail!("ways: `{way}` belongs to the whole case");
    }
    let queries = take(&mut table, "queries")?.unwrap_or_default();
    let action = if let Some(kernel) = take::<String>(&mut table, "launch")? {
        ensure!(!kernel.contains('\0'), "launch: holds a NUL");
        let (global, local) = (take(&mut table, "global")?, take(&mut table, "local")?);
        let offset = take(&mut table, "offset")?;
        let args = take::<Vec<Table>>(&mut table, "args")?.unwrap_or_default().into_iter().enumerate();
        let args = args.map(|(index, arg)| parse_arg(arg).with_context(|| format!("args[{index}]"))).try_collect()?;
        reject_unknown_keys(&table)?;
        Action::Launch(Launch {
            kernel,
            range: Range { global: global.context("global: missing")?, local, offset },
            args,
        })
    } else if let Some(kernel) = take(&mut table, "clone")? {
        Action::Clone { kernel, name: take(&mut table, "as")?.context("as: missing")? }
    } else if let Some(buffer) = take(&mut table, "renew")? {
        Action::Renew(buffer)
    } else if table.contains_key("copy") {
        Action::Copy(std::mem::take(&mut table).try_into()?)
    } else if table.contains_key("copy_pixels") {
        Action::CopyPixels(std::mem::take(&mut table).try_into()?)
    } else if table.contains_key("fill_pixels") {
        Action::FillPixels(std::mem::take(&mut table).try_into()?)
    } else if table.contains_key("fill") {
        Action::Fill(std::mem::take(&mut table).try_into()?)
    } else {
        bail!(
            "needs `launch`, `copy`, `fill`, `copy_pixels`, `fill_pixels`, `clone`, `renew` or `run`, and has only `{}`",
            table.keys().join("`, `")
        );
    };
    reject_unknown_keys(&table).map(|()| Step { action, queue, blocking, ways, queries })
}

fn parse_arg(mut table: Table) -> Result<Arg> {
    let arg = if let Some(name) = take(&mut table, "buffer")? {
        Arg::Buffer { name, offset: take(&mut table, "offset")?.unwrap_or(0) }
    } else if let Some(size) = take(&mut table, "local")? {
        Arg::Local(size)
    } else if let Some(sampler) = take(&mut table, "sampler")? {
        Arg::Sampler(sampler)
    } else if let Some(text) = take::<String>(&mut table, "hex")? {
        let Expectation { bytes, known } = parse_hex(&text)?;
        ensure!(!known.contains(&false), "hex: an argument cannot have unknown bytes");
        Arg::Bytes { bytes: bytes.to_vec(), addresses: take(&mut table, "addresses")?.unwrap_or_default() }
    } else if take(&mut table, "keep")? == Some(true) {
        Arg::Keep
    } else {
        let key = table.keys().next().context("is empty")?.clone();
        let scalar = parse_scalar(&key)
            .context("an argument must be a `buffer`, `local`, `sampler`, `hex`, `keep` or a type")?;
        Arg::Scalar(scalar, parse_number(scalar, &table.remove(&key).expect("the key was just read from this table"))?)
    };
    reject_unknown_keys(&table).map(|()| arg)
}
