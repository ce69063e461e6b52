//! Forms that are common in hand-written C: aggregates as values, side effects inside expressions, and types such as
//! `bool`, `size_t` and enums.

use itertools::Itertools;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState, Frame};
use crate::ir::{
    Block, Expr, Fence, Function, Kind, Linkage, Loop, LoopKind, Num, Op, Record, Scalar, Space, Spelling, Stmt, Style,
    Type,
};

#[derive(Clone, Copy)]
enum Form {
    SideEffects,
    SpecialType,
    ReturnedAggregate,
    CompoundLiteral,
    KernelCall,
    Fence,
    Alignment,
    OverAlignedStruct,
}

impl Builder<'_> {
    pub fn c_form(&mut self, out: &mut Block) -> Option<()> {
        let (structs, helpers) = (u32::from(self.permits(Feature::Structs)), u32::from(self.permits(Feature::Helpers)));
        match self.dice.weighted(&[
            (4, Form::SideEffects),
            (3, Form::SpecialType),
            (3 * structs * helpers, Form::ReturnedAggregate),
            (2 * structs, Form::CompoundLiteral),
            (2 * helpers, Form::KernelCall),
            (1, Form::Fence),
            (2, Form::Alignment),
            (structs * u32::from(self.permits(Feature::Packed)), Form::OverAlignedStruct),
        ]) {
            Form::SideEffects => self.side_effects(out),
            Form::SpecialType => self.special_type_variable(out),
            Form::ReturnedAggregate => self.returned_aggregate(out),
            Form::CompoundLiteral => self.compound_literal(out)?,
            Form::KernelCall => self.kernel_call(out)?,
            Form::Alignment => self.alignment_test(out)?,
            Form::OverAlignedStruct => self.over_aligned_struct(out),
            Form::Fence => out.push(Stmt::Fence(self.dice.pick(&[Fence::Global, Fence::Local, Fence::Both]))),
        }
        self.uses(Feature::CForms);
        Some(())
    }

    pub fn named_constant(&mut self, ty: Num) -> Option<Expr> {
        match self.dice.chance(50) {
            true => Some(Kind::Enumerator(self.dice.pick(&[1, 2, 7, 255, 40_000])).of([])),
            false => Some(self.dice.pick(&[Kind::SizeOf, Kind::AlignOf]).of([self.read(ty)?])),
        }
    }

    /// Adds the misalignment of a variable to a checksum. The largest variables have the strictest alignments.
    fn alignment_test(&mut self, out: &mut Block) -> Option<()> {
        let roots = self.frame.bindings.iter().map(|it| &it.root).chain(self.frame.tiles.iter().map(|it| &it.root));
        let tests =
            roots.filter(|root| matches!(root.kind, Kind::Var(_))).map(|root| Kind::Misalignment.of([root.clone()]));
        let alignment = |test: &Expr| self.program.align_of(&self.type_of(&test.args[0]));
        let table = tests.filter(|test| self.program.typed(test).is_ok()).map(|it| (alignment(&it), it)).collect_vec();
        let test = (!table.is_empty()).then(|| self.dice.weighted(&table))?;
        self.add_to_checksum(out, test);
        Some(())
    }

    /// Declares a struct, or an array of two, that is aligned more strictly than a stack usually is.
    fn over_aligned_struct(&mut self, out: &mut Block) {
        let fields = (0..self.dice.between(1, 3)).map(|_| self.data_type(32, 1)).collect();
        let aligned = Some(self.dice.pick(&[64, 128, 256, 512]));
        let ty = self.record(Record { fields, aligned, ..Record::default() });
        let ty = if self.dice.chance(30) { ty.array(2) } else { ty };
        let init = self.initialiser(&ty, &mut |builder, ty| builder.expr(ty, 0));
        self.variable(out, ty, init);
    }

    /// Adds a loop that would never end, under a condition that is false at run time.
    pub fn endless_loop(&mut self, out: &mut Block) -> Option<()> {
        let never = self.can_take_arguments().then(|| self.opaque(Scalar::Int, 0, 0))?;
        self.uses(Feature::EndlessLoops);
        let condition = if self.dice.chance(50) { never } else { self.frame.id.clone()?.op(Op::Lt, never) };
        let mut body = Block::new();
        if self.dice.chance(50) {
            let value = self.expr(Num::UINT, 1);
            self.add_to_checksum(&mut body, value);
        }
        let (kind, init, step) = (self.dice.pick(&[LoopKind::For, LoopKind::Do]), Block::new(), Block::new());
        let endless = Stmt::Loop(Loop { kind, init, step, condition: Expr::int(1), body, unroll: None });
        out.push(Stmt::if_then(condition, vec![endless]));
        Some(())
    }

    /// Adds an expression with side effects. They modify a variable that no other expression uses, so the order of
    /// evaluation cannot change the result.
    fn side_effects(&mut self, out: &mut Block) {
        let ty = self.integer().with_lanes(1);
        let start = self.divergent_expr(ty, 0);
        let start = self.bounded(start, 4);
        let variable = self.temporary(out, ty, start);
        let step = |down: bool, after: bool| Kind::Step { down, after }.of([variable.clone()]);
        let update = |builder: &mut Self| {
            let op = builder.dice.pick(&[None, Some(Op::Add), Some(Op::Xor), Some(Op::Sub)]);
            Kind::Update(op).of([variable.clone(), builder.expr(ty, 1)])
        };
        let array = self
            .pick_span(false, |binding| binding.ty.innermost().as_num().is_some())
            .filter(|array| array.length >= 5);
        let value = match (self.dice.below(6), array) {
            (0 | 1, Some(array)) if self.dice.chance(50) => array.pointer.index(step(false, self.dice.chance(70))),
            (0 | 1, Some(array)) => {
                let pointer = Kind::Offset.of([array.pointer, variable.clone()]);
                let pointer = self.temporary(out, self.type_of(&pointer), pointer);
                let stepped = Kind::Step { down: false, after: true }.of([pointer.clone()]).pointee();
                let first = self.temporary(out, array.ty.to, stepped);
                self.add_to_checksum(out, first);
                pointer.pointee()
            }
            (2, _) => Kind::Comma.of([update(self), variable.clone().op(Op::Xor, self.expr(ty, 1))]),
            (3, _) => self.dice.pick(&[Op::LogicalAnd, Op::LogicalOr]).of([step(true, true), update(self)]),
            (4, _) if self.permits(Feature::Loops) => {
                let body = self.scoped(|builder, block| {
                    builder.frame.max_executions *= 3;
                    builder.add_to_checksum(block, variable.clone());
                });
                let (init, condition) = (Block::new(), step(true, true));
                out.push(Stmt::Loop(Loop {
                    kind: LoopKind::For,
                    step: init.clone(),
                    init,
                    condition,
                    body,
                    unroll: None,
                }));
                step(false, false)
            }
            _ => Op::Ternary.of([self.condition(0), update(self), step(self.dice.chance(50), self.dice.chance(50))]),
        };
        self.add_to_checksum(out, value);
        self.add_to_checksum(out, variable);
    }

    fn special_type_variable(&mut self, out: &mut Block) {
        let spelling = self.dice.pick(&[Spelling::Bool, Spelling::Bool, Spelling::SizeT, Spelling::Enum]);
        let ty = if spelling == Spelling::SizeT { Num::UINT } else { Num::INT };
        let value = |builder: &mut Self| match spelling {
            Spelling::Bool if builder.dice.chance(70) => builder.condition(1),
            _ => builder.exact_expr(ty, 1),
        };
        let init = value(self);
        let variable = self.temporary(out, ty, init);
        self.program.variables.last_mut().expect("the variable was just declared").spelling = Some(spelling);
        let change = Stmt::set(variable.clone(), value(self));
        out.push(Stmt::if_then(self.condition(0), vec![change]));
        self.frame
            .bindings
            .push(Binding { checksum_state: ChecksumState::Unread, ..Binding::input(variable, ty, false) });
    }

    /// Assigns a compound literal to a struct or union. The literal's members may read the old value of the target.
    fn compound_literal(&mut self, out: &mut Block) -> Option<()> {
        let (place, ty) = self.record_place(None, true).filter(|(_, ty)| self.program.scalars(ty).len() <= 24)?;
        let target_binding = Binding::input(place.clone(), ty.clone(), false);
        let literal = self.initialiser(&ty, &mut |builder, ty| {
            let old = builder.number_in(&target_binding);
            if builder.dice.chance(50) { builder.assignable(old, ty) } else { builder.expr(ty, 1) }
        });
        out.push(Stmt::set(place, literal));
        Some(())
    }

    /// Builds a helper's body, in which only `bindings` are in scope.
    fn helper_body(&mut self, bindings: Vec<Binding>, build: impl FnOnce(&mut Self, &mut Block)) -> Block {
        let caller = std::mem::replace(&mut self.frame, Frame { bindings, max_executions: 1, ..Frame::default() });
        let mut body = Block::new();
        build(self, &mut body);
        self.frame = caller;
        body
    }

    /// Adds `s = helper(s, n)`, with `s` passed by value or by pointer. A compiler may wrongly build the result in
    /// place, over the argument.
    fn returned_aggregate(&mut self, out: &mut Block) {
        let max_bytes = self.dice.pick(&[8, 16, 32, 96]);
        let (ty, number) =
            (self.struct_type(max_bytes, 4, |builder, max_bytes| builder.data_type(max_bytes.max(8), 1)), self.num());
        let by_pointer = self.dice.chance(50);
        let passed = if by_pointer { ty.clone().pointer(Space::Private, true) } else { ty.clone() };
        let params = [passed, number.into()].map(|ty| self.program.declare(ty, Space::Private));
        let source = if by_pointer { Expr::var(params[0]).pointee() } else { Expr::var(params[0]) };
        let bindings =
            vec![Binding::input(source, ty.clone(), false), Binding::input(Expr::var(params[1]), number, false)];
        let body = self.helper_body(bindings, |builder, body| {
            let mut result = builder.initialiser(&ty, &mut |builder, ty| builder.expr(ty, 1));
            if builder.dice.chance(60) {
                result = builder.temporary(body, ty.clone(), result);
                let place = builder.number_in(&Binding::input(result.clone(), ty.clone(), false));
                body.push(Stmt::set(place.clone(), builder.expr(builder.num_of(&place), 1)));
            }
            body.push(Stmt::Return(Some(result)));
        });
        let helper = self.add_helper(params.into(), ty.clone(), body);
        let init = self.initialiser(&ty, &mut |builder, ty| builder.expr(ty, 0));
        let first = Expr::var(self.variable(out, ty.clone(), init));
        let call = Kind::Call(helper)
            .of([if by_pointer { first.clone().address() } else { first.clone() }, self.expr(number, 1)]);
        match self.dice.chance(70) {
            true => out.push(Stmt::set(first, call)),
            false => _ = self.variable(out, ty, call),
        }
    }

    fn kernel_call(&mut self, out: &mut Block) -> Option<()> {
        let span = self.pick_span(true, |binding| binding.length.is_some() || binding.root.kind == Kind::Index);
        let span = span.filter(|span| matches!(span.ty.space, Space::Global | Space::Local))?;
        let number = self.num();
        let params = [Type::Pointer(Box::new(span.ty.clone())), number.into()]
            .map(|ty| self.program.declare(ty, Space::Private));
        let target = span.binding(Expr::var(params[0]));
        let body = self.helper_body(
            vec![target.clone(), Binding::input(Expr::var(params[1]), number, false)],
            |builder, body| {
                let places = (0..2).map(|_| builder.number_in(&target)).collect_vec();
                body.extend(
                    places.into_iter().map(|place| Stmt::set(place.clone(), builder.expr(builder.num_of(&place), 2))),
                );
            },
        );
        let style = Style { linkage: Linkage::Kernel, prototype: self.dice.chance(30) };
        let callee = self.add_function(Function { style, ..Function::new(None, params.into(), Type::Void, body) });
        out.push(Stmt::Do(Kind::Call(callee).of([span.pointer, self.expr(number, 1)])));
        Some(())
    }
}
