//! Measures how much of the generated code is executed, and how much of it affects the output.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use strum::VariantArray;

use super::{Feature, Generated};
use crate::case::{Case, Expectation};
use crate::ir::{Expr, Op, Program};
use crate::reference::{self, Options};

/// How many operations of each case are changed to see whether the output changes.
const SAMPLED_OPERATIONS: usize = 6;

#[derive(Clone, Copy, Default, Serialize)]
#[serde(into = "f64")]
pub struct Share {
    part: f64,
    whole: f64,
}

impl Share {
    fn add(&mut self, part: f64, whole: f64) {
        self.part += part;
        self.whole += whole;
    }

    fn count(&mut self, holds: bool) {
        self.add(u8::from(holds).into(), 1.0);
    }
}

impl From<Share> for f64 {
    fn from(share: Share) -> f64 {
        if share.whole == 0.0 { 0.0 } else { share.part / share.whole }
    }
}

/// Statistics over generated cases. Sweeps count only towards `features`: all their code is live by construction, and
/// would inflate the other figures.
#[derive(Default, Serialize)]
pub struct Liveness {
    pub statements_executed: Share,
    pub cases_with_differing_items: Share,
    pub operations_repaired: Share,
    pub operations_observable: Share,
    pub features: BTreeMap<Feature, Share>,
}

impl Liveness {
    pub fn measure(&mut self, generated: &Generated) {
        for feature in Feature::VARIANTS {
            self.features.entry(*feature).or_default().count(generated.features.contains(feature));
        }
        if generated.features.contains(&Feature::Sweep) {
            return;
        }
        let mut case = generated.case.clone();
        let trace = reference::run(&mut case, Options { trace: true, ..Options::default() })
            .expect("a generated case is well defined");
        let program = case.ir().expect("a generated case has IR");
        self.statements_executed.add(trace.executed.len() as f64, program.statements().len() as f64);
        if case.launches().any(|launch| launch.range.items() > 1) {
            self.cases_with_differing_items.count(items_differ(&case));
        }
        let nodes = program.expressions();
        let operations = nodes.iter().filter(|expr| expr.kind.computes()).count();
        self.operations_repaired.add(generated.repairs as f64, operations as f64);
        let ran = |expr: &&Expr| expr.kind.computes() && !expr.is_constant() && trace.values.contains_key(&expr.site());
        let executed = nodes.iter().positions(ran).collect_vec();
        let sample = executed.iter().step_by(executed.len().div_ceil(SAMPLED_OPERATIONS).max(1)).collect_vec();
        let weight = executed.len() as f64 / sample.len() as f64;
        for &node in sample {
            // A change that makes the case ill defined says nothing about the operation, so it is not counted.
            if let Some(altered) = alters_output(&case, node) {
                self.operations_observable.add(if altered { weight } else { 0.0 }, weight);
            }
        }
    }
}

/// Whether some output that the kernel wrote is not the same for all work-items.
fn items_differ(case: &Case) -> bool {
    let items = case.launches().map(|launch| launch.range.items() as usize).max().unwrap_or(1);
    case.buffers.values().any(|buffer| {
        let Some(Expectation { bytes, .. }) = &buffer.expect else { return false };
        let each = (bytes.len() / items).max(1);
        let before = |item: usize| buffer.init.as_ref().map(|init| &init[item * each..][..each]);
        let written = bytes.chunks_exact(each).enumerate().filter(|(item, after)| before(*item) != Some(after));
        !written.map(|(_, after)| after).all_equal()
    })
}

/// Whether flipping the lowest bit of expression `node`, or its sign if it is a float, changes the expected output.
/// Returns `None` if the changed case is ill defined.
pub(super) fn alters_output(case: &Case, node: usize) -> Option<bool> {
    let mut changed = case.clone();
    let program: &mut Program = changed.ir_mut()?;
    let (site, ty) = program.expressions().get(node).and_then(|expr| Some((expr.site(), program.num_of(expr)?)))?;
    program.edit_expressions(|expr| {
        if expr.site() == site && ty.scalar.is_float() {
            *expr = Op::Negate.of([expr.take()]);
        } else if expr.site() == site {
            let flipped = expr.take().op(Op::Xor, Expr::number(ty, 1));
            *expr = if ty.is_vector() { flipped } else { flipped.cast(ty) };
        }
    });
    reference::run(&mut changed, Options::default()).ok()?;
    Some(changed.buffers != case.buffers)
}
