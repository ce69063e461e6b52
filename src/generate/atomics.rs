//! Atomics with an order and a scope.

use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use super::interface::Supply;
use crate::ir::{
    Atomic, AtomicAction, Block, Explicit, Expr, Fence, Kind, MemoryOrder, MemoryScope, Num, Op, Query, Scalar, Space,
    Spelling, Stmt, Type,
};

const FOLDS: [Atomic; 7] = [Atomic::Add, Atomic::Sub, Atomic::Min, Atomic::Max, Atomic::And, Atomic::Or, Atomic::Xor];

/// Who uses an atomic object.
#[derive(Clone, Copy, VariantArray)]
enum Sharing {
    GroupInLocalMemory,
    OneItem,
    ManyInGlobalMemory,
}

impl Builder<'_> {
    fn atomic_objects(&mut self, ty: Num, space: Space, supply: Supply) -> Expr {
        let pointer = self.parameter(Type::from(ty).pointer(space, false), supply);
        self.program.variables.last_mut().expect("it was just declared").spelling = Some(Spelling::Atomic);
        pointer
    }

    fn explicit(&mut self, action: AtomicAction, scope: MemoryScope, args: impl Into<Vec<Expr>>) -> Expr {
        let drawn = Explicit { action, scope, order: self.dice.pick(MemoryOrder::VARIANTS) };
        let keeps_order = drawn.is_valid() && action != AtomicAction::Init && self.dice.chance(60);
        Kind::Explicit(if keeps_order { drawn } else { Explicit { order: MemoryOrder::Relaxed, ..drawn } }).of(args)
    }

    pub fn explicit_atomic(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.id.clone().filter(|_| self.can_take_arguments())?;
        self.uses(Feature::ExplicitAtomics);
        let size = if self.sometimes(Feature::WideAtomics, 70) { 8 } else { 4 };
        let ty = Scalar::integer(size, self.dice.chance(50)).times(1);
        let (fold, value) = (AtomicAction::Fetch(self.dice.pick(&FOLDS)), self.exact(ty, 1));
        let scope = self.dice.pick(&[MemoryScope::WorkGroup, MemoryScope::Device]);
        match self.dice.pick(Sharing::VARIANTS) {
            Sharing::GroupInLocalMemory
                if self.frame.together && self.frame.depth <= 1 && self.permits(Feature::Barriers) =>
            {
                self.local_fold(out, ty, fold, value)
            }
            Sharing::GroupInLocalMemory | Sharing::OneItem => self.own_atomic(out, ty, scope, id, value),
            Sharing::ManyInGlobalMemory => {
                let is_by_group = scope == MemoryScope::WorkGroup && self.range.local.is_some();
                let (scope, at) = match is_by_group {
                    true => (scope, self.linear(|d| Query::GroupId.at(d), Query::NumGroups)),
                    false => (MemoryScope::Device, id.op(Op::And, Expr::int(1))),
                };
                let object =
                    Kind::Offset.of([self.atomic_objects(ty, Space::Global, Supply::State(self.items() + 1)), at]);
                out.push(Stmt::Do(self.explicit(fold, scope, [object, value])));
            }
        }
        Some(())
    }

    /// On an object of its own a work-item may use any atomic, and the result.
    fn own_atomic(&mut self, out: &mut Block, ty: Num, scope: MemoryScope, id: Expr, value: Expr) {
        let object = Kind::Offset.of([self.atomic_objects(ty, Space::Global, Supply::State(self.items())), id]);
        let load = self.explicit(AtomicAction::Load, scope, [object.clone()]);
        let old = self.receive(out, ty, load);
        let fold = AtomicAction::Fetch(self.dice.pick(&FOLDS));
        match self.dice.pick(&[
            AtomicAction::Store,
            AtomicAction::CompareExchange,
            AtomicAction::Fetch(Atomic::Xchg),
            fold,
        ]) {
            AtomicAction::Store => out.push(Stmt::Do(self.explicit(AtomicAction::Store, scope, [object, value]))),
            AtomicAction::CompareExchange => {
                let guess = Op::Ternary.of([self.condition(0), old, value.clone()]);
                let expected = self.receive(out, ty, guess);
                let exchange = self.explicit(AtomicAction::CompareExchange, scope, [object, expected.address(), value]);
                self.receive(out, Num::INT, exchange);
            }
            action => {
                let fetch = self.explicit(action, scope, [object, value]);
                self.receive(out, ty, fetch);
            }
        }
    }

    fn local_fold(&mut self, out: &mut Block, ty: Num, fold: AtomicAction, value: Expr) {
        let (object, scope) = (self.atomic_objects(ty, Space::Local, Supply::Local(1)), MemoryScope::WorkGroup);
        let (start, is_first) =
            (self.constant(ty), self.linear(|d| Query::LocalId.at(d), Query::LocalSize).op(Op::Eq, Expr::int(0)));
        out.push(Stmt::when(
            is_first,
            vec![Stmt::Do(self.explicit(AtomicAction::Init, scope, [object.clone(), start]))],
        ));
        let barrier = Stmt::Barrier(Fence::Local);
        out.extend([barrier.clone(), Stmt::Do(self.explicit(fold, scope, [object.clone(), value])), barrier]);
        let total = self.explicit(AtomicAction::Load, scope, [object]);
        self.receive(out, ty, total);
    }
}
