//! Changes a kernel's input data so that its intermediate values reach their limits.
//!
//! Random data seldom make a sum equal to the constant that it is compared with, or a product just fit its type. Yet a wrong
//! rewrite often shows only there. No change is kept that would make another operation overflow, so signed operations need
//! no further repair.

mod graph;
mod steer;

use std::collections::HashMap;

use itertools::Itertools;

use super::builder::Builder;
use super::dice::Dice;
use super::interface::{ArgSource, Param};
use crate::case::{Arg, Case};
use crate::ir::{Num, VarId};
use crate::reference::{apply, reinterpret};
use graph::{Graph, Input, Node, Operation};
pub use steer::limit;
use steer::steer;

/// The other work-items of a launch keep their random data.
const MAX_ITEMS: u64 = 64;
/// One work-item in this many gets the same special value in all lanes of its inputs.
const SPECIAL_PERIOD: u64 = 8;

/// The nodes that are connected through their inputs. They are evaluated together, and apart from all others.
struct Cluster<'a> {
    nodes: &'a [Node],
    members: Vec<usize>,
    inputs: Vec<(usize, Input)>,
    lanes: u8,
    values: Vec<u64>,
    /// Whether each node faults on the original data, and so will be repaired in any case.
    is_repaired: Vec<bool>,
}

/// The buffers and arguments of one launch, by kernel parameter.
struct Data<'a> {
    params: &'a [VarId],
    /// The contents of each buffer, and the bytes of each argument that is passed by value.
    bytes: Vec<Vec<u8>>,
}

impl Data<'_> {
    fn lane(&mut self, param: VarId, ty: Num, element: u64, lane: u8) -> &mut [u8] {
        let (position, size) = (self.params.iter().position(|it| *it == param), ty.scalar.size() as usize);
        let start = element as usize * ty.size() as usize + usize::from(lane % ty.lanes) * size;
        &mut self.bytes[position.expect("the parameter belongs to the kernel")][start..][..size]
    }
}

fn clusters(nodes: &[Node]) -> Vec<Cluster<'_>> {
    let mut labels = (0..nodes.len()).collect_vec();
    for node in nodes {
        for (first, second) in node.args.iter().filter_map(|&arg| nodes[arg].input).tuple_windows() {
            let (from, to) = (labels[second], labels[first]);
            labels.iter_mut().filter(|label| from != to && **label == from).for_each(|label| *label = to);
        }
    }
    let cluster = |label: usize| {
        let mut is_member = nodes.iter().map(|node| node.input.is_some_and(|it| labels[it] == label)).collect_vec();
        for (at, node) in nodes.iter().enumerate().rev() {
            node.args.iter().for_each(|&arg| is_member[arg] |= is_member[at]);
        }
        let members = is_member.iter().positions(|it| *it).collect_vec();
        let input =
            |&at: &usize| if let Operation::Input(input) = nodes[at].operation { Some((at, input)) } else { None };
        let inputs = members.iter().filter_map(input).collect_vec();
        let lanes = inputs.iter().map(|(at, _)| nodes[*at].ty.lanes).max().unwrap_or(1);
        Cluster { nodes, members, inputs, lanes, values: vec![0; nodes.len()], is_repaired: vec![false; nodes.len()] }
    };
    nodes.iter().filter_map(|node| Some(labels[node.input?])).unique().map(cluster).collect()
}

impl Cluster<'_> {
    fn load(&mut self, data: &mut Data, item: u64, lane: u8) {
        for &at in &self.members {
            let Node { operation, ty, .. } = &self.nodes[at];
            self.values[at] = match *operation {
                Operation::Input(it) => ty.scalar.read(data.lane(it.param, *ty, item * it.stride + it.offset, lane)),
                Operation::Argument(param) => ty.scalar.read(data.lane(param, *ty, 0, lane)),
                Operation::Id => item,
                Operation::Constant(ref lanes) => lanes[usize::from(lane) % lanes.len()],
                _ => continue,
            };
        }
    }

    /// Evaluates the nodes, and returns whether only those fault that will be repaired anyway. If `learns` is set, every
    /// node that faults is noted as one of those.
    fn evaluate(&mut self, learns: bool) -> bool {
        for &at in &self.members {
            let node = &self.nodes[at];
            self.values[at] = match node.evaluate(&self.values, self.values[at]) {
                Ok(value) => value,
                Err(_) if !learns && !self.is_repaired[at] => return false,
                Err(_) => {
                    self.is_repaired[at] = true;
                    self.repaired_value(node)
                }
            };
        }
        true
    }

    /// Most repairs make a signed operation unsigned.
    fn repaired_value(&self, node: &Node) -> u64 {
        let (Operation::Op(op, ty), false) = (&node.operation, node.ty.scalar.is_float()) else { return 0 };
        let operands = [0, 1, 2].map(|at| node.args.get(at).map_or(0, |&arg| ty.unsigned().wrap(self.values[arg])));
        (!ty.is_float())
            .then(|| apply(*op, ty.unsigned(), operands).ok())
            .flatten()
            .map_or(0, |it| node.ty.scalar.wrap(it))
    }

    /// Gives inputs new values, unless that would cause a new fault or is not the same on every device.
    fn try_values(&mut self, changes: &[(usize, u64)], lane: u8) {
        let before = changes.iter().map(|&(at, _)| (at, self.values[at])).collect_vec();
        for &(at, value) in changes.iter().filter(|(at, _)| lane < self.nodes[*at].ty.lanes) {
            let scalar = self.nodes[at].ty.scalar;
            let is_nan = scalar.is_float() && scalar.to_float(value).is_nan();
            let value = if is_nan { scalar.float_bits(f64::NAN) } else { value };
            self.values[at] = reinterpret(scalar.unsigned(), scalar, value).unwrap_or(self.values[at]);
        }
        if !self.evaluate(false) {
            before.into_iter().for_each(|(at, value)| self.values[at] = value);
            self.evaluate(true);
        }
    }

    fn improve(&mut self, data: &mut Data, item: u64, dice: &mut Dice) {
        let typed_inputs = self.inputs.iter().map(|&(at, _)| (at, self.nodes[at].ty.scalar)).collect_vec();
        let mut specials = typed_inputs.iter().map(|&(at, ty)| (at, limit(dice, ty))).collect_vec();
        if dice.chance(50) && typed_inputs.iter().map(|(_, ty)| ty).all_equal() {
            specials = specials.iter().map(|&(at, _)| (at, specials[0].1)).collect();
        }
        let operations = self.members.iter().copied().filter(|&at| self.nodes[at].input.is_some()).collect_vec();
        for lane in 0..self.lanes {
            self.load(data, item, lane);
            if item % SPECIAL_PERIOD == SPECIAL_PERIOD - 1 {
                self.try_values(&specials, lane);
            } else {
                let mut fresh = typed_inputs.iter().map(|&(at, ty)| (at, dice.value(ty))).collect_vec();
                fresh.retain(|_| dice.chance(60));
                self.try_values(&fresh, lane);
                for _ in 0..dice.between(1, 2) {
                    let node = dice.pick(&operations);
                    let target = limit(dice, self.nodes[node].ty.scalar);
                    steer(self.nodes, &self.values, node, target, dice)
                        .into_iter()
                        .for_each(|it| self.try_values(&[it], lane));
                }
            }
            for &(at, it) in self.inputs.iter().filter(|(at, _)| lane < self.nodes[*at].ty.lanes) {
                let bytes = data.lane(it.param, self.nodes[at].ty, item * it.stride + it.offset, lane);
                bytes.copy_from_slice(&self.values[at].to_le_bytes()[..bytes.len()]);
            }
        }
    }
}

impl Builder<'_> {
    /// Changes the input buffers of the launches of `case`, whose kernel has just been built.
    pub fn steer_data_to_limits(&mut self, case: &mut Case) {
        let (Some(program), Some(id)) = (case.ir(), self.frame.id.as_ref().and_then(|id| id.root())) else { return };
        let params = self.params.iter().map(|param| param.var).collect_vec();
        let length =
            |it: &Param| if let ArgSource::Input(count) = it.arg_source { Some((it.var, count.into())) } else { None };
        let (inputs, items): (HashMap<VarId, u64>, u64) =
            (self.params.iter().filter_map(length).collect(), self.items().into());
        let nodes = Graph::of(program, id, items, &inputs).nodes;
        let (mut clusters, items) = (clusters(&nodes), items.min(MAX_ITEMS));
        for args in case.launches().map(|launch| launch.args.clone()).collect_vec() {
            let bytes = args.iter().zip(&params).map(|(arg, param)| match arg {
                Arg::Buffer { name, .. } if inputs.contains_key(param) => {
                    case.buffers[name].init.as_deref().cloned().unwrap_or_default()
                }
                Arg::Scalar(scalar, bits) => scalar.bytes(*bits).collect(),
                Arg::Bytes { bytes, .. } => bytes.clone(),
                _ => Vec::new(),
            });
            let mut data = Data { params: &params, bytes: bytes.collect() };
            for cluster in &mut clusters {
                for (item, lane) in (0..items).cartesian_product(0..cluster.lanes) {
                    cluster.load(&mut data, item, lane);
                    cluster.evaluate(true);
                }
                let draws = items as usize * usize::from(cluster.lanes) * (2 * cluster.inputs.len() + 4);
                self.dice.bulk(draws, |dice| (0..items).for_each(|item| cluster.improve(&mut data, item, dice)));
            }
            for ((arg, param), bytes) in args.iter().zip(&params).zip(data.bytes) {
                if let (Arg::Buffer { name, .. }, true) = (arg, inputs.contains_key(param)) {
                    case.buffers[name].init = Some(bytes.into());
                }
            }
        }
    }
}
