//! `clfuzz init`: a first case for someone's own kernel.

use std::path::Path;

use anstream::println;
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use path_clean::PathClean;
use serde_json::json;
use toml::Value;

use super::args::Init;
use super::{Exit, print_json};
use crate::case::{
    CASE_FILE, Case, Code, Headers, Level, Range, read_code, search_option, split_search_path, write_file,
};
use crate::check::{Lab, evidence, unit};
use crate::driver::{KernelSignature, Parameter, is_opaque_type};
use crate::ir::{Num, Scalar, Space};
use crate::report::quoted;
use crate::tools::Module;

/// Elements for each work-item, which leaves room for kernels that take several each.
const ELEMENTS_PER_ITEM: u64 = 4;
/// Random integers are below this, so they can index any of the buffers.
const LEAST_ELEMENTS: u64 = 128;
/// For a struct behind a pointer, whose size no query tells.
const GUESSED_BYTES: u64 = 64;

pub fn run(args: &Init, json: bool) -> Result<Exit> {
    let path = args.source.with_file_name(CASE_FILE);
    ensure!(!path.exists(), "{}: it exists already; edit it, or remove it first", path.display());
    let (code, (options, search)) = (read_code(&args.source)?, split_search_path(&args.options));
    let headers = Headers::gather(&args.source, &code, &options, &search)?;
    let case = Case { headers, std: args.std, options, ..Case::new(Code::Text(code)) };
    let kernels = signatures(args, &case).with_context(|| args.source.display().to_string())?;
    let names = || kernels.iter().map(|kernel| &kernel.name).join(", ");
    let chosen =
        kernels.iter().filter(|kernel| args.kernel.as_ref().is_none_or(|name| *name == kernel.name)).exactly_one();
    let kernel =
        chosen.map_err(|_| anyhow!("{}: choose a kernel with --kernel; it has {}", args.source.display(), names()))?;
    let text = case_text(args, kernel, Module::of(&unit(&case, Level::O0)));
    write_file(&path, text.with_context(|| args.source.display().to_string())?.as_bytes())?;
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
    for device in lab.devices.iter().filter(|device| device.lacks(case).is_none()) {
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

/// The user typed paths from the current folder, and a case has them from its own.
fn options_from_case(args: &Init) -> Result<String> {
    let (options, search) = split_search_path(&args.options);
    let folder = std::path::absolute(&args.source)?.with_file_name("").canonicalize()?;
    let moved = search.iter().map(|path| match path.canonicalize() {
        Ok(whole) if path.is_relative() => pathdiff::diff_paths(whole, &folder).unwrap_or_default().clean(),
        _ => path.clone(),
    });
    Ok(moved.map(|path| search_option(&path)).chain([options]).join(" ").trim().to_owned())
}

fn case_text(args: &Init, kernel: &KernelSignature, module: Option<Module>) -> Result<String> {
    // A driver gives types as the source spells them, and clang without their typedefs.
    let types = module.as_ref().and_then(|module| module.parameter_types(&kernel.name)).unwrap_or_default();
    let mut struct_sizes = module.and_then(|module| module.struct_sizes(&kernel.name)).into_iter().flatten();
    let range = range(args, kernel);
    let name = Path::new(args.source.file_name().unwrap_or_default())
        .to_str()
        .context("the kernel's file name is not UTF-8")?;
    let mut lines =
        vec!["# Without `expect`, every buffer is compared across devices and levels.".into(), "format = 1".into()];
    lines.extend([format!("source = {}", Value::from(name)), format!("std = \"{}\"", args.std)]);
    lines.extend(
        Some(options_from_case(args)?).filter(|it| !it.is_empty()).map(|it| format!("options = {}", Value::from(it))),
    );
    let mut values = Vec::new();
    for (index, parameter) in kernel.parameters.iter().enumerate() {
        let Parameter { name, type_name, space, read_only, is_opaque } = parameter;
        let plain_type = types.get(index).unwrap_or(type_name);
        ensure!(
            !is_opaque && !is_opaque_type(plain_type),
            "`{type_name} {name}`: a case cannot pass an image, a sampler, a pipe or a queue"
        );
        let (num, key) = (Num::named(plain_type), Value::from(name.as_str()));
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
            (Space::Private, None) if plain_type == "half" => "hex = \"003e\"".into(),
            (Space::Private, None) => {
                let size = struct_sizes.next().filter(|_| !plain_type.starts_with("half")).with_context(|| {
                    format!("`{type_name} {name}`: its size is not known; install clang, or write {CASE_FILE} by hand")
                })?;
                eprintln!("warning: `{type_name} {name}` is all zeros; give its bytes in `hex`");
                format!("hex = \"{}\"", "00".repeat(size as usize))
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
                if scalar.is_float() && !read_only {
                    lines.push(format!("ulps = {}", args.ulps));
                    let given = [("rtol", args.rtol), ("atol", args.atol)].into_iter().filter(|(_, it)| *it != 0.0);
                    lines.extend(given.map(|(key, value)| format!("{key} = {}", Value::from(value))));
                }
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
