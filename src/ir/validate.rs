//! Checks that every conforming compiler must accept a program, and that the reference can run it.

use std::collections::HashSet;

use itertools::Itertools;

use super::declarations::check_declarations;
use super::sequencing::check_sequencing;
use super::typing::require;
use super::{
    Expr, Function, Invalid, Kind, Loop, LoopKind, Op, Program, Scalar, Space, Spelling, Stmt, Type, Typed, VarId,
    Variable,
};

/// The nesting limit, where a block counts as two levels and an expression as one. The limit keeps `ir.json` within the
/// recursion limit of JSON parsers.
const MAX_NESTING: usize = 46;

pub fn validate(program: &Program) -> Result<(), Invalid> {
    check_declarations(program)?;
    let mut checker = Checker {
        program,
        declared: vec![false; program.variables.len()],
        scope: Vec::new(),
        labels: HashSet::new(),
        enclosing: Vec::new(),
        function: 0,
        depth: 0,
    };
    for global in &program.globals {
        checker.declare(global.var)?;
        let var = &program.variables[global.var];
        let has_valid_space = matches!(var.space, Space::Constant | Space::Global) && !var.volatile;
        require(
            has_valid_space && is_static(program, &global.init),
            "a program-scope variable must be global or constant, not volatile, and initialised with a constant",
        )?;
        checker.initialiser(&var.ty, &global.init)?;
    }
    for (id, function) in program.functions.iter().enumerate() {
        checker.function = id;
        checker.check_function(function)?;
    }
    check_sequencing(program).and_then(|()| check_atomic_objects(program))
}

/// Whether `init` consists of literals and of C's address constants, which are computed without reading memory.
fn is_static(program: &Program, init: &Expr) -> bool {
    fn is_fixed_place(program: &Program, place: &Expr) -> bool {
        match (&place.kind, &place.args[..]) {
            (Kind::Var(_), _) => true,
            (Kind::Field(_), [record]) => is_fixed_place(program, record),
            (Kind::Index, [array, index]) => {
                let is_array = program.typed(array).is_ok_and(|it| matches!(it.ty, Type::Array(..)));
                is_array && index.is_constant() && is_fixed_place(program, array)
            }
            _ => false,
        }
    }
    match (&init.kind, &init.args[..]) {
        (Kind::List, members) => members.iter().all(|member| is_static(program, member)),
        (Kind::AddressOf, [place]) => is_fixed_place(program, place),
        (Kind::Offset, [pointer, offset]) => is_static(program, pointer) && offset.is_constant(),
        _ => init.kind == Kind::Null || init.is_constant(),
    }
}

/// Checks that explicit atomics are applied only to `atomic_` objects, and that nothing else uses such objects.
fn check_atomic_objects(program: &Program) -> Result<(), Invalid> {
    let is_atomic =
        |expr: &Expr| matches!(expr.kind, Kind::Var(var) if program.variables[var].spelling == Some(Spelling::Atomic));
    let (mut uses, mut calls) = (0, 0);
    for expr in program.expressions() {
        uses += usize::from(is_atomic(expr));
        if let (Kind::Explicit(_), [object, ..]) = (&expr.kind, &expr.args[..]) {
            require(
                is_atomic(if object.kind == Kind::Offset { &object.args[0] } else { object }),
                "an explicit atomic is applied to a non-atomic object",
            )?;
            calls += 1;
        }
    }
    require(uses == calls, "an atomic object is used outside an explicit atomic")
}

fn check_stored(variable: &Variable, value: &Typed) -> Result<(), Invalid> {
    match variable.spelling {
        Some(Spelling::Bool) => value.integer().map(drop),
        // `size_t` and `enum` may be wider than the IR type, so an implicit conversion could give another value.
        Some(Spelling::SizeT | Spelling::Enum) => {
            require(value.ty == variable.ty, "a value stored in a size_t or an enum needs a cast")
        }
        _ if value.ty.is_opaque() => Err(Invalid("an image or a sampler is stored")),
        Some(Spelling::Array(_) | Spelling::Atomic) | None => variable.ty.accepts(&value.ty),
    }
}

#[derive(PartialEq)]
enum Enclosing {
    Loop,
    GotoLoop,
    Switch,
    Label(u32),
}

struct Checker<'a> {
    program: &'a Program,
    declared: Vec<bool>,
    scope: Vec<VarId>,
    labels: HashSet<u32>,
    enclosing: Vec<Enclosing>,
    function: usize,
    depth: usize,
}

impl Checker<'_> {
    fn declare(&mut self, var: VarId) -> Result<(), Invalid> {
        let declared = self.declared.get_mut(var).ok_or(Invalid("no such variable"))?;
        require(!std::mem::replace(declared, true), "a variable is declared twice")?;
        self.scope.push(var);
        Ok(())
    }

    fn check_function(&mut self, function: &Function) -> Result<(), Invalid> {
        let outer = self.scope.len();
        self.labels.clear();
        function.params.iter().try_for_each(|&param| self.declare(param))?;
        self.block(&function.body)?;
        self.scope.truncate(outer);
        // The specification does not say whether other work-items' accesses are "based on" a restrict pointer.
        let has_restrict = function.params.iter().any(|&param| self.program.variables[param].restrict);
        require(
            !has_restrict || !self.program.synchronises(&function.body),
            "a function with a restrict parameter synchronises with other work-items",
        )?;
        let ends_in_return = function.result == Type::Void || matches!(function.body.last(), Some(Stmt::Return(_)));
        require(ends_in_return, "a function does not end in a return")
    }

    fn nested<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T, Invalid>) -> Result<T, Invalid> {
        require(self.depth < MAX_NESTING, "the code is nested more than 46 levels deep")?;
        self.depth += 1;
        let outer = self.scope.len();
        let checked = check(self)?;
        self.scope.truncate(outer);
        self.depth -= 1;
        Ok(checked)
    }

    fn block(&mut self, block: &[Stmt]) -> Result<(), Invalid> {
        self.nested(|outer| outer.nested(|checker| block.iter().try_for_each(|stmt| checker.statement(stmt))))
    }

    fn enclosed_block(&mut self, enclosing: Enclosing, block: &[Stmt]) -> Result<(), Invalid> {
        self.enclosing.push(enclosing);
        self.block(block)?;
        self.enclosing.pop();
        Ok(())
    }

    fn statement(&mut self, stmt: &Stmt) -> Result<(), Invalid> {
        match stmt {
            Stmt::Let { var, init } => self.declaration(*var, init.as_ref()),
            Stmt::Assign { place, op, value } => self.assignment(place, *op, value),
            Stmt::Do(effect) => {
                self.expression(effect)?;
                require(effect.kind.has_effect(), "a statement has no effect")
            }
            Stmt::If { condition, then, otherwise } => {
                self.pure_expression(condition)?.integer()?;
                self.block(then).and_then(|()| self.block(otherwise))
            }
            Stmt::Switch { value, arms } => {
                let scalar = self.pure_expression(value)?.integer()?.promoted();
                let fits = |label: i64| (scalar.lowest()..=scalar.highest()).contains(&label.into());
                let labels = || arms.iter().map(|arm| arm.label);
                require(
                    !arms.is_empty() && labels().all_unique() && labels().flatten().all(fits),
                    "a switch is empty, or has a duplicate or out-of-range label",
                )?;
                arms.iter().try_for_each(|arm| self.enclosed_block(Enclosing::Switch, &arm.body))
            }
            Stmt::Loop(loop_stmt) => self.nested(|checker| checker.check_loop(loop_stmt)),
            Stmt::Break | Stmt::Continue => {
                let is_skipped = |it: &&Enclosing| {
                    matches!(it, Enclosing::Label(_)) || (**it == Enclosing::Switch && *stmt == Stmt::Continue)
                };
                let target = self.enclosing.iter().rev().find(|it| !is_skipped(it));
                require(matches!(target, Some(Enclosing::Loop | Enclosing::Switch)), "a jump has no target")
            }
            Stmt::Return(value) => {
                let result = &self.program.functions[self.function].result;
                match value {
                    Some(value) => self.initialiser(result, value),
                    None => require(*result == Type::Void, "a return lacks its value"),
                }
            }
            Stmt::Barrier(_) | Stmt::Fence(_) => Ok(()),
            Stmt::Labelled { label, body } => {
                require(self.labels.insert(*label), "a label is defined twice")?;
                self.enclosed_block(Enclosing::Label(*label), body)
            }
            Stmt::Goto(label) => require(self.enclosing.contains(&Enclosing::Label(*label)), "a jump has no target"),
        }
    }

    fn check_loop(&mut self, Loop { kind, init, step, condition, body, unroll }: &Loop) -> Result<(), Invalid> {
        let has_valid_header = matches!(init[..], [] | [Stmt::Let { .. } | Stmt::Assign { .. }])
            && matches!(step[..], [] | [Stmt::Assign { .. }])
            && (*kind == LoopKind::For || (init.is_empty() && step.is_empty()))
            && (*kind != LoopKind::Goto || unroll.is_none());
        require(has_valid_header, "a loop has an init, step or unroll pragma that its kind does not allow")?;
        init.iter().try_for_each(|stmt| self.statement(stmt))?;
        self.pure_expression(condition)?.integer()?;
        self.block(step)?;
        self.enclosed_block(if *kind == LoopKind::Goto { Enclosing::GotoLoop } else { Enclosing::Loop }, body)
    }

    fn declaration(&mut self, id: VarId, init: Option<&Expr>) -> Result<(), Invalid> {
        let var = self.program.variables.get(id).ok_or(Invalid("no such variable"))?;
        let outermost = self.depth == 2 && self.program.functions[self.function].kernel.is_some();
        let has_valid_space = var.space == Space::Private || (var.space == Space::Local && outermost && init.is_none());
        let is_parameter_only =
            var.restrict || var.ty.is_opaque() || matches!(var.spelling, Some(Spelling::Array(_) | Spelling::Atomic));
        require(has_valid_space && !is_parameter_only, "a variable is declared in the wrong place")?;
        match init {
            Some(init) if init.kind == Kind::List => self.initialiser(&var.ty, init)?,
            Some(init) if init.kind.has_result_range() => require(
                self.expression(init)?.ty == var.ty && var.spelling.is_none(),
                "the result of a math or image function is converted",
            )?,
            Some(init) => check_stored(var, &self.expression(init)?)?,
            None => {}
        }
        self.declare(id)
    }

    fn initialiser(&mut self, ty: &Type, init: &Expr) -> Result<(), Invalid> {
        if init.kind != Kind::List {
            return ty.accepts(&self.pure_expression(init)?.ty);
        }
        let members: Vec<&Type> = match ty {
            Type::Array(element, length) => vec![element; *length as usize],
            Type::Record(id) if self.program.records[*id].union => vec![&self.program.records[*id].fields[0]],
            Type::Record(id) => self.program.records[*id].fields.iter().collect(),
            _ => return Err(Invalid("a brace initialiser is given for a type that is not an aggregate")),
        };
        let holds_addresses = |id: &usize| self.program.records[*id].integer_addresses;
        let is_plain = !matches!(ty.innermost(), Type::Record(id) if holds_addresses(id));
        require(
            init.args.len() <= members.len() && is_plain,
            "an initialiser has too many members, or is for a record with integer addresses",
        )?;
        let mut given = members.iter().zip(&init.args).filter(|(_, arg)| arg.kind != Kind::Omitted);
        self.nested(|checker| given.try_for_each(|(ty, arg)| checker.initialiser(ty, arg)))
    }

    fn assignment(&mut self, place: &Expr, op: Option<Op>, value: &Expr) -> Result<(), Invalid> {
        let target = self.pure_expression(place)?;
        require(target.place.is_some_and(|place| place.writable), "the destination is not writable")?;
        let twice_swizzled = matches!(place.kind, Kind::Swizzle(_)) && matches!(place.args[0].kind, Kind::Swizzle(_));
        require(!twice_swizzled, "a swizzle of a swizzle is written")?;
        let variable = if let Kind::Var(var) = place.kind { Some(&self.program.variables[var]) } else { None };
        let Some(op) = op else {
            if value.kind.has_result_range() {
                let is_stored_unchanged =
                    !matches!(place.kind, Kind::Swizzle(_)) && variable.is_none_or(|it| it.spelling.is_none());
                return require(
                    self.expression(value)?.ty == target.ty && is_stored_unchanged,
                    "the result of a math or image function is converted or swizzled",
                );
            }
            require(!matches!(target.ty, Type::Array(..)), "an array is assigned")?;
            require(variable.is_none_or(|var| !var.restrict), "a restrict pointer is reassigned")?;
            return match variable.filter(|_| value.kind != Kind::List) {
                Some(variable) => check_stored(variable, &self.expression(value)?),
                None => self.initialiser(&target.ty, value),
            };
        };
        let value = self.pure_expression(value)?;
        if target.pointer().is_ok() {
            return require(
                matches!(op, Op::Add | Op::Sub) && value.integer()? != Scalar::ULong,
                "a compound assignment to a pointer must be += or -=, and not by a ulong",
            );
        }
        require(
            variable.is_none_or(|var| var.spelling.is_none()),
            "a compound assignment targets a bool, size_t or enum",
        )?;
        require(op.has_compound_assignment(), "the operator has no compound assignment")?;
        target.ty.accepts(&self.program.rule(&Kind::Op(op), &[target.clone(), value])?.ty)
    }

    fn pure_expression(&mut self, expr: &Expr) -> Result<Typed, Invalid> {
        require(!expr.kind.has_effect(), "a side effect is nested inside an expression")?;
        self.expression(expr)
    }

    fn expression(&mut self, expr: &Expr) -> Result<Typed, Invalid> {
        match expr.kind {
            Kind::Var(id) => require(self.scope.contains(&id), "a variable is out of scope")?,
            // The host is responsible for the alignment of a buffer.
            Kind::Misalignment => require(
                matches!(expr.args[..], [Expr { kind: Kind::Var(_), .. }]),
                "the alignment of something other than a variable is tested",
            )?,
            Kind::Call(callee) => require(callee < self.function, "a function is called before it is defined")?,
            _ => {}
        }
        let args: Vec<Typed> =
            self.nested(|checker| expr.args.iter().map(|arg| checker.pure_expression(arg)).collect())?;
        self.program.rule(&expr.kind, &args)
    }
}
