//! The kernel of a folds case. It has several sections, each with a few inputs of its own, so that the data for one section
//! can be chosen without regard to the others.

use itertools::Itertools;

use super::BYTES_PER_CASE;
use super::assembly::Assembly;
use super::compose::Composer;
use super::lower::Value;
use super::outputs::Outputs;
use crate::case::{Case, Range};
use crate::generate::Feature;
use crate::generate::builder::Builder;
use crate::generate::expr::COMPARISONS;
use crate::generate::interface::ArgSource;
use crate::ir::{Block, Expr, Loop, LoopKind, Num, Op, Query, Stmt};

const INPUTS: u32 = 3;
/// Sections are added until the kernel has this many variables and outputs, each counted by the cost of its lanes.
const SIZE: usize = 110;
const MAX_SECTIONS: usize = 10;

#[derive(Clone, Copy)]
enum Placement {
    Straight,
    /// The inner family is computed before a branch, and the outer family inside it.
    AcrossBranch,
    /// Variables are updated in nested branches and loops, and are the operands of families after those.
    Updates,
}

#[derive(Clone, Copy)]
enum Update {
    Assignment,
    Branch,
    Loop,
}

struct Kernel<'b, 'a> {
    composer: Composer<'b, 'a>,
    outputs: Outputs,
    /// The type of the current section.
    ty: Num,
}

impl Builder<'_> {
    /// Returns a case of `shape`, which is folds with or without inline PTX.
    pub fn folds_case(&mut self, shape: Feature) -> Option<Case> {
        self.dice.reseed(BYTES_PER_CASE);
        let has_vectors = shape == Feature::Folds && self.sometimes(Feature::Vectors, 75);
        self.range = Range::one_dimensional(if has_vectors { 16 } else { 48 }, Some(16));
        // Small data keep signed operations from being repaired. They are moved to their limits afterwards.
        self.small_values = self.dice.chance(60);
        let mut composer = Composer::new(self, shape == Feature::Folds);
        composer.pool.first()?;
        if shape == Feature::InlinePtx {
            composer.assembly = Some(Assembly::draw(&mut composer.builder.dice));
            composer.builder.disable(&[Feature::Spirv, Feature::SpirvBackend]);
        }
        composer.builder.used.insert(shape);
        let (mut body, mut size) = (Block::new(), 0);
        composer.builder.begin_kernel(&mut body);
        let mut kernel = Kernel { composer, outputs: Outputs::default(), ty: Num::INT };
        for _ in 0..MAX_SECTIONS {
            let before = (kernel.composer.builder.program.variables.len(), body.len());
            kernel.section(&mut body, has_vectors);
            let added = kernel.composer.builder.program.variables.len() - before.0 + (body.len() - before.1) / 2;
            size += added * usize::from(kernel.ty.lanes).div_ceil(2);
            if size >= SIZE {
                break;
            }
        }
        self.end_kernel("k", body, None);
        Some(self.finish_case())
    }
}

impl Kernel<'_, '_> {
    fn section(&mut self, out: &mut Block, has_vectors: bool) {
        let family = self.composer.builder.dice.pick(&self.composer.pool);
        let scalar = self.composer.scalar_for(family);
        let dice = &mut self.composer.builder.dice;
        self.ty = scalar.with_lanes(if has_vectors { dice.pick(&[2, 4, 2, 4, 3, 1, 8, 8, 16]) } else { 1 });
        self.load_inputs(out);
        let table = [(5, Placement::Straight), (1, Placement::AcrossBranch), (2, Placement::Updates)];
        for _ in 0..if self.ty.lanes > 4 { 2 } else { 4 } {
            match self.composer.builder.dice.weighted(&table) {
                Placement::Straight => self.store_result(out, &[]),
                Placement::AcrossBranch => self.across_branch(out),
                Placement::Updates => self.updates(out),
            }
        }
    }

    fn load_inputs(&mut self, out: &mut Block) {
        let (builder, ty) = (&mut *self.composer.builder, self.ty);
        let id = builder.frame.id.clone().expect("this is a kernel");
        let buffer = builder.buffer(ty, ArgSource::Input(builder.items() * INPUTS));
        let element =
            |at: u32| buffer.clone().index(id.clone().op(Op::Mul, Expr::uint(INPUTS)).op(Op::Add, Expr::uint(at)));
        let mut leaves = (0..INPUTS).map(|at| builder.temporary(out, ty, element(at))).collect_vec();
        leaves.extend_from_within(..);
        // GPUs compute uniform values with other instructions, and compilers know the range of an id.
        leaves.extend(builder.dice.chance(40).then(|| builder.parameter(ty, ArgSource::Value)));
        leaves.extend(
            builder
                .dice
                .chance(20)
                .then(|| builder.dice.pick(&[Query::GlobalId, Query::LocalId, Query::GroupId]).at(0)),
        );
        self.composer.leaves = leaves;
    }

    /// Applies a family, and often a modifier or a second family to its result.
    fn result(&mut self, out: &mut Block, given: &[Expr]) -> Option<Value> {
        let value = self.composer.fold(out, self.ty, given, 2)?;
        let consumer = self.composer.builder.dice.below(8);
        let ty = value.number_type().unwrap_or(self.ty);
        let Some(inner) = (consumer > 3).then(|| self.composer.as_type(value.clone(), ty)).flatten() else {
            return Some(value);
        };
        let outer = match consumer {
            7 => self.composer.fold(out, ty, &[inner], 0),
            _ => self.composer.modified(out, ty, &[inner], 0),
        };
        outer.or(Some(value))
    }

    fn store_result(&mut self, out: &mut Block, given: &[Expr]) {
        let first_temporary = out.len();
        let Some(result) = self.result(out, given) else { return };
        self.outputs.store(self.composer.builder, out, result);
        // Many rules fire only if an intermediate value has no other use, and later families share such values.
        let builder = &mut *self.composer.builder;
        let declared = |stmt: &Stmt| if let Stmt::Let { var, .. } = stmt { Some(Expr::var(*var)) } else { None };
        let temporaries = out[first_temporary..].iter().filter_map(declared).collect_vec();
        self.composer.leaves.extend(builder.dice.maybe_pick(&temporaries).filter(|_| builder.dice.chance(30)));
    }

    fn condition(&mut self, out: &mut Block) -> Option<Expr> {
        let scalar = self.ty.scalar.with_lanes(1);
        let leaf = self.composer.leaf(scalar)?;
        if !scalar.scalar.is_float() && self.composer.builder.sometimes(Feature::LiveConditions, 30) {
            return Some(self.composer.builder.live_condition(out, leaf, true));
        }
        let value = self.composer.builder.dice.chance(40).then(|| self.composer.fold(out, scalar, &[], 0)).flatten();
        let left = match value {
            Some(Value::Truth(truth, _)) => return Some(truth),
            Some(value) => self.composer.as_type(value, scalar)?,
            None => leaf,
        };
        let other = Some(self.composer.leaf(scalar)?).filter(|it| *it != left && self.composer.builder.dice.chance(50));
        let right = other.unwrap_or_else(|| self.composer.builder.constant(scalar));
        Some(left.op(self.composer.builder.dice.pick(&COMPARISONS[..5]), right))
    }

    /// Builds a nested block, whose variables are no leaves afterwards.
    fn nested(&mut self, build: impl FnOnce(&mut Self, &mut Block)) -> Block {
        let (leaves, mut block) = (self.composer.leaves.len(), Block::new());
        build(self, &mut block);
        self.composer.leaves.truncate(leaves);
        block
    }

    fn variable(&mut self, out: &mut Block, value: Option<Value>) -> Expr {
        let init =
            value.and_then(|value| self.composer.as_type(value, self.ty)).or_else(|| self.composer.leaf(self.ty));
        self.composer.builder.temporary(out, self.ty, init.expect("a section has leaves"))
    }

    fn across_branch(&mut self, out: &mut Block) {
        let inner = self.result(out, &[]);
        let inner = [self.variable(out, inner)];
        let Some(condition) = self.condition(out) else { return };
        let [then, otherwise] = [0; 2].map(|_| self.nested(|kernel, block| kernel.store_result(block, &inner)));
        out.push(Stmt::If { condition, then, otherwise });
    }

    fn updates(&mut self, out: &mut Block) {
        let count = self.composer.builder.dice.between(1, 2);
        let start = |_| {
            let value = self.composer.builder.dice.chance(50).then(|| self.composer.modified(out, self.ty, &[], 0));
            self.variable(out, value.flatten())
        };
        let variables = (0..count).map(start).collect_vec();
        let leaves = self.composer.leaves.len();
        self.composer.leaves.extend(variables.clone());
        self.update(out, &variables, 0);
        self.composer.leaves.truncate(leaves);
        for variable in variables {
            match self.composer.builder.dice.chance(50) {
                true => self.store_result(out, &[variable]),
                false => self.outputs.store(self.composer.builder, out, Value::Number(variable, self.ty)),
            }
        }
    }

    fn update(&mut self, out: &mut Block, variables: &[Expr], depth: u32) {
        let may_nest = u32::from(depth < 3);
        let loops = may_nest * u32::from(self.composer.builder.permits(Feature::Loops));
        let table = [(7 * depth, Update::Assignment), (2 * may_nest, Update::Branch), (2 * loops, Update::Loop)];
        let body = |kernel: &mut Self| {
            let count = kernel.composer.builder.dice.between(1, 2);
            kernel.nested(|kernel, block| (0..count).for_each(|_| kernel.update(block, variables, depth + 1)))
        };
        match self.composer.builder.dice.weighted(&table) {
            Update::Assignment => {
                let dice = &mut self.composer.builder.dice;
                let variable = dice.pick(variables);
                let given = Vec::from_iter(dice.chance(80).then(|| variable.clone()));
                let value = match dice.chance(45) {
                    true => self.composer.modified(out, self.ty, &given, 0),
                    false => self.composer.fold(out, self.ty, &given, 1),
                };
                let value = value.and_then(|value| self.composer.as_type(value, self.ty));
                out.extend(value.map(|value| Stmt::set(variable, value)));
            }
            Update::Branch => {
                let Some(condition) = self.condition(out) else { return };
                let then = body(self);
                let otherwise = if self.composer.builder.dice.chance(50) { body(self) } else { Block::new() };
                out.push(Stmt::If { condition, then, otherwise });
            }
            Update::Loop => self.counted_loop(out, body),
        }
    }

    /// Adds a loop of a few iterations, whose number is a literal, uniform, or different for each work-item.
    fn counted_loop(&mut self, out: &mut Block, body: impl FnOnce(&mut Self) -> Block) {
        let (builder, ty) = (&mut *self.composer.builder, self.composer.counter_type);
        builder.used.insert(Feature::Loops);
        let trips = match builder.dice.below(4) {
            0 => builder.opaque(ty.scalar, 1, 4),
            1 => builder.frame.id.clone().expect("this is a kernel").op(Op::And, Expr::int(3)).cast(ty),
            _ => Expr::number(ty, builder.dice.between(1, 5).into()),
        };
        let (mut init, zero) = (Block::new(), Expr::number(ty, 0));
        let (start, test, end, op) = match builder.dice.chance(30) {
            true => (trips, Op::Ne, zero, Op::Sub),
            false => (zero, Op::Lt, trips, Op::Add),
        };
        let counter = builder.temporary(&mut init, ty, start);
        let step = vec![Stmt::update(counter.clone(), op, Expr::int(1))];
        let unroll = builder.sometimes(Feature::Hints, 60).then(|| builder.dice.pick(&[1, 1, 2, 4]));
        let body = self.nested(|kernel, block| {
            kernel.composer.leaves.push(counter.clone());
            block.extend(body(kernel));
            if kernel.composer.builder.sometimes(Feature::EarlyExits, 30) {
                let exit = kernel.condition(block);
                block.extend(exit.map(|condition| Stmt::if_then(condition, vec![Stmt::Break])));
            }
        });
        out.push(Stmt::Loop(Loop { kind: LoopKind::For, init, step, condition: counter.op(test, end), body, unroll }));
    }
}
