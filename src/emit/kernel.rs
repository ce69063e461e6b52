//! Prints a program as OpenCL C, with one statement on each line.

use itertools::Itertools;

use super::expr::{literal, qualifiers};
use super::names::Names;
use crate::case::program_needs;
use crate::ir::{Arm, Expr, Fence, Function, Kind, Loop, LoopKind, Op, Program, Record, Scalar, Space, Stmt, VarId};
use crate::ir::{Form, Linkage, Spelling, Type};

pub fn print(program: &Program) -> String {
    print_unit(program, |_| true)
}

/// The kernels and the helpers as two translation units, if the helpers are external and share nothing else with the kernels.
pub(super) fn print_apart(program: &Program) -> Option<[String; 2]> {
    let mut helpers = program.functions.iter().filter(|function| function.kernel.is_none()).peekable();
    let is_separable = helpers.peek().is_some()
        && helpers.all(|function| function.style.linkage == Linkage::External)
        && program.globals.is_empty()
        && Names::of(program).samplers.is_empty();
    is_separable
        .then(|| [true, false].map(|kernels| print_unit(program, |function| function.kernel.is_some() == kernels)))
}

/// A translation unit in which the other functions have only prototypes.
fn print_unit(program: &Program, is_defined: impl Fn(&Function) -> bool) -> String {
    let mut printer = Printer::new(program);
    if could_contract(program) {
        printer.line("#pragma OPENCL FP_CONTRACT OFF");
    }
    for extension in program_needs(program).into_iter().flat_map(|need| need.pragmas()) {
        printer.line(format!("#pragma OPENCL EXTENSION {extension} : enable"));
    }
    for (sampler, name) in printer.names.samplers.clone() {
        printer.line(format!("const sampler_t {name} = {};", sampler.flags()));
    }
    super::assembly::definitions(program).iter().for_each(|definition| printer.line(definition));
    printer.enumeration();
    program.records.iter().enumerate().for_each(|(id, record)| printer.record(id, record));
    for global in &program.globals {
        printer.line(format!("{};", printer.definition(global.var, Some(&global.init))));
    }
    for (id, function) in program.functions.iter().enumerate() {
        match function.style.prototype || !is_defined(function) {
            true => printer.line(printer.signature(id, function) + ";"),
            false => printer.function_definition(id, function),
        }
    }
    let prototyped = program.functions.iter().enumerate().filter(|(_, it)| it.style.prototype && is_defined(it));
    prototyped.for_each(|(id, function)| printer.function_definition(id, function));
    printer.text
}

pub fn print_expression(program: &Program, expr: &Expr) -> String {
    Printer::new(program).with_any_type(expr)
}

/// Whether the program has a floating-point multiplication, which a compiler could fuse with an addition.
fn could_contract(program: &Program) -> bool {
    let is_float = |expr: &Expr| program.num_of(expr).is_some_and(|num| num.scalar.is_float());
    let is_float_multiply_assign = |stmt: &&Stmt| match stmt {
        Stmt::Assign { place, op: Some(Op::Mul), value } => is_float(place) || is_float(value),
        _ => false,
    };
    program.expressions().into_iter().any(|expr| expr.kind == Kind::Op(Op::Mul) && is_float(expr))
        || program.statements().iter().any(is_float_multiply_assign)
}

pub(super) struct Printer<'a> {
    pub program: &'a Program,
    pub names: Names,
    text: String,
    depth: usize,
    temporaries: usize,
    /// The result type of the function being printed.
    result: Type,
}

pub(super) fn fence_flags(fence: Fence) -> &'static str {
    match fence {
        Fence::Local => "CLK_LOCAL_MEM_FENCE",
        Fence::Global => "CLK_GLOBAL_MEM_FENCE",
        Fence::Both => "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE",
    }
}

fn has_declarations(block: &[Stmt]) -> bool {
    block.iter().any(|stmt| matches!(stmt, Stmt::Let { .. }) || is_async_copy(stmt))
}

fn is_async_copy(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Do(Expr { kind: Kind::AsyncCopy, .. }))
}

fn is_one_line(block: &[Stmt]) -> bool {
    matches!(block, [only] if only.blocks().is_empty()) && !has_declarations(block)
}

impl<'a> Printer<'a> {
    fn new(program: &'a Program) -> Printer<'a> {
        let names = Names::of(program);
        Printer { program, names, text: String::new(), depth: 0, temporaries: 0, result: Type::Void }
    }

    /// Prints `enum E`. C only guarantees that an enum holds values between its least and greatest constants, so the
    /// limits of `int` are added if a variable has this type.
    fn enumeration(&mut self) {
        let value = |expr: &Expr| if let Kind::Enumerator(value) = expr.kind { Some(value) } else { None };
        let values = self.program.expressions().into_iter().filter_map(value).sorted().dedup();
        let is_used_as_type = self.program.variables.iter().any(|var| var.spelling == Some(Spelling::Enum));
        let limits = is_used_as_type.then(|| "LEAST = -2147483647 - 1, MOST = 2147483647".to_owned());
        let constants = values.map(|value| format!("E{value} = {value}")).chain(limits).join(", ");
        if !constants.is_empty() {
            self.line(format!("enum E {{ {constants} }};"));
        }
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text.extend(["    ".repeat(self.depth).as_str(), line.as_ref(), "\n"]);
    }

    fn temporary(&mut self, stem: &str) -> String {
        self.temporaries += 1;
        format!("{stem}{}", self.temporaries)
    }

    fn record(&mut self, id: usize, record: &Record) {
        let field = |(index, ty): (usize, &Type)| match ty {
            Type::Pointer(_) if record.integer_addresses => format!("ulong f{index};"),
            _ if record.volatile.contains(&index) => self.qualified("volatile ", ty, &format!("f{index}")) + ";",
            _ => self.declaration(ty, &format!("f{index}")) + ";",
        };
        let fields = record.fields.iter().enumerate().map(field).join(" ");
        let packed = record.packed.then(|| "packed".to_owned());
        let attributes = packed.into_iter().chain(record.aligned.map(|align| format!("aligned({align})")));
        let attributes = attributes.map(|attribute| format!("__attribute__(({attribute})) ")).join("");
        let keyword = if record.union { "union" } else { "struct" };
        let name = self.names.records[id].clone();
        if record.fields.iter().any(|field| *field.innermost() == Type::Record(id)) {
            self.line(format!("typedef {keyword} {name} {name};"));
            return self.line(format!("{keyword} {attributes}{name} {{ {fields} }};"));
        }
        self.line(format!("typedef {keyword} {attributes}{{ {fields} }} {name};"));
    }

    fn definition(&self, id: VarId, init: Option<&Expr>) -> String {
        let var = &self.program.variables[id];
        let space = if var.space == Space::Private { String::new() } else { format!("{} ", var.space) };
        let name = format!("{}{}", if var.restrict { "restrict " } else { "" }, self.names.variables[id]);
        let init = init.map(|init| format!(" = {}", self.initialiser(&var.ty, init))).unwrap_or_default();
        let object_qualifiers = format!("{space}{}", if var.volatile { "volatile " } else { "" });
        let declaration = match (var.spelling, var.ty.as_pointer()) {
            (Some(Spelling::Bool), _) => format!("{object_qualifiers}bool {name}"),
            (Some(Spelling::SizeT), _) => format!("{object_qualifiers}size_t {name}"),
            (Some(Spelling::Enum), _) => format!("{object_qualifiers}enum E {name}"),
            (Some(Spelling::Atomic), Some(pointer)) => {
                format!("{}atomic_{}", qualifiers(pointer), self.declaration(&pointer.to, &format!("*{name}")))
            }
            (Some(Spelling::Array(length)), Some(pointer)) => {
                self.qualified(&qualifiers(pointer), &pointer.to, &format!("{name}[{length}]"))
            }
            _ => self.qualified(&object_qualifiers, &var.ty, &name),
        };
        declaration + &init
    }

    fn signature(&self, id: usize, function: &Function) -> String {
        let hint = if function.noinline { "__attribute__((noinline)) " } else { "" };
        let qualifier = match function.style.linkage {
            _ if function.kernel.is_some() => "kernel ".into(),
            Linkage::Kernel => "kernel ".into(),
            Linkage::External => hint.into(),
            Linkage::Static => format!("{hint}static "),
            Linkage::StaticInline => format!("{hint}static inline "),
            Linkage::AlwaysInline => "__attribute__((always_inline)) static inline ".into(),
        };
        let params = function.params.iter().map(|&param| self.definition(param, None)).join(", ");
        let name = format!("{}({})", self.names.functions[id], if params.is_empty() { "void" } else { &params });
        qualifier + &self.declaration(&function.result, &name)
    }

    fn function_definition(&mut self, id: usize, function: &Function) {
        if !self.text.is_empty() {
            self.line("");
        }
        if let Some(size) = function.kernel.as_ref().and_then(|kernel| kernel.required_size) {
            self.line(format!("__attribute__((reqd_work_group_size({})))", size.iter().join(", ")));
        }
        if let Some(size) = function.kernel.as_ref().and_then(|kernel| kernel.sub_group_size) {
            self.line(format!("__attribute__((intel_reqd_sub_group_size({size})))"));
        }
        self.line(self.signature(id, function) + " {");
        self.result.clone_from(&function.result);
        self.indented(&function.body);
        self.line("}");
    }

    fn indented(&mut self, block: &[Stmt]) {
        self.depth += 1;
        block.iter().for_each(|stmt| self.statement(stmt));
        self.depth -= 1;
    }

    fn block_with_header(&mut self, header: &str, body: &[Stmt], braces: bool) {
        if body.is_empty() {
            return self.line(format!("{header} {{}}"));
        }
        self.line(if braces { format!("{header} {{").trim_start().to_owned() } else { header.to_owned() });
        self.indented(body);
        if braces {
            self.line("}");
        }
    }

    /// Prints a block that belongs to no `if`, loop or `case`. Braces are added only to end the scope of its variables.
    fn bare_block(&mut self, body: &[Stmt]) {
        if has_declarations(body) {
            self.block_with_header("", body, true)
        } else {
            body.iter().for_each(|stmt| self.statement(stmt))
        }
    }

    /// The text of a declaration or an assignment, without the semicolon.
    fn clause(&self, stmt: &Stmt) -> String {
        match stmt {
            Stmt::Let { var, init } => self.definition(*var, init.as_ref()),
            Stmt::Assign { place, op: None, value } => {
                let ty = self.program.typed(place).expect("the program is valid").ty;
                format!("{} = {}", self.with_any_type(place), self.assigned_value(&ty, value))
            }
            Stmt::Assign { place, op: Some(op), value } => {
                let Form::Infix(symbol, _) = op.form() else { unreachable!("the program is valid") };
                match (op, self.update_operand(*op, place, value)) {
                    (Op::Add | Op::Sub, one) if one == "1" && self.allows_increment(place) => {
                        format!("{}{symbol}{symbol}", self.with_any_type(place))
                    }
                    (_, value) => format!("{} {symbol}= {value}", self.with_any_type(place)),
                }
            }
            _ => unreachable!("a loop header holds only these"),
        }
    }

    /// Whether `++` and `--` apply to `place`. OpenCL C does not define them for floating-point types.
    fn allows_increment(&self, place: &Expr) -> bool {
        self.program.num_of(place).is_none_or(|num| !num.scalar.is_float())
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Let { .. } | Stmt::Assign { .. } => self.line(self.clause(stmt) + ";"),
            Stmt::Do(copy) if is_async_copy(stmt) => {
                let event = self.temporary("copied");
                self.line(format!("event_t {event} = {};", self.with_any_type(copy)));
                self.line(format!("wait_group_events(1, &{event});"));
            }
            Stmt::Do(effect) => self.line(self.with_any_type(effect) + ";"),
            Stmt::If { condition, then, otherwise } => self.print_if(condition, then, otherwise),
            Stmt::Switch { value, arms } => self.switch(value, arms),
            Stmt::Loop(loop_stmt) => self.print_loop(loop_stmt),
            Stmt::Break => self.line("break;"),
            Stmt::Continue => self.line("continue;"),
            Stmt::Return(None) => self.line("return;"),
            Stmt::Return(Some(value)) => self.line(format!("return {};", self.assigned_value(&self.result, value))),
            Stmt::Barrier(fence) => self.line(format!("barrier({});", fence_flags(*fence))),
            Stmt::Fence(fence) => self.line(format!("mem_fence({});", fence_flags(*fence))),
            Stmt::Labelled { label, body } => {
                self.bare_block(body);
                self.line(format!("skip{label}:;"));
            }
            Stmt::Goto(label) => self.line(format!("goto skip{label};")),
        }
    }

    fn print_if(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        let header = format!("if ({})", self.with_any_type(condition));
        if otherwise.is_empty() {
            self.block_with_header(&header, then, !is_one_line(then));
        } else if is_one_line(then) && is_one_line(otherwise) {
            self.block_with_header(&header, then, false);
            self.block_with_header("else", otherwise, false);
        } else {
            self.line(header + " {");
            self.indented(then);
            self.block_with_header("} else", otherwise, true);
        }
    }

    fn switch(&mut self, value: &Expr, arms: &[Arm]) {
        let scalar = self.program.num_of(value).map_or(Scalar::Long, |num| num.scalar.promoted());
        self.line(format!("switch ({}) {{", self.with_any_type(value)));
        for (index, Arm { label, body }) in arms.iter().enumerate() {
            let header = label.map_or("default:".into(), |it| format!("case {}:", literal(scalar, it as u64, false)));
            match body.is_empty() {
                true => self.line(header + if index + 1 == arms.len() { ";" } else { "" }),
                false => self.block_with_header(&header, body, has_declarations(body)),
            }
        }
        self.line("}");
    }

    fn print_loop(&mut self, Loop { kind, init, step, condition, body, unroll }: &Loop) {
        match unroll {
            Some(0) => self.line("#pragma unroll"),
            Some(count) => self.line(format!("#pragma unroll {count}")),
            None => {}
        }
        let condition = self.with_any_type(condition);
        match kind {
            LoopKind::For => {
                let [init, step] = [init, step].map(|part| part.first().map(|stmt| self.clause(stmt)));
                let header = match (init, step) {
                    (None, None) => format!("while ({condition})"),
                    (init, None) => format!("for ({}; {condition};)", init.unwrap_or_default()),
                    (init, Some(step)) => format!("for ({}; {condition}; {step})", init.unwrap_or_default()),
                };
                self.block_with_header(&header, body, !is_one_line(body));
            }
            LoopKind::Do => {
                self.line("do {");
                self.indented(body);
                self.line(format!("}} while ({condition});"));
            }
            LoopKind::Goto => {
                let label = self.temporary("again");
                self.line(format!("{label}:"));
                self.bare_block(body);
                self.line(format!("if ({condition}) goto {label};"));
            }
        }
    }
}
