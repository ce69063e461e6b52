//! The memory layout of an LLVM type: its size, its alignment and the offsets of its scalars.

use regex::regex;

use crate::ir::{Num, Scalar};

/// The scalars of a type larger than this are not listed, and none of its bytes counts as padding.
const MAX_LISTED_BYTES: u64 = 1 << 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub size: u64,
    align: u64,
    /// The byte offset and type of each scalar. LLVM does not say which integers are signed.
    pub scalars: Vec<(u64, Scalar)>,
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    regex!(r"<\{|\}>|[%\w.]+|[^\s,]").find_iter(text).map(|token| token.as_str())
}

impl From<Scalar> for Layout {
    fn from(scalar: Scalar) -> Layout {
        Layout { size: scalar.size().into(), align: scalar.size().into(), scalars: vec![(0, scalar)] }
    }
}

impl From<Num> for Layout {
    fn from(num: Num) -> Layout {
        Layout::from(num.scalar).vector(num.lanes.into())
    }
}

impl Layout {
    /// The layout of the type that `text` starts with. Named types are looked up in the IR text `module`. A struct
    /// that holds a pointer has no known layout.
    pub fn of(text: &str, module: &str) -> Option<Layout> {
        let mut rest = tokens(text);
        Layout::parse(rest.next()?, &mut rest, module)
    }

    fn vector(self, lanes: u64) -> Layout {
        let size = self.size * lanes.next_power_of_two();
        Layout { size, align: size, scalars: self.repeated(lanes) }
    }

    fn repeated(&self, count: u64) -> Vec<(u64, Scalar)> {
        let count = if self.size.saturating_mul(count) > MAX_LISTED_BYTES { 0 } else { count };
        (0..count)
            .flat_map(|index| self.scalars.iter().map(move |&(at, scalar)| (index * self.size + at, scalar)))
            .collect()
    }

    fn parse<'a>(first: &str, rest: &mut impl Iterator<Item = &'a str>, module: &str) -> Option<Layout> {
        Some(match first {
            "[" | "<" => {
                let count: u64 = rest.next()?.parse().ok()?;
                let element = Layout::parse(rest.nth(1)?, rest, module)?;
                rest.next().filter(|end| ["]", ">"].contains(end))?;
                match first {
                    "<" => element.vector(count),
                    _ => Layout {
                        size: element.size.checked_mul(count)?,
                        align: element.align,
                        scalars: element.repeated(count),
                    },
                }
            }
            "{" | "<{" => {
                let mut record = Layout { size: 0, align: 1, scalars: Vec::new() };
                while let Some(field) = rest.next().filter(|token| !token.starts_with('}')) {
                    let field = Layout::parse(field, rest, module)?;
                    let align = if first == "<{" { 1 } else { field.align };
                    let start = record.size.next_multiple_of(align);
                    if !field.may_be_padding_at(start) {
                        record.scalars.extend(field.scalars.iter().map(|&(at, scalar)| (start + at, scalar)));
                    }
                    (record.size, record.align) = (start + field.size, record.align.max(align));
                }
                Layout { size: record.size.next_multiple_of(record.align), ..record }
            }
            "i8" => Scalar::Char.into(),
            "i16" => Scalar::Short.into(),
            "i32" => Scalar::Int.into(),
            "i64" => Scalar::Long.into(),
            "half" | "float" | "double" => first.parse::<Scalar>().ok()?.into(),
            name => {
                let definition = module.lines().find_map(|it| it.strip_prefix(name)?.strip_prefix(" = type "))?;
                Layout::of(Some(definition).filter(|it| !it.contains('*'))?, module)?
            }
        })
    }

    /// Whether this struct field, at offset `start`, may be padding. clang emits some padding as a byte array, which
    /// cannot be told from a `char` array that ends on an alignment boundary greater than its size.
    fn may_be_padding_at(&self, start: u64) -> bool {
        let is_bytes = self.align == 1 && self.size > 1 && self.scalars.iter().all(|(_, it)| *it == Scalar::Char);
        is_bytes && start > 0 && self.size < 1 << (start + self.size).trailing_zeros()
    }

    /// For each byte, whether it may be padding.
    pub fn padding(&self) -> Vec<bool> {
        let mut padding = vec![true; if self.size > MAX_LISTED_BYTES { 0 } else { self.size as usize }];
        for (at, scalar) in self.scalars.iter().filter(|_| self.size <= MAX_LISTED_BYTES) {
            padding[*at as usize..][..scalar.size() as usize].fill(false);
        }
        padding
    }
}
