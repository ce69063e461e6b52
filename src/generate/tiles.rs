//! Patterns from hand-written kernels: tiles with halos, and loops that carry flags across barriers.

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState};
use super::interface::ArgSource;
use crate::ir::{Block, Expr, Fence, Num, Op, Query, Scalar, Stmt};

const BARRIER: Stmt = Stmt::Barrier(Fence::Local);

#[derive(Clone, Copy)]
enum Tiling {
    Stencil,
    Wavefront,
    SharedExitFlag,
}

impl Builder<'_> {
    pub fn tiled_statements(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.local_id.clone().filter(|_| self.can_take_arguments() && self.uses(Feature::Tiles))?;
        let id = if self.dice.chance(60) { self.temporary(out, Num::INT, id) } else { id };
        let ty = self.scalar().with_lanes(1);
        match self.dice.pick(&[Tiling::Stencil, Tiling::Wavefront, Tiling::SharedExitFlag]) {
            Tiling::Stencil => self.stencil(out, id, ty),
            Tiling::Wavefront => self.wavefront(out, id, ty),
            Tiling::SharedExitFlag => self.shared_exit_flag(out, id),
        }
        // The next iteration of an enclosing loop may write the tiles again.
        out.extend((self.frame.max_executions > 1 || self.dice.chance(30)).then_some(BARRIER));
        Some(())
    }

    /// Builds statements that contain no barrier, and no jump to an enclosing statement.
    fn barrier_free_block(&mut self, build: impl FnOnce(&mut Self, &mut Block)) -> Block {
        self.scoped(|builder, block| {
            (builder.frame.convergent, builder.frame.exits) = (false, Vec::new());
            build(builder, block);
        })
    }

    /// Adds a stencil. The work-group loads a tile and its halo in a loop whose step is the local size.
    fn stencil(&mut self, out: &mut Block, id: Expr, ty: Num) {
        let (width, radius) = (self.group_items(), self.dice.between(1, 3));
        let (tile, input) =
            (self.local_array(ty, width + 2 * radius), self.per_group_buffer(out, &ty.into(), width, ArgSource::Input));
        let sizes = (0..self.range.global.len()).map(|dimension| Query::LocalSize.at(dimension as u8));
        let stride = sizes.reduce(|product, size| product.op(Op::Mul, size)).expect("a range has a dimension");
        let mut header = Block::new();
        let at = self.temporary(&mut header, Num::INT, id.clone());
        let source = at.clone().op(Op::Sub, Expr::int(radius));
        let limit = self.opaque(Scalar::Int, width.div_ceil(2).into(), width.into());
        let is_inside = source.clone().op(Op::Ge, Expr::int(0)).op(Op::LogicalAnd, source.clone().op(Op::Lt, limit));
        let load = Stmt::set(
            tile.clone().index(at.clone()),
            Op::Ternary.of([is_inside, input.index(source), self.constant(ty)]),
        );
        let condition = at.clone().op(Op::Lt, Expr::int(width + 2 * radius));
        out.extend([
            Stmt::for_loop(header.remove(0), condition, Stmt::update(at, Op::Add, stride), vec![load]),
            BARRIER,
        ]);
        self.for_each(out, 2 * radius + 1, |builder, body, step| {
            builder.add_to_checksum(body, tile.index(id.op(Op::Add, step)))
        });
    }

    /// Adds a loop in which fewer work-items compute in each iteration. Each work-item records in a flag whether it
    /// computed, and the loop usually exits between its two barriers.
    fn wavefront(&mut self, out: &mut Block, id: Expr, ty: Num) {
        let width = self.group_items();
        let [previous, result] = [0; 2].map(|_| self.local_array(ty, width));
        let (own_previous, own_result) = (previous.clone().index(id.clone()), result.index(id.clone()));
        out.extend([Stmt::set(own_previous.clone(), self.divergent_expr(ty, 1)), BARRIER]);
        let computed = self.temporary(out, Num::INT, Expr::int(0));
        let rounds = self.opaque(Scalar::Int, 1, 4);
        self.for_each_below(out, rounds.clone(), 4, |builder, body, round| {
            body.push(Stmt::set(computed.clone(), Expr::int(0)));
            let work = builder.barrier_free_block(|builder, block| {
                let neighbour = previous.index(id.clone().op(Op::Add, Expr::int(1)).op(Op::Rem, Expr::uint(width)));
                let neighbour = builder.temporary(block, ty, neighbour);
                builder.frame.bindings.push(Binding::mutable(neighbour.clone(), ty, ChecksumState::NeverAdded));
                builder.statements(block, 1);
                block.extend([Stmt::set(computed.clone(), Expr::int(1)), Stmt::set(own_result.clone(), neighbour)]);
            });
            body.extend([Stmt::if_then(id.op(Op::Ge, round.clone()), work), BARRIER]);
            if builder.dice.chance(75) {
                body.push(Stmt::if_then(round.op(Op::Eq, rounds.op(Op::Sub, Expr::int(1))), vec![Stmt::Break]));
            }
            body.extend([Stmt::if_then(computed.clone(), vec![Stmt::set(own_previous, own_result.clone())]), BARRIER]);
        });
        let read = self.barrier_free_block(|builder, block| builder.add_to_checksum(block, own_result));
        out.push(Stmt::if_then(computed, read));
    }

    /// Adds a loop in which the work-items take turns to set a shared flag that ends the loop.
    fn shared_exit_flag(&mut self, out: &mut Block, id: Expr) {
        let (flag, width) = (self.local_array(Num::INT, 1).pointee(), self.group_items());
        self.for_each(out, 3, |builder, body, round| {
            body.extend(builder.barrier_free_block(|builder, block| builder.statements(block, 2)));
            let should_exit = builder.condition(1);
            let should_exit = builder.convert_to(should_exit, Num::INT);
            let has_turn = id.op(Op::Eq, round.op(Op::Rem, Expr::int(width)));
            body.extend([Stmt::if_then(has_turn, vec![Stmt::set(flag.clone(), should_exit)]), BARRIER]);
            body.push(Stmt::if_then(flag, vec![Stmt::Break]));
            body.extend(builder.barrier_free_block(|builder, block| builder.statements(block, 1)));
            body.push(BARRIER);
        });
    }
}
