//! `clfuzz init`: a first case for someone's own kernel.

use std::path::Path;

use anstream::println;
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde_json::json;
use toml::Value;

use super::args::Init;
use super::{Exit, print_json};
use crate::case::{CASE_FILE, Case, Code, Range, read_source, write_file};
use crate::check::{Lab, evidence};
use crate::driver::{KernelSignature, Parameter};
use crate::ir::{Scalar, Space};
use crate::report::quoted;

/// Elements for each work-item, which leaves room for kernels that take several each.
const ELEMENTS_PER_ITEM: u64 = 4;
/// Random integers are below this, so they can index any of the buffers.
const LEAST_ELEMENTS: u64 = 128;
/// For a struct, whose size no query tells.
const GUESSED_BYTES: u64 = 64;

pub fn run(args: &Init, json: bool) -> Result<Exit> {
    let path = args.source.with_file_name(CASE_FILE);
    ensure!(!path.exists(), "{}: it exists already; edit it, or remove it first", path.display());
    let case =
        Case { std: args.std, options: args.options.clone(), ..Case::new(Code::Text(read_source(&args.source)?)) };
    let kernels = signatures(args, &case).with_context(|| args.source.display().to_string())?;
    let names = || kernels.iter().map(|kernel| &kernel.name).join(", ");
    let chosen =
        kernels.iter().filter(|kernel| args.kernel.as_ref().is_none_or(|name| *name == kernel.name)).exactly_one();
    let kernel =
        chosen.map_err(|_| anyhow!("{}: choose a kernel with --kernel; it has {}", args.source.display(), names()))?;
    write_file(&path, case_text(args, kernel)?.as_bytes())?;
    if let Err(error) = Case::load(&path) {
        std::fs::remove_file(&path)?;
        return Err(error);
    }
    if json {
        print_json(json!({ "case": path.display().to_string(), "kernel": kernel.name }));
    } else {
        println!(
            "Wrote {}. Its sizes and arguments are guesses; check them, and then: clfuzz replay {}",
            path.display(),
            quoted(&path)
        );
    }
    Ok(Exit::Clean)
}

/// From the first device that builds the source.
fn signatures(args: &Init, case: &Case) -> Result<Vec<KernelSignature>> {
    let (lab, _) = Lab::open(&args.devices.settings())?;
    let mut cause = None;
    for device in lab.devices.iter().filter(|device| case.lacking(&device.info.capabilities).is_none()) {
        match lab.signatures(device, case)? {
            Ok(kernels) if kernels.is_empty() => cause = Some("it has no kernel".into()),
            Ok(kernels) => return Ok(kernels),
            Err(failure) => _ = cause.get_or_insert(format!("it builds on no device:\n{}", evidence(&failure))),
        }
    }
    bail!(cause.unwrap_or("no device has what it needs".into()))
}

fn range(args: &Init, kernel: &KernelSignature) -> Range {
    let required =
        kernel.required_size.map(|size| size[..size.iter().rposition(|&it| it > 1).unwrap_or(0) + 1].to_vec());
    let given = Some(args.local.clone()).filter(|local| !local.is_empty()).or(required);
    let default_global = given.as_ref().map_or(vec![64], |local| {
        local.iter().enumerate().map(|(d, size)| size * if d == 0 { 4 } else { 1 }).collect()
    });
    let global = if args.global.is_empty() { default_global } else { args.global.clone() };
    let most = if global.len() == 1 { 16 } else { 4 };
    let dividing = |size: &u64| (1..=most).rev().find(|local| size.is_multiple_of(*local)).unwrap_or(1);
    let local = given.map_or_else(
        || global.iter().map(dividing).collect(),
        |local| local.into_iter().pad_using(global.len(), |_| 1).collect(),
    );
    Range { global, local: Some(local), offset: None }
}

fn case_text(args: &Init, kernel: &KernelSignature) -> Result<String> {
    let range = range(args, kernel);
    let name = Path::new(args.source.file_name().unwrap_or_default())
        .to_str()
        .context("the kernel's file name is not UTF-8")?;
    let mut lines =
        vec!["# Without `expect`, every buffer is compared across devices and levels.".into(), "format = 1".into()];
    lines.extend([format!("source = {}", Value::from(name)), format!("std = \"{}\"", args.std)]);
    lines.extend((!args.options.is_empty()).then(|| format!("options = {}", Value::from(args.options.as_str()))));
    let mut values = Vec::new();
    for (index, parameter) in kernel.parameters.iter().enumerate() {
        let Parameter { name, type_name, space, read_only } = parameter;
        let (num, key) = (parameter.num(), Value::from(name.as_str()));
        let size = num.map_or(GUESSED_BYTES, |num| num.size().into());
        let value = match (space, num) {
            (Space::Local, _) => format!("local = {}", range.group_items().saturating_mul(size * ELEMENTS_PER_ITEM)),
            (Space::Private, Some(num)) if !num.is_vector() && num.scalar.is_float() => format!("{num} = 1.5"),
            (Space::Private, Some(num)) if !num.is_vector() => {
                format!("{num} = {}", i128::from(range.global[0]).min(num.scalar.highest()))
            }
            (Space::Private, Some(num)) => {
                let one = num.scalar.bytes(num.scalar.number(1)).collect_vec();
                format!("hex = \"{}\"", hex::encode(one.repeat(size as usize / one.len())))
            }
            (Space::Private, None) => {
                eprintln!("warning: give the bytes of `{type_name} {name}` in place of hex = \"00\"");
                "hex = \"00\"".into()
            }
            _ => {
                let scalar = num.map_or(Scalar::UChar, |num| num.scalar);
                let count = range
                    .items()
                    .saturating_mul(ELEMENTS_PER_ITEM)
                    .max(LEAST_ELEMENTS)
                    .saturating_mul(size / u64::from(scalar.size()));
                lines.push(format!("\n[buffers.{key}]\ntype = \"{scalar}\"\ncount = {count}"));
                lines.push(format!("init = {{ random = {} }}", u64::from(args.seed) * 1000 + index as u64));
                lines.extend((scalar.is_float() && !read_only).then(|| format!("ulps = {}", args.ulps)));
                format!("buffer = {key}")
            }
        };
        values.push(format!("    {{ {value} }}, # {}", format!("{type_name} {name}").escape_debug()));
    }
    lines.push(format!("\n[[steps]]\nlaunch = {}", Value::from(kernel.name.as_str())));
    lines.push(format!("global = {:?}\nlocal = {:?}", range.global, range.local.unwrap_or_default()));
    lines.push(format!("args = [\n{}\n]\n", values.join("\n")));
    Ok(lines.join("\n"))
}
