//! Bytes in, a valid case with its expectation out.

mod builder;
mod calls;
mod chains;
mod dice;
mod expr;
mod features;
mod forms;
mod groups;
mod holders;
mod host;
mod idioms;
mod interface;
mod kernel;
mod large;
mod links;
mod liveness;
mod loops;
mod places;
mod repair;
mod stmt;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;

use std::collections::BTreeSet;

pub use features::{Feature, Selection};
pub use liveness::Liveness;
pub use repair::repair;

use crate::case::{Case, Route, Std};
use builder::Builder;
use dice::Dice;

/// Enough for all but the largest cases, which end early and stay valid.
const BYTES_PER_CASE: usize = 8192;

/// Shapes take turns, so that any run of this many consecutive indices holds the same mix.
pub const CYCLE: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Kernel,
    Host,
    Chains,
    /// With its row in the table of operations and types.
    Sweep(u64),
}

impl Shape {
    fn at(turn: u64, selection: &Selection) -> Shape {
        let (host, sweep) = (Shape::Host, Shape::Sweep(turn / 5));
        let is_aimed = |feature: Feature| selection.wants(feature) == Some(true);
        let has_rival = selection.wants_host() == Some(true) || is_aimed(Feature::Sweep);
        match (selection.wants_host(), selection.wants(Feature::Sweep)) {
            _ if is_aimed(Feature::Chains) && (!has_rival || turn.is_multiple_of(3)) => Shape::Chains,
            (Some(true), Some(true)) if turn % 2 == 1 => sweep,
            (Some(true), _) => host,
            (_, Some(true)) => Shape::Sweep(turn),
            (_, None) if turn % 5 == 4 => sweep,
            (None, _) if [1, 6, 8, 12, 17].contains(&(turn % CYCLE)) => host,
            _ if turn.is_multiple_of(5) && selection.wants(Feature::Chains).is_none() => Shape::Chains,
            _ => Shape::Kernel,
        }
    }
}

pub struct Generated {
    pub case: Case,
    pub features: BTreeSet<Feature>,
    /// How many operations or statements the reference objected to.
    pub repairs: usize,
}

/// Case `index` of `seed`, which nothing but this version and `selection` otherwise influence.
pub fn seeded(seed: u64, index: u64, selection: &Selection) -> Generated {
    let mut bytes = dice::stream(seed, index, BYTES_PER_CASE);
    // Each seed starts elsewhere in the sweep's table, and goes through it in order.
    let turn = (seed % (1 << 20) * 7919 * CYCLE).wrapping_add(index);
    bytes[..8].copy_from_slice(&turn.to_le_bytes());
    let mut generated = from_bytes(&bytes, selection);
    generated.case.note = format!("Case {index} of seed {seed}, from clfuzz {}.", env!("CARGO_PKG_VERSION"));
    generated
}

/// Any bytes give a case.
pub fn from_bytes(bytes: &[u8], selection: &Selection) -> Generated {
    let mut dice = Dice::new(bytes);
    let shape = Shape::at(dice.bits(), selection);
    let mut builder = Builder::new(dice, selection, shape == Shape::Host);
    let mut case = match shape {
        Shape::Kernel if builder.uses(Feature::Large) => builder.large_case(),
        Shape::Kernel => builder.kernel_case(),
        Shape::Chains => builder.chains_case(),
        Shape::Host => builder.host_case(),
        Shape::Sweep(row) => builder.sweep_case(row),
    };
    let routes = [
        (Feature::Spirv, Route::Spirv),
        (Feature::Binary, Route::Binary),
        (Feature::Link, Route::Link),
        (Feature::SpirvBackend, Route::SpirvBackend),
    ];
    case.route = routes.into_iter().find(|(feature, _)| builder.uses(*feature)).map_or(Route::Source, |(_, it)| it);
    if case.needs_version_2() || builder.dice.chance(4) {
        case.std = if builder.dice.chance(25) { Std::Cl20 } else { Std::Cl30 };
    }
    match repair(&mut case) {
        Ok(repairs) => Generated { case, features: builder.used, repairs },
        Err(fault) => {
            assert!(!bytes.is_empty(), "the smallest case is beyond repair: {fault}");
            debug_assert!(!matches!(fault, crate::reference::Fault::Invalid(_)), "{fault}");
            from_bytes(&bytes[..bytes.len() / 8], selection)
        }
    }
}
