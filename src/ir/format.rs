//! `printf` format strings.

use serde::{Deserialize, Serialize};

use super::{Num, Scalar};

/// One conversion specifier. Its length modifier and vector size are derived from its operand's type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Specifier {
    pub flags: String,
    pub width: Option<u8>,
    pub precision: Option<u8>,
    pub letter: char,
    /// The literal that `%s` takes in place of an operand.
    pub text: String,
}

impl Specifier {
    pub fn takes_operand(&self) -> bool {
        !matches!(self.letter, 's' | '%')
    }

    /// Whether C defines the behaviour of this specifier for an operand of type `operand`.
    pub fn fits(&self, operand: Option<Num>) -> bool {
        let (flags, fits) = match (self.letter, operand) {
            ('%', None) => ("", self.width.is_none() && self.precision.is_none()),
            ('s', None) => ("-", self.text.bytes().all(|it| it.is_ascii_alphanumeric() || b" %,.".contains(&it))),
            ('c', Some(ty)) => ("-", ty == Num::INT && self.precision.is_none()),
            ('d' | 'i', Some(ty)) => ("-+ 0", ty.scalar.is_signed()),
            ('u', Some(ty)) => ("-0", ty.scalar == ty.scalar.unsigned()),
            ('o' | 'x' | 'X', Some(ty)) => ("-#0", ty.scalar == ty.scalar.unsigned()),
            ('f' | 'F' | 'e' | 'E' | 'g' | 'G', Some(ty)) => {
                ("-+ #0", matches!(ty.scalar, Scalar::Float | Scalar::Double))
            }
            _ => ("", false),
        };
        fits && self.width != Some(0) && self.flags.chars().all(|flag| flags.contains(flag))
    }

    /// The specifier's text in a format string, such as `%.1v4hlf`.
    pub fn text_for(&self, operand: Option<Num>) -> String {
        let number = |start: &str, number: Option<u8>| number.map(|it| format!("{start}{it}")).unwrap_or_default();
        let lanes = number("v", operand.map(|ty| ty.lanes).filter(|&lanes| lanes > 1));
        let length = operand.map_or("", |ty| match ty.scalar.size() {
            _ if ty.scalar.is_float() && !ty.is_vector() => "",
            1 => "hh",
            2 => "h",
            4 if ty.is_vector() => "hl",
            4 => "",
            _ => "l",
        });
        format!(
            "%{}{}{}{lanes}{length}{}",
            self.flags,
            number("", self.width),
            number(".", self.precision),
            self.letter
        )
    }
}

/// Pairs each specifier with its operand, or with `None` if the specifier takes no operand.
pub fn with_operands<T>(
    format: &[Specifier],
    operands: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = (&Specifier, Option<T>)> {
    let mut operands = operands.into_iter();
    format.iter().map(move |specifier| (specifier, specifier.takes_operand().then(|| operands.next()).flatten()))
}
