//! Generates a well-defined case, with its expected output, from a seed or from a fuzzer's bytes.

mod address_constants;
mod atomics;
mod builder;
mod c_forms;
mod calls;
mod chains;
mod dice;
mod expr;
mod extensions;
mod features;
mod folds;
mod groups;
mod host;
mod idioms;
mod images;
mod interface;
mod kernel;
mod large;
mod limits;
mod live_conditions;
mod liveness;
mod loops;
mod math;
mod places;
mod pointer_structs;
mod pointers;
mod printing;
mod repair;
mod spirv;
mod stmt;
mod stock;
mod sub_groups;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;
mod ways;

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;

pub use dice::{Dice, stream};
pub use features::{Feature, Selection};
pub use folds::Family;
pub use liveness::Liveness;
pub use repair::repair;

use strum::VariantArray;

use crate::case::{Case, Mistake, Need, Route, Std};
use crate::ir::Program;
use builder::Builder;

/// A hash of the generator's sources. A seed and an index stand for the same case only as long as this stays the same.
pub const VERSION: &str = env!("CLFUZZ_GENERATOR_VERSION");

/// The random bytes drawn for a seeded case. The largest cases run out of bytes, end early, and are still valid.
const BYTES_PER_CASE: usize = 8192;

/// Case shapes rotate with this period, so any `CYCLE` consecutive indices contain the same mix of shapes.
pub const CYCLE: u64 = 32;

/// The feature that decides the shape of each case in a cycle. `None` stands for an ordinary single kernel.
const SHAPES: [Option<Feature>; CYCLE as usize] = {
    let [kernel, host, chains, sweep] = [None, Some(Feature::Host), Some(Feature::Chains), Some(Feature::Sweep)];
    let [math, images, sub_groups] = [Some(Feature::Math), Some(Feature::Images), Some(Feature::SubGroups)];
    let [folds, array_loops, ptx] = [Some(Feature::Folds), Some(Feature::ArrayLoops), Some(Feature::InlinePtx)];
    [
        chains,
        host,
        kernel,
        folds,
        sweep,
        kernel,
        ptx,
        folds,
        array_loops,
        host,
        math,
        kernel,
        folds,
        images,
        ptx,
        folds,
        chains,
        host,
        kernel,
        folds,
        sweep,
        sub_groups,
        array_loops,
        kernel,
        folds,
        host,
        math,
        ptx,
        kernel,
        images,
        array_loops,
        folds,
    ]
};

/// The rare features of ordinary kernels. Asking for one of them asks for ordinary kernels, as if it were a shape.
const RARE_IN_KERNELS: [Feature; 6] = [
    Feature::SpecConstants,
    Feature::BitFields,
    Feature::DotProducts,
    Feature::FloatAtomics,
    Feature::AddressConstants,
    Feature::EndlessLoops,
];

/// Returns the shape of the case at position `turn`, and how many earlier cases have that shape.
fn shape_at(turn: u64, selection: &Selection) -> (Option<Feature>, u64) {
    let wants = |shape: Feature| if shape == Feature::Host { selection.wants_host() } else { selection.wants(shape) };
    let requested = SHAPES
        .into_iter()
        .flatten()
        .chain(RARE_IN_KERNELS)
        .unique()
        .filter(|&shape| wants(shape) == Some(true))
        .collect_vec();
    if let Some(at) = turn.checked_rem(requested.len() as u64) {
        return (Some(requested[at as usize]), turn / requested.len() as u64);
    }
    let (at, count) = ((turn % CYCLE) as usize, |shapes: &[Option<Feature>], shape| {
        shapes.iter().filter(|it| **it == shape).count() as u64
    });
    let earlier = turn / CYCLE * count(&SHAPES, SHAPES[at]) + count(&SHAPES[..at], SHAPES[at]);
    let prerequisites: &[Feature] = match SHAPES[at] {
        Some(Feature::Images) => &[Feature::Vectors, Feature::Floats],
        Some(Feature::Math) => &[Feature::Builtins, Feature::Floats],
        Some(Feature::SubGroups) => &[Feature::Collectives],
        Some(Feature::ArrayLoops) => &[Feature::Loops],
        _ => &[],
    };
    let has_prerequisites = prerequisites.iter().all(|&feature| selection.wants(feature) != Some(false));
    let suits_route = selection.wants(Feature::SpirvDirect) != Some(true)
        || !matches!(SHAPES[at], Some(Feature::Images | Feature::InlinePtx));
    (SHAPES[at].filter(|&shape| has_prerequisites && suits_route && wants(shape).is_none()), earlier)
}

pub struct Generated {
    pub case: Case,
    pub features: BTreeSet<Feature>,
    /// The names of the fold and loop families in the case.
    pub families: BTreeSet<&'static str>,
    /// How many operations or statements were repaired because the reference rejected them.
    pub repairs: usize,
    /// Whether the case has one of the few trivial programs that many host cases share.
    pub has_stock_kernels: bool,
}

/// Returns a random seed that is short enough to type, and that JSON holds exactly.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000_000
}

/// Returns case `index` of `seed`. The case depends only on the arguments and on the version of the generator.
pub fn seeded(seed: u64, index: u64, selection: &Selection) -> Generated {
    let mut bytes = dice::stream(seed, index, BYTES_PER_CASE);
    // Each seed starts at a different row of the sweep table, and visits the rows in a fixed order.
    let turn = (seed % (1 << 20) * 7919 * CYCLE).wrapping_add(index);
    bytes[..8].copy_from_slice(&turn.to_le_bytes());
    let mut generated = from_bytes(&bytes, selection);
    generated.case.note =
        format!("Case {index} of seed {seed}, from clfuzz {} with generator {VERSION}.", env!("CARGO_PKG_VERSION"));
    generated
}

/// Returns the case that `bytes` encode. Every byte string encodes a valid case.
pub fn from_bytes(bytes: &[u8], selection: &Selection) -> Generated {
    let mut dice = Dice::new(bytes);
    let (shape, row) = shape_at(dice.bits(), selection);
    let mut builder = Builder::new(dice, selection, shape == Some(Feature::Host));
    let shaped = match shape {
        Some(Feature::Chains) => Some(builder.chains_case()),
        Some(shape @ (Feature::Folds | Feature::InlinePtx)) => builder.folds_case(shape),
        Some(Feature::ArrayLoops) => builder.array_loops_case(),
        Some(Feature::Host) => Some(builder.host_case()),
        Some(Feature::Sweep) => builder.sweep_case(row),
        Some(Feature::Math) => builder.math_case(row),
        Some(Feature::Images) => {
            let has_queries = builder.permits(Feature::Queries) && builder.dice.chance(30);
            builder.enabled.extend(has_queries.then_some(Feature::Queries));
            Some(builder.image_case())
        }
        Some(Feature::SubGroups) => Some(builder.sub_group_case()),
        _ => None,
    };
    let mut case = shaped
        .unwrap_or_else(|| if builder.uses(Feature::Large) { builder.large_case() } else { builder.kernel_case() });
    if builder.uses(Feature::Refusals) {
        case.mistakes = (0..3).map(|_| builder.dice.pick(Mistake::VARIANTS)).unique().collect();
    }
    let routes = [
        (Feature::Spirv, Route::Spirv),
        (Feature::Binary, Route::Binary),
        (Feature::Link, Route::Link),
        (Feature::SpirvBackend, Route::SpirvBackend),
        (Feature::SpirvDirect, Route::SpirvDirect),
    ];
    let is_possible = |route: Route| match route {
        Route::SpirvDirect => case.ir().is_some_and(Program::has_direct_spirv),
        _ => !route.is_translated() || case.needs().into_iter().all(Need::has_spirv_form),
    };
    let mut routes = routes.into_iter().sorted_by_key(|(feature, _)| selection.wants(*feature) != Some(true));
    let route = routes.find(|(feature, route)| builder.has(*feature) && is_possible(*route) && builder.uses(*feature));
    case.route = route.map_or(Route::Source, |(_, it)| it);
    if case.std < Std::Cl20 && (case.needs_version_2() || (!builder.has_stock_kernels && builder.dice.chance(4))) {
        case.std = if !builder.has_stock_kernels && builder.dice.chance(25) { Std::Cl20 } else { Std::Cl30 };
    }
    match repair(&mut case).and_then(|repairs| builder.settle_live_conditions(&mut case).map(|()| repairs)) {
        Ok(repairs) => {
            if case.route == Route::SpirvDirect {
                spirv::apply_forms(case.ir_mut().expect("a generated case has IR"), &builder.spirv_forms);
                builder.uses(Feature::SpecConstants);
            }
            builder.add_ways(&mut case);
            let Builder { used: features, families, has_stock_kernels, .. } = builder;
            Generated { features, families, repairs, has_stock_kernels, case }
        }
        Err(fault) => {
            assert!(!bytes.is_empty(), "the smallest case cannot be repaired: {fault}");
            #[cfg(any(test, debug_assertions))]
            assert!(!matches!(fault, crate::reference::Fault::Invalid(_)), "{fault}");
            from_bytes(&bytes[..bytes.len() / 8], selection)
        }
    }
}
