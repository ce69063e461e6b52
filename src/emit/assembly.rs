//! Prints inline PTX. C has `asm` only as a statement, so each instruction is wrapped in a function of its own.

use itertools::Itertools;

use crate::ir::{Kind, Program, Ptx, Scalar};

/// The name of the function that wraps `ptx`. Different instructions have different names.
pub fn function_name(ptx: &Ptx) -> String {
    let text = ptx.text();
    let instructions = text.split([';', '{', '}']).filter_map(|it| it.split_whitespace().next());
    let mnemonics = instructions.filter(|it| !it.starts_with(".reg") && !it.starts_with("mov")).join("_");
    let detail = match ptx {
        Ptx::Lop3(table) => format!("_{table:#04x}"),
        // A mnemonic such as `and.b32` serves both a signed and an unsigned C type.
        Ptx::Plain(_, ty) if mnemonics.contains(&format!(".b{}", ty.bits())) && ty.is_signed() => format!("_{ty}"),
        _ => String::new(),
    };
    mnemonics.replace('.', "_") + &detail
}

/// The definitions of the functions that `program` needs.
pub fn definitions(program: &Program) -> Vec<String> {
    let nodes = program.expressions().into_iter();
    nodes
        .filter_map(|expr| if let Kind::Ptx(ptx) = &expr.kind { Some(ptx) } else { None })
        .unique()
        .map(definition)
        .collect()
}

fn definition(ptx: &Ptx) -> String {
    let (result, operands) = ptx.signature().expect("the program is valid");
    let constraint = |ty: Scalar| ['h', 'r', 'l'][ty.size() as usize / 4];
    let named = || operands.iter().map(|(ty, _)| *ty).zip('a'..);
    format!(
        "static inline {result} {}({}) {{\n    {result} result;\n    asm(\"{}\" : \"={}\"(result) : {});\n    return result;\n}}",
        function_name(ptx),
        named().map(|(ty, name)| format!("{ty} {name}")).join(", "),
        ptx.text(),
        constraint(result),
        named().map(|(ty, name)| format!("\"{}\"({name})", constraint(ty))).join(", "),
    )
}
