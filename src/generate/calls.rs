//! Helper functions, each made for the values and pointers at its first call.

use super::Feature;
use super::builder::{Builder, Fate, Frame, Slot, Tile};
use crate::ir::{Block, Expr, Function, FunctionId, Kind, Linkage, Num, Op, Space, Spelling, Stmt, Style, Type, VarId};

/// A helper's parameters, what its body sees of them, and the arguments of the first call.
#[derive(Default)]
struct Passing {
    params: Vec<VarId>,
    args: Vec<Expr>,
    frame: Frame,
}

impl Builder<'_> {
    fn pass(&mut self, passing: &mut Passing, ty: impl Into<Type>, arg: Expr) -> Expr {
        let param = self.program.declare(ty, Space::Private);
        passing.params.push(param);
        passing.args.push(arg);
        Expr::var(param)
    }

    fn pass_pointers(&mut self, passing: &mut Passing) {
        for _ in 0..self.dice.between(1, 3) {
            let Some(reach) = self.reach(false, |_| true) else { continue };
            self.uses(Feature::Pointers);
            let aliased = self.sometimes(Feature::Aliasing, 50);
            for _ in 0..=u32::from(aliased) {
                let reach = self.advanced(reach.clone());
                let ty = self.pointer_type(&reach);
                let root = self.pass(passing, ty, reach.pointer.clone());
                let restrict = !aliased && !passing.frame.together && self.sometimes(Feature::Restrict, 50);
                let is_array = !restrict && !self.has(Feature::Generic) && self.sometimes(Feature::CForms, 40);
                let param = &mut self.program.variables[root.root().expect("a parameter")];
                (param.restrict, param.spelling) = (restrict, is_array.then_some(Spelling::Array(reach.length)));
                passing.frame.slots.push(reach.slot(root));
            }
        }
    }

    /// Gives the helper what it needs for barriers and exchanges.
    fn pass_group(&mut self, passing: &mut Passing) {
        passing.frame.local_id = self.frame.local_id.clone().map(|id| self.pass(passing, Num::UINT, id));
        if let Some(tile) = self.dice.maybe_pick(&self.frame.tiles) {
            let pointer = tile.root.clone().index(Expr::int(0)).address();
            let ty = self.program.typed(&pointer).expect("a tile is addressable").ty;
            let root = self.pass(passing, ty, pointer);
            passing.frame.tiles.push(Tile { root, ..tile });
        }
    }

    pub fn call(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Helpers);
        let twice = self.frame.repeats < 8 && self.dice.chance(30);
        let mut passing = Passing::default();
        passing.frame.together = self.frame.together && self.dice.chance(50);
        passing.frame.depth = self.frame.depth;
        passing.frame.repeats = self.frame.repeats * (1 + u32::from(twice));
        let first = self.num();
        for index in 0..self.dice.between(1, 2) {
            let ty = if index == 0 { first } else { self.num() };
            let arg = self.expr(ty, 1);
            let root = self.pass(&mut passing, ty, arg);
            passing.frame.slots.push(Slot::mutable(root, ty, Fate::Unread));
        }
        if self.has(Feature::Pointers) {
            self.pass_pointers(&mut passing);
        }
        let small = |builder: &Self, ty: &Type| builder.program.scalars(ty).len() <= 24;
        if let Some((arg, ty)) =
            self.record_place(None, false).filter(|(_, ty)| small(self, ty) && self.dice.chance(50))
        {
            let root = self.pass(&mut passing, ty.clone(), arg);
            passing.frame.slots.push(Slot::mutable(root, ty, Fate::Pinned));
        }
        if passing.frame.together {
            self.pass_group(&mut passing);
        }
        let is_table =
            |slot: &&Slot| slot.uniform && self.program.globals.iter().any(|it| slot.root == Expr::var(it.var));
        passing.frame.slots.extend(self.frame.slots.iter().filter(is_table).cloned());

        let Passing { params, mut args, frame } = passing;
        let (helper, result) = self.helper(params, frame);
        self.receive(out, result, Kind::Call(helper).of(args.clone()));
        if twice {
            args[0] = self.expr(first, 1);
            self.receive(out, result, Kind::Call(helper).of(args));
        }
        Some(())
    }

    /// Makes a function that returns its sink.
    pub fn helper(&mut self, params: Vec<VarId>, mut frame: Frame) -> (FunctionId, Num) {
        let result = self.dice.pick(&self.frame.sinks).1;
        let slots = std::mem::take(&mut frame.slots);
        let caller = std::mem::replace(&mut self.frame, frame);
        let mut body = Block::new();
        let scalar_type = caller.sinks[0].1;
        let start = self.constant(scalar_type);
        let scalar_sink = self.temporary(&mut body, scalar_type, start);
        self.frame.sinks.push((scalar_sink.clone(), scalar_type));
        let mut returned = scalar_sink.clone();
        if result.is_vector() {
            let sink = self.temporary(&mut body, result, Expr::number(result, 1));
            self.frame.sinks.push((sink.clone(), result));
            returned = sink.op(Op::Add, scalar_sink.cast(result));
        }
        self.enter(vec![Stmt::Return(Some(returned.clone()))]);
        let statements = self.scoped(|builder, block| {
            builder.frame.slots.extend(slots.iter().cloned());
            slots.iter().filter(|slot| slot.length.is_some()).for_each(|slot| builder.use_slot(block, slot));
            if builder.frame.together && builder.exchange(block).is_none() {
                builder.lone_barrier(block);
            }
            builder.statements(block, 3);
        });
        body.extend(statements.into_iter().chain([Stmt::Return(Some(returned))]));
        self.frame = caller;
        (self.add_helper(params, result.into(), body), result)
    }

    pub fn add_helper(&mut self, params: Vec<VarId>, result: Type, body: Block) -> FunctionId {
        let noinline = self.sometimes(Feature::Hints, 50);
        let mut style = Style::default();
        if self.sometimes(Feature::CForms, 70) {
            let linkage = self.dice.pick(&[Linkage::Static, Linkage::StaticInline, Linkage::External]);
            style = Style { linkage, prototype: self.dice.chance(40) };
        }
        self.add_function(Function { noinline, style, ..Function::new(None, params, result, body) })
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        if self.program.cooperates(&function.body) {
            function.params.iter().for_each(|&param| self.program.variables[param].restrict = false);
        }
        self.program.functions.push(function);
        self.program.functions.len() - 1
    }
}
