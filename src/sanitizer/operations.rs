//! The operations that are undefined or unspecified for some operands, and the conditions that detect those operands.

use itertools::Itertools;
use regex::regex;

use super::syntax::{Instruction, Operand, arguments, lanes_and_element, splat, with_element};
use super::{Rewriter, Severity};

pub(super) struct Check {
    pub what: &'static str,
    pub severity: Severity,
    /// The operands with their types. The condition knows them as `%a`, `%b` and `%c`, and the result as `%result`.
    pub operands: Vec<String>,
    /// The type of the result, if the check needs the result.
    pub result: Option<String>,
    /// The instructions that compute `%bad`, which has as many lanes as the type `shape`.
    pub condition: String,
    pub shape: String,
}

fn lowest(ty: &str) -> String {
    let bits: u32 = lanes_and_element(ty).1[1..].parse().unwrap_or(64);
    splat(ty, -1i128 << (bits - 1))
}

fn overflow_condition(opcode: &str, ty: &str) -> String {
    let differ_in_sign = |[a, b, c, d]: [&str; 4]| {
        format!("%x = xor {ty} {a}, {b}\n%y = xor {ty} {c}, {d}\n%z = and {ty} %x, %y\n%bad = icmp slt {ty} %z, 0")
    };
    match opcode {
        "add" => differ_in_sign(["%a", "%result", "%b", "%result"]),
        "sub" => differ_in_sign(["%a", "%result", "%a", "%b"]),
        // Dividing the product by `%a` must give `%b`, but no division by 0 or -1 is safe.
        _ => format!(
            "%next = add {ty} %a, 1\n%is_special = icmp ule {ty} %next, 1\n%divisor = select i1 %is_special, {ty} 1, {ty} %a\n\
             %quotient = sdiv {ty} %result, %divisor\n%differs = icmp ne {ty} %quotient, %b\n\
             %is_lowest = icmp eq {ty} %result, {}\n%bad = select i1 %is_special, i1 %is_lowest, i1 %differs",
            lowest(ty)
        ),
    }
}

fn division_condition(is_signed: bool, ty: &str) -> String {
    let (flags, lowest, minus_one) = (with_element(ty, "i1"), lowest(ty), splat(ty, -1));
    match is_signed {
        true => format!(
            "%x = icmp eq {ty} %a, {lowest}\n%y = icmp eq {ty} %b, {minus_one}\n%overflows = and {flags} %x, %y\n\
             %is_zero = icmp eq {ty} %b, zeroinitializer\n%bad = or {flags} %overflows, %is_zero"
        ),
        false => format!("%bad = icmp eq {ty} %b, zeroinitializer"),
    }
}

/// The least and the greatest `double` that a rounding mode such as `_rte` takes into the range of an integer type.
fn convertible_range(is_signed: bool, bits: i32, rounding: &str) -> [f64; 2] {
    let end = 2f64.powi(bits - i32::from(is_signed));
    let first = if is_signed { -end } else { 0.0 };
    // Beyond 53 bits these sums round to `first` and `end`, so the bounds are clamped.
    let [low, high] = match rounding {
        "_rte" => [first - 0.5, (end - 0.5).next_down()],
        "_rtp" => [(first - 1.0).next_up(), end - 1.0],
        "_rtn" => [first, end],
        _ => [(first - 1.0).next_up(), end],
    };
    [low.min(first), high.min(end.next_down())]
}

fn conversion(from: Operand, to: &str, is_signed: bool, rounding: &str) -> Option<Check> {
    let (ty, bits) = (from.ty(), lanes_and_element(to).1[1..].parse().ok()?);
    let (wide, flags) = (with_element(&ty, "double"), with_element(&ty, "i1"));
    let [low, high] =
        convertible_range(is_signed, bits, rounding).map(|it| splat(&wide, format!("0x{:016X}", it.to_bits())));
    let widen = if ty == wide { "bitcast" } else { "fpext" };
    Some(Check {
        what: "a conversion of a float that is outside the range of its integer type",
        severity: Severity::Unspecified,
        operands: vec![from.0.into()],
        result: Some(to.into()),
        condition: format!(
            "%wide = {widen} {ty} %a to {wide}\n%x = fcmp ult {wide} %wide, {low}\n%y = fcmp ugt {wide} %wide, {high}\n\
             %bad = or {flags} %x, %y"
        ),
        shape: ty,
    })
}

/// The check for a call of a built-in. `element` is the mangled element type of the first parameter.
fn built_in(name: &str, element: &str, arguments: &[Operand]) -> Option<Check> {
    let conversion_pattern = regex!(r"^convert_(u?)(char|short|int|long)\d*(_rt.|)$");
    let (is_float, is_signed) = (["Dh", "f", "d"].contains(&element), ["c", "a", "s", "i", "l"].contains(&element));
    let ty = arguments.first()?.ty();
    if let Some((_, [unsigned, integer, rounding])) =
        conversion_pattern.captures(name).filter(|_| is_float).map(|it| it.extract())
    {
        let bits = 8 << ["char", "short", "int", "long"].iter().position(|it| *it == integer)?;
        return conversion(arguments[0], &with_element(&ty, &format!("i{bits}")), unsigned.is_empty(), rounding);
    }
    let second = arguments.get(1)?.ty();
    let (what, condition, shape) = match name {
        "mul24" | "mad24" => {
            let (bias, greatest) = (splat(&ty, i32::from(is_signed) << 23), splat(&ty, (1 << 24) - 1));
            let sums = format!("%x = add {ty} %a, {bias}\n%y = add {ty} %b, {bias}\n%z = or {ty} %x, %y");
            (
                "a factor of `mul24` or `mad24` that needs more than 24 bits",
                format!("{sums}\n%bad = icmp ugt {ty} %z, {greatest}"),
                &ty,
            )
        }
        "clamp" => {
            let compare = if is_float { "fcmp ogt" } else { ["icmp ugt", "icmp sgt"][usize::from(is_signed)] };
            (
                "a `clamp` whose lower bound is above its upper bound",
                format!("%bad = {compare} {second} %b, %c"),
                &second,
            )
        }
        "min" | "max" if is_float => (
            "a NaN in `min` or `max`",
            format!("%bad = fcmp uno {ty} %a, {}", if ty == second { "%b" } else { "%a" }),
            &ty,
        ),
        _ => return None,
    };
    let operands = arguments.iter().map(|it| it.0.into()).collect();
    Some(Check {
        what,
        severity: Severity::Unspecified,
        operands,
        result: Some(ty.clone()),
        condition,
        shape: shape.clone(),
    })
}

/// Splits a mangled name into the function's name and its parameters.
pub(super) fn demangled(symbol: &str) -> Option<(&str, &str)> {
    let numbered = symbol.strip_prefix("_Z")?;
    let rest = numbered.trim_start_matches(char::is_numeric);
    rest.split_at_checked(numbered[..numbered.len() - rest.len()].parse().ok()?)
}

pub(super) fn check_for(instruction: &Instruction) -> Option<Check> {
    let &Instruction { opcode, rest, .. } = instruction;
    let binary = |operands: &str, what: &'static str, severity: Severity, condition: &dyn Fn(&str) -> String| {
        let (first, second) = Instruction { rest: operands, ..*instruction }.operands().into_iter().collect_tuple()?;
        let ty = first.ty();
        let operands = vec![first.0.into(), format!("{ty} {}", second.0)];
        Some(Check { what, severity, operands, result: Some(ty.clone()), condition: condition(&ty), shape: ty })
    };
    match opcode {
        // clang marks the arithmetic on signed scalars, and lets vectors wrap.
        "add" | "sub" | "mul" => {
            let operands = rest.strip_prefix("nsw ").filter(|it| it.starts_with('i'))?;
            binary(operands, "signed integer overflow", Severity::Undefined, &|ty| overflow_condition(opcode, ty))
        }
        "sdiv" | "srem" | "udiv" | "urem" if !rest.starts_with("exact") => {
            let what = "a division by zero, or of the lowest integer by -1";
            binary(rest, what, Severity::Unspecified, &|ty| division_condition(opcode.starts_with('s'), ty))
        }
        "fptosi" | "fptoui" => {
            let (from, to) = rest.rsplit_once(" to ")?;
            conversion(Operand(from), to, opcode == "fptosi", "")
        }
        _ => {
            let (name, parameters) = demangled(instruction.callee()?)?;
            built_in(name, &regex!(r"^(?:Dv\d+_)?(Dh|[a-z])").captures(parameters)?[1], &arguments(rest))
        }
    }
}

impl Rewriter<'_> {
    /// clang folds an undefined operation on constants to `poison`. It also starts every vector from `poison`, which is harmless.
    pub(super) fn check_folded_operands(&mut self, instruction: &Instruction) {
        if regex!(r"[^>] poison\b").is_match(instruction.rest)
            && !["phi", "shufflevector"].contains(&instruction.opcode)
        {
            let site = self.add_site(
                instruction,
                "an operation on constants that has no defined result",
                Severity::Unspecified,
            );
            self.emit(format!("call spir_func void @clfuzz.report(i64 {site}, i64 0)"));
        }
    }

    /// Emits `instruction` and a call of a function that makes the check. That function replaces an unspecified result.
    pub(super) fn emit_with_check(&mut self, instruction: &Instruction, check: Check) {
        let Check { what, severity, mut operands, result, condition, shape } = check;
        let site = self.add_site(instruction, what, severity);
        let mut parameters = operands
            .iter()
            .zip(["%a", "%b", "%c"])
            .map(|(it, name)| format!("{} {name}", Operand(it).ty()))
            .collect_vec();
        let (flags, lanes) = (with_element(&shape, "i1"), lanes_and_element(&shape).0);
        let any_lane = match lanes {
            Some(lanes) => {
                let add_lane = |at: usize| {
                    let before = at.checked_sub(1).map_or("false".into(), |it| format!("%any{it}"));
                    format!("%lane{at} = extractelement {flags} %bad, i32 {at}\n%any{at} = or i1 {before}, %lane{at}\n")
                };
                format!("{}br i1 %any{}", (0..lanes).map(add_lane).join(""), lanes - 1)
            }
            None => "br i1 %bad".into(),
        };
        let (ty, pass) = result.as_ref().map_or(("void", "ret void".into()), |ty| (ty, format!("ret {ty} %result")));
        let fail = match &result {
            Some(ty) if severity == Severity::Unspecified => format!(
                "%other = load {ty}, {ty} addrspace(2)* bitcast ([128 x i8] addrspace(2)* @clfuzz.unspecified to {ty} addrspace(2)*), \
                 align 1\n%chosen = select {flags} %bad, {ty} %other, {ty} %result\nret {ty} %chosen"
            ),
            _ => pass.clone(),
        };
        parameters.extend(result.iter().map(|ty| format!("{ty} %result")));
        let helper = format!(
            "({}, i64 %site) {{\n{condition}\n{any_lane}, label %fail, label %pass\n\
             fail:\ncall spir_func void @clfuzz.report(i64 %site, i64 0)\n{fail}\npass:\n{pass}\n}}",
            parameters.join(", ")
        );
        let helper = self.helpers.insert_full((ty.into(), helper)).0;
        let mut assignment = String::new();
        match instruction.line.split_once(" = ").filter(|_| result.is_some()) {
            Some((name, operation)) => {
                operands.push(format!("{ty} {}", self.compute(operation)));
                assignment = format!("{} = ", name.trim());
            }
            None => self.emit(instruction.line.trim()),
        }
        self.emit(format!(
            "{assignment}call spir_func {ty} @clfuzz.check.{helper}({}, i64 {site})",
            operands.join(", ")
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_converts_if_its_rounded_value_fits() {
        let fits = |is_signed, bits, rounding, value: f64| {
            let [low, high] = convertible_range(is_signed, bits, rounding);
            (low..=high).contains(&value)
        };
        let roundings =
            ["", "_rte", "_rtp", "_rtn"].into_iter().zip([f64::trunc, f64::round_ties_even, f64::ceil, f64::floor]);
        for (is_signed, bits, (name, round)) in itertools::iproduct!([false, true], [8, 32, 64], roundings) {
            let range = if is_signed { -1i128 << (bits - 1)..1 << (bits - 1) } else { 0..1 << bits };
            for (end, step) in itertools::iproduct!([range.start as f64, range.end as f64], -6..=6) {
                let near = end + f64::from(step) / 4.0;
                for value in [near.next_down(), near, near.next_up()] {
                    assert_eq!(
                        fits(is_signed, bits, name, value),
                        range.contains(&(round(value) as i128)),
                        "{value} {name}"
                    );
                }
            }
        }
    }
}
