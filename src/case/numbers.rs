//! Parses and prints the numbers in a case file.

use anyhow::{Context, Result, bail, ensure};
use toml::Value;

use crate::ir::Scalar;

/// The bits of `value` as a `scalar`.
pub fn parse_number(scalar: Scalar, value: &Value) -> Result<u64> {
    let bits = match value {
        Value::String(text) => parse_text(scalar, &text.trim().to_ascii_lowercase()),
        Value::Integer(number) => parse_text(scalar, &number.to_string()),
        Value::Float(number) if scalar.is_float() => Ok(scalar.float_bits(*number)),
        _ => bail!("{value} is not a number of type {scalar}"),
    };
    bits.with_context(|| format!("{value} is not a number of type {scalar}"))
}

fn parse_text(scalar: Scalar, text: &str) -> Result<u64> {
    let is_hex = text.contains("0x");
    match scalar {
        Scalar::Half => Ok(scalar.float_bits(f64::from_bits(parse_text(Scalar::Double, text)?))),
        Scalar::Float if is_hex => Ok(hexf_parse::parse_hexf32(text, false)?.to_bits().into()),
        Scalar::Double if is_hex => Ok(hexf_parse::parse_hexf64(text, false)?.to_bits()),
        Scalar::Float => Ok(text.parse::<f32>()?.to_bits().into()),
        Scalar::Double => Ok(text.parse::<f64>()?.to_bits()),
        _ => {
            let number = if is_hex { i128::from_str_radix(&text.replacen("0x", "", 1), 16)? } else { text.parse()? };
            // A hexadecimal number is a bit pattern, so it may set the sign bit.
            let (lowest, highest) = (scalar.lowest(), if is_hex { scalar.unsigned() } else { scalar }.highest());
            ensure!((lowest..=highest).contains(&number), "it is outside {lowest} to {highest}");
            Ok(scalar.wrap(number as u64))
        }
    }
}

/// The shortest decimal that reads back as the same value.
pub fn show_number(scalar: Scalar, bits: u64) -> String {
    match scalar {
        Scalar::Half | Scalar::Float => format!("{:?}", scalar.to_float(bits) as f32),
        Scalar::Double => format!("{:?}", f64::from_bits(bits)),
        _ => scalar.to_integer(bits).to_string(),
    }
}

/// `bits` as a TOML value that [`parse_number`] reads back exactly, or `None` for a NaN, whose payload would be lost.
pub fn number_to_toml(scalar: Scalar, bits: u64) -> Option<String> {
    let text = show_number(scalar, bits);
    let bare = match scalar.is_float() {
        true if scalar.to_float(bits).is_nan() => return None,
        // TOML reads a double, and double rounding can give a different float.
        true => text.parse().is_ok_and(|double| scalar.float_bits(double) == bits),
        false => text.parse::<i64>().is_ok(),
    };
    Some(if bare { text } else { format!("\"{text}\"") })
}
