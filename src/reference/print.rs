//! Formats the output of one `printf` specifier.

use itertools::Itertools;

use super::Fault;
use super::fault::refuse_if;
use crate::ir::{Scalar, Specifier};

/// Whether `value` can be rounded to `decimals` decimal places without a tie.
fn rounds_without_tie(value: f64, decimals: i32) -> bool {
    (value * 10f64.powi(decimals)).fract() != 0.5
        && (decimals >= 0 || value % 10f64.powi(-decimals) != 5.0 * 10f64.powi(-decimals - 1))
}

fn exponent_of(value: f64, decimals: usize) -> i32 {
    format!("{value:.decimals$e}").split_once('e').and_then(|(_, exponent)| exponent.parse().ok()).unwrap_or(0)
}

/// Formats a float without its sign. C guarantees only a limited number of digits and does not say how ties round, so
/// long values and ties are refused.
fn float_digits(specifier: &Specifier, value: f64) -> Result<String, Fault> {
    refuse_if(value >= 4096.0 || (value * 64.0).fract() != 0.0, Fault::UnspecifiedFloat)?;
    let (precision, keeps_point) = (specifier.precision.unwrap_or(6).into(), specifier.flags.contains('#'));
    let (is_general, significant) = (specifier.letter.eq_ignore_ascii_case(&'g'), usize::max(precision, 1));
    let (is_scientific, decimals) = match (specifier.letter.to_ascii_lowercase(), exponent_of(value, significant - 1)) {
        ('g', exponent) if exponent < significant as i32 => (false, (significant as i32 - 1 - exponent) as usize),
        ('g', _) => (true, significant - 1),
        (letter, _) => (letter == 'e', precision),
    };
    let shift = if is_scientific { exponent_of(value, 20) } else { 0 };
    refuse_if(!rounds_without_tie(value, decimals as i32 - shift), Fault::UnspecifiedFloat)?;
    let text = if is_scientific { format!("{value:.decimals$e}") } else { format!("{value:.decimals$}") };
    let mut digits = text.split('e').next().unwrap_or_default().to_owned();
    if is_general && !keeps_point && digits.contains('.') {
        digits = digits.trim_end_matches('0').trim_end_matches('.').into();
    }
    digits.extend((keeps_point && !digits.contains('.')).then_some('.'));
    Ok(digits + &if is_scientific { format!("e{:+03}", exponent_of(value, decimals)) } else { String::new() })
}

fn integer_digits(specifier: &Specifier, value: u128) -> String {
    let digits = match specifier.letter {
        _ if value == 0 => String::new(),
        'o' => format!("{value:o}"),
        'x' | 'X' => format!("{value:x}"),
        _ => value.to_string(),
    };
    let has_octal_prefix = specifier.letter == 'o' && specifier.flags.contains('#');
    let min_digits = usize::from(specifier.precision.unwrap_or(1)).max(digits.len() + usize::from(has_octal_prefix));
    format!("{digits:0>min_digits$}")
}

fn padded(specifier: &Specifier, prefix: &str, body: &str, allows_zero_padding: bool) -> String {
    let width = usize::from(specifier.width.unwrap_or(0));
    match (specifier.flags.contains('-'), specifier.flags.contains('0') && allows_zero_padding) {
        (true, _) => format!("{:<width$}", format!("{prefix}{body}")),
        (false, true) => format!("{prefix}{body:0>0$}", width.saturating_sub(prefix.len())),
        (false, false) => format!("{:>width$}", format!("{prefix}{body}")),
    }
}

fn format_lane(specifier: &Specifier, ty: Scalar, bits: u64) -> Result<String, Fault> {
    if specifier.letter == 'c' {
        refuse_if(!(0x21..0x7F).contains(&bits), Fault::Domain)?;
        return Ok(padded(specifier, "", &char::from(bits as u8).to_string(), false));
    }
    let (is_negative, digits) = match ty.is_float() {
        true => (ty.to_float(bits).is_sign_negative(), float_digits(specifier, ty.to_float(bits).abs())?),
        false => (ty.to_integer(bits) < 0, integer_digits(specifier, ty.to_integer(bits).unsigned_abs())),
    };
    let has = |flag: char| specifier.flags.contains(flag);
    let has_hex_prefix = has('#') && bits != 0 && matches!(specifier.letter, 'x' | 'X');
    let prefixes = [(is_negative, "-"), (has('+'), "+"), (has(' '), " "), (has_hex_prefix, "0x")];
    let prefix = prefixes.into_iter().find_map(|(applies, prefix)| applies.then_some(prefix)).unwrap_or("");
    let text = padded(specifier, prefix, &digits, ty.is_float() || specifier.precision.is_none());
    Ok(if specifier.letter.is_uppercase() { text.to_uppercase() } else { text })
}

pub fn printed(specifier: &Specifier, operand: Option<(Scalar, &[u64])>) -> Result<String, Fault> {
    let Some((ty, lanes)) = operand else {
        let text = if specifier.letter == '%' { "%" } else { &specifier.text };
        let length = specifier.precision.map_or(text.len(), |limit| text.len().min(limit.into()));
        return Ok(padded(specifier, "", &text[..length], false));
    };
    lanes.iter().map(|&bits| format_lane(specifier, ty, bits)).process_results(|mut lanes| lanes.join(","))
}
