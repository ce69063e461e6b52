//! The tables of families, which are written in the TOML files beside this one.

use std::collections::HashMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;

use super::syntax::Template;
use crate::generate::Dice;
use crate::ir::Scalar;

/// A pattern that optimisers rewrite, with the relations among its constants and the ways to miss it narrowly.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    #[serde(skip)]
    pub name: String,
    /// The scalar types, or the classes `signed`, `unsigned`, `integer` and `floating`, separated by spaces.
    types: String,
    /// The assignments that draw the constants.
    #[serde(default, rename = "where")]
    pub constants: String,
    /// In a fold family, all the forms compute the same value.
    pub forms: Vec<String>,
    #[serde(default)]
    pub misses: Vec<String>,
    /// For an array loop, the most elements of one array that one iteration needs.
    pub stride: Option<u32>,
}

fn load(files: &[&str]) -> Vec<Family> {
    let parse = |text: &&str| toml::from_str::<IndexMap<String, Family>>(text).expect("a table of families is valid");
    files.iter().flat_map(parse).map(|(name, family)| Family { name, ..family }).collect()
}

pub static FOLDS: LazyLock<Vec<Family>> = LazyLock::new(|| {
    load(&[
        include_str!("families/arithmetic.toml"),
        include_str!("families/bytes.toml"),
        include_str!("families/casts.toml"),
        include_str!("families/comparisons.toml"),
        include_str!("families/floats.toml"),
        include_str!("families/logic.toml"),
        include_str!("families/minmax.toml"),
        include_str!("families/recurrences.toml"),
        include_str!("families/shifts.toml"),
    ])
});
pub static MODIFIERS: LazyLock<Vec<Family>> = LazyLock::new(|| load(&[include_str!("modifiers.toml")]));
pub static ARRAY_LOOPS: LazyLock<Vec<Family>> = LazyLock::new(|| load(&[include_str!("array_loops.toml")]));

impl Family {
    /// The families that `--with` and `--without` can name.
    pub fn all() -> impl Iterator<Item = &'static Family> {
        FOLDS.iter().chain(ARRAY_LOOPS.iter())
    }

    pub fn takes(&self, scalar: Scalar) -> bool {
        self.types.split(' ').any(|word| match word {
            "signed" => scalar.is_signed(),
            "unsigned" => !scalar.is_signed() && !scalar.is_float(),
            "integer" => !scalar.is_float(),
            "floating" => scalar.is_float(),
            name => name.parse() == Ok(scalar),
        })
    }
}

/// The token that one instance has drawn for each `$NAME`. A digit after the name asks for a separate draw.
#[derive(Default)]
pub struct Choices(HashMap<&'static str, &'static str>);

impl Choices {
    /// Replaces each `$NAME` in `text`, and parses the result.
    pub fn parse(&mut self, text: &'static str, dice: &mut Dice) -> Template {
        static TABLE: LazyLock<HashMap<String, String>> =
            LazyLock::new(|| toml::from_str(include_str!("choices.toml")).expect("the table of choices is valid"));
        let mut parts = text.split('$');
        let mut expanded = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|it: char| it.is_ascii_uppercase() || it.is_ascii_digit());
            let name = &part[..part.len() - rest.len()];
            let options = || TABLE[name.trim_end_matches(char::is_numeric)].split(' ').collect_vec();
            expanded.extend([*self.0.entry(name).or_insert_with(|| dice.pick(&options())), rest]);
        }
        Template::parse(&expanded)
    }
}
