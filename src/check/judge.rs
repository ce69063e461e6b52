//! Verdicts, as pure functions of a case and an outcome.

use itertools::Itertools;

use crate::case::{
    Buffer, Case, Mismatch, Outcome, Output, Phase, Printed, RUNAWAY_MEMORY, Verdict, WrongValue, show_number,
    without_private_folders,
};
use crate::identity::describe_crash;

/// Judges `outcome` against the expectation of `case`. A case without an expectation agrees with any outputs.
pub fn judge(case: &Case, outcome: &Outcome) -> Verdict {
    match outcome {
        Outcome::Ran(outputs) => {
            let is_right = |((_, buffer), output): ((&String, &Buffer), &Output)| {
                // Comparing bytes decides nearly every case. Only unknown bytes, tolerances and NaNs need a comparison
                // by element.
                let has_same_bytes = |expect: &crate::case::Expectation| output.bytes == expect.bytes;
                !output.stray_write
                    && (buffer.expect.as_ref().is_none_or(has_same_bytes)
                        || wrong_elements(buffer, output).next().is_none())
            };
            if case.compared().zip(outputs).all(is_right) && misprint(case, outputs).is_none() {
                Verdict::Agree
            } else {
                Verdict::WrongCode
            }
        }
        Outcome::Built => Verdict::Built,
        Outcome::Rejected { .. } => Verdict::Rejected,
        Outcome::ApiError { .. } | Outcome::Misfit(_) => Verdict::ApiError,
        Outcome::Died { phase, .. } | Outcome::OverMemoryLimit { phase } => match phase {
            Phase::Build => Verdict::BuildCrash,
            Phase::Run => Verdict::RunCrash,
        },
        Outcome::Silent { .. } => Verdict::Hang,
        Outcome::Unsupported(_) => Verdict::Skip,
    }
}

/// The first line that `printf` got wrong, quoted beside the expected line.
fn misprint(case: &Case, outputs: &[Output]) -> Option<String> {
    let (expected, output) =
        case.printed.as_ref().zip(outputs.last()).filter(|(it, output)| !it.admits(&output.bytes))?;
    let actual = Printed::new(String::from_utf8_lossy(&output.bytes).into(), expected.interleaved);
    let mut lines =
        expected.text.split_inclusive('\n').zip_longest(actual.text.split_inclusive('\n')).map(|it| it.or_default());
    let (expected, actual) = lines.find(|(expected, actual)| expected != actual).unwrap_or_default();
    Some(format!("{:?}, not {expected:?}", console::truncate_str(actual, 200, "…")))
}

/// If the element has an error bound, returns a text in brackets that gives the actual error and the allowed error.
fn excess(buffer: &Buffer, index: usize, expected: u64, actual: u64) -> Option<String> {
    let (scalar, ends) = (buffer.scalar, buffer.bounds_of(index)?);
    Some(match ends.map(|end| scalar.ulps_between(expected, end)) {
        // Next to a power of two the bounds differ in ulps, so only the bound that was exceeded is shown.
        [Some(below), Some(above)] if below.abs_diff(above) <= below.min(above) => {
            let error =
                scalar.ulps_between(expected, actual).map(|ulps| format!("{ulps} ulp off; ")).unwrap_or_default();
            let is_above = scalar.approximate(actual) > scalar.approximate(expected);
            format!(" ({error}{} ulp allowed)", if is_above { above } else { below })
        }
        // A count of ulps from the rounded result could seem to be within a bound that is measured from the exact result.
        _ => format!(" ({} to {} allowed)", show_number(scalar, ends[0]), show_number(scalar, ends[1])),
    })
}

/// Returns `bytes`, which lie at offset `start` in `buffer`, with zero for each byte that has no single right value.
fn defined<'a>(buffer: &Buffer, start: usize, bytes: &'a [u8]) -> std::borrow::Cow<'a, [u8]> {
    match buffer
        .expect
        .as_ref()
        .and_then(|expect| expect.known.get(start..start + bytes.len()))
        .filter(|it| it.contains(&false))
    {
        Some(known) => bytes.iter().zip(known).map(|(&byte, &known)| byte * u8::from(known)).collect(),
        None => bytes.into(),
    }
}

fn hash(buffer: &Buffer, bytes: &[u8]) -> blake3::Hash {
    blake3::hash(&defined(buffer, 0, bytes))
}

/// The BLAKE3 hash of the defined bytes of all outputs.
pub fn digest(case: &Case, outputs: &[Output]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    case.compared()
        .zip(outputs)
        .for_each(|((_, buffer), output)| _ = hasher.update(hash(buffer, &output.bytes).as_bytes()));
    case.printed.iter().zip(outputs.last()).for_each(|(it, output)| _ = hasher.update(&it.canonical(&output.bytes)));
    hasher.finalize()
}

/// The index of each wrong element, with the expected and the actual bits.
pub(super) fn wrong_elements<'a>(
    buffer: &'a Buffer,
    output: &'a Output,
) -> impl Iterator<Item = (usize, u64, u64)> + 'a {
    let (scalar, width) = (buffer.scalar, buffer.scalar.size() as usize);
    let expected = buffer.expect.iter().flat_map(move |expect| expect.bytes.chunks(width));
    expected
        .zip(output.bytes.chunks(width))
        .enumerate()
        .filter(|(_, (expected, actual))| expected != actual)
        .filter_map(move |(index, (expected, actual))| {
            let (expected, actual) = (scalar.read(expected), scalar.read(&defined(buffer, index * width, actual)));
            (!buffer.admits(index, expected, actual)).then_some((index, expected, actual))
        })
}

/// How the outputs of `outcome` differ from the expectation of `case`.
pub fn mismatch(case: &Case, outcome: &Outcome) -> Mismatch {
    const VALUES_PER_BUFFER: usize = 4;
    let outputs = outcome.outputs().unwrap_or_default();
    let mut mismatch = Mismatch { misprint: misprint(case, outputs), ..Mismatch::default() };
    for ((name, buffer), output) in case.compared().zip(outputs) {
        let mut wrong = wrong_elements(buffer, output);
        mismatch.values.extend(wrong.by_ref().take(VALUES_PER_BUFFER).map(|(index, expected, actual)| {
            let excess = excess(buffer, index, expected, actual).unwrap_or_default();
            WrongValue { buffer: name.clone(), index, scalar: buffer.scalar, expected, actual, excess }
        }));
        let more = wrong.count();
        mismatch.remarks.extend((more > 0).then(|| format!("{name}: {more} more of {}", buffer.count)));
        mismatch.remarks.extend(output.stray_write.then(|| format!("{name}: bytes outside it were written")));
    }
    mismatch
}

/// The wrong values, or the driver's error message.
pub fn details(case: &Case, outcome: &Outcome) -> String {
    format!("{}{}", evidence(outcome), mismatch(case, outcome))
}

/// The driver's error message for a failure other than a wrong value, without the names of private folders.
pub fn evidence(outcome: &Outcome) -> String {
    without_private_folders(&driver_message(outcome))
}

fn driver_message(outcome: &Outcome) -> String {
    const LINES: usize = 40;
    match outcome {
        Outcome::Ran(_) | Outcome::Built => String::new(),
        Outcome::Rejected { log } => {
            let from_error = log.lines().position(|line| line.to_lowercase().contains("error")).unwrap_or(0);
            log.lines().skip(from_error).take(LINES).join("\n")
        }
        Outcome::ApiError { call, code, stderr } => {
            let messages = stderr.lines().filter(|line| !line.trim().is_empty() && !line.ends_with(" generated."));
            [format!("{call} gave {code}")].into_iter().chain(messages.take(LINES).map(str::to_owned)).join("\n")
        }
        Outcome::Died { phase, status, stderr } => describe_crash(*phase, status, stderr),
        Outcome::Silent { phase, calls } if calls.is_empty() => phase.silence(),
        Outcome::Silent { phase, calls } => format!("{}: {calls} did not return", phase.silence()),
        Outcome::OverMemoryLimit { phase } => format!("{RUNAWAY_MEMORY} in the {phase} phase"),
        Outcome::Misfit(text) | Outcome::Unsupported(text) => text.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identity::Symptom;

    #[test]
    fn evidence_has_no_private_folders_and_keeps_its_symptom() {
        let home = dirs::home_dir().unwrap();
        let log = format!("error: /tmp/clfuzz-worker-a1/k.cl: no /usr/x.h in {}/lib/libcl.so", home.display());
        let shown = evidence(&Outcome::Rejected { log: log.clone() });
        assert_eq!(shown, "error: …/k.cl: no /usr/x.h in …/lib/libcl.so");
        assert_eq!(Symptom::new(Verdict::Rejected, &shown), Symptom::new(Verdict::Rejected, &log));
    }
}
