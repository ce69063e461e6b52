//! Dense arithmetic, to trigger the compiler folds that match several nested operations.
//!
//! Ordinary kernels seldom trigger such folds, for three reasons. They draw from dozens of operations, so any three
//! particular operations seldom nest. Their data reach the limits of each type, so most signed operations are repaired
//! into unsigned operations, about which a compiler can assume less. And the `* 31 +` of a checksum is reassociated
//! with the value that is added. A chains case therefore has few kinds of operation, often small data, and a separate
//! output word for each expression.

mod link;

use itertools::Itertools;

use super::Feature;
use super::builder::Builder;
use super::dice::Dice;
use super::expr::COMPARISONS;
use super::interface::ArgSource;
use crate::case::{Case, Range};
use crate::ir::{Block, Conversion, Expr, Kind, Num, Op, Rounding, Scalar, Stmt};
use link::Link;
use strum::VariantArray;

/// A taller expression is stored in a variable, because each repair can add two levels to a node.
const MAX_HEIGHT: usize = 8;

/// Where an output word's value comes from.
#[derive(Clone, Copy)]
enum Source {
    Tree,
    Branch,
    Loop,
}

/// The links and constants from which a case composes its expressions of one type.
#[derive(Clone)]
struct Pool {
    ty: Num,
    links: Vec<Link>,
    constants: Vec<u64>,
}

struct Chains<'a, 'b> {
    builder: &'b mut Builder<'a>,
    /// The pool for the type of the expression being generated.
    current: Pool,
    /// The pool for the case's other type, which [`Link::OtherType`] switches to.
    other: Pool,
    leaves: Vec<Expr>,
    earlier: Vec<Expr>,
}

impl Builder<'_> {
    pub fn chains_case(&mut self) -> Case {
        self.used.insert(Feature::Chains);
        let scalar = self.chain_scalar(20);
        let is_vector = !self.widths.is_empty() && self.sometimes(Feature::Vectors, 40);
        let ty = scalar.with_lanes(if is_vector { self.dice.pick(&[2, 4, 2, 3]) } else { 1 });
        self.small_values = self.dice.chance(if scalar.is_signed() || scalar.is_float() { 60 } else { 20 });
        self.range = Range::one_dimensional(if is_vector { 16 } else { 64 }, Some(16));
        let mut current = self.pool(ty);
        let mut other = current.clone();
        if self.dice.chance(50) {
            let second = self.chain_scalar(35);
            other = self.pool(ty.of(second));
            [&mut current, &mut other].into_iter().for_each(|pool| pool.links.extend([Link::OtherType; 2]));
        }
        Chains { builder: self, current, other, leaves: Vec::new(), earlier: Vec::new() }.kernel();
        self.finish_case()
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

    fn pool(&mut self, ty: Num) -> Pool {
        let constants = (0..4).map(|at| self.chain_constant(ty.scalar, at > 1 && !self.small_values)).collect();
        Pool { ty, links: self.draw_links(ty), constants }
    }

    fn chain_constant(&mut self, scalar: Scalar, is_full_range: bool) -> u64 {
        if is_full_range {
            self.dice.value(scalar)
        } else if scalar.is_float() && self.dice.chance(60) {
            scalar.float_bits(self.dice.pick(&[1.0, 0.0, -1.0, 2.0, 0.5, -0.0, 255.0]))
        } else if self.dice.chance(25) {
            scalar.number(self.dice.pick(&[1, 0, -1, 2, 127, 128, 255]))
        } else {
            self.dice.small_value(scalar)
        }
    }
}

/// Returns one of `constants`, sometimes off by one. A float is never changed, because the bit patterns next to zero
/// and infinity are subnormals and NaNs, whose results vary between devices.
fn near_one_of(dice: &mut Dice, constants: &[u64], scalar: Scalar) -> u64 {
    let delta = if scalar.is_float() { 0 } else { dice.pick(&[0, 0, 0, 1, u64::MAX]) };
    dice.pick(constants).wrapping_add(delta)
}

impl Chains<'_, '_> {
    fn kernel(&mut self) {
        let (mut body, ty, items) = (Block::new(), self.current.ty, self.builder.items());
        let id = self.builder.begin_kernel(&mut body);
        let count = if ty.is_vector() { 24 } else { self.builder.dice.pick(&[32, 48, 64]) };
        let out = self.builder.buffer(ty, ArgSource::Output(items * count));
        // GPUs compute uniform values on a separate scalar unit, with different instructions.
        let uniforms = self.builder.dice.pick(&[1, 1, 1, 3]);
        for _ in uniforms..4 {
            let value = self.builder.buffer(ty, ArgSource::Input(items)).index(id.clone());
            self.leaves.push(self.builder.temporary(&mut body, ty, value));
        }
        self.leaves.extend((0..uniforms).map(|_| self.builder.parameter(ty, ArgSource::Value)));
        self.leaves.push(self.builder.convert_to(id.clone(), ty));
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

    /// Returns a block that uses `variables` as likely leaves, and ends by assigning to the first variable.
    fn assignment(&mut self, variables: &[Expr]) -> Block {
        let (leaves, earlier, mut block) = (self.leaves.clone(), self.earlier.clone(), Block::new());
        self.leaves.extend([variables, variables].concat());
        let other = self.tree(&mut block, 2);
        let link = Some(self.builder.dice.pick(&self.current.links)).filter(|link| *link != Link::OtherType);
        let value = self.apply_link(link.unwrap_or(Link::Op(Op::Add)), [variables[0].clone(), other], &mut block, 0);
        block.push(Stmt::set(variables[0].clone(), value));
        (self.leaves, self.earlier) = (leaves, earlier);
        block
    }

    fn variable(&mut self, out: &mut Block) -> Expr {
        let start = self.tree(out, 1);
        self.builder.temporary(out, self.current.ty, start)
    }

    fn branch(&mut self, out: &mut Block) -> Expr {
        let variable = self.variable(out);
        let sides = [variable.clone(), self.tree(out, 1)];
        let sides = sides.map(|side| if self.current.ty.is_vector() { side.swizzle([0]) } else { side });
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
        let as_leaf = self.builder.convert_to(counter.clone(), self.current.ty);
        let (body, step) =
            (self.assignment(&[variable.clone(), as_leaf]), Stmt::update(counter.clone(), Op::Add, Expr::int(1)));
        out.push(Stmt::for_loop(header.remove(0), counter.op(Op::Lt, bound), step, body));
        self.earlier.push(variable.clone());
        variable
    }

    fn constant(&mut self) -> Expr {
        let Pool { ty, constants, .. } = &self.current;
        // Compilers fold splat constants and other vector constants by different rules.
        let lanes = if self.builder.dice.chance(25) { ty.lanes } else { 1 };
        Expr::constant(
            *ty,
            &(0..lanes).map(|_| near_one_of(&mut self.builder.dice, constants, ty.scalar)).collect_vec(),
        )
    }

    fn cast_to(&self, value: Expr, scalar: Scalar) -> Expr {
        let from = self.builder.num_of(&value);
        match from.scalar.is_float() && !scalar.is_float() {
            // Unlike a cast, a `convert_` call can be repaired by making it saturate.
            true => Kind::Convert(Conversion::plain(from.of(scalar))).of([value]),
            false => value.converted(from, scalar),
        }
    }

    fn other_type_tree(&mut self, out: &mut Block, depth: u32) -> Expr {
        std::mem::swap(&mut self.current, &mut self.other);
        let value = self.tree(out, depth);
        std::mem::swap(&mut self.current, &mut self.other);
        let to = self.current.ty;
        if !self.builder.sometimes(Feature::Conversions, 50) {
            return self.cast_to(value, to.scalar);
        }
        let dice = &mut self.builder.dice;
        let rounds = to.scalar.is_float() || self.other.ty.scalar.is_float();
        let rounding = (rounds && dice.chance(50)).then(|| dice.pick(Rounding::VARIANTS));
        Kind::Convert(Conversion { to, saturate: !to.scalar.is_float() && dice.chance(70), rounding }).of([value])
    }

    fn tree(&mut self, out: &mut Block, depth: u32) -> Expr {
        let Some(child_depth) = depth.checked_sub(1) else {
            let recent = &self.earlier[self.earlier.len().saturating_sub(6)..];
            let repeated = self.builder.dice.maybe_pick(recent).filter(|_| self.builder.dice.chance(15));
            let leaf = repeated.unwrap_or_else(|| self.builder.dice.pick(&self.leaves));
            return self.cast_to(leaf, self.current.ty.scalar);
        };
        let link = self.builder.dice.pick(&self.current.links);
        if link == Link::OtherType {
            return self.other_type_tree(out, child_depth);
        }
        let first = self.tree(out, child_depth);
        let second = match self.builder.dice.between(0, child_depth + 1) {
            _ if link.is_unary() => self.constant(),
            depth if depth > child_depth => self.constant(),
            depth => Some(self.tree(out, depth)).filter(|second| *second != first).unwrap_or_else(|| self.constant()),
        };
        let tree = self.apply_link(link, [first, second], out, child_depth);
        let tree = if tree.height() > MAX_HEIGHT { self.builder.temporary(out, self.current.ty, tree) } else { tree };
        self.earlier.extend((tree.height() <= 3).then(|| tree.clone()));
        tree
    }
}
