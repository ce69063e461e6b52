//! Dense arithmetic, for the folds that need several operations to meet.
//!
//! Three things hide such folds in ordinary kernels. With dozens of operations to draw from, a given three seldom nest.
//! With data that reach a type's limits, most signed operations are repaired into unsigned ones, which a compiler
//! knows less about. And a sink's `* 31 +` is reassociated with the value that it takes. So a case here has few
//! operations, often small data, and an output word for each expression.

mod link;

use itertools::Itertools;

use super::Feature;
use super::builder::Builder;
use super::dice::Dice;
use super::expr::COMPARISONS;
use super::interface::Supply;
use crate::case::{Case, Range};
use crate::ir::{Block, Conversion, Expr, Kind, Num, Op, Rounding, Scalar, Stmt};
use link::Link;
use strum::VariantArray;

/// A taller expression goes into a variable, as each repair can add two levels to a node.
const MAX_HEIGHT: usize = 8;

/// Where an output word's value comes from.
#[derive(Clone, Copy)]
enum Source {
    Tree,
    Branch,
    Loop,
}

/// What a case makes its expressions of one type from.
#[derive(Clone)]
struct Palette {
    ty: Num,
    links: Vec<Link>,
    /// Those of the case's own type recur in its data, so that bounds are met.
    constants: Vec<u64>,
}

struct Chains<'a, 'b> {
    builder: &'b mut Builder<'a>,
    /// That of the expression being made, and that of a detour from it.
    own: Palette,
    other: Palette,
    leaves: Vec<Expr>,
    earlier: Vec<Expr>,
}

impl Builder<'_> {
    pub fn chains_case(&mut self) -> Case {
        self.used.insert(Feature::Chains);
        let scalar = self.chain_scalar(20);
        let is_vector = !self.widths.is_empty() && self.sometimes(Feature::Vectors, 40);
        let ty = scalar.times(if is_vector { self.dice.pick(&[2, 4, 2, 3]) } else { 1 });
        self.tame = self.dice.chance(if scalar.is_signed() || scalar.is_float() { 60 } else { 20 });
        self.range = Range::line(if is_vector { 16 } else { 64 }, Some(16));
        let mut own = self.palette(ty);
        let mut other = own.clone();
        if self.dice.chance(50) {
            let second = self.chain_scalar(35);
            other = self.palette(ty.of(second));
            [&mut own, &mut other].into_iter().for_each(|palette| palette.links.extend([Link::Detour; 2]));
        }
        let constants = own.constants.clone();
        Chains { builder: self, own, other, leaves: Vec::new(), earlier: Vec::new() }.kernel();
        let mut case = self.launched();
        for input in case.buffers.values_mut().filter(|it| it.expect.is_none()).filter_map(|it| it.init.as_mut()) {
            self.dice.bulk(input.len(), |dice| {
                for element in input.chunks_exact_mut(scalar.size() as usize) {
                    let near = near_one_of(dice, &constants, scalar);
                    if dice.chance(25) {
                        element.copy_from_slice(&near.to_le_bytes()[..element.len()]);
                    }
                }
            });
        }
        case
    }

    fn chain_scalar(&mut self, percent_floats: u32) -> Scalar {
        let (feature, float) =
            self.dice.weighted(&[(3, (Feature::Floats, Scalar::Float)), (1, (Feature::Doubles, Scalar::Double))]);
        if self.permits(Feature::Floats) && self.permits(feature) && self.dice.chance(percent_floats) {
            self.used.insert(feature);
            float
        } else if self.dice.chance(50) {
            self.dice.pick(&[Scalar::Int, Scalar::Int, Scalar::UInt])
        } else {
            self.integer()
        }
    }

    fn palette(&mut self, ty: Num) -> Palette {
        let constants = (0..4).map(|at| self.chain_constant(ty.scalar, at > 1 && !self.tame)).collect();
        Palette { ty, links: self.draw_links(ty), constants }
    }

    fn chain_constant(&mut self, scalar: Scalar, is_wild: bool) -> u64 {
        if is_wild {
            self.dice.value(scalar)
        } else if scalar.is_float() && self.dice.chance(60) {
            scalar.float_bits(self.dice.pick(&[1.0, 0.0, -1.0, 2.0, 0.5, -0.0, 255.0]))
        } else if self.dice.chance(25) {
            scalar.number(self.dice.pick(&[1, 0, -1, 2, 127, 128, 255]))
        } else {
            self.dice.tame_value(scalar)
        }
    }
}

/// A float stays as it is, since the neighbours of zero and infinity have no single meaning.
fn near_one_of(dice: &mut Dice, constants: &[u64], scalar: Scalar) -> u64 {
    let nudge = if scalar.is_float() { 0 } else { dice.pick(&[0, 0, 0, 1, u64::MAX]) };
    dice.pick(constants).wrapping_add(nudge)
}

impl Chains<'_, '_> {
    fn kernel(&mut self) {
        let (mut body, ty, items) = (Block::new(), self.own.ty, self.builder.items());
        let id = self.builder.begin_kernel(&mut body);
        let count = if ty.is_vector() { 24 } else { self.builder.dice.pick(&[32, 48, 64]) };
        let out = self.builder.buffer(ty, Supply::Output(items * count));
        // GPUs work out what a whole group shares on a unit of its own, with other instructions.
        let uniforms = self.builder.dice.pick(&[1, 1, 1, 3]);
        for _ in uniforms..4 {
            let value = self.builder.buffer(ty, Supply::Input(items)).index(id.clone());
            self.leaves.push(self.builder.temporary(&mut body, ty, value));
        }
        self.leaves.extend((0..uniforms).map(|_| self.builder.parameter(ty, Supply::Value)));
        self.leaves.push(self.builder.adapt(id.clone(), ty));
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
        let link = Some(self.builder.dice.pick(&self.own.links)).filter(|link| *link != Link::Detour);
        let value = self.linked(link.unwrap_or(Link::Op(Op::Add)), [variables[0].clone(), other], &mut block, 0);
        block.push(Stmt::set(variables[0].clone(), value));
        (self.leaves, self.earlier) = (leaves, earlier);
        block
    }

    fn variable(&mut self, out: &mut Block) -> Expr {
        let start = self.tree(out, 1);
        self.builder.temporary(out, self.own.ty, start)
    }

    fn branch(&mut self, out: &mut Block) -> Expr {
        let variable = self.variable(out);
        let sides = [variable.clone(), self.tree(out, 1)];
        let sides = sides.map(|side| if self.own.ty.is_vector() { side.swizzle([0]) } else { side });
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
        let as_leaf = self.builder.adapt(counter.clone(), self.own.ty);
        let (body, step) =
            (self.assignment(&[variable.clone(), as_leaf]), Stmt::update(counter.clone(), Op::Add, Expr::int(1)));
        out.push(Stmt::counted(header.remove(0), counter.op(Op::Lt, bound), step, body));
        self.earlier.push(variable.clone());
        variable
    }

    fn constant(&mut self) -> Expr {
        let Palette { ty, constants, .. } = &self.own;
        // Compilers fold a constant with unlike lanes by other rules.
        let lanes = if self.builder.dice.chance(25) { ty.lanes } else { 1 };
        Expr::constant(
            *ty,
            &(0..lanes).map(|_| near_one_of(&mut self.builder.dice, constants, ty.scalar)).collect_vec(),
        )
    }

    fn fitted(&self, value: Expr, scalar: Scalar) -> Expr {
        let from = self.builder.num_of(&value);
        match from.scalar.is_float() && !scalar.is_float() {
            // Unlike a cast, it can be repaired into one that saturates.
            true => Kind::Convert(Conversion::plain(from.of(scalar))).of([value]),
            false => value.converted(from, scalar),
        }
    }

    fn detour(&mut self, out: &mut Block, depth: u32) -> Expr {
        std::mem::swap(&mut self.own, &mut self.other);
        let value = self.tree(out, depth);
        std::mem::swap(&mut self.own, &mut self.other);
        let to = self.own.ty;
        if !self.builder.sometimes(Feature::Conversions, 50) {
            return self.fitted(value, to.scalar);
        }
        let dice = &mut self.builder.dice;
        let rounds = to.scalar.is_float() || self.other.ty.scalar.is_float();
        let rounding = (rounds && dice.chance(50)).then(|| dice.pick(Rounding::VARIANTS));
        Kind::Convert(Conversion { to, saturate: !to.scalar.is_float() && dice.chance(70), rounding }).of([value])
    }

    fn tree(&mut self, out: &mut Block, depth: u32) -> Expr {
        let Some(below) = depth.checked_sub(1) else {
            let recent = &self.earlier[self.earlier.len().saturating_sub(6)..];
            let repeated = self.builder.dice.maybe_pick(recent).filter(|_| self.builder.dice.chance(15));
            let leaf = repeated.unwrap_or_else(|| self.builder.dice.pick(&self.leaves));
            return self.fitted(leaf, self.own.ty.scalar);
        };
        let link = self.builder.dice.pick(&self.own.links);
        if link == Link::Detour {
            return self.detour(out, below);
        }
        let first = self.tree(out, below);
        let second = match self.builder.dice.between(0, below + 1) {
            _ if link.is_unary() => self.constant(),
            depth if depth > below => self.constant(),
            depth => Some(self.tree(out, depth)).filter(|second| *second != first).unwrap_or_else(|| self.constant()),
        };
        let tree = self.linked(link, [first, second], out, below);
        let tree = if tree.height() > MAX_HEIGHT { self.builder.temporary(out, self.own.ty, tree) } else { tree };
        self.earlier.extend((tree.height() <= 3).then(|| tree.clone()));
        tree
    }
}
