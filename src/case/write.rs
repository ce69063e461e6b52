//! Serialises a case to its files.

use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::numbers::number_to_toml;
use super::{Access, Action, Arg, Buffer, CASE_FILE, Case, Files, Memory, Profile, Route, Std, Step};
use crate::ir::Scalar;

pub(super) const FORMAT: u32 = 1;
pub const IR_FILE: &str = "ir.json";
pub const MODULE_FILE: &str = "kernel.spv";
/// Larger contents go into a binary file of their own.
const MAX_INLINE_BYTES: usize = 64 << 10;

#[derive(Serialize, Deserialize)]
pub(super) struct IrFile<P> {
    pub format: u32,
    /// The hash of the source that was printed from the program. A mismatch shows that the source has been edited.
    pub source_hash: String,
    pub program: P,
}

/// Hashes a source. Line endings are normalised first, as git may change them on checkout.
pub(super) fn source_hash(source: &[u8]) -> String {
    let source = String::from_utf8_lossy(source).replace("\r\n", "\n");
    blake3::hash(source.trim_end().as_bytes()).to_hex()[..32].to_owned()
}

fn inline(value: impl Serialize) -> Value {
    Value::try_from(value).expect("a case holds only what TOML can")
}

impl Case {
    /// The case's files. `source_of` returns the source text of this case and of each of its `earlier` cases.
    pub fn files(&self, source_of: &impl Fn(&Case) -> Vec<u8>) -> Files {
        let (source, source_file) =
            (source_of(self), if self.route == Route::Module { MODULE_FILE } else { "kernel.cl" });
        let mut files = Files::from_iter(self.headers.files.clone());
        let mut lines =
            self.note.lines().map(|line| format!("# {}", line.replace(char::is_control, " "))).collect_vec();
        lines.extend([format!("format = {FORMAT}"), format!("source = \"{source_file}\"")]);
        let needs = self.needs();
        let spec_constants: toml::Table =
            self.spec_constants.iter().map(|(id, value)| (id.to_string(), hex::encode(value).into())).collect();
        let optional = [
            ("std", self.std != Std::default(), inline(self.std)),
            ("options", !self.own_options().is_empty(), inline(self.own_options())),
            ("env", !self.environment.is_empty(), inline(&self.environment)),
            ("route", self.route != Route::default(), inline(self.route)),
            ("spec_constants", !spec_constants.is_empty(), spec_constants.into()),
            ("rebuild", self.rebuild, inline(true)),
            ("out_of_order", self.out_of_order, inline(true)),
            ("ways", !self.ways.is_empty(), inline(&self.ways)),
            ("profile", self.profile != Profile::default(), inline(self.profile)),
            ("mistakes", !self.mistakes.is_empty(), inline(&self.mistakes)),
            ("needs", !needs.is_empty(), inline(&needs)),
            ("extensions", !self.extensions.is_empty(), inline(&self.extensions)),
        ];
        lines.extend(optional_key_lines(optional));
        for (index, (name, buffer)) in self.buffers.iter().enumerate() {
            let bare = !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
            let key = if bare { name.clone() } else { serde_json::Value::from(name.as_str()).to_string() };
            lines.push(format!("\n[buffers.{key}]"));
            lines.extend(buffer_lines(buffer, index, &mut files));
        }
        lines.extend(self.printed.iter().map(|printed| format!("\n[printed]\n{}", table_lines(printed).join("\n"))));
        for (index, earlier) in self.earlier.iter().enumerate() {
            let folder = PathBuf::from(format!("earlier/{index}"));
            lines.push(format!("\n[[steps]]\nrun = {}", inline(folder.join(CASE_FILE))));
            files.extend(earlier.files(source_of).into_iter().map(|(path, bytes)| (folder.join(path), bytes)));
        }
        lines.extend(self.steps.iter().map(|step| format!("\n[[steps]]\n{}", step_lines(step).join("\n"))));
        if let Some(found) = &self.found {
            lines.push(format!("\n[found]\n{}", table_lines(found).join("\n")));
        }
        files.push((CASE_FILE.into(), (lines.join("\n") + "\n").into()));
        if let Some(program) = self.ir() {
            let ir = IrFile { format: FORMAT, source_hash: source_hash(&source), program };
            files.push((IR_FILE.into(), (serde_json::to_string(&ir).expect("the IR is plain data") + "\n").into()));
        }
        files.extend((self.route == Route::SpirvDirect).then(|| (MODULE_FILE.into(), self.printed_module.clone())));
        files.push((source_file.into(), source));
        files
    }
}

fn optional_key_lines<const N: usize>(keys: [(&str, bool, Value); N]) -> impl Iterator<Item = String> {
    keys.into_iter().filter(|(_, set, _)| *set).map(|(key, _, value)| format!("{key} = {value}"))
}

fn table_lines(table: impl Serialize) -> Vec<String> {
    inline(table).as_table().into_iter().flatten().map(|(key, value)| format!("{key} = {value}")).collect()
}

fn buffer_lines(buffer: &Buffer, index: usize, files: &mut Files) -> Vec<String> {
    let mut lines = vec![format!("type = \"{}\"", buffer.scalar), format!("count = {}", buffer.count)];
    lines.extend(optional_key_lines([
        ("memory", buffer.memory != Memory::default(), inline(buffer.memory)),
        ("access", buffer.access != Access::default(), inline(buffer.access)),
        ("guard", !buffer.guard, inline(false)),
        ("ulps", buffer.tolerance.ulps > 0, inline(buffer.tolerance.ulps)),
        ("rtol", *buffer.tolerance.rtol > 0.0, inline(*buffer.tolerance.rtol)),
        ("atol", *buffer.tolerance.atol > 0.0, inline(*buffer.tolerance.atol)),
    ]));
    lines.extend(buffer.within.iter().map(|within| format!("within = {}", inline(within))));
    lines.extend(buffer.image.iter().map(|image| format!("image = {}", inline(image))));
    let mut contents = |key: &str, bytes: &[u8], known: &[bool]| {
        if bytes.len() <= MAX_INLINE_BYTES || known.contains(&false) {
            let all = vec![true; bytes.len()];
            return format!(
                "{key} = {}",
                contents_to_toml(buffer.scalar, bytes, if known.is_empty() { &all } else { known })
            );
        }
        let name = format!("{key}-{index}.bin");
        files.push((name.clone().into(), bytes.to_vec()));
        format!("{key} = {{ file = \"{name}\" }}")
    };
    match &buffer.init {
        None if buffer.within.is_none() => lines.push("init = \"?\"".into()),
        Some(init) if init.iter().any(|&byte| byte != 0) => lines.push(contents("init", init, &[])),
        _ => {}
    }
    lines.extend(buffer.expect.iter().map(|expect| contents("expect", &expect.bytes, &expect.known)));
    for (end, key) in
        ["low", "high"].into_iter().enumerate().filter(|_| buffer.expect.is_some() && !buffer.bounds.is_empty())
    {
        let bytes = buffer.bounds.iter().flat_map(|ends| buffer.scalar.bytes(ends[end])).collect_vec();
        lines.push(contents(key, &bytes, &[]));
    }
    lines
}

fn contents_to_toml(scalar: Scalar, bytes: &[u8], known: &[bool]) -> String {
    let width = scalar.size() as usize;
    let element_to_toml = |(bytes, known): (&[u8], &[bool])| match known.iter().all_equal_value() {
        Ok(true) => number_to_toml(scalar, scalar.read(bytes)),
        Ok(false) => Some("\"?\"".into()),
        Err(_) => None,
    };
    match bytes.chunks(width).zip(known.chunks(width)).map(element_to_toml).collect::<Option<Vec<String>>>() {
        Some(values) if values.iter().all_equal() => values[0].clone(),
        Some(values) if values.len() <= 8 => format!("[{}]", values.join(", ")),
        Some(values) => format!("[\n{}]", values.chunks(8).map(|row| format!("    {},\n", row.join(", "))).join("")),
        None => {
            let digits =
                bytes.iter().zip(known).map(|(byte, &known)| if known { hex::encode([*byte]) } else { "??".into() });
            format!("{{ hex = \"{}\" }}", digits.format(""))
        }
    }
}

fn step_lines(step: &Step) -> Vec<String> {
    let mut lines = match &step.action {
        Action::Launch(launch) => {
            let args = format!("args = [{}]", launch.args.iter().map(arg_to_toml).join(", "));
            [vec![format!("launch = {}", inline(&launch.kernel))], table_lines(&launch.range), vec![args]].concat()
        }
        Action::Clone { kernel, name } => vec![format!("clone = {}", inline(kernel)), format!("as = {}", inline(name))],
        Action::Copy(copy) => table_lines(copy),
        Action::Fill(fill) => table_lines(fill),
        Action::CopyPixels(copy) => table_lines(copy),
        Action::FillPixels(fill) => table_lines(fill),
        Action::Renew(buffer) => vec![format!("renew = {}", inline(buffer))],
    };
    lines.extend(optional_key_lines([
        ("queue", step.queue > 0, inline(step.queue)),
        ("blocking", !step.blocking, inline(false)),
        ("ways", !step.ways.is_empty(), inline(&step.ways)),
        ("queries", !step.queries.is_empty(), inline(&step.queries)),
    ]));
    lines
}

fn arg_to_toml(arg: &Arg) -> String {
    let keys = match arg {
        Arg::Buffer { name, offset: 0 } => format!("buffer = {}", inline(name)),
        Arg::Buffer { name, offset } => format!("buffer = {}, offset = {offset}", inline(name)),
        Arg::Local(size) => format!("local = {size}"),
        Arg::Scalar(scalar, bits) => format!("{scalar} = {}", number_to_toml(*scalar, *bits).unwrap_or("nan".into())),
        Arg::Bytes { bytes, addresses } if addresses.is_empty() => format!("hex = \"{}\"", hex::encode(bytes)),
        Arg::Bytes { bytes, addresses } => {
            format!("hex = \"{}\", addresses = {}", hex::encode(bytes), inline(addresses))
        }
        Arg::Sampler(sampler) => format!("sampler = {}", inline(sampler)),
        Arg::Keep => "keep = true".into(),
    };
    format!("{{ {keys} }}")
}
