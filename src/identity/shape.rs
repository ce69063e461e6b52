//! The shape of a bug: the traits that the reducer could not remove from its case.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use itertools::Itertools;

use super::traits::{Class, Library, Trait, Traits, traits};
use crate::case::Case;
use crate::emit;
use crate::generate::{Feature, Selection, seeded};
use crate::ir::Scalar;

const CONTROL_FLOW: [&str; 4] = ["loop", "switch", "goto", "barrier"];
/// A bug counts as one of a whole library once it has examples with this many built-ins of that library.
const MIN_BUILT_INS_OF_A_LIBRARY: usize = 3;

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
        // These shapes are slow to generate, and are dense in operations that are rare in other code.
        let without = [Feature::Folds, Feature::InlinePtx, Feature::Chains].map(|it| it.to_string());
        let selection = Selection::parse(&[], &without).expect("these are features");
        let cases = (0..48).map(|index| seeded(0, index, &selection).case);
        cases.flat_map(|case| traits(&case).into_iter().map(|it| it.name).unique()).counts()
    });
    COUNTS.get(name).copied().unwrap_or(0)
}

/// The traits of `case` in the order in which they are likely to matter to a bug: built-ins, constructs and operators,
/// and the rarer before the more common.
pub fn ranked_traits(case: &Case) -> Vec<Trait> {
    let rank = |it: &Trait| (!it.is_self_contained(), it.class, frequency(it.name));
    traits(case).into_iter().sorted_by_key(rank).collect()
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
        let has_other_operator = all.iter().any(|it| it.class == Class::Operator && !it.is_filler());
        let matters =
            |it: &Trait| it.class != Class::Operator || (operators_matter && !(has_other_operator && it.is_filler()));
        // A way or a query needs some step to go with, and any transfer will do.
        let has_runtime_part = !case.all_ways().is_empty() || case.steps.iter().any(|step| !step.queries.is_empty());
        let parts = all
            .into_iter()
            .filter(matters)
            .filter(|it| !(has_runtime_part && ["copy", "fill"].contains(&it.name)))
            .sorted_by_key(|it| (it.class != Class::Function, frequency(it.name)))
            .collect();
        let source_hash = case.ir().is_none().then(|| blake3::hash(emit::source(case).as_bytes()));
        Shape { parts, edge: edge(case).filter(|_| has_function), source_hash }
    }

    /// The shape that `shapes`, the examples of one bug, have in common if the bug's built-in is incidental: they call several
    /// built-ins of one library, and all need a construct of the first. That shape has any built-in of the library.
    pub fn library_wide(shapes: &[&Shape]) -> Option<Shape> {
        let first = shapes.first()?;
        let function = first.functions().exactly_one().ok().filter(|it| it.library.is_some())?.family();
        let calls = shapes.iter().filter_map(|shape| shape.functions().exactly_one().ok());
        let names = calls.filter(|it| function.matches_instance(it, &[])).map(|it| it.name).unique().count();
        let is_common =
            |part: &&Trait| part.class == Class::Construct && shapes.iter().all(|it| it.parts.contains(part));
        let parts = [function].into_iter().chain(first.parts.iter().filter(is_common).copied()).collect_vec();
        (names >= MIN_BUILT_INS_OF_A_LIBRARY && parts.len() > 1).then_some(Shape {
            parts,
            edge: None,
            source_hash: None,
        })
    }

    pub fn is_library_wide(&self) -> bool {
        self.functions().any(|function| function.is_family)
    }

    pub fn functions(&self) -> impl Iterator<Item = &Trait> {
        self.parts.iter().filter(|part| part.class == Class::Function)
    }

    pub fn function_names(&self) -> impl Iterator<Item = &'static str> {
        self.functions().map(|function| function.name).dedup()
    }

    /// The names of the built-ins in `present` that are the shape's own or belong to the library of one. Returns `None` unless
    /// each built-in of the shape has such a relative.
    pub fn relatives_in(&self, present: &Traits) -> Option<Vec<&'static str>> {
        let relatives = |own: &Trait| present.iter().filter(|it| own.family().matches_instance(it, &[])).collect_vec();
        let lists = self.functions().map(relatives).collect_vec();
        lists.iter().all(|list| !list.is_empty()).then(|| lists.concat().iter().map(|it| it.name).collect())
    }

    /// The names of the built-ins, with the name of its library in place of each built-in that belongs to one.
    pub(super) fn libraries(&self) -> BTreeSet<Result<Library, &'static str>> {
        self.functions().map(|function| function.library.ok_or(function.name)).collect()
    }

    /// Whether the shapes would be equal if the built-ins of one library were all the same function.
    pub fn differs_only_within_a_library(&self, other: &Shape) -> bool {
        let rest = |shape: &Shape| shape.parts.iter().filter(|it| it.class != Class::Function).copied().collect_vec();
        self.libraries() == other.libraries() && self.libraries().iter().any(Result::is_ok) && rest(self) == rest(other)
    }

    /// Whether neither case calls a built-in that the other does not, and both expect the same kind of edge value.
    pub fn calls_the_same_as(&self, other: &Shape) -> bool {
        self.edge == other.edge && self.function_names().eq(other.function_names())
    }

    pub fn has_constructs_of(&self, other: &Shape) -> bool {
        let is_construct = |it: &&Trait| it.class == Class::Construct;
        self.parts.iter().filter(is_construct).eq(other.parts.iter().filter(is_construct))
    }

    /// Whether the case only computes with operators and built-ins, perhaps in loops and branches.
    pub fn is_only_arithmetic(&self) -> bool {
        let is_plain = |it: &Trait| it.class != Class::Construct || ["swizzle", "loop", "branch"].contains(&it.name);
        !self.parts.is_empty() && self.parts.iter().all(is_plain)
    }

    /// Whether both cases need the same operators and built-ins, whatever their types.
    pub fn has_operations_of(&self, other: &Shape) -> bool {
        let names = |shape: &Shape| -> BTreeSet<&str> {
            shape.parts.iter().filter(|it| it.class != Class::Construct && !it.is_filler()).map(|it| it.name).collect()
        };
        !names(self).is_empty() && names(self) == names(other)
    }

    pub fn has_self_contained_part(&self) -> bool {
        self.parts.iter().any(Trait::is_self_contained)
    }

    /// The parts without which a case cannot have the bug. A reduced case often keeps operators beside a construct, and
    /// control flow around a self-contained part, merely to make the wrong value visible.
    fn required_parts(&self) -> impl Iterator<Item = &Trait> {
        let has_core = self.has_self_contained_part() && !self.is_library_wide();
        let needs_operators = self.parts.iter().all(|it| it.class == Class::Operator || it.name == "swizzle");
        self.parts.iter().filter(move |it| match it.class {
            Class::Operator => needs_operators,
            _ => !(has_core && ["loop", "branch"].contains(&it.name)),
        })
    }

    /// Whether `present` has every part that the bug requires. The scalar types in `types` count as interchangeable.
    pub fn is_subset_of(&self, present: &Traits, types: &[Scalar]) -> bool {
        let is_present = |part: &Trait| present.iter().any(|it| part.matches_instance(it, types));
        self.source_hash.is_none() && !self.parts.is_empty() && self.required_parts().all(is_present)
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
