//! A finding as a test for piglit's `cl-program-tester`.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::title;
use crate::case::{Action, Arg, Buffer, Case, Memory, Need, Route, show_number};
use crate::emit;
use crate::findings::Finding;
use crate::ir::{Expr, Kind, Scalar, Space, Stmt, validate};

/// The most elements listed for a buffer, because piglit's parser matches a whole line with one regular expression.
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

/// The lowest and the highest accepted bit pattern of a float element, each read as a signed integer.
fn accepted_range(buffer: &Buffer, element: usize, expected: u64) -> Result<[i128; 2]> {
    let (scalar, admits) = (buffer.scalar, |bits: u64| buffer.admits(element, expected, bits));
    let (sign_bit, infinity) = (1 << (scalar.bits() - 1), scalar.float_bits(f64::INFINITY));
    let (sign, magnitude) = (expected & sign_bit, expected & !sign_bit);
    ensure!(magnitude <= infinity, "a result is a NaN, whose bits are not fixed");
    ensure!(!admits(sign ^ sign_bit), "a result may be either positive or negative");
    let furthest = |mut outside: i128| {
        let mut inside = i128::from(magnitude);
        while inside.abs_diff(outside) > 1 {
            let middle = (inside + outside) / 2;
            *if admits(sign | middle as u64) { &mut inside } else { &mut outside } = middle;
        }
        inside - i128::from(sign)
    };
    Ok([furthest(-1), furthest(i128::from(infinity) + 1)])
}

/// A buffer's expected contents in each of two tests. Piglit's float tolerance lets any value pass, so floats are
/// compared as integers. Piglit has one tolerance for a whole buffer, so the first test checks each element's lower
/// bound, and the second test its upper bound.
fn expectations(buffer: &Buffer, expected: &[u8]) -> Result<[String; 2]> {
    let (scalar, integer) = (buffer.scalar, buffer.scalar.signed());
    let within = |tolerance: i128| if tolerance > 0 { format!(" tolerance {tolerance}") } else { String::new() };
    if !scalar.is_float() {
        ensure!(*buffer.tolerance.rtol == 0.0, "integers have a relative tolerance");
        let line = contents(scalar, expected)? + &within(*buffer.tolerance.atol as i128);
        return Ok([line.clone(), line]);
    }
    let elements = expected.chunks(scalar.size() as usize).enumerate();
    let ranges: Vec<_> = elements.map(|(at, bytes)| accepted_range(buffer, at, scalar.read(bytes))).try_collect()?;
    let tolerance = ranges.iter().map(|[low, high]| (high - low + 1) / 2).max().unwrap_or(0);
    let side = |centre: &dyn Fn(&[i128; 2]) -> i128| {
        let fits = ranges.iter().map(centre).all(|it| (integer.lowest()..=integer.highest()).contains(&it));
        ensure!(fits, "the tolerances of a buffer's elements differ too much");
        let bytes = ranges.iter().flat_map(|it| integer.bytes(centre(it) as u64));
        Ok(contents(integer, &bytes.collect_vec())? + &within(tolerance))
    };
    Ok([side(&|[low, _]| low + tolerance)?, side(&|[_, high]| high - tolerance)?])
}

/// The lines for a buffer in the first or the second test.
fn buffer(index: usize, name: &str, buffer: &Buffer, test: usize) -> Result<Vec<String>> {
    ensure!(buffer.memory == Memory::CopyHostPtr && buffer.within.is_none(), "`{name}` is not a plain buffer");
    ensure!(buffer.image.is_none(), "`{name}` is an image");
    let scalar = if buffer.scalar.is_float() { buffer.scalar.signed() } else { buffer.scalar };
    let zeros = vec![0; buffer.size()];
    let mut lines = vec![format!("arg_in: {index} {}", contents(scalar, buffer.init.as_deref().unwrap_or(&zeros))?)];
    if let Some(expect) = &buffer.expect {
        ensure!(!expect.known.contains(&false), "some bytes of `{name}` have no single correct value");
        lines.push(format!("arg_out: {index} {}", expectations(buffer, &expect.bytes)?[test]));
    }
    Ok(lines)
}

/// Writes a by-value argument as an integer vector of the same size, since a driver sees only the bytes.
fn by_value_argument(bytes: &[u8]) -> Result<String> {
    let fits = |scalar: &Scalar| [1, 2, 4, 8, 16].map(|lanes| lanes * scalar.size() as usize).contains(&bytes.len());
    let scalar = [Scalar::UInt, Scalar::ULong, Scalar::UChar].into_iter().find(fits);
    let scalar = scalar.with_context(|| format!("piglit has no type for an argument of {} bytes", bytes.len()))?;
    Ok(format!(
        "{} {}",
        scalar.with_lanes((bytes.len() / scalar.size() as usize) as u8),
        numbers(scalar, bytes).join(" ")
    ))
}

fn test(case: &Case, number: usize) -> Result<Vec<String>> {
    let Ok(Action::Launch(launch)) = case.steps.iter().exactly_one().map(|step| &step.action) else {
        bail!("it needs more of the host than one launch")
    };
    ensure!(!case.out_of_order && case.steps[0].queue == 0, "it needs an out-of-order queue or a second queue");
    ensure!(case.all_ways().is_empty() && case.steps[0].queries.is_empty(), "it needs further calls of the API");
    ensure!(launch.args.iter().flat_map(Arg::buffers).all_unique(), "it passes a buffer twice");
    let sizes = |key: &str, sizes: &Vec<u64>| format!("{key}: {}", sizes.iter().copied().pad_using(3, |_| 0).join(" "));
    let range = &launch.range;
    let mut lines = vec![format!("kernel_name: {}", launch.kernel), format!("dimensions: {}", range.global.len())];
    lines.push(sizes("global_size", &range.global));
    lines.extend(range.local.iter().map(|local| sizes("local_size", local)));
    lines.extend(range.offset.iter().map(|offset| sizes("global_offset", offset)));
    for (index, arg) in launch.args.iter().enumerate() {
        match arg {
            Arg::Buffer { name, .. } => lines.extend(buffer(index, name, &case.buffers[name], number)?),
            Arg::Local(size) => lines.push(format!("arg_in: {index} buffer uchar[{size}] NULL")),
            Arg::Scalar(scalar, bits) => {
                let scalar = if scalar.is_float() { scalar.unsigned() } else { *scalar };
                lines.push(format!("arg_in: {index} {scalar} {}", show_number(scalar, *bits)));
            }
            Arg::Bytes { bytes, addresses } if addresses.is_empty() => {
                lines.push(format!("arg_in: {index} {}", by_value_argument(bytes)?))
            }
            Arg::Sampler(_) => bail!("it passes a sampler"),
            Arg::Bytes { .. } | Arg::Keep => bail!("it passes SVM addresses"),
        }
    }
    Ok(lines)
}

/// Piglit gives each argument a buffer of its own. So a kernel that takes one buffer twice gets an offset of zero in place of the
/// second pointer, and adds that offset to the first pointer.
fn without_aliases(case: &Case) -> Option<Case> {
    let (mut case, launch) = (case.clone(), case.launches().exactly_one().ok()?);
    let program = case.ir_mut()?;
    let (kernel, mut offsets) = (program.kernel(&launch.kernel)?, Vec::new());
    let params = program.functions[kernel].params.clone();
    for (index, arg) in launch.args.iter().enumerate().filter(|(_, arg)| matches!(arg, Arg::Buffer { .. })) {
        let is_read_only = |at: &usize| program.variables[params[*at]].ty.as_pointer().is_some_and(|it| it.read_only);
        let first = launch.args.iter().positions(|other| other == arg).min_by_key(is_read_only)?;
        if first != index {
            let offset = program.declare(Scalar::UInt, Space::Private);
            let init = Some(Kind::Offset.of([Expr::var(params[first]), Expr::var(offset)]));
            program.functions[kernel].params[index] = offset;
            program.functions[kernel].body.insert(0, Stmt::Let { var: params[index], init });
            offsets.push(index);
        }
    }
    validate(program).ok().filter(|()| !offsets.is_empty())?;
    let launch = case.launches_mut().next()?;
    offsets.into_iter().for_each(|index| launch.args[index] = Arg::Scalar(Scalar::UInt, 0));
    Some(case)
}

/// The test's text, or why piglit cannot express it.
pub fn piglit(finding: &Finding) -> Result<Vec<u8>> {
    let Finding { case, found, facts, .. } = finding;
    let case = &without_aliases(case).unwrap_or_else(|| case.clone());
    ensure!(case.route == Route::Source, "it is not built straight from source");
    ensure!(case.earlier.is_empty(), "it needs earlier programs in the same process");
    ensure!(case.headers.files.is_empty(), "it has headers");
    ensure!(case.printed.is_none() && case.mistakes.is_empty(), "it checks printf output or invalid API calls");
    ensure!(case.environment.is_empty(), "it needs {} to be set", case.environment.keys().join(" and "));
    ensure!(
        facts.details.is_empty() || !facts.details.lines().all(|line| line.ends_with("were written")),
        "it writes outside a buffer"
    );
    let options = format!("{} {}", emit::build_options(case, found.last_level()), found.options);
    ensure!(!options.contains(['#', '\n']) && !options.contains("*/"), "its options would end piglit's comment");
    let one_line = |text: &str| {
        text.replace(['#', '`', '\\'], "").replace("*/", "* /").replace("/*", "/ *").split_whitespace().join(" ")
    };
    let mut lines = vec!["/*!".into(), "[config]".into(), format!("name: {}", one_line(&finding.id))];
    lines.push(format!(
        "clc_version_min: {}",
        case.std.max(crate::case::Std::Cl11).to_string().replace(['C', 'L', '.'], "")
    ));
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
    lines.push(format!("\n# {}", one_line(&title(finding))));
    // Piglit allows few punctuation characters in the name of a result.
    let section = |name: &str, test: Vec<String>| format!("[test]\nname: {}{name}\n{}", found.verdict, test.join("\n"));
    lines.push(match [test(case, 0)?, test(case, 1)?] {
        [first, second] if first == second => section("", first),
        [first, second] => format!("{}\n\n{}", section(" lower bounds", first), section(" upper bounds", second)),
    });
    Ok([(lines.join("\n") + "\n!*/\n\n").as_bytes(), &emit::code(case)].concat())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Selection, seeded};
    use crate::reference::{self, Options};

    #[test]
    fn a_kernel_that_takes_one_buffer_twice_computes_the_same_from_one_pointer() {
        let shapes = "host sweep chains math images sub-groups folds array-loops inline-ptx large";
        let selection =
            Selection::parse(&["aliasing".into()], &shapes.split(' ').map(Into::into).collect_vec()).unwrap();
        let mut rewritten_count = 0;
        for mut case in (0..40).map(|index| seeded(32, index, &selection).case) {
            case.steps.truncate(1);
            let Some(mut rewritten) = without_aliases(&case) else { continue };
            assert!([&mut case, &mut rewritten].into_iter().all(|it| reference::run(it, Options::default()).is_ok()));
            assert!(rewritten.buffers == case.buffers && rewritten.steps[0].action.buffers().iter().all_unique());
            rewritten_count += 1;
        }
        assert!(rewritten_count > 0);
    }
}
