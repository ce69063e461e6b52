//! As much of the syntax of textual LLVM IR as the checks need.

use std::collections::HashMap;

use itertools::Itertools;
use regex::regex;

/// Splits `text` at each `separator` that no bracket encloses.
pub(super) fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_boundary = |it: char| {
        depth += i32::from("([{<".contains(it)) - i32::from(")]}>".contains(it));
        depth == 0 && it == separator
    };
    text.split(is_boundary).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The name of the function in a declaration, a definition or a call.
pub(super) fn function_name(line: &str) -> Option<&str> {
    Some(line.split_once(" @")?.1.split_once('(')?.0)
}

/// The parameters of a definition, or the arguments of a call.
pub(super) fn arguments(line: &str) -> Vec<Operand<'_>> {
    let from_name = line.split_once(" @").map_or("", |(_, rest)| rest);
    let list =
        split_outside_brackets(from_name, ' ').first().and_then(|call| call.split_once('(')?.1.strip_suffix(')'));
    split_outside_brackets(list.unwrap_or_default(), ',').into_iter().map(Operand).collect()
}

/// A type, followed by attributes and a value.
#[derive(Clone, Copy)]
pub(super) struct Operand<'a>(pub &'a str);

impl<'a> Operand<'a> {
    pub fn ty(self) -> String {
        let words = split_outside_brackets(self.0, ' ').into_iter().enumerate();
        words.take_while(|(at, word)| *at == 0 || word.starts_with("addrspace(")).map(|(_, word)| word).join(" ")
    }

    /// The value, unless it is a constant expression.
    pub fn value(self) -> &'a str {
        split_outside_brackets(self.0, ' ').last().copied().unwrap_or_default()
    }

    /// The address space that the operand points into, if it is a pointer.
    pub fn space(self) -> Option<u32> {
        let ty = self.ty();
        let explicit = regex!(r"addrspace\((\d)\)\*?$").captures(&ty).and_then(|space| space[1].parse().ok());
        explicit.or((ty.ends_with('*') || ty == "ptr").then_some(0))
    }
}

/// The type of a pointer to `ty`. LLVM reads a typed pointer as an opaque one, but refuses `ptr*`.
pub(super) fn pointer_to(ty: &str, space: u32) -> String {
    if ty.starts_with("ptr") { format!("ptr addrspace({space})") } else { format!("{ty} addrspace({space})*") }
}

/// The number of lanes of a vector type, and the type of its elements.
pub(super) fn lanes_and_element(ty: &str) -> (Option<usize>, &str) {
    match ty.strip_prefix('<').and_then(|it| it.strip_suffix('>')?.split_once(" x ")) {
        Some((lanes, element)) => (lanes.parse().ok(), element),
        None => (None, ty),
    }
}

/// The type with the lanes of `ty`, and with other elements.
pub(super) fn with_element(ty: &str, element: &str) -> String {
    lanes_and_element(ty).0.map_or(element.into(), |lanes| format!("<{lanes} x {element}>"))
}

/// The constant of type `ty` that has `value` in each lane.
pub(super) fn splat(ty: &str, value: impl ToString) -> String {
    match lanes_and_element(ty) {
        (Some(lanes), element) => format!("<{}>", vec![format!("{element} {}", value.to_string()); lanes].join(", ")),
        (None, _) => value.to_string(),
    }
}

/// One line of a function's body.
pub(super) struct Instruction<'a> {
    pub line: &'a str,
    pub result: Option<&'a str>,
    pub opcode: &'a str,
    /// The text between the opcode and the metadata.
    pub rest: &'a str,
}

impl<'a> Instruction<'a> {
    pub fn parse(line: &'a str) -> Instruction<'a> {
        // A label is followed by a comment such as `; preds = %entry`.
        let text = line.split(';').next().and_then(|code| code.split(", !").next()).unwrap_or_default().trim();
        let (result, text) = text.split_once(" = ").map_or((None, text), |(name, text)| (Some(name), text));
        let (opcode, rest) = text.split_once(' ').unwrap_or((text, ""));
        Instruction { line, result, opcode, rest: rest.trim_start_matches("volatile ") }
    }

    pub fn is_label(&self) -> bool {
        !self.line.starts_with(' ') && self.opcode.ends_with(':')
    }

    pub fn operands(&self) -> Vec<Operand<'a>> {
        split_outside_brackets(self.rest, ',').into_iter().map(Operand).collect()
    }

    pub fn callee(&self) -> Option<&'a str> {
        function_name(self.rest).filter(|_| self.opcode == "call")
    }

    /// The number of the metadata node that is attached as `kind`.
    fn attachment(&self, kind: &str) -> Option<&'a str> {
        self.line.split_once(&format!(", !{kind} !"))?.1.split(',').next()
    }
}

/// A place in a kernel's source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file as the compiler names it.
    pub file: String,
    pub line: usize,
    pub column: usize,
}

/// The text of each metadata node, by its number.
pub(super) struct Metadata<'a>(HashMap<&'a str, &'a str>);

impl<'a> Metadata<'a> {
    pub fn of(module: &'a str) -> Metadata<'a> {
        Metadata(module.lines().filter_map(|line| line.strip_prefix('!')?.split_once(" = ")).collect())
    }

    fn field(&self, node: &str, name: &str) -> Option<&'a str> {
        let fields = self.0.get(node)?.split_once('(')?.1.strip_suffix(')')?;
        let value = fields.split(", ").find_map(|field| field.strip_prefix(name)?.strip_prefix(": "))?;
        Some(value.trim_matches(['!', '"']))
    }

    pub fn location(&self, of: &Instruction) -> Option<Location> {
        let node = of.attachment("dbg")?;
        let file = self.field(self.field(self.field(node, "scope")?, "file")?, "filename")?;
        let number = |name: &str| self.field(node, name)?.parse().ok();
        Some(Location { file: file.into(), line: number("line")?, column: number("column").unwrap_or(1) })
    }

    /// The C type in the alias tag of a load or a store, unless the access may alias any type.
    pub fn accessed_type(&self, of: &Instruction) -> Option<&'a str> {
        let node = self.0.get(of.attachment("tbaa")?)?.split(", !").nth(1)?.split(',').next()?;
        let name = self.0.get(node)?.split('"').nth(1)?;
        // Newer compilers tell pointer types apart, as in `p1 int`, but let them alias `any pointer`.
        let is_pointer =
            name.contains("pointer") || name.strip_prefix('p').is_some_and(|it| it.starts_with(char::is_numeric));
        if is_pointer { Some("pointer") } else { Some(name).filter(|&name| name != "omnipotent char") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_may_have_a_comment() {
        let lines = ["entry:", "if.then:    ; preds = %entry", "  br label %if.then", ""];
        assert_eq!(lines.map(|line| Instruction::parse(line).is_label()), [true, true, false, false]);
    }

    #[test]
    fn an_operand_has_its_type_and_the_space_of_its_outermost_pointer() {
        let call = "  %r = call spir_func <2 x i32> @f(<2 x i32> noundef <i32 1, i32 2>, i8 addrspace(1)** %p, \
                    [2 x i8] addrspace(3)* bitcast (i16 addrspace(3)* @t to [2 x i8] addrspace(3)*), ptr %q) #6, !dbg !7";
        let instruction = Instruction::parse(call);
        assert_eq!((instruction.result, instruction.callee()), (Some("%r"), Some("f")));
        let parts = arguments(instruction.rest).into_iter().map(|it| (it.ty(), it.space())).collect_vec();
        let expected = [
            ("<2 x i32>", None),
            ("i8 addrspace(1)**", Some(0)),
            ("[2 x i8] addrspace(3)*", Some(3)),
            ("ptr", Some(0)),
        ];
        assert_eq!(parts, expected.map(|(ty, space)| (ty.to_owned(), space)));
    }
}
