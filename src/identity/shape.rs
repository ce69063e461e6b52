//! The shape of a bug: the traits that the reducer could not remove from its case.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::traits::{Class, Trait, Traits, traits};
use crate::case::Case;
use crate::emit;
use crate::generate::{Selection, seeded};
use crate::ir::Scalar;

/// The operators that the reducer substitutes for others, or needs to carry a value to the output.
const FILLER_OPERATORS: [&str; 3] = ["add", "xor", "cast"];
const CONTROL_FLOW: [&str; 4] = ["loop", "switch", "goto", "barrier"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The traits, with built-in functions first, and rarer traits before more common ones.
    pub parts: Vec<Trait>,
    /// If the case calls a built-in, the kind of edge value that it expects, such as zero or the type's maximum.
    edge: Option<&'static str>,
    /// The hash of the source, which is all that identifies a kernel without IR.
    source_hash: Option<blake3::Hash>,
}

/// How many cases in a fixed sample of generated cases have the trait `name`.
fn frequency(name: &str) -> usize {
    static COUNTS: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
        let cases = (0..48).map(|index| seeded(0, index, &Selection::default()).case);
        cases.flat_map(|case| traits(&case).into_iter().map(|it| it.name).unique()).counts()
    });
    COUNTS.get(name).copied().unwrap_or(0)
}

fn edge(case: &Case) -> Option<&'static str> {
    let (scalar, expect) = case.buffers.values().find_map(|it| Some((it.scalar, it.expect.as_ref()?)))?;
    let bits = expect.bytes.chunks(scalar.size() as usize).map(|bytes| scalar.read(bytes)).all_equal_value().ok()?;
    let edges = match scalar.is_float() {
        true => [(scalar.to_float(bits) == 0.0, "zero"), (!scalar.to_float(bits).is_finite(), "not finite")],
        false => [
            (scalar.to_integer(bits) == scalar.highest(), "highest"),
            (bits != 0 && scalar.to_integer(bits) == scalar.lowest(), "lowest"),
        ],
    };
    edges.into_iter().find_map(|(holds, name)| holds.then_some(name))
}

impl Shape {
    pub fn of(case: &Case) -> Shape {
        let all = traits(case);
        let has_function = all.iter().any(|it| it.class == Class::Function);
        // In a case with a built-in or control flow, operators only compute the input data.
        let operators_matter = !has_function && !all.iter().any(|it| CONTROL_FLOW.contains(&it.name));
        let has_other_operator =
            all.iter().any(|it| it.class == Class::Operator && !FILLER_OPERATORS.contains(&it.name));
        let matters = |it: &Trait| {
            it.class != Class::Operator
                || (operators_matter && !(has_other_operator && FILLER_OPERATORS.contains(&it.name)))
        };
        let parts = all
            .into_iter()
            .filter(matters)
            .sorted_by_key(|it| (it.class != Class::Function, frequency(it.name)))
            .collect();
        let source_hash = case.ir().is_none().then(|| blake3::hash(emit::source(case).as_bytes()));
        Shape { parts, edge: edge(case).filter(|_| has_function), source_hash }
    }

    pub fn functions(&self) -> impl Iterator<Item = &Trait> {
        self.parts.iter().filter(|part| part.class == Class::Function)
    }

    pub fn function_names(&self) -> impl Iterator<Item = &'static str> {
        self.functions().map(|function| function.name).dedup()
    }

    /// Whether `present` has every part of this shape. The scalar types in `types` count as interchangeable.
    pub fn is_subset_of(&self, present: &Traits, types: &[Scalar]) -> bool {
        let is_present = |part: &Trait| present.iter().any(|it| part.matches_instance(it, types));
        self.source_hash.is_none() && !self.parts.is_empty() && self.parts.iter().all(is_present)
    }

    pub fn summary(&self) -> String {
        self.summary_of(usize::MAX)
    }

    /// The names of the first `count` parts.
    pub fn summary_of(&self, count: usize) -> String {
        match self.source_hash {
            Some(_) => "a hand-written kernel".into(),
            None if self.parts.is_empty() => "a plain store".into(),
            None => self.parts.iter().map(Trait::to_string).unique().take(count).join(", "),
        }
    }
}
