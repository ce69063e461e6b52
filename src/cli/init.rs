//! `clfuzz init`: writes an initial case for the user's own kernel.

use std::path::Path;

use anstream::println;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use path_clean::PathClean;
use serde_json::json;
use toml::Value;

use super::args::Init;
use super::guess::{Guess, Guesser};
use super::{Exit, print_json};
use crate::case::{
    CASE_FILE, Case, Code, Headers, Level, Range, Std, read_code, search_option, split_search_path, write_file,
};
use crate::check::{Testbed, evidence, unit};
use crate::driver::{KernelSignature, Parameter, is_opaque_type};
use crate::ir::Space;
use crate::report::quoted;
use crate::tools::Module;

pub fn run(args: &Init, json: bool) -> Result<Exit> {
    let path = args.source.with_file_name(CASE_FILE);
    ensure!(!path.exists(), "{}: it exists already; edit it, or remove it first", path.display());
    let (code, (options, search)) = (read_code(&args.source)?, split_search_path(&args.options));
    let headers = Headers::gather(&args.source, &code, &options, &search)?;
    let case = Case { headers, options, ..Case::new(Code::Text(code)) };
    let (case, kernels) = in_oldest_version(args, case).with_context(|| args.source.display().to_string())?;
    let names = || kernels.iter().map(|kernel| &kernel.name).join(", ");
    let chosen =
        kernels.iter().filter(|kernel| args.kernel.as_ref().is_none_or(|name| *name == kernel.name)).exactly_one();
    let kernel =
        chosen.map_err(|_| anyhow!("{}: choose a kernel with --kernel; it has {}", args.source.display(), names()))?;
    let text = case_text(args, case.std, kernel, Module::of(&unit(&case, Level::O0)));
    write_file(&path, text.with_context(|| args.source.display().to_string())?.as_bytes())?;
    if let Err(error) = Case::load(&path) {
        std::fs::remove_file(&path)?;
        return Err(error);
    }
    if json {
        print_json(json!({ "case": path.display().to_string(), "kernel": kernel.name }));
    } else {
        println!(
            "Wrote {}. Its sizes and arguments are guesses; check them, and then: clfuzz replay {}{}",
            path.display(),
            quoted(&path),
            args.devices.flags()
        );
    }
    Ok(Exit::Clean)
}

/// Returns `case` in the most widely supported version of the language in which it builds, with its kernels' signatures.
fn in_oldest_version(args: &Init, case: Case) -> Result<(Case, Vec<KernelSignature>)> {
    let versions = args.std.map_or(vec![Std::Cl12, Std::Cl30, Std::Cl20], |std| vec![std]);
    let cases = versions.into_iter().map(|std| Case { std, ..case.clone() });
    // A driver may accept more than a version has, so the versions that clang accepts come first.
    let cases = cases.sorted_by_cached_key(|case| Module::of(&unit(case, Level::O0)).is_none());
    let attempts = cases.map(|case| signatures(args, &case).map(|kernels| (case, kernels)));
    attempts.find_or_first(Result::is_ok).expect("there is a version")
}

/// The kernels' signatures, from the first device that builds the source. Later targets are not loaded.
fn signatures(args: &Init, case: &Case) -> Result<Vec<KernelSignature>> {
    let (settings, mut cause, mut has_any_device, mut has_capable_device) =
        (args.devices.settings(), None, false, false);
    for testbed in settings.drivers()?.into_iter().map(|target| Testbed::of([target], settings.clone())) {
        has_any_device |= !testbed.devices.is_empty();
        for device in testbed.devices.iter().filter(|device| device.lacks(case).is_none()) {
            has_capable_device = true;
            match testbed.signatures(device, case)? {
                Ok(kernels) if kernels.is_empty() => cause = Some("it has no kernel".into()),
                Ok(kernels) => return Ok(kernels),
                Err(failure) => _ = cause.get_or_insert(format!("it builds on no device:\n{}", evidence(&failure))),
            }
        }
    }
    if !has_any_device {
        // With no device, this call fails with the reason why each target cannot be used.
        Testbed::open(&settings)?;
    }
    // If only clang accepts the source, use its signatures, so that `replay` can show that the drivers wrongly reject
    // it.
    let from_clang =
        |module: Module| module.kernels().iter().map(|kernel| signature_from_clang(&module, kernel)).collect();
    let kernels: Option<Vec<_>> = Module::of(&unit(case, Level::O0))
        .filter(|it| has_capable_device && it.has_no_undefined_functions())
        .and_then(from_clang);
    kernels.filter(|kernels| !kernels.is_empty()).context(cause.unwrap_or("no device has what it needs".into()))
}

fn signature_from_clang(module: &Module, kernel: &str) -> Option<KernelSignature> {
    let (names, qualifiers) =
        (module.listed(kernel, "kernel_arg_name")?, module.listed(kernel, "kernel_arg_type_qual")?);
    let all = itertools::izip!(names, module.parameter_types(kernel)?, module.parameter_spaces(kernel)?, qualifiers);
    let parameters = all.map(|(name, type_name, space, qualifiers)| Parameter {
        is_opaque: is_opaque_type(&type_name) || qualifiers.contains("pipe"),
        read_only: space == Space::Constant || qualifiers.contains("const"),
        name,
        type_name,
        space,
    });
    let required = module
        .listed(kernel, "reqd_work_group_size")
        .and_then(|it| it.iter().flat_map(|size| size.parse()).collect_array());
    Some(KernelSignature { name: kernel.into(), parameters: parameters.collect(), required_size: required })
}

fn range(args: &Init, kernel: &KernelSignature, dimensions: usize) -> Range {
    let required =
        kernel.required_size.map(|size| size[..size.iter().rposition(|&it| it > 1).unwrap_or(0) + 1].to_vec());
    let given = Some(args.local.clone()).filter(|local| !local.is_empty()).or(required);
    let default_global = given.as_ref().map_or(vec![[64, 16, 8][dimensions - 1]; dimensions], |local| {
        local.iter().enumerate().map(|(d, size)| size * if d == 0 { 4 } else { 1 }).collect()
    });
    let global = if args.global.is_empty() { default_global } else { args.global.clone() };
    let max_local = if global.len() == 1 { 16 } else { 4 };
    let largest_divisor = |size: &u64| (1..=max_local).rev().find(|local| size.is_multiple_of(*local)).unwrap_or(1);
    let local = given.map_or_else(
        || global.iter().map(largest_divisor).collect(),
        |local| local.into_iter().pad_using(global.len(), |_| 1).collect(),
    );
    Range { global, local: Some(local), offset: None }
}

/// The build options, with `-I` paths made relative to the case's folder instead of the working directory.
fn options_relative_to_case(args: &Init) -> Result<String> {
    let (options, search) = split_search_path(&args.options);
    let folder = std::path::absolute(&args.source)?.with_file_name("").canonicalize()?;
    let moved = search.iter().map(|path| match path.canonicalize() {
        Ok(whole) if path.is_relative() => pathdiff::diff_paths(whole, &folder).unwrap_or_default().clean(),
        _ => path.clone(),
    });
    Ok(moved.map(|path| search_option(&path)).chain([options]).join(" ").trim().to_owned())
}

fn case_text(args: &Init, std: Std, kernel: &KernelSignature, module: Option<Module>) -> Result<String> {
    let range = range(args, kernel, module.as_ref().map_or(1, Module::dimensions));
    let guesser = Guesser { args, range: &range, kernel: &kernel.name, module: module.as_ref() };
    let name = Path::new(args.source.file_name().unwrap_or_default())
        .to_str()
        .context("the kernel's file name is not UTF-8")?;
    let mut lines =
        vec!["# Without `expect`, every buffer is compared across devices and levels.".into(), "format = 1".into()];
    lines.extend([format!("source = {}", Value::from(name)), format!("std = \"{std}\"")]);
    lines.extend(
        Some(options_relative_to_case(args)?)
            .filter(|it| !it.is_empty())
            .map(|it| format!("options = {}", Value::from(it))),
    );
    let mut values = Vec::new();
    for (index, parameter) in kernel.parameters.iter().enumerate() {
        let (Guess { value, buffer, reason }, Parameter { name, type_name, .. }) =
            (guesser.guess(index, parameter)?, parameter);
        lines.extend(
            (!buffer.is_empty()).then(|| format!("\n[buffers.{}]\n{}", Value::from(name.as_str()), buffer.join("\n"))),
        );
        let named = format!("{type_name} {name}: {reason}");
        eprintln!("guessed {}", named.escape_debug());
        values.push(format!("    {{ {value} }}, # {}", named.escape_debug()));
    }
    lines.push(format!("\n[[steps]]\nlaunch = {}", Value::from(kernel.name.as_str())));
    lines.push(format!("global = {:?}\nlocal = {:?}", range.global, range.local.unwrap_or_default()));
    lines.push(format!("args = [\n{}\n]\n", values.join("\n")));
    Ok(lines.join("\n"))
}
