//! Converts the shim's record of one launch into a case.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;

use super::program::Program;
use crate::case::{Access, Action, Arg, Buffer, Case, Contents, Image, Launch, Range, Within};
use crate::ir::{Addressing, ChannelOrder, ChannelType, ImageKind, Num, Sampler, Scalar, Space};

const FILTER_LINEAR: u32 = 0x1141;
/// Bytes before a parent's first sub-buffer are dropped in multiples of this, which keeps origins aligned on any
/// device.
const ALIGNMENT: usize = 4096;

#[derive(Deserialize)]
struct Record {
    #[serde(flatten)]
    range: Range,
    #[serde(default)]
    arguments: Vec<Argument>,
}

#[derive(Deserialize)]
struct Argument {
    /// The parameter's type as the driver reports it, or an empty string.
    #[serde(rename = "type")]
    type_name: String,
    value: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Value {
    Bytes(Vec<u8>),
    /// A size without a value: local memory, or a null buffer.
    Room(usize),
    Sampler([u32; 3]),
    Memory(Object),
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    id: u64,
    flags: u64,
    /// The id of a sub-buffer's parent, or 0 for a whole buffer.
    parent: u64,
    origin: usize,
    /// An image's kind, channel order and channel type, as API constants.
    image: Option<[u32; 3]>,
    size: Vec<usize>,
}

fn buffer(object: &Object, bytes: Vec<u8>, element: Option<Num>) -> Result<Buffer> {
    let access = [Access::ReadWrite, Access::WriteOnly, Access::ReadOnly][(object.flags as usize >> 1 & 3) % 3];
    let Some([kind, order, channel]) = object.image else {
        let scalar = element.map(|it| it.scalar).filter(|it| bytes.len().is_multiple_of(it.size() as usize));
        return Ok(Buffer { access, ..Buffer::with_contents(scalar.unwrap_or(Scalar::UChar), bytes) });
    };
    let (Some(kind), Some(order), Some(channel)) =
        (ImageKind::from_code(kind), ChannelOrder::from_code(order), ChannelType::from_code(channel))
    else {
        bail!("a case cannot hold an image of order {order:#x} and type {channel:#x}")
    };
    let image = Some(Image { kind, order, channel, size: object.size.iter().copied().take(kind.axes()).collect() });
    Ok(Buffer { access, image, ..Buffer::with_contents(channel.in_memory(), bytes) })
}

/// Rebuilds the parent buffer of each group of sub-buffers. Unless the parent is itself an argument, only the bytes
/// that its sub-buffers cover were recorded.
fn join_sub_buffers(case: &mut Case, objects: &[(&Object, String)]) {
    let subs = objects.iter().filter(|(object, _)| object.parent != 0).into_group_map_by(|(object, _)| object.parent);
    for (parent, subs) in subs.into_iter().sorted_by_key(|(_, subs)| &subs[0].1) {
        let parent_argument = objects.iter().find(|(object, _)| object.id == parent).map(|(_, name)| name.clone());
        let first = subs.iter().map(|(object, _)| object.origin).min().filter(|_| parent_argument.is_none());
        let skipped_bytes = first.unwrap_or(0).saturating_sub(1) / ALIGNMENT * ALIGNMENT;
        let (name, scalar) =
            (parent_argument.unwrap_or(format!("{}_parent", subs[0].1)), case.buffers[&subs[0].1].scalar);
        let mut bytes = case.buffers.get(&name).and_then(|parent| parent.init.as_deref().cloned()).unwrap_or_default();
        for (object, sub) in subs {
            let (origin, sub) = (object.origin - skipped_bytes, &mut case.buffers[sub]);
            let contents = sub.init.take().unwrap_or_default();
            bytes.resize(bytes.len().max((origin + contents.len()).next_multiple_of(scalar.size() as usize)), 0);
            bytes[origin..][..contents.len()].copy_from_slice(&contents);
            sub.within = Some(Within { buffer: name.clone(), origin });
        }
        let scalar = case.buffers.get(&name).map_or(scalar, |parent| parent.scalar);
        case.buffers.insert(name, Buffer::with_contents(scalar, bytes));
    }
}

/// A case, and the contents that the program's own launches have left in those of its buffers that they changed.
#[derive(Clone)]
pub struct Converted {
    pub case: Case,
    /// This is `None` if the results were not recorded.
    pub results: Option<IndexMap<String, Contents>>,
}

impl Converted {
    /// The same case, with `earlier` launches of its program before its own.
    pub fn after(self, earlier: &[Converted]) -> Converted {
        let case = Case { buffers: IndexMap::new(), steps: Vec::new(), ..self.case.clone() };
        let mut whole = Converted { case, results: Some(IndexMap::new()) };
        let prefixes = (1..=earlier.len()).map(|number| format!("launch{number}_")).chain([String::new()]);
        for (Converted { mut case, results }, prefix) in earlier.iter().cloned().chain([self]).zip(prefixes) {
            case.rename_buffers(|name| format!("{prefix}{name}"));
            whole.case.buffers.append(&mut case.buffers);
            whole.case.steps.append(&mut case.steps);
            let renamed = results.map(|it| it.into_iter().map(|(name, bytes)| (format!("{prefix}{name}"), bytes)));
            whole.results = whole.results.zip(renamed).map(|(all, more)| all.into_iter().chain(more).collect());
        }
        whole
    }
}

/// Whether the reads of `stage`, which is `before` or `after`, have finished.
fn is_complete(record_folder: &Path, stage: &str) -> bool {
    fs::read(record_folder.join(stage)).is_ok_and(|flag| flag == [1])
}

fn results(record_folder: &Path, case: &Case, objects: &[(&Object, String)]) -> Result<IndexMap<String, Contents>> {
    let mut results = IndexMap::new();
    for (object, name) in objects {
        let bytes = fs::read(record_folder.join(format!("after-{}", object.id)))?;
        let ((root, origin), size) = (case.root(name), bytes.len());
        let before = case.buffers[root].init.clone().unwrap_or_default();
        if before[origin..][..size] == bytes {
            continue;
        } else if size == before.len() {
            results.insert(root.to_owned(), bytes.into());
        } else {
            results.entry(root.to_owned()).or_insert(before)[origin..][..size].copy_from_slice(&bytes);
        }
    }
    Ok(results)
}

/// Builds the case for a recorded launch. An error is the reason why the launch is skipped.
pub fn case_from_record(record_folder: &Path, program: &Program, kernel: &str) -> Result<Converted> {
    ensure!(
        is_complete(record_folder, "before"),
        "the program ended before the launch's data had been read; make the program wait for its queues"
    );
    let Record { range, arguments } = toml::from_str(&fs::read_to_string(record_folder.join("launch"))?)?;
    let (mut case, module) = (program.case.clone(), program.module.as_ref());
    let spaces = module.and_then(|module| module.parameter_spaces(kernel)).unwrap_or_default();
    let types = module.and_then(|module| module.parameter_types(kernel)).unwrap_or_default();
    let names = module.and_then(|module| module.listed(kernel, "kernel_arg_name")).unwrap_or_default();
    let (mut args, mut objects) = (Vec::new(), Vec::<(&Object, String)>::new());
    for (index, Argument { type_name, value }) in arguments.iter().enumerate() {
        let type_name = types.get(index).unwrap_or(type_name).replace("unsigned ", "u");
        let (num, name) = (Num::named(&type_name), names.get(index).cloned().unwrap_or(format!("buffer{index}")));
        args.push(match value {
            // A null buffer may also be given by its size alone.
            Value::Room(size) if spaces.get(index).is_some_and(|space| *space != Space::Local) => {
                Arg::Bytes { bytes: vec![0; *size], addresses: Vec::new() }
            }
            Value::Room(size) => Arg::Local(*size),
            Value::Sampler([normalized, addressing, filter]) => {
                let addressing =
                    Addressing::from_code(*addressing).context("a sampler has an unknown addressing mode")?;
                Arg::Sampler(Sampler { addressing, normalized: *normalized != 0, linear: *filter == FILTER_LINEAR })
            }
            Value::Bytes(bytes) => match num
                .filter(|num| !num.is_vector() && num.size() as usize == bytes.len() && !type_name.ends_with('*'))
            {
                Some(num) => Arg::Scalar(num.scalar, num.scalar.read(bytes)),
                None => Arg::Bytes { bytes: bytes.clone(), addresses: Vec::new() },
            },
            Value::Memory(object) => Arg::buffer(match objects.iter().find(|(other, _)| other.id == object.id) {
                Some((_, earlier)) => earlier.clone(),
                None => {
                    case.buffers.insert(
                        name.clone(),
                        buffer(object, fs::read(record_folder.join(format!("before-{}", object.id)))?, num)?,
                    );
                    objects.push((object, name.clone()));
                    name
                }
            }),
        });
    }
    join_sub_buffers(&mut case, &objects);
    case.steps.push(Action::Launch(Launch { kernel: kernel.into(), range, args }).into());
    case.check_buffers()?;
    case.resolve().map_err(|bad| bad.cause)?;
    let results = is_complete(record_folder, "after").then(|| results(record_folder, &case, &objects)).transpose()?;
    Ok(Converted { case, results })
}
