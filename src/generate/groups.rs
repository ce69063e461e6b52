//! Work-group cooperation: exchanges through shared memory, barriers, atomics, async copies and collectives.

use strum::VariantArray;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState, Counters, Tile};
use super::interface::ArgSource;
use crate::ir::{Atomic, Block, Collective, Expr, Fence, Fold, Kind, Num, Op, Query, Scalar, Space, Stmt, Type};

impl Builder<'_> {
    /// Returns the linear id of a work-item or a work-group, from its id and the size in each dimension of the NDRange.
    pub fn linear_id(&self, id: impl Fn(u8) -> Expr, size: Query) -> Expr {
        let last = self.range.global.len() as u8 - 1;
        (0..last).rev().fold(id(last), |outer, d| outer.op(Op::Mul, size.at(d)).op(Op::Add, id(d)))
    }

    fn groups(&self) -> u32 {
        self.items() / self.group_items()
    }

    /// Adds a buffer with `per_group` elements for each work-group, and returns a pointer to this group's elements.
    pub fn per_group_buffer(
        &mut self,
        out: &mut Block,
        ty: &Type,
        per_group: u32,
        arg_source: fn(u32) -> ArgSource,
    ) -> Expr {
        let buffer = self.buffer(ty.clone(), arg_source(self.groups() * per_group));
        let first = self.linear_id(|d| Query::GroupId.at(d), Query::NumGroups).op(Op::Mul, Expr::uint(per_group));
        let pointer_type = self.program.typed(&buffer).expect("a parameter").ty;
        self.temporary(out, pointer_type, Kind::Offset.of([buffer, first]))
    }

    fn atomic_kind(&mut self) -> (Scalar, Atomic) {
        let family =
            self.dice.pick(&[Atomic::Add, Atomic::Add, Atomic::Xor, Atomic::Min, Atomic::Max, Atomic::And, Atomic::Or]);
        let size = if self.sometimes(Feature::WideAtomics, 80) { 8 } else { 4 };
        (Scalar::integer(size, family != Atomic::Add && self.dice.chance(50)), family)
    }

    /// Declares the memory that the group shares, at the top of the kernel.
    pub fn declare_shared_memory(&mut self, out: &mut Block) {
        let tiles =
            if self.has(Feature::LocalMemory) || self.has(Feature::AsyncCopies) { self.dice.between(1, 2) } else { 0 };
        for _ in 0..tiles {
            let (max_bytes, length) = (4096 / self.group_items(), self.group_items());
            let ty = match self.data_type(max_bytes, 1) {
                _ if self.has(Feature::Atomics) && self.dice.chance(50) => Num::UINT.into(),
                ty => ty.innermost().clone(),
            };
            let root = if self.dice.chance(40) {
                self.parameter(ty.clone().pointer(Space::Local, false), ArgSource::Local(length))
            } else {
                self.local_array(ty.clone(), length)
            };
            self.frame.tiles.push(Tile { root, ty, fence: Fence::Local });
        }
        if self.sometimes(Feature::Barriers, 40) {
            let ty = Type::from(self.num());
            let root = self.per_group_buffer(out, &ty, self.group_items(), ArgSource::InOut);
            self.frame.tiles.push(Tile { root, ty, fence: Fence::Global });
        }
        if self.has(Feature::Atomics) {
            let (scalar, family) = self.atomic_kind();
            let root = self.per_group_buffer(out, &scalar.into(), 2, ArgSource::InOut);
            self.frame.counters.push(Counters { root, scalar, family });
        }
    }

    pub fn standalone_barrier(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Barriers)
            .then(|| out.push(Stmt::Barrier(self.dice.pick(&[Fence::Local, Fence::Global, Fence::Both]))))
    }

    /// Adds statements and then a barrier. No jump may leave the statements, because it would skip the barrier.
    fn phase(&mut self, out: &mut Block, fence: Fence, build: impl FnOnce(&mut Self, &mut Block)) {
        out.extend(self.scoped(|builder, block| {
            builder.frame.exits.iter_mut().for_each(|exit| exit.never_taken = true);
            build(builder, block);
        }));
        out.push(Stmt::Barrier(if self.dice.chance(15) { Fence::Both } else { fence }));
    }

    /// Adds an exchange: each work-item writes its own element of a tile, and after a barrier reads other elements.
    pub fn exchange(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.local_id.clone().filter(|_| !self.frame.tiles.is_empty())?;
        let tile = self.frame.tiles.remove(self.dice.index(self.frame.tiles.len()));
        self.uses(if tile.fence == Fence::Local { Feature::LocalMemory } else { Feature::Barriers });
        let (length, own) = (self.group_items(), tile.root.clone().index(id.clone()));
        let copies = tile.fence == Fence::Local && tile.ty.as_num().is_some() && self.can_take_arguments();
        self.phase(out, tile.fence, |builder, block| {
            if copies && builder.sometimes(Feature::AsyncCopies, 60) {
                return builder.async_copy(block, &tile, true);
            }
            let mut value = builder.initialiser(&tile.ty, &mut |builder, ty| builder.divergent_expr(ty, 1));
            if value.kind == Kind::List {
                value = builder.temporary(block, tile.ty.clone(), value);
            }
            block.push(Stmt::set(own.clone(), value));
            if builder.dice.chance(35) {
                builder.frame.bindings.push(Binding::mutable(own.clone(), tile.ty.clone(), ChecksumState::NeverAdded));
                builder.statements(block, 2);
            }
        });
        match tile.ty.as_num() {
            Some(Num::UINT) if length > 1 && self.sometimes(Feature::Atomics, 70) => {
                self.phase(out, tile.fence, |builder, block| {
                    let family = builder.atomic_kind().1;
                    builder.frame.counters = vec![Counters { root: tile.root.clone(), scalar: Scalar::UInt, family }];
                    builder.atomic(block);
                    builder.statements(block, 2);
                })
            }
            Some(ty) if self.frame.max_executions <= 3 && length > 1 && self.sometimes(Feature::Loops, 30) => {
                self.reduce_or_scan(out, &tile, ty, id.clone());
            }
            _ => {}
        }
        let copies_out = copies && self.sometimes(Feature::AsyncCopies, 50);
        self.phase(out, if copies_out { Fence::Both } else { tile.fence }, |builder, block| {
            if copies_out {
                builder.async_copy(block, &tile, false);
            }
            let neighbour = if builder.dice.chance(33) {
                Expr::uint(length - 1).op(Op::Sub, id)
            } else {
                id.op(Op::Add, Expr::int(builder.dice.between(1, 3))).op(Op::Rem, Expr::uint(length))
            };
            builder.add_object_to_checksum(block, tile.root.clone().index(neighbour), &tile.ty);
            if builder.dice.chance(50) {
                let first = tile.root.clone().index(Expr::int(0)).address();
                builder.frame.bindings.push(Binding::input(first, tile.ty.clone(), false).with_length(length));
                builder.statements(block, 2);
            }
        });
        self.frame.tiles.push(tile);
        Some(())
    }

    /// Adds a reduction or a scan over a tile, with a barrier in each iteration.
    fn reduce_or_scan(&mut self, out: &mut Block, tile: &Tile, ty: Num, id: Expr) {
        let (length, at) = (self.group_items(), |index: Expr| tile.root.clone().index(index));
        let op = if ty.scalar.is_signed() { Op::Xor } else { Op::Add };
        let var = self.program.declare(Num::UINT, Space::Private);
        let (distance, barrier) = (Expr::var(var), Stmt::Barrier(tile.fence));
        let size = self.opaque(Scalar::UInt, length.into(), length.into());
        out.push(if self.dice.chance(50) {
            let partner = id.clone().op(Op::Add, distance.clone());
            let active = id.clone().op(Op::Lt, distance.clone()).op(Op::LogicalAnd, partner.clone().op(Op::Lt, size));
            let body = vec![Stmt::if_then(active, vec![Stmt::update(at(id), op, at(partner))]), barrier];
            let init = Stmt::Let { var, init: Some(Expr::uint(length.next_power_of_two() / 2)) };
            Stmt::for_loop(init, distance.clone(), Stmt::update(distance, Op::Shr, Expr::int(1)), body)
        } else {
            let mut body = Block::new();
            let partner = at(id.clone().op(Op::Sub, distance.clone()));
            let earlier = Op::Ternary.of([id.clone().op(Op::Ge, distance.clone()), partner, Expr::number(ty, 0)]);
            let earlier = self.temporary(&mut body, ty, earlier);
            body.extend([barrier.clone(), Stmt::update(at(id), op, earlier), barrier]);
            let init = Stmt::Let { var, init: Some(Expr::int(1)) };
            Stmt::for_loop(init, distance.clone().op(Op::Lt, size), Stmt::update(distance, Op::Mul, Expr::int(2)), body)
        });
    }

    fn async_copy(&mut self, out: &mut Block, tile: &Tile, to_local: bool) {
        let stride = self.dice.pick(&[1, 1, 2, 3]);
        let arg_source = if to_local { ArgSource::Input } else { ArgSource::Output };
        let global = self.per_group_buffer(out, &tile.ty, self.group_items() * stride, arg_source);
        let local = tile.root.clone().index(Expr::int(0)).address();
        let mut args = if to_local { vec![local, global] } else { vec![global, local] };
        args.push(Expr::int(self.group_items()));
        args.extend((stride > 1).then(|| Expr::int(stride)));
        out.push(Stmt::Do(Kind::AsyncCopy.of(args)));
    }

    pub fn atomic(&mut self, out: &mut Block) -> Option<()> {
        let Counters { root, scalar, family } = self.dice.maybe_pick(&self.frame.counters)?;
        self.uses(Feature::Atomics);
        let ty = scalar.with_lanes(1);
        let own_id = self.frame.id.clone().filter(|_| self.can_take_arguments() && self.dice.chance(20));
        let (atomic, word) = match own_id.clone() {
            // On a word that no other work-item accesses, any atomic is deterministic, and so is its result.
            Some(id) => {
                let safe = |atomic: &Atomic| !scalar.is_signed() || atomic.family() != Some(Atomic::Add);
                let atomic = self.dice.pick(&Vec::from_iter(Atomic::VARIANTS.iter().copied().filter(safe)));
                (atomic, self.buffer(ty, ArgSource::InOut(self.items())).index(id))
            }
            None => {
                let sums = [Atomic::Add, Atomic::Add, Atomic::Sub, Atomic::Inc, Atomic::Dec];
                (if family == Atomic::Add { self.dice.pick(&sums) } else { family }, root.index(self.subscript(2)))
            }
        };
        let mut args = vec![word.clone().address()];
        args.extend((0..atomic.operands()).map(|_| self.exact_expr(ty, 1)));
        if atomic == Atomic::Cmpxchg {
            args[1] = Op::Ternary.of([self.condition(0), word, args[1].take()]);
        }
        match own_id {
            Some(_) => _ = self.bind_result(out, ty, Kind::Atomic(atomic).of(args)),
            None => out.push(Stmt::Do(Kind::Atomic(atomic).of(args))),
        }
        Some(())
    }

    pub fn collective(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Collectives);
        let fold = self.dice.pick(&Fold::BASIC);
        let scalar = self.integer().promoted();
        let ty = if fold == Fold::Add { scalar.unsigned() } else { scalar }.with_lanes(1);
        let value = self.divergent_expr(ty, 1);
        let mut args = vec![self.convert_to(value, ty)];
        let vote = self.dice.pick(&[Collective::Any, Collective::All]);
        let broadcast = if self.range.global.len() == 1 { Collective::Broadcast } else { Collective::Reduce(fold) };
        let collective = self.dice.pick(&[
            Collective::Inclusive(fold),
            Collective::Exclusive(fold),
            vote,
            broadcast,
            Collective::Reduce(fold),
        ]);
        if collective == vote {
            let condition = self.condition(0);
            args[0] = self.convert_to(condition, Num::INT);
        } else if collective == Collective::Broadcast {
            args.push(self.opaque(Scalar::UInt, 0, i64::from(self.group_items()) - 1));
        }
        self.bind_result(out, self.num_of(&args[0]), Kind::Collective(collective).of(args));
        Some(())
    }
}
