//! Kernels as people write them: tiles with halos, and rounds that carry flags across barriers.

use super::Feature;
use super::builder::{Builder, Fate, Slot};
use super::interface::Supply;
use crate::ir::{Block, Expr, Fence, Num, Op, Query, Scalar, Stmt};

const BARRIER: Stmt = Stmt::Barrier(Fence::Local);

#[derive(Clone, Copy)]
enum Tiling {
    Stencil,
    Wavefront,
    UntilSettled,
}

impl Builder<'_> {
    pub fn tiled(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.local_id.clone().filter(|_| self.can_take_arguments() && self.uses(Feature::Tiles))?;
        let id = if self.dice.chance(60) { self.temporary(out, Num::INT, id) } else { id };
        let ty = self.scalar().times(1);
        match self.dice.pick(&[Tiling::Stencil, Tiling::Wavefront, Tiling::UntilSettled]) {
            Tiling::Stencil => self.stencil(out, id, ty),
            Tiling::Wavefront => self.wavefront(out, id, ty),
            Tiling::UntilSettled => self.until_settled(out, id),
        }
        // The tiles may be written again, in the next round of a loop around this.
        out.extend((self.frame.repeats > 1 || self.dice.chance(30)).then_some(BARRIER));
        Some(())
    }

    /// Statements that no jump leaves, and that have no barrier of their own.
    fn apart(&mut self, build: impl FnOnce(&mut Self, &mut Block)) -> Block {
        self.scoped(|builder, block| {
            (builder.frame.together, builder.frame.exits) = (false, Vec::new());
            build(builder, block);
        })
    }

    /// The group loads a tile and its halo, in a loop that is stepped by the local size.
    fn stencil(&mut self, out: &mut Block, id: Expr, ty: Num) {
        let (width, radius) = (self.group_items(), self.dice.between(1, 3));
        let (tile, input) =
            (self.local_array(ty, width + 2 * radius), self.group_share(out, &ty.into(), width, Supply::Input));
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
            Stmt::counted(header.remove(0), condition, Stmt::update(at, Op::Add, stride), vec![load]),
            BARRIER,
        ]);
        self.for_each(out, 2 * radius + 1, |builder, body, step| builder.fold(body, tile.index(id.op(Op::Add, step))));
    }

    /// In each round fewer work-items compute. They note that in a flag, and the loop is left between its barriers.
    fn wavefront(&mut self, out: &mut Block, id: Expr, ty: Num) {
        let width = self.group_items();
        let [previous, result] = [0; 2].map(|_| self.local_array(ty, width));
        let (own_previous, own_result) = (previous.clone().index(id.clone()), result.index(id.clone()));
        out.extend([Stmt::set(own_previous.clone(), self.varied(ty, 1)), BARRIER]);
        let computed = self.temporary(out, Num::INT, Expr::int(0));
        let rounds = self.opaque(Scalar::Int, 1, 4);
        self.for_each_below(out, rounds.clone(), 4, |builder, body, round| {
            body.push(Stmt::set(computed.clone(), Expr::int(0)));
            let work = builder.apart(|builder, block| {
                let neighbour = previous.index(id.clone().op(Op::Add, Expr::int(1)).op(Op::Rem, Expr::uint(width)));
                let neighbour = builder.temporary(block, ty, neighbour);
                builder.frame.slots.push(Slot::mutable(neighbour.clone(), ty, Fate::Settled));
                builder.statements(block, 1);
                block.extend([Stmt::set(computed.clone(), Expr::int(1)), Stmt::set(own_result.clone(), neighbour)]);
            });
            body.extend([Stmt::when(id.op(Op::Ge, round.clone()), work), BARRIER]);
            if builder.dice.chance(75) {
                body.push(Stmt::when(round.op(Op::Eq, rounds.op(Op::Sub, Expr::int(1))), vec![Stmt::Break]));
            }
            body.extend([Stmt::when(computed.clone(), vec![Stmt::set(own_previous, own_result.clone())]), BARRIER]);
        });
        let read = self.apart(|builder, block| builder.fold(block, own_result));
        out.push(Stmt::when(computed, read));
    }

    /// One work-item after another tells the group whether to go on.
    fn until_settled(&mut self, out: &mut Block, id: Expr) {
        let (flag, width) = (self.local_array(Num::INT, 1).pointee(), self.group_items());
        self.for_each(out, 3, |builder, body, round| {
            body.extend(builder.apart(|builder, block| builder.statements(block, 2)));
            let verdict = builder.condition(1);
            let verdict = builder.adapt(verdict, Num::INT);
            let has_turn = id.op(Op::Eq, round.op(Op::Rem, Expr::int(width)));
            body.extend([Stmt::when(has_turn, vec![Stmt::set(flag.clone(), verdict)]), BARRIER]);
            body.push(Stmt::when(flag, vec![Stmt::Break]));
            body.extend(builder.apart(|builder, block| builder.statements(block, 1)));
            body.push(BARRIER);
        });
    }
}
