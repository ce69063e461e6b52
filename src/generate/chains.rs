//! Dense integer arithmetic, for the folds that need several operations to meet.
//!
//! Three things hide such folds in ordinary kernels. With dozens of operations to draw from, a given three seldom nest.
//! With data that reach a type's limits, most signed operations are repaired into unsigned ones, which a compiler
//! knows less about. And a sink's `* 31 +` is reassociated with the value that it takes. So a case here has few
//! operations, often small data, and an output word for each expression.

use itertools::Itertools;

use super::Feature;
use super::builder::Builder;
use super::expr::COMPARISONS;
use super::interface::Supply;
use crate::case::{Case, Range};
use crate::ir::{Block, Expr, Num, Op, Scalar, Stmt};

/// A taller expression goes into a variable, as each repair can add two levels to a node.
const MAX_HEIGHT: usize = 8;

/// One step of a chain: an operation, or a few that compilers know as one.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    Op(Op),
    Test,
    Select,
    /// A comparison that chooses between its own operands.
    Extreme,
    Magnitude,
    Between,
    Narrow,
    /// An operation at twice the width, and one half of its result.
    Wide,
    Carry,
    BitField,
    Funnel,
    /// A funnel shift or a rotation by an amount that is not constant.
    VariableFunnel,
    /// The test of whether a product has overflowed.
    CheckedProduct,
    /// One comparison of whole vectors.
    AllLanes,
}

/// Where an output word's value comes from.
#[derive(Clone, Copy)]
enum Source {
    Tree,
    Branch,
    Loop,
}

const LINKS: [(u32, Link); 39] = {
    use Op::*;
    [
        (6, Link::Op(Add)),
        (6, Link::Op(Sub)),
        (4, Link::Op(Mul)),
        (4, Link::Op(And)),
        (4, Link::Op(Or)),
        (4, Link::Op(Xor)),
        (4, Link::Op(Shl)),
        (5, Link::Op(Shr)),
        (5, Link::Op(Negate)),
        (3, Link::Op(Complement)),
        (2, Link::Op(Div)),
        (2, Link::Op(Rem)),
        (5, Link::Op(Min)),
        (5, Link::Op(Max)),
        (3, Link::Op(Abs)),
        (1, Link::Op(AbsDiff)),
        (1, Link::Op(AddSat)),
        (1, Link::Op(SubSat)),
        (1, Link::Op(Hadd)),
        (1, Link::Op(Rhadd)),
        (1, Link::Op(Clz)),
        (1, Link::Op(Popcount)),
        (2, Link::Op(MulHi)),
        (1, Link::Op(Mad24)),
        (1, Link::Op(Rotate)),
        (1, Link::Op(Bitselect)),
        (3, Link::Test),
        (4, Link::Select),
        (3, Link::Extreme),
        (2, Link::Magnitude),
        (2, Link::Between),
        (6, Link::Narrow),
        (3, Link::Wide),
        (2, Link::Carry),
        (3, Link::BitField),
        (2, Link::Funnel),
        (2, Link::VariableFunnel),
        (1, Link::CheckedProduct),
        (3, Link::AllLanes),
    ]
};

struct Chains<'a, 'b> {
    builder: &'b mut Builder<'a>,
    ty: Num,
    links: Vec<Link>,
    /// The few constants of this case. They recur in its data, so that bounds are met.
    constants: Vec<u64>,
    leaves: Vec<Expr>,
    earlier: Vec<Expr>,
}

impl Builder<'_> {
    pub fn chains_case(&mut self) -> Case {
        self.used.insert(Feature::Chains);
        let scalar = if self.dice.chance(50) {
            self.dice.pick(&[Scalar::Int, Scalar::Int, Scalar::UInt])
        } else {
            self.integer()
        };
        let is_vector = !self.widths.is_empty() && self.sometimes(Feature::Vectors, 40);
        let ty = scalar.times(if is_vector { self.dice.pick(&[2, 4, 2, 3]) } else { 1 });
        self.tame = self.dice.chance(if scalar.is_signed() { 60 } else { 20 });
        self.range = Range::line(if is_vector { 16 } else { 64 }, Some(16));
        let is_offered = |link: &Link| match *link {
            Link::Op(op) if op.is_builtin() => {
                self.selection.allows(op.name()) && self.permits(Feature::Builtins) && op.domain().holds(scalar)
            }
            Link::Wide => scalar.size() < 8,
            Link::AllLanes => {
                is_vector
                    && self.permits(Feature::Builtins)
                    && ["all", "any"].iter().all(|it| self.selection.allows(it))
            }
            _ => true,
        };
        let offered = LINKS.into_iter().filter(|(_, link)| is_offered(link)).collect_vec();
        let links = (0..self.dice.between(4, 12)).map(|_| self.dice.weighted(&offered)).collect();
        let constants = (0..4).map(|at| self.chain_constant(scalar, at > 1 && !self.tame)).collect_vec();
        let (leaves, earlier) = Default::default();
        Chains { builder: self, ty, links, constants: constants.clone(), leaves, earlier }.kernel();
        let mut case = self.launched();
        for input in case.buffers.values_mut().filter(|it| it.expect.is_none()).filter_map(|it| it.init.as_mut()) {
            self.dice.bulk(input.len(), |dice| {
                for element in input.chunks_exact_mut(scalar.size() as usize) {
                    let near = dice.pick(&constants).wrapping_add(dice.pick(&[0, 0, 1, u64::MAX]));
                    if dice.chance(25) {
                        element.copy_from_slice(&near.to_le_bytes()[..element.len()]);
                    }
                }
            });
        }
        case
    }

    fn chain_constant(&mut self, scalar: Scalar, is_wild: bool) -> u64 {
        match self.dice.below(4) {
            _ if is_wild => self.dice.value(scalar),
            0 => scalar.number(self.dice.pick(&[1, 0, -1, 2, 127, 128, 255])),
            _ => self.dice.tame_value(scalar),
        }
    }
}

impl Chains<'_, '_> {
    fn kernel(&mut self) {
        let (mut body, ty, items) = (Block::new(), self.ty, self.builder.items());
        let id = self.builder.begin_kernel(&mut body);
        let count = if ty.is_vector() { 24 } else { self.builder.dice.pick(&[32, 48, 64]) };
        let out = self.builder.buffer(ty, Supply::Output(items * count));
        for _ in 0..3 {
            let value = self.builder.buffer(ty, Supply::Input(items)).index(id.clone());
            self.leaves.push(self.builder.temporary(&mut body, ty, value));
        }
        let uniform = self.builder.parameter(ty, Supply::Value);
        self.leaves.extend([uniform, self.builder.adapt(id.clone(), ty)]);
        let [branches, loops] =
            [true, self.builder.has(Feature::Loops)].map(|may| u32::from(may && self.builder.dice.chance(50)));
        for word in 0..count {
            let depth = self.builder.dice.between(2, 4);
            let sources = [(8, Source::Tree), (2 * branches, Source::Branch), (2 * loops, Source::Loop)];
            let value = match self.builder.dice.weighted(&sources) {
                Source::Tree => self.tree(&mut body, depth),
                Source::Branch => self.branch(&mut body),
                Source::Loop => self.short_loop(&mut body),
            };
            body.push(Stmt::set(out.clone().index(id.clone().op(Op::Add, Expr::uint(word * items))), value));
        }
        self.builder.end_kernel("k", body, None);
    }

    /// A block in which `variables` are likely leaves, and which ends by setting the first.
    fn assignment(&mut self, variables: &[Expr]) -> Block {
        let (leaves, earlier, mut block) = (self.leaves.clone(), self.earlier.clone(), Block::new());
        self.leaves.extend([variables, variables].concat());
        let other = self.tree(&mut block, 2);
        let link = self.builder.dice.pick(&self.links);
        let value = self.linked(link, [variables[0].clone(), other], &mut block, 0);
        block.push(Stmt::set(variables[0].clone(), value));
        (self.leaves, self.earlier) = (leaves, earlier);
        block
    }

    fn variable(&mut self, out: &mut Block) -> Expr {
        let start = self.tree(out, 1);
        self.builder.temporary(out, self.ty, start)
    }

    fn branch(&mut self, out: &mut Block) -> Expr {
        let variable = self.variable(out);
        let sides = [variable.clone(), self.tree(out, 1)];
        let sides = sides.map(|side| if self.ty.is_vector() { side.swizzle([0]) } else { side });
        let condition = self.builder.dice.pick(&COMPARISONS).of(sides);
        let changed = [variable.clone()];
        let then = self.assignment(&changed);
        let otherwise = if self.builder.dice.chance(40) { self.assignment(&changed) } else { Block::new() };
        out.push(Stmt::If { condition, then, otherwise });
        self.earlier.push(variable.clone());
        variable
    }

    fn short_loop(&mut self, out: &mut Block) -> Expr {
        self.builder.uses(Feature::Loops);
        let (variable, rounds) = (self.variable(out), self.builder.dice.between(2, 5));
        let mut header = Block::new();
        let counter = self.builder.temporary(&mut header, Num::INT, Expr::int(0));
        let bound = match self.builder.dice.chance(30) {
            true => self.builder.frame.id.clone().expect("this is a kernel").op(Op::And, Expr::int(3)),
            false => Expr::int(rounds),
        };
        let as_leaf = self.builder.adapt(counter.clone(), self.ty);
        let (body, step) =
            (self.assignment(&[variable.clone(), as_leaf]), Stmt::update(counter.clone(), Op::Add, Expr::int(1)));
        out.push(Stmt::counted(header.remove(0), counter.op(Op::Lt, bound), step, body));
        self.earlier.push(variable.clone());
        variable
    }

    fn constant(&mut self) -> Expr {
        let dice = &mut self.builder.dice;
        Expr::constant(self.ty, &[dice.pick(&self.constants).wrapping_add(dice.pick(&[0, 0, 0, 1, u64::MAX]))])
    }

    fn tree(&mut self, out: &mut Block, depth: u32) -> Expr {
        let Some(below) = depth.checked_sub(1) else {
            let recent = &self.earlier[self.earlier.len().saturating_sub(6)..];
            let repeated = self.builder.dice.maybe_pick(recent).filter(|_| self.builder.dice.chance(15));
            return repeated.unwrap_or_else(|| self.builder.dice.pick(&self.leaves));
        };
        let link = self.builder.dice.pick(&self.links);
        let first = self.tree(out, below);
        let is_unary = matches!(link, Link::Magnitude | Link::Narrow | Link::BitField | Link::Between)
            || matches!(link, Link::Op(op) if op.arity() == 1);
        let second = match self.builder.dice.between(0, below + 1) {
            _ if is_unary => self.constant(),
            depth if depth > below => self.constant(),
            depth => Some(self.tree(out, depth)).filter(|second| *second != first).unwrap_or_else(|| self.constant()),
        };
        let tree = self.linked(link, [first, second], out, below);
        let tree = if tree.height() > MAX_HEIGHT { self.builder.temporary(out, self.ty, tree) } else { tree };
        self.earlier.extend((tree.height() <= 3).then(|| tree.clone()));
        tree
    }

    /// A value that can be written twice.
    fn shared(&mut self, out: &mut Block, value: Expr) -> Expr {
        if value.height() <= 2 { value } else { self.builder.temporary(out, self.ty, value) }
    }

    fn fitted(&self, value: Expr, scalar: Scalar) -> Expr {
        let from = self.builder.num_of(&value);
        value.converted(from, scalar)
    }

    fn shifted(&self, value: Expr, op: Op, count: u32) -> Expr {
        let element = self.builder.num_of(&value).scalar.times(1);
        value.op(op, Expr::number(element, count.into()))
    }

    fn linked(&mut self, link: Link, [first, second]: [Expr; 2], out: &mut Block, depth: u32) -> Expr {
        let (ty, scalar, width) = (self.ty, self.ty.scalar, self.ty.scalar.bits());
        let is_repeated = matches!(link, Link::Extreme | Link::Magnitude | Link::Between | Link::Carry)
            || matches!(link, Link::Funnel | Link::VariableFunnel | Link::CheckedProduct);
        let [first, second] = [first, second].map(|it| if is_repeated { self.shared(out, it) } else { it });
        let dice = &mut self.builder.dice;
        let (compare, is_swapped) = (dice.pick(&COMPARISONS), dice.chance(40));
        let count =
            if dice.chance(50) { dice.between(1, width - 1) } else { dice.pick(&[1, width - 1, width / 2, width / 4]) };
        let value = match link {
            Link::Op(op @ (Op::Shl | Op::Shr)) if dice.chance(80) => self.shifted(first, op, count),
            Link::Op(op @ (Op::Div | Op::Rem)) if dice.chance(70) => first.op(op, self.constant()),
            Link::Op(op) => {
                let mut args = vec![first, second];
                args.resize_with(op.arity(), || self.tree(out, depth / 2));
                args.rotate_left(usize::from(is_swapped));
                op.of(args)
            }
            Link::Test => first.op(compare, second),
            Link::Select => Op::Ternary.of([first.op(compare, second), self.tree(out, depth), self.tree(out, 0)]),
            Link::Extreme => {
                let mut arms = [first.clone(), second.clone()];
                arms.rotate_left(usize::from(is_swapped));
                Op::Ternary.of([&[first.op(dice.pick(&COMPARISONS[..4]), second)][..], &arms].concat())
            }
            Link::Magnitude => {
                let test =
                    self.fitted(first.clone(), scalar.signed()).op(compare, Expr::number(ty.of(scalar.signed()), 0));
                Op::Ternary.of([test, Op::Negate.of([first.clone()]), first])
            }
            Link::Between => {
                let [low, high] = [first.clone().op(Op::Ge, second), first.clone().op(compare, self.constant())];
                let both = if is_swapped { Op::LogicalOr } else { Op::LogicalAnd };
                Op::Ternary.of([low.op(both, high), first, self.constant()])
            }
            Link::Narrow => {
                let narrower = Scalar::INTEGERS.into_iter().filter(|it| it.size() <= scalar.size() && *it != scalar);
                let narrow = dice.pick(&narrower.collect_vec());
                self.fitted(first, narrow)
            }
            Link::Wide => {
                let wide = Scalar::integer(scalar.size() * 2, scalar.is_signed() != dice.chance(20));
                let (op, count) = (dice.pick(&[Op::Mul, Op::Add, Op::Mul, Op::Sub]), dice.pick(&[width, width, count]));
                self.shifted(op.of([first, second].map(|it| self.fitted(it, wide))), Op::Shr, count)
            }
            Link::Carry => {
                let [first, second] = [first, second].map(|it| self.fitted(it, scalar.unsigned()));
                let (op, test) = if is_swapped { (Op::Sub, Op::Gt) } else { (Op::Add, Op::Lt) };
                let carry = self.fitted(first.clone().op(op, second), scalar.unsigned()).op(test, first);
                self.tree(out, 0).op(op, self.fitted(carry, scalar))
            }
            Link::BitField if is_swapped => {
                let unused = dice.between(1, count);
                let raised = self.shifted(self.fitted(first, scalar.unsigned()), Op::Shl, unused);
                self.shifted(self.fitted(raised, scalar), Op::Shr, count)
            }
            Link::BitField => {
                let mask = Expr::constant(ty, &[(1 << dice.between(1, width - count)) - 1]);
                self.shifted(first, Op::Shr, count).op(Op::And, mask)
            }
            Link::Funnel => {
                let [high, low] = [first.clone(), if is_swapped { first } else { second }]
                    .map(|it| self.fitted(it, scalar.unsigned()));
                self.shifted(high, Op::Shl, count).op(Op::Or, self.shifted(low, Op::Shr, width - count))
            }
            Link::VariableFunnel => {
                let [high, low, amount] =
                    [first, second, self.tree(out, 0)].map(|it| self.fitted(it, scalar.unsigned()));
                let masked = |it: Expr| it.op(Op::And, Expr::number(ty.of(scalar.unsigned()), (width - 1).into()));
                let lower = match is_swapped {
                    true => high.clone().op(Op::Shr, masked(Op::Negate.of([amount.clone()]))),
                    false => self.shifted(low, Op::Shr, 1).op(Op::Shr, masked(Op::Complement.of([amount.clone()]))),
                };
                high.op(Op::Shl, masked(amount)).op(Op::Or, lower)
            }
            Link::CheckedProduct => {
                let [first, second] = [first, second].map(|it| self.fitted(it, scalar.unsigned()));
                let odd = first.op(Op::Or, Expr::number(ty.of(scalar.unsigned()), 1));
                odd.clone().op(Op::Mul, second.clone()).op(Op::Div, odd).op(Op::Ne, second)
            }
            Link::AllLanes => {
                let test = if is_swapped {
                    Op::Any.of([first.op(compare, second)])
                } else {
                    Op::All.of([first.op(Op::Eq, second)])
                };
                Op::Ternary.of([test, self.tree(out, depth), self.tree(out, 0)])
            }
        };
        self.fitted(value, scalar)
    }
}
