//! Converts the shim's record of one launch into a case.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;

use crate::case::{
    Access, Action, Arg, Buffer, Case, Code, Headers, Image, Launch, Level, Range, Route, Within, split_search_path,
};
use crate::check::unit;
use crate::ir::{Addressing, ChannelOrder, ChannelType, ImageKind, Num, Sampler, Scalar, Space};
use crate::tools::Module;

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

fn program(record_folder: &Path) -> Result<Case> {
    let (options, search) = split_search_path(&String::from_utf8_lossy(&fs::read(record_folder.join("options"))?));
    let (versions, options): (Vec<&str>, Vec<&str>) =
        options.split_whitespace().partition(|word| word.starts_with("-cl-std="));
    let std = versions
        .last()
        .map_or(Ok(Default::default()), |word| word["-cl-std=".len()..].parse())
        .context("its -cl-std")?;
    // A case runs at both optimisation levels, whichever level the program chose.
    let options = options.into_iter().filter(|word| *word != "-cl-opt-disable").join(" ");
    if let Ok(module) = fs::read(record_folder.join("module")) {
        return Ok(Case { route: Route::Module, options, ..Case::new(Code::Text(module)) });
    }
    let (source, supplied_headers) = (fs::read(record_folder.join("source"))?, record_folder.join("given"));
    for header in (0..).map_while(|at| fs::read(record_folder.join(format!("header-{at}"))).ok()) {
        let (name, text) = header.splitn(2, |&byte| byte == b'\n').collect_tuple().context("a header has no name")?;
        let name = Path::new(OsStr::from_bytes(name));
        ensure!(name.components().all(|it| matches!(it, Component::Normal(_))), "a header is named {}", name.display());
        fs::create_dir_all(supplied_headers.join(name).with_file_name(""))
            .and_then(|()| fs::write(supplied_headers.join(name), text))?;
    }
    let folder = Path::new(OsStr::from_bytes(&fs::read(record_folder.join("folder"))?)).to_owned();
    let search = search.iter().map(|it| folder.join(it)).chain([folder.clone()]).collect_vec();
    let headers = Headers::gather(&supplied_headers.join("kernel.cl"), &source, &options, &search)?;
    Ok(Case { std, options, headers, ..Case::new(Code::Text(source)) })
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

/// Builds the case for a recorded launch. An error is the reason why the launch is skipped.
pub fn case_from_record(record_folder: &Path, kernel: &str) -> Result<Case> {
    if let Ok(reason) = fs::read_to_string(record_folder.join("skipped")) {
        bail!(reason);
    }
    let is_complete = fs::read(record_folder.join("complete")).is_ok_and(|flag| flag == [1]);
    ensure!(
        is_complete,
        "the program ended before the device reached this launch; make the program wait for its queues"
    );
    let (Record { range, arguments }, mut case) =
        (toml::from_str(&fs::read_to_string(record_folder.join("launch"))?)?, program(record_folder)?);
    let module = Module::of(&unit(&case, Level::O0));
    let spaces = module.as_ref().and_then(|module| module.parameter_spaces(kernel)).unwrap_or_default();
    let types = module.as_ref().and_then(|module| module.parameter_types(kernel)).unwrap_or_default();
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
                        buffer(object, fs::read(record_folder.join(object.id.to_string()))?, num)?,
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
    Ok(case)
}
