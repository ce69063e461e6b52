//! Helper functions. Each helper is generated to fit the values and pointers that are available at its first call.

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState, Frame, Tile};
use crate::ir::{Block, Expr, Function, FunctionId, Kind, Linkage, Num, Op, Space, Spelling, Stmt, Style, Type, VarId};

/// A helper's parameters, the arguments of its first call, and the frame in which its body is generated.
#[derive(Default)]
struct CallSetup {
    params: Vec<VarId>,
    args: Vec<Expr>,
    frame: Frame,
}

impl Builder<'_> {
    fn pass(&mut self, setup: &mut CallSetup, ty: impl Into<Type>, arg: Expr) -> Expr {
        let param = self.program.declare(ty, Space::Private);
        setup.params.push(param);
        setup.args.push(arg);
        Expr::var(param)
    }

    fn pass_pointers(&mut self, setup: &mut CallSetup) {
        for _ in 0..self.dice.between(1, 3) {
            let Some(span) = self.pick_span(false, |_| true) else { continue };
            self.uses(Feature::Pointers);
            let aliased = self.sometimes(Feature::Aliasing, 50);
            for _ in 0..=u32::from(aliased) {
                let span = self.maybe_advanced(span.clone());
                let ty = self.pointer_type(&span);
                let root = self.pass(setup, ty, span.pointer.clone());
                let restrict = !aliased && !setup.frame.convergent && self.sometimes(Feature::Restrict, 50);
                let is_array = !restrict && !self.has(Feature::Generic) && self.sometimes(Feature::CForms, 40);
                let param = &mut self.program.variables[root.root().expect("a parameter")];
                (param.restrict, param.spelling) = (restrict, is_array.then_some(Spelling::Array(span.length)));
                setup.frame.bindings.push(span.binding(root));
            }
        }
    }

    /// Passes the local id and a tile, which the helper needs for exchanges between work-items.
    fn pass_group(&mut self, setup: &mut CallSetup) {
        setup.frame.local_id = self.frame.local_id.clone().map(|id| self.pass(setup, Num::UINT, id));
        if let Some(tile) = self.dice.maybe_pick(&self.frame.tiles) {
            let pointer = tile.root.clone().index(Expr::int(0)).address();
            let ty = self.program.typed(&pointer).expect("a tile is addressable").ty;
            let root = self.pass(setup, ty, pointer);
            setup.frame.tiles.push(Tile { root, ..tile });
        }
    }

    pub fn call(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Helpers);
        let twice = self.frame.max_executions < 8 && self.dice.chance(30);
        let mut setup = CallSetup::default();
        setup.frame.convergent = self.frame.convergent && self.dice.chance(50);
        setup.frame.depth = self.frame.depth;
        setup.frame.max_executions = self.frame.max_executions * (1 + u32::from(twice));
        let first = self.num();
        for index in 0..self.dice.between(1, 2) {
            let ty = if index == 0 { first } else { self.num() };
            let arg = self.expr(ty, 1);
            let root = self.pass(&mut setup, ty, arg);
            setup.frame.bindings.push(Binding::mutable(root, ty, ChecksumState::Unread));
        }
        if self.has(Feature::Pointers) {
            self.pass_pointers(&mut setup);
        }
        let small = |builder: &Self, ty: &Type| builder.program.scalars(ty).len() <= 24;
        if let Some((arg, ty)) =
            self.record_place(None, false).filter(|(_, ty)| small(self, ty) && self.dice.chance(50))
        {
            let root = self.pass(&mut setup, ty.clone(), arg);
            setup.frame.bindings.push(Binding::mutable(root, ty, ChecksumState::AlwaysAdded));
        }
        if setup.frame.convergent {
            self.pass_group(&mut setup);
        }
        let is_table = |binding: &&Binding| {
            binding.uniform && self.program.globals.iter().any(|it| binding.root == Expr::var(it.var))
        };
        setup.frame.bindings.extend(self.frame.bindings.iter().filter(is_table).cloned());

        let CallSetup { params, mut args, frame } = setup;
        let (helper, result) = self.helper(params, frame);
        self.bind_result(out, result, Kind::Call(helper).of(args.clone()));
        if twice {
            args[0] = self.expr(first, 1);
            self.bind_result(out, result, Kind::Call(helper).of(args));
        }
        Some(())
    }

    /// Generates a helper that returns its checksum. Returns the helper's id and result type.
    pub fn helper(&mut self, params: Vec<VarId>, mut frame: Frame) -> (FunctionId, Num) {
        let result = self.dice.pick(&self.frame.checksums).1;
        let bindings = std::mem::take(&mut frame.bindings);
        let caller = std::mem::replace(&mut self.frame, frame);
        let mut body = Block::new();
        let scalar_type = caller.checksums[0].1;
        let start = self.constant(scalar_type);
        let scalar_checksum = self.temporary(&mut body, scalar_type, start);
        self.frame.checksums.push((scalar_checksum.clone(), scalar_type));
        let mut returned = scalar_checksum.clone();
        if result.is_vector() {
            let checksum = self.temporary(&mut body, result, Expr::number(result, 1));
            self.frame.checksums.push((checksum.clone(), result));
            returned = checksum.op(Op::Add, scalar_checksum.cast(result));
        }
        self.allow_jumps(vec![Stmt::Return(Some(returned.clone()))]);
        let statements = self.scoped(|builder, block| {
            builder.frame.bindings.extend(bindings.iter().cloned());
            bindings
                .iter()
                .filter(|binding| binding.length.is_some())
                .for_each(|binding| builder.use_binding(block, binding));
            if builder.frame.convergent && builder.exchange(block).is_none() {
                builder.standalone_barrier(block);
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
        if self.program.synchronises(&function.body) {
            function.params.iter().for_each(|&param| self.program.variables[param].restrict = false);
        }
        self.program.functions.push(function);
        self.program.functions.len() - 1
    }
}
