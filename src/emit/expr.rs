//! Prints types and expressions, with only the parentheses and casts that correctness or readability needs.

use itertools::Itertools;

use super::kernel::Printer;
use crate::ir::{
    Collective, Expr, Form, Kind, Num, Op, Pointer, Recast, Scalar, Space, Spelling, Type, TypeRule, VectorAccess,
    operand_type,
};

const TERNARY: u8 = 3;
const ADDITIVE: u8 = 12;
const UNARY: u8 = 14;
const POSTFIX: u8 = 15;

/// Printed text and the precedence of its outermost operator.
struct Text(String, u8);

impl Text {
    fn parenthesised_below(self, precedence: u8) -> String {
        if self.1 >= precedence { self.0 } else { format!("({})", self.0) }
    }
}

/// Prints a finite float. C lets a compiler round a decimal literal either way, so decimal is used only when it is
/// short and exact, and hexadecimal otherwise.
fn finite_float(value: f64) -> String {
    const MAX_DECIMAL_DIGITS: usize = 12;
    const MAX_DOUBLE_DIGITS: usize = 800;
    let all_digits = format!("{:.MAX_DOUBLE_DIGITS$e}", value.abs());
    let digits = all_digits.split('e').next().unwrap_or_default().trim_end_matches('0');
    if digits.len() <= MAX_DECIMAL_DIGITS + ".".len() {
        return format!("{value:?}");
    }
    let (fraction, exponent) = libm::frexp(value.abs());
    let digits = format!(".{:013x}", fraction.to_bits() & ((1 << 52) - 1));
    let sign = if value < 0.0 { "-" } else { "" };
    format!("{sign}0x1{}p{}", digits.trim_end_matches('0').trim_end_matches('.'), exponent - 1)
}

/// Prints a C literal. If `exact` is set, the literal has type `scalar`. Otherwise only its value is preserved.
pub fn literal(scalar: Scalar, bits: u64, exact: bool) -> String {
    if scalar == Scalar::Half {
        return format!("(half){}", literal(Scalar::Float, Scalar::Float.float_bits(scalar.to_float(bits)), exact));
    }
    if scalar.is_float() {
        let value = scalar.to_float(bits);
        let widen = if scalar == Scalar::Double { "(double)" } else { "" };
        return match value {
            _ if value.is_nan() => format!("{widen}NAN"),
            _ if value.is_infinite() => format!("{}{widen}INFINITY", if value < 0.0 { "-" } else { "" }),
            _ => finite_float(value) + if scalar == Scalar::Float { "f" } else { "" },
        };
    }
    let value = scalar.to_integer(bits);
    let suffix = match scalar {
        _ if !exact && value.abs() <= i32::MAX.into() => "",
        Scalar::UInt => "u",
        Scalar::Long => "L",
        Scalar::ULong => "UL",
        _ => "",
    };
    match value {
        _ if scalar.size() < 4 && exact => format!("({scalar}){value}"),
        _ if scalar.size() >= 4 && value < 0 && value == scalar.lowest() => format!("({}{suffix} - 1)", value + 1),
        0x10_0000.. if !scalar.is_signed() => format!("{value:#x}{suffix}"),
        _ => format!("{value}{suffix}"),
    }
}

impl Printer<'_> {
    pub fn declaration(&self, ty: &Type, name: &str) -> String {
        self.qualified("", ty, name)
    }

    /// Prints a declaration with qualifiers on the object itself. If the object is a pointer, they follow the `*`.
    pub fn qualified(&self, object_qualifiers: &str, ty: &Type, name: &str) -> String {
        match ty {
            Type::Void => format!("{object_qualifiers}void {name}"),
            Type::Num(num) => format!("{object_qualifiers}{num} {name}"),
            Type::Record(id) => format!("{object_qualifiers}{} {name}", self.names.records[*id]),
            Type::Image { kind, writes } => format!("{}_only {kind} {name}", if *writes { "write" } else { "read" }),
            Type::Sampler => format!("sampler_t {name}"),
            Type::Array(element, length) => self.qualified(object_qualifiers, element, &format!("{name}[{length}]")),
            Type::Pointer(pointer) => {
                self.qualified(&qualifiers(pointer), &pointer.to, &format!("*{object_qualifiers}{name}"))
            }
        }
    }

    /// Prints a value of type `ty` that is assigned or returned. A list becomes a compound literal.
    pub fn assigned_value(&self, ty: &Type, value: &Expr) -> String {
        match value.kind {
            Kind::List => format!("({}){}", self.declaration(ty, "").trim_end(), self.initialiser(ty, value)),
            _ => self.with_any_type(value),
        }
    }

    /// Prints `expr` for a context where C converts the value implicitly or only tests it, so that its type need not be
    /// exact.
    pub fn with_any_type(&self, expr: &Expr) -> String {
        self.text(expr, false).0
    }

    /// Prints the right-hand side of `place op= value`.
    pub fn update_operand(&self, op: Op, place: &Expr, value: &Expr) -> String {
        self.text(value, !self.can_print_as_int(op, [place, value], 1)).0
    }

    pub fn initialiser(&self, ty: &Type, init: &Expr) -> String {
        if init.kind != Kind::List {
            return self.with_any_type(init);
        }
        let member = |index: usize| match ty {
            Type::Record(id) => &self.program.records[*id].fields[index],
            Type::Array(element, _) => element,
            _ => unreachable!("only aggregates take braces"),
        };
        let given = init.args.iter().enumerate().filter(|(_, arg)| arg.kind != Kind::Omitted).collect_vec();
        let first_zero = self.program.zero(member(0)).filter(|_| given.is_empty());
        let designator = |index: usize| match ty {
            _ if index == 0 || init.args[index - 1].kind != Kind::Omitted => String::new(),
            Type::Array(..) => format!("[{index}] = "),
            _ => format!(".f{index} = "),
        };
        let given = given.into_iter().chain(first_zero.iter().enumerate());
        format!(
            "{{{}}}",
            given.map(|(index, arg)| designator(index) + &self.initialiser(member(index), arg)).join(", ")
        )
    }

    /// Prints `expr` with exactly its IR type, in parentheses if it binds less tightly than `precedence`.
    pub(super) fn with_exact_type(&self, expr: &Expr, precedence: u8) -> String {
        self.text(expr, true).parenthesised_below(precedence)
    }

    fn call(&self, name: impl std::fmt::Display, args: &[Expr]) -> Text {
        Text(format!("{name}({})", args.iter().map(|arg| self.with_exact_type(arg, 0)).join(", ")), POSTFIX)
    }

    fn pointer_of(&self, expr: &Expr) -> Option<Pointer> {
        self.program.typed(expr).ok()?.ty.as_pointer().cloned()
    }

    fn pointer_cast(&self, pointer: &Expr, to: &str) -> String {
        let ty = self.pointer_of(pointer).expect("the program is valid");
        format!("({}{to} *){}", qualifiers(&ty), self.with_exact_type(pointer, UNARY))
    }

    fn text(&self, expr: &Expr, exact: bool) -> Text {
        let args = &expr.args[..];
        match &expr.kind {
            Kind::Literal(scalar, bits) => {
                let text = literal(*scalar, *bits, exact);
                let precedence = if text.starts_with(['-', '(']) { UNARY } else { POSTFIX };
                Text(text, precedence)
            }
            Kind::Var(var) if exact && self.has_other_c_type(expr) => {
                Text(format!("({}){}", self.type_of(expr), self.names.variables[*var]), UNARY)
            }
            Kind::Var(var) => Text(self.names.variables[*var].clone(), POSTFIX),
            Kind::Recast(Recast::ThroughVoid) => {
                Text(format!("({}){}", self.type_of(expr), self.pointer_cast(&args[0], "void")), UNARY)
            }
            Kind::Recast(_) => {
                Text(format!("({}){}", self.type_of(expr), self.with_exact_type(&args[0], UNARY)), UNARY)
            }
            Kind::Null => Text("0".into(), POSTFIX),
            Kind::ComparePointers(op) => {
                let Form::Infix(symbol, precedence) = op.form() else { unreachable!("the program is valid") };
                Text(
                    args.iter().map(|arg| self.with_exact_type(arg, ADDITIVE)).join(&format!(" {symbol} ")),
                    precedence,
                )
            }
            Kind::Distance => Text(
                format!(
                    "(int)({} - {})",
                    self.with_exact_type(&args[0], ADDITIVE),
                    self.with_exact_type(&args[1], UNARY)
                ),
                UNARY,
            ),
            Kind::Enumerator(value) => Text(format!("E{value}"), POSTFIX),
            Kind::SizeOf => Text(format!("(uint){}", self.call("sizeof", args).0), UNARY),
            Kind::AlignOf => Text(format!("(uint)_Alignof({})", self.type_of(&args[0])), UNARY),
            Kind::Misalignment => {
                let alignment = self.program.align_of(&self.program.typed(&args[0]).expect("the program is valid").ty);
                Text(format!("(uint)((size_t)&{} % {alignment})", self.with_exact_type(&args[0], UNARY)), UNARY)
            }
            Kind::Extension(function) => self.call(function.name(), args),
            Kind::Comma => self.call("", args),
            Kind::Update(op) => {
                let symbol = if let Some(Form::Infix(symbol, _)) = op.map(Op::form) { symbol } else { "" };
                Text(
                    format!("({} {symbol}= {})", self.with_exact_type(&args[0], 0), self.with_exact_type(&args[1], 0)),
                    POSTFIX,
                )
            }
            Kind::Step { down, after } => {
                let (symbol, name) = (if *down { "--" } else { "++" }, self.with_exact_type(&args[0], 0));
                if *after { Text(name + symbol, POSTFIX) } else { Text(format!("{symbol}{name}"), UNARY) }
            }
            Kind::Query(query, dimension) => {
                let dimension = if query.takes_dimension() { dimension.to_string() } else { String::new() };
                let call = format!("{}({dimension})", <&str>::from(query));
                if exact { Text(format!("(uint){call}"), UNARY) } else { Text(call, POSTFIX) }
            }
            Kind::Field(field) => self.field(expr, *field),
            Kind::Index => {
                Text(format!("{}[{}]", self.with_exact_type(&args[0], POSTFIX), self.with_any_type(&args[1])), POSTFIX)
            }
            Kind::Swizzle(lanes) => {
                let from = self.program.num_of(&args[0]).expect("the program is valid").lanes;
                Text(format!("{}.{}", self.with_exact_type(&args[0], POSTFIX), swizzle(from, lanes)), POSTFIX)
            }
            Kind::AddressOf => Text(format!("&{}", self.with_exact_type(&args[0], UNARY)), UNARY),
            Kind::Offset => Text(self.offset(self.with_exact_type(&args[0], ADDITIVE), &args[1]), ADDITIVE),
            Kind::ByteOffset => {
                let ty = self.type_of(expr);
                Text(format!("({ty})({})", self.offset(self.pointer_cast(&args[0], "char"), &args[1])), UNARY)
            }
            Kind::Bytes => Text(self.pointer_cast(&args[0], "uchar"), UNARY),
            Kind::Op(op) => self.operation(*op, args),
            Kind::Ptx(ptx) => {
                let args = args.iter().map(|arg| self.with_any_type(arg)).join(", ");
                Text(format!("{}({args})", super::assembly::function_name(ptx)), POSTFIX)
            }
            Kind::Cast(to) if !to.is_vector() => {
                Text(format!("({to}){}", self.text(&args[0], false).parenthesised_below(UNARY)), UNARY)
            }
            // A `bool` is cast to `int` first, because a true `bool` would become -1 in every lane.
            Kind::Cast(to) => {
                Text(format!("({to})({})", self.text(&args[0], self.has_other_c_type(&args[0])).0), UNARY)
            }
            Kind::Vector(to) => {
                let part = |part: &Expr| self.text(part, !part.is_constant()).0;
                Text(format!("({to})({})", args.iter().map(part).join(", ")), UNARY)
            }
            Kind::Convert(conversion) => self.call(conversion, args),
            Kind::Reinterpret(to) => self.call(format!("as_{to}"), args),
            Kind::Load(transfer) => self.transfer("vload", *transfer, args),
            Kind::Store(transfer) => self.transfer("vstore", *transfer, args),
            Kind::Call(id) => {
                let args = args.iter().map(|arg| self.with_any_type(arg)).join(", ");
                Text(format!("{}({args})", self.names.functions[*id]), POSTFIX)
            }
            Kind::Split(split) => self.call(<&str>::from(split), args),
            Kind::Atomic(atomic) if self.program.num_of(expr).is_some_and(|ty| ty.size() == 8) => {
                self.call(<&str>::from(atomic).replace("atomic", "atom"), args)
            }
            Kind::Atomic(atomic) => self.call(<&str>::from(atomic), args),
            Kind::Math(math) if math.name() == "divide" => self.operation(Op::Div, args),
            Kind::Math(math) => self.call(math.name(), args),
            Kind::Sampler(sampler) => {
                let named = self.names.samplers.iter().find(|(it, _)| it == sampler);
                Text(named.expect("every sampler has a name").1.clone(), POSTFIX)
            }
            // These calls are never operands, so their precedence does not matter.
            Kind::Image(op) => Text(self.image_call(*op, args), 0),
            Kind::SubGroup(function) => Text(self.sub_group_call(*function, args), 0),
            Kind::Explicit(atomic) => Text(self.explicit_call(*atomic, args), 0),
            Kind::Print(format) => Text(self.print_call(format, args), 0),
            Kind::Collective(test @ (Collective::Any | Collective::All)) => {
                Text(format!("!!{}", self.call(test, args).0), UNARY)
            }
            Kind::Collective(collective) => self.call(collective, args),
            Kind::AsyncCopy => {
                let name = if args.len() == 4 { "async_work_group_strided_copy" } else { "async_work_group_copy" };
                Text(format!("{name}({}, 0)", args.iter().map(|arg| self.with_any_type(arg)).join(", ")), POSTFIX)
            }
            Kind::List | Kind::Omitted => unreachable!("lists occur only in initialisers"),
        }
    }

    fn type_of(&self, expr: &Expr) -> String {
        self.declaration(&self.program.typed(expr).expect("the program is valid").ty, "").trim_end().into()
    }

    /// Whether `expr` is a variable whose declared C type differs from its IR type.
    fn has_other_c_type(&self, expr: &Expr) -> bool {
        let Kind::Var(var) = expr.kind else { return false };
        matches!(self.program.variables[var].spelling, Some(Spelling::Bool | Spelling::SizeT | Spelling::Enum))
    }

    fn offset(&self, pointer: String, by: &Expr) -> String {
        format!("{pointer} + {}", self.text(by, false).parenthesised_below(ADDITIVE + 1))
    }

    fn field(&self, expr: &Expr, field: usize) -> Text {
        let base = &expr.args[0];
        let text = match &base.args[..] {
            [pointer, Expr { kind: Kind::Literal(_, 0), .. }] if self.pointer_of(pointer).is_some() => {
                format!("{}->f{field}", self.with_exact_type(pointer, POSTFIX))
            }
            _ => format!("{}.f{field}", self.with_exact_type(base, POSTFIX)),
        };
        let types = [expr, base].map(|part| self.program.typed(part).expect("the program is valid").ty);
        match &types {
            [ty @ Type::Pointer(_), Type::Record(id)] if self.program.records[*id].integer_addresses => {
                Text(format!("({}){text}", self.declaration(ty, "")), UNARY)
            }
            _ => Text(text, POSTFIX),
        }
    }

    fn transfer(&self, name: &str, VectorAccess { lanes, half, rounding }: VectorAccess, args: &[Expr]) -> Text {
        let [value @ .., offset, pointer] = args else { unreachable!("the program is valid") };
        let pointer = if half { self.pointer_cast(pointer, "half") } else { self.with_exact_type(pointer, 0) };
        let args = value
            .iter()
            .map(|value| self.with_exact_type(value, 0))
            .chain([self.with_any_type(offset), pointer])
            .join(", ");
        let lanes = if lanes > 1 { lanes.to_string() } else { String::new() };
        let rounding = rounding.filter(|_| !value.is_empty()).map(|it| it.to_string()).unwrap_or_default();
        Text(format!("{name}{}{lanes}{rounding}({args})", if half { "_half" } else { "" }), POSTFIX)
    }

    /// Whether operand `side` is a literal that can be printed as a plain `int` without changing the operation's type.
    fn can_print_as_int(&self, op: Op, operands: [&Expr; 2], side: usize) -> bool {
        let Kind::Literal(scalar, _) = operands[side].kind else { return false };
        let [Some(left), Some(right)] = operands.map(|operand| self.program.num_of(operand)) else { return true };
        let mut types = [left, right];
        let before = operand_type(op, &types);
        types[side] = Num::INT;
        // If both operands are literals, the left one must keep its type.
        let other_keeps_its_type = side == 1 || scalar.size() < 4 || !operands[1].is_constant();
        !scalar.is_float() && !before.is_vector() && operand_type(op, &types) == before && other_keeps_its_type
    }

    fn operation(&self, op: Op, args: &[Expr]) -> Text {
        match op.form() {
            Form::Function => self.call(op.name(), args),
            Form::Prefix(symbol) => {
                let operand = self.with_exact_type(&args[0], UNARY);
                Text(
                    if operand.starts_with('-') {
                        format!("{symbol}({operand})")
                    } else {
                        format!("{symbol}{operand}")
                    },
                    UNARY,
                )
            }
            Form::Ternary => {
                let [first, second] = [1, 2].map(|arm| self.with_exact_type(&args[arm], TERNARY + 1));
                Text(
                    format!("{} ? {first} : {second}", self.text(&args[0], false).parenthesised_below(TERNARY + 1)),
                    TERNARY,
                )
            }
            Form::Infix(symbol, precedence) => {
                let [left, right] = [0, 1].map(|side| {
                    let text = self.text(&args[side], !self.can_print_as_int(op, [&args[0], &args[1]], side));
                    let familiar = matches!(args[side].kind, Kind::Op(inner) if has_familiar_precedence(op, inner));
                    text.parenthesised_below(if familiar { precedence + side as u8 } else { UNARY })
                });
                Text(format!("{left} {symbol} {right}"), precedence)
            }
        }
    }
}

/// Whether `inner` may be an operand of `outer` without extra parentheses, which neither readers nor compiler warnings
/// would then ask for.
fn has_familiar_precedence(outer: Op, inner: Op) -> bool {
    let is_arithmetic = |op: Op| matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Rem);
    match outer.type_rule() {
        TypeRule::Compare => is_arithmetic(inner),
        TypeRule::Logical => inner == outer || inner.type_rule() == TypeRule::Compare,
        _ => inner == outer || (is_arithmetic(outer) && is_arithmetic(inner)),
    }
}

pub(super) fn qualifiers(pointer: &Pointer) -> String {
    let space = if pointer.space == Space::Generic { String::new() } else { format!("{} ", pointer.space) };
    let constness = if pointer.read_only && pointer.space != Space::Constant { "const " } else { "" };
    format!("{space}{constness}{}", if pointer.volatile { "volatile " } else { "" })
}

fn swizzle(from: u8, lanes: &[u8]) -> String {
    let half = from / 2;
    let halves = [("lo", 0, 1), ("hi", half, 1), ("even", 0, 2), ("odd", 1, 2)];
    let matches = |first: u8, step: u8| from >= 4 && lanes.iter().copied().eq((0..half).map(|at| first + at * step));
    match halves.iter().find(|(_, first, step)| matches(*first, *step)) {
        Some((name, ..)) => name.to_string(),
        None if from <= 4 && lanes.len() <= 4 => {
            lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane as usize]).collect()
        }
        None => format!("s{:x}", lanes.iter().format("")),
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_float_is_decimal_only_where_that_is_exact() {
        let print = |value: f32| literal(Scalar::Float, value.to_bits().into(), true);
        assert_eq!([1.5, -0.0, 16777216.0, 0.375].map(print), ["1.5f", "-0.0f", "16777216.0f", "0.375f"]);
        assert_eq!([0.1, -f32::MAX, f32::MIN_POSITIVE].map(print), ["0x1.99999ap-4f", "-0x1.fffffep127f", "0x1p-126f"]);
        assert_eq!(literal(Scalar::Double, 1, true), "0x1p-1074");
    }

    #[test]
    fn a_hexadecimal_float_reads_back_the_same() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for value in (0..500).map(|_| f64::from_bits(random.next_u64())).filter(|it| it.is_finite()) {
            assert_eq!(hexf_parse::parse_hexf64(&finite_float(value), false), Ok(value));
        }
    }
}
