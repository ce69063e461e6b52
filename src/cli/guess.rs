//! Guesses the arguments of a kernel from its signature and its code.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use strum::VariantArray;
use toml::Value;

use super::args::Init;
use crate::case::{CASE_FILE, Image, Range};
use crate::driver::Parameter;
use crate::ir::{ChannelOrder, ChannelType, ImageKind, Num, Scalar, Space};
use crate::tools::{Layout, Module};

/// The number of buffer elements for each work-item, which leaves room for kernels that process several at once.
const ELEMENTS_PER_ITEM: u64 = 4;
/// The smallest buffer. Random integers are below this number, so they are valid indices into any buffer.
const MIN_ELEMENTS: u64 = 128;
/// A buffer also has room for a square matrix whose side is the first global size, up to this many elements.
const MAX_SQUARE_ELEMENTS: u64 = 1 << 16;
/// The size assumed for a struct whose size is not known.
const GUESSED_BYTES: u64 = 64;

#[derive(Default)]
pub struct Guess {
    /// The TOML keys of the argument.
    pub value: String,
    /// The TOML lines of the argument's buffer, if it has one.
    pub buffer: Vec<String>,
    pub reason: String,
}

pub struct Guesser<'a> {
    pub args: &'a Init,
    pub range: &'a Range,
    pub kernel: &'a str,
    pub module: Option<&'a Module>,
}

fn value(value: String, reason: impl Into<String>) -> Guess {
    Guess { value, reason: reason.into(), buffer: Vec::new() }
}

/// The bytes of `count` objects in hexadecimal. Every field holds a number from 1 to 7, in the field's own type.
fn objects_as_hex(layout: &Layout, count: u64) -> String {
    let mut bytes = vec![0; (layout.size * count) as usize];
    for (index, &(at, scalar)) in (0..count).cartesian_product(&layout.scalars) {
        let number = scalar.bytes(scalar.number(1 + (index % 7) as i64)).collect_vec();
        bytes[(index * layout.size + at) as usize..][..number.len()].copy_from_slice(&number);
    }
    hex::encode(bytes)
}

impl Guesser<'_> {
    fn size(&self, axis: usize) -> u64 {
        self.range.global.get(axis).copied().unwrap_or(1)
    }

    /// Guesses an integer from the parameter's name, and returns the reason for the guess.
    fn integer(&self, name: &str) -> (u64, &'static str) {
        let name = name.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match () {
            () if has(&["off", "start", "begin", "first", "border", "pad"])
                || ["x", "y", "z"].contains(&name.as_str()) =>
            {
                (0, "an offset")
            }
            () if has(&["inc", "step", "halo", "radius", "iter", "depth", "batch"]) => (1, "a step or a small count"),
            () if has(&["height", "rows"]) || name == "h" => (self.size(1), "the second global size"),
            () => (self.size(0), "the first global size"),
        }
    }

    fn image(&self, kind: ImageKind, key: &Value, seed: u64) -> Guess {
        let calls = |suffix: &str| {
            self.module
                .is_some_and(|it| it.calls(&format!("read_image{suffix}")) || it.calls(&format!("write_image{suffix}")))
        };
        let channel = [("f", ChannelType::Float), ("ui", ChannelType::Unsigned8), ("i", ChannelType::Signed8)];
        let channel = channel.into_iter().find(|(suffix, _)| calls(suffix)).map_or(ChannelType::Float, |it| it.1);
        let size = (0..kind.axes()).map(|axis| self.size(axis).max(if axis == 2 { 2 } else { 1 }) as usize).collect();
        let image = Image { kind, order: ChannelOrder::Rgba, channel, size };
        let buffer = vec![
            format!("type = \"{}\"\ncount = {}", channel.in_memory(), image.elements()),
            format!("image = {}", Value::try_from(&image).expect("plain data")),
            format!("init = {{ random = {seed} }}"),
        ];
        Guess {
            value: format!("buffer = {key}"),
            buffer,
            reason: format!("RGBA of {channel}, a pixel for each work-item"),
        }
    }

    fn buffer(&self, parameter: &Parameter, num: Option<Num>, layout: Option<Layout>, seed: u64) -> Guess {
        let square = self.size(0).saturating_pow(2).min(MAX_SQUARE_ELEMENTS);
        let elements = self.range.items().saturating_mul(ELEMENTS_PER_ITEM).max(MIN_ELEMENTS).max(square);
        let (scalar, size) =
            (num.map_or(Scalar::UChar, |num| num.scalar), layout.as_ref().map_or(GUESSED_BYTES, |it| it.size));
        let count = elements.saturating_mul(size / u64::from(scalar.size()));
        let (init, contents) = match layout.filter(|_| num.is_none() && count <= 4 << 20) {
            Some(layout) => (format!("hex = \"{}\"", objects_as_hex(&layout, elements)), "with fields from 1 to 7"),
            None => (format!("random = {seed}"), "at random"),
        };
        let mut buffer = vec![format!("type = \"{scalar}\"\ncount = {count}"), format!("init = {{ {init} }}")];
        if scalar.is_float() && !parameter.read_only {
            let given = [("rtol", self.args.rtol), ("atol", self.args.atol)].into_iter().filter(|(_, it)| *it != 0.0);
            buffer.push(format!("ulps = {}", self.args.ulps));
            buffer.extend(given.map(|(key, value)| format!("{key} = {}", Value::from(value))));
        }
        Guess {
            value: format!("buffer = {}", Value::from(parameter.name.as_str())),
            buffer,
            reason: format!("{elements} elements, {contents}"),
        }
    }

    pub fn guess(&self, index: usize, parameter: &Parameter) -> Result<Guess> {
        let Parameter { name, type_name, space, is_opaque, .. } = parameter;
        // A driver reports types as the source spells them, while clang resolves typedefs.
        let types = self.module.and_then(|module| module.parameter_types(self.kernel)).unwrap_or_default();
        let (resolved_type, seed) =
            (types.get(index).unwrap_or(type_name), u64::from(self.args.seed) * 1000 + index as u64);
        let num = Num::named(resolved_type);
        let layout = num.map(Layout::from).or_else(|| self.module?.parameter_layout(self.kernel, index));
        if let Some(&kind) = ImageKind::VARIANTS.iter().find(|kind| kind.to_string() == *resolved_type) {
            return Ok(self.image(kind, &name.as_str().into(), seed));
        }
        Ok(match (space, num.filter(|num| !num.is_vector())) {
            _ if resolved_type == "sampler_t" => {
                value("sampler = { addressing = \"clamp-to-edge\" }".into(), "the nearest pixel, clamped")
            }
            _ if *is_opaque => {
                bail!("`{type_name} {name}`: a case cannot pass a pipe, a queue, or a depth or multisample image")
            }
            (Space::Local, _) => {
                let size = layout.map_or(GUESSED_BYTES, |it| it.size) * ELEMENTS_PER_ITEM;
                value(
                    format!("local = {}", self.range.group_items().saturating_mul(size)),
                    "four elements for each work-item",
                )
            }
            (Space::Private, Some(num)) if num.scalar.is_float() => value(format!("{num} = 1.5"), "any number"),
            (Space::Private, Some(num)) => {
                let (number, reason) = self.integer(name);
                value(format!("{num} = {}", i128::from(number).min(num.scalar.highest())), reason)
            }
            (Space::Private, None) => {
                let unknown = || {
                    format!("`{type_name} {name}`: its size is not known; install clang, or write {CASE_FILE} by hand")
                };
                value(format!("hex = \"{}\"", objects_as_hex(&layout.with_context(unknown)?, 1)), "1 in every field")
            }
            (Space::Global | Space::Constant | Space::Generic, _) => self.buffer(parameter, num, layout, seed),
        })
    }
}
