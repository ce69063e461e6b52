//! Whether a program is one that every conforming compiler must accept, and that the reference can run.

use std::collections::HashSet;

use itertools::Itertools;

use super::typing::require;
use super::{
    Expr, Function, Invalid, Kind, Loop, LoopKind, Op, Program, Record, Scalar, Space, Stmt, Type, Typed, VarId,
};

/// The deepest nesting, a block counting two and an expression one. It keeps `ir.json` within what JSON readers take.
const MAX_NESTING: usize = 46;
const MAX_OBJECT_BYTES: u32 = 1 << 18;

pub fn validate(program: &Program) -> Result<(), Invalid> {
    for (id, record) in program.records.iter().enumerate() {
        check_record(program, record, id)?;
    }
    for var in &program.variables {
        check_type(program, &var.ty, program.records.len())?;
        require(var.space != Space::Generic, "a variable needs a named address space")?;
        let is_pointer = var.ty.as_pointer().is_some();
        require(!is_pointer || (var.space == Space::Private && !var.volatile), "pointer variables are plain")?;
        require(is_pointer || !var.restrict, "only pointers are restrict")?;
    }
    let names = program.functions.iter().filter_map(|function| Some(&function.kernel.as_ref()?.name));
    require(names.into_iter().all_unique(), "two kernels share a name")?;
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
        let placed = matches!(var.space, Space::Constant | Space::Global) && !var.volatile;
        require(placed && global.init.is_constant(), "a program-scope variable needs a space and a constant")?;
        checker.initialiser(&var.ty, &global.init)?;
    }
    for (id, function) in program.functions.iter().enumerate() {
        checker.function = id;
        checker.check_function(function)?;
    }
    Ok(())
}

fn check_type(program: &Program, ty: &Type, records: usize) -> Result<(), Invalid> {
    match ty {
        Type::Void => return Err(Invalid("nothing is of type void")),
        Type::Num(num) => require(super::Num::LANES.contains(&num.lanes), "no vector has that many lanes")?,
        Type::Record(id) => require(*id < records, "a record is used before it is defined")?,
        Type::Array(element, length) => {
            check_type(program, element, records)?;
            require(*length > 0 && !program.holds_pointer(element), "an array is empty or holds pointers")?;
        }
        Type::Pointer(pointer) => {
            check_type(program, &pointer.to, records)?;
            let simple = !matches!(pointer.to, Type::Array(..)) && !program.holds_pointer(&pointer.to);
            require(simple, "pointers point to numbers or records of them")?;
            require(pointer.read_only || pointer.space != Space::Constant, "constant memory is read-only")?;
        }
    }
    require(program.size_of(ty) <= MAX_OBJECT_BYTES, "an object is larger than 256 KiB")
}

fn check_record(program: &Program, record: &Record, id: usize) -> Result<(), Invalid> {
    require(!record.fields.is_empty(), "a record is empty")?;
    require(record.aligned.is_none_or(|align| align.is_power_of_two() && align <= 128), "a bad alignment")?;
    for field in &record.fields {
        check_type(program, field, id)?;
        match field.as_pointer() {
            Some(pointer) => require(pointer.space == Space::Global, "a field points only to global memory")?,
            None => require(!program.holds_pointer(field), "a record with pointers is nested")?,
        }
        // Indexing an array goes through a pointer, which a packed struct would misalign.
        let direct = field.as_num().is_some() || program.align_of(field) == 1;
        require(direct || !record.packed, "a packed struct holds an aligned aggregate")?;
    }
    let dense_size = |field: &Type| field.as_num().filter(|num| num.lanes != 3).map(|num| num.size());
    let sizes = record.fields.iter().map(dense_size).all_equal_value();
    require(!record.union || matches!(sizes, Ok(Some(_))), "a union's members must fill it exactly")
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
        for &param in &function.params {
            self.declare(param)?;
            let var = &self.program.variables[param];
            require(var.space == Space::Private && !matches!(var.ty, Type::Array(..)), "not a parameter's type")?;
            let space = var.ty.as_pointer().map(|pointer| pointer.space);
            let hosted = !matches!(space, Some(Space::Private | Space::Generic));
            require(hosted || function.kernel.is_none(), "a kernel takes no private or generic pointer")?;
        }
        self.block(&function.body)?;
        self.scope.truncate(outer);
        // Whether other work-items' accesses are "based on" a restrict pointer is not settled.
        let restricts = function.params.iter().any(|&param| self.program.variables[param].restrict);
        require(!restricts || !self.program.cooperates(&function.body), "restrict in a cooperating function")?;
        if let Some(kernel) = &function.kernel {
            let name = kernel.name.as_bytes();
            let word = name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
            require(word && name.first().is_some_and(u8::is_ascii_alphabetic), "a kernel's name is no identifier")?;
        }
        match &function.result {
            Type::Void => Ok(()),
            Type::Num(_) if function.kernel.is_none() => {
                require(matches!(function.body.last(), Some(Stmt::Return(_))), "a function does not end in a return")
            }
            _ => Err(Invalid("not a result type")),
        }
    }

    fn nested<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T, Invalid>) -> Result<T, Invalid> {
        require(self.depth < MAX_NESTING, "nested more than 46 deep")?;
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

    fn inside(&mut self, enclosing: Enclosing, block: &[Stmt]) -> Result<(), Invalid> {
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
                self.root(effect)?;
                require(effect.kind.has_effect(), "a statement has no effect")
            }
            Stmt::If { condition, then, otherwise } => {
                self.pure(condition)?.integer()?;
                self.block(then).and_then(|()| self.block(otherwise))
            }
            Stmt::Switch { value, arms } => {
                let scalar = self.pure(value)?.integer()?.promoted();
                let fits = |label: i64| (scalar.lowest()..=scalar.highest()).contains(&label.into());
                let labels = || arms.iter().map(|arm| arm.label);
                require(!arms.is_empty() && labels().all_unique() && labels().flatten().all(fits), "bad labels")?;
                arms.iter().try_for_each(|arm| self.inside(Enclosing::Switch, &arm.body))
            }
            Stmt::Loop(looped) => self.nested(|checker| checker.check_loop(looped)),
            Stmt::Break | Stmt::Continue => {
                let passes = |it: &&Enclosing| {
                    matches!(it, Enclosing::Label(_)) || (**it == Enclosing::Switch && *stmt == Stmt::Continue)
                };
                let target = self.enclosing.iter().rev().find(|it| !passes(it));
                require(matches!(target, Some(Enclosing::Loop | Enclosing::Switch)), "a jump has no target")
            }
            Stmt::Return(value) => {
                let result = &self.program.functions[self.function].result;
                match value {
                    Some(value) => result.accepts(&self.pure(value)?.ty),
                    None => require(*result == Type::Void, "a return lacks its value"),
                }
            }
            Stmt::Barrier(_) => Ok(()),
            Stmt::Labelled { label, body } => {
                require(self.labels.insert(*label), "a label is defined twice")?;
                self.inside(Enclosing::Label(*label), body)
            }
            Stmt::Goto(label) => require(self.enclosing.contains(&Enclosing::Label(*label)), "a jump has no target"),
        }
    }

    fn check_loop(&mut self, Loop { kind, init, step, condition, body, unroll }: &Loop) -> Result<(), Invalid> {
        let header = matches!(init[..], [] | [Stmt::Let { .. } | Stmt::Assign { .. }])
            && matches!(step[..], [] | [Stmt::Assign { .. }])
            && (*kind == LoopKind::For || (init.is_empty() && step.is_empty()))
            && (*kind != LoopKind::Goto || unroll.is_none());
        require(header, "a bad loop header")?;
        init.iter().try_for_each(|stmt| self.statement(stmt))?;
        self.pure(condition)?.integer()?;
        self.block(step)?;
        self.inside(if *kind == LoopKind::Goto { Enclosing::GotoLoop } else { Enclosing::Loop }, body)
    }

    fn declaration(&mut self, id: VarId, init: Option<&Expr>) -> Result<(), Invalid> {
        let var = self.program.variables.get(id).ok_or(Invalid("no such variable"))?;
        let outermost = self.depth == 2 && self.program.functions[self.function].kernel.is_some();
        let placed = var.space == Space::Private || (var.space == Space::Local && outermost && init.is_none());
        require(placed && !var.restrict, "a variable is declared in the wrong place")?;
        match init {
            Some(init) if init.kind == Kind::List => self.initialiser(&var.ty, init)?,
            Some(init) => var.ty.accepts(&self.root(init)?.ty)?,
            None => require(!self.program.holds_pointer(&var.ty), "a pointer is not initialised")?,
        }
        self.declare(id)
    }

    fn initialiser(&mut self, ty: &Type, init: &Expr) -> Result<(), Invalid> {
        if init.kind != Kind::List {
            require(ty.as_num().is_some(), "an aggregate inside braces needs braces")?;
            return ty.accepts(&self.pure(init)?.ty);
        }
        let members: Vec<&Type> = match ty {
            Type::Array(element, length) => vec![element; *length as usize],
            Type::Record(id) if self.program.records[*id].union => vec![&self.program.records[*id].fields[0]],
            Type::Record(id) => self.program.records[*id].fields.iter().collect(),
            _ => return Err(Invalid("braces around a value")),
        };
        require(init.args.len() <= members.len() && !self.program.holds_pointer(ty), "a bad initialiser")?;
        self.nested(|checker| members.iter().zip(&init.args).try_for_each(|(ty, arg)| checker.initialiser(ty, arg)))
    }

    fn assignment(&mut self, place: &Expr, op: Option<Op>, value: &Expr) -> Result<(), Invalid> {
        let (target, value) = (self.pure(place)?, self.pure(value)?);
        require(target.place.is_some_and(|place| place.writable), "the destination is not writable")?;
        let twice_swizzled = matches!(place.kind, Kind::Swizzle(_)) && matches!(place.args[0].kind, Kind::Swizzle(_));
        require(!twice_swizzled, "a swizzle of a swizzle is written")?;
        if self.program.holds_pointer(&target.ty) {
            // A pointer only ever moves within its object, so it cannot outlive that.
            let moves = target.ty.as_pointer().is_some() && matches!(op, Some(Op::Add | Op::Sub));
            return require(moves && value.integer()? != Scalar::ULong, "a pointer is reseated");
        }
        let Some(op) = op else { return target.ty.accepts(&value.ty) };
        require(op.assigns(), "not a compound assignment")?;
        target.ty.accepts(&self.program.rule(&Kind::Op(op), &[target.clone(), value])?.ty)
    }

    fn pure(&mut self, expr: &Expr) -> Result<Typed, Invalid> {
        require(!expr.kind.has_effect(), "an effect inside an expression")?;
        self.root(expr)
    }

    fn root(&mut self, expr: &Expr) -> Result<Typed, Invalid> {
        match expr.kind {
            Kind::Var(id) => require(self.scope.contains(&id), "a variable is out of scope")?,
            Kind::Call(callee) => require(callee < self.function, "a function is called before it is defined")?,
            _ => {}
        }
        let args: Vec<Typed> = self.nested(|checker| expr.args.iter().map(|arg| checker.pure(arg)).collect())?;
        self.program.rule(&expr.kind, &args)
    }
}
