//! A finding as a test for piglit's `cl-program-tester`.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::title;
use crate::case::{Action, Arg, Buffer, Case, Memory, Need, Route, Std, Verdict, show_number};
use crate::emit;
use crate::findings::Finding;
use crate::ir::Scalar;

/// Its parser matches a whole line with one regular expression.
const MAX_ELEMENTS: usize = 4096;

fn numbers(scalar: Scalar, bytes: &[u8]) -> Vec<String> {
    let spell = |bytes: &[u8]| show_number(scalar, scalar.read(bytes)).to_lowercase();
    bytes.chunks(scalar.size() as usize).map(spell).collect()
}

fn contents(scalar: Scalar, bytes: &[u8]) -> Result<String> {
    let all = numbers(scalar, bytes);
    ensure!(all.len() <= MAX_ELEMENTS || all.iter().all_equal(), "a buffer has over {MAX_ELEMENTS} elements");
    let listed = if all.len() > 1 && all.iter().all_equal() { format!("repeat {}", all[0]) } else { all.join(" ") };
    Ok(format!("buffer {scalar}[{}] {listed}", all.len()))
}

fn buffer(index: usize, name: &str, buffer: &Buffer) -> Result<Vec<String>> {
    ensure!(buffer.memory == Memory::CopyHostPtr && buffer.within.is_none(), "`{name}` is no plain buffer");
    ensure!(buffer.image.is_none(), "`{name}` is an image");
    let (scalar, expect) = (buffer.scalar, buffer.expect.as_ref());
    let mut buffer = buffer.clone();
    for (at, value) in expect.iter().flat_map(|it| it.bytes.chunks(scalar.size() as usize)).enumerate() {
        for end in buffer.bounds_of(at).into_iter().flatten() {
            let ulps = scalar.ulps_between(scalar.read(value), end).context("a bound is not finite")?;
            buffer.tolerance.ulps = buffer.tolerance.ulps.max(ulps.max(1));
        }
    }
    ensure!(expect.is_none_or(|it| !it.known.contains(&false)), "some bytes of `{name}` have no one right value");
    ensure!(*buffer.tolerance.rtol == 0.0, "`{name}` has a relative tolerance");
    let has_nan = expect.is_some_and(|it| {
        it.bytes.chunks(scalar.size() as usize).any(|it| scalar.approximate(scalar.read(it)).is_nan())
    });
    // Piglit takes the two zeros as equal, so floats go as their bits unless those are open.
    let scalar = if scalar.is_float() && !has_nan && buffer.tolerance.is_exact() { scalar.unsigned() } else { scalar };
    let tolerance = match (buffer.tolerance.ulps, *buffer.tolerance.atol) {
        (_, atol) if atol > 0.0 => format!(" tolerance {}", if scalar.is_float() { atol } else { atol.floor() }),
        (0, _) => String::new(),
        (ulps, _) => format!(" tolerance {ulps} ulp"),
    };
    let zeros = vec![0; buffer.count * scalar.size() as usize];
    let mut lines = vec![format!("arg_in: {index} {}", contents(scalar, buffer.init.as_deref().unwrap_or(&zeros))?)];
    for expect in expect.iter() {
        lines.push(format!("arg_out: {index} {}{tolerance}", contents(scalar, &expect.bytes)?));
    }
    Ok(lines)
}

/// Any value goes as a vector of its size, as a driver sees only the bytes.
fn by_value(bytes: &[u8]) -> Result<String> {
    let fits = |scalar: &Scalar| [1, 2, 4, 8, 16].map(|lanes| lanes * scalar.size() as usize).contains(&bytes.len());
    let scalar = [Scalar::UInt, Scalar::ULong, Scalar::UChar].into_iter().find(fits);
    let scalar = scalar.with_context(|| format!("no type of piglit's has the {} bytes of an argument", bytes.len()))?;
    Ok(format!("{} {}", scalar.times((bytes.len() / scalar.size() as usize) as u8), numbers(scalar, bytes).join(" ")))
}

fn test(case: &Case) -> Result<Vec<String>> {
    let Ok(Action::Launch(launch)) = case.steps.iter().exactly_one().map(|step| &step.action) else {
        bail!("it needs more of the host than one launch")
    };
    ensure!(!case.out_of_order && case.steps[0].queue == 0, "it needs another kind of queue, or a second");
    ensure!(launch.args.iter().flat_map(Arg::buffers).all_unique(), "it passes a buffer twice");
    let sizes = |key: &str, sizes: &Vec<u64>| format!("{key}: {}", sizes.iter().copied().pad_using(3, |_| 0).join(" "));
    let range = &launch.range;
    let mut lines = vec![format!("kernel_name: {}", launch.kernel), format!("dimensions: {}", range.global.len())];
    lines.push(sizes("global_size", &range.global));
    lines.extend(range.local.iter().map(|local| sizes("local_size", local)));
    lines.extend(range.offset.iter().map(|offset| sizes("global_offset", offset)));
    for (index, arg) in launch.args.iter().enumerate() {
        match arg {
            Arg::Buffer { name, .. } => lines.extend(buffer(index, name, &case.buffers[name])?),
            Arg::Local(size) => lines.push(format!("arg_in: {index} buffer uchar[{size}] NULL")),
            Arg::Scalar(scalar, bits) => {
                let scalar = if scalar.is_float() { scalar.unsigned() } else { *scalar };
                lines.push(format!("arg_in: {index} {scalar} {}", show_number(scalar, *bits)));
            }
            Arg::Bytes { bytes, addresses } if addresses.is_empty() => {
                lines.push(format!("arg_in: {index} {}", by_value(bytes)?))
            }
            Arg::Sampler(_) => bail!("it passes a sampler"),
            Arg::Bytes { .. } | Arg::Keep => bail!("it passes SVM addresses"),
        }
    }
    Ok(lines)
}

/// The test's text, or why piglit cannot express it.
pub fn piglit(finding: &Finding) -> Result<Vec<u8>> {
    let Finding { case, found, facts, .. } = finding;
    ensure!(case.route == Route::Source, "it is not built straight from source");
    ensure!(case.earlier.is_empty(), "it needs earlier programs in the same process");
    ensure!(case.headers.files.is_empty(), "it has headers");
    ensure!(case.printed.is_none() && case.mistakes.is_empty(), "it checks what is printed or refused");
    ensure!(case.environment.is_empty(), "it needs {} to be set", case.environment.keys().join(" and "));
    ensure!(
        found.verdict != Verdict::WrongCode || !facts.details.lines().all(|line| line.ends_with("were written")),
        "it writes outside a buffer"
    );
    let options = format!("{} {}", emit::build_options(case, found.last_level()), found.options);
    ensure!(!options.contains(['#', '\n']) && !options.contains("*/"), "its options would end piglit's comment");
    let one_line = |text: &str| {
        text.replace(['#', '`', '\\'], "").replace("*/", "* /").replace("/*", "/ *").split_whitespace().join(" ")
    };
    let mut lines = vec!["/*!".into(), "[config]".into(), format!("name: {}", one_line(&finding.id))];
    lines.push(format!("clc_version_min: {}", case.std.min(Std::Cl12).to_string().replace(['C', 'L', '.'], "")));
    lines.push(format!("build_options: {}", options.trim_end()));
    let doubles = case.needs().contains(&Need::Doubles).then(|| "cl_khr_fp64".to_owned());
    let needed =
        case.needs().into_iter().flat_map(|need| [need.pragmas(), need.extensions()].concat()).map(String::from);
    let extensions = doubles
        .into_iter()
        .chain(needed)
        .chain(case.extensions.clone())
        .filter(|it| it.starts_with("cl_"))
        .unique()
        .join(" ");
    lines.extend((!extensions.is_empty()).then(|| format!("require_device_extensions: {}", one_line(&extensions))));
    // Piglit allows few signs in the name of a result.
    lines.extend([format!("\n# {}", one_line(&title(finding))), "[test]".into(), format!("name: {}", found.verdict)]);
    lines.extend(test(case)?);
    Ok([(lines.join("\n") + "\n!*/\n\n").as_bytes(), &emit::code(case)].concat())
}
