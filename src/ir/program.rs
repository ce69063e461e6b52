//! Programs, their functions and their variables.

use serde::{Deserialize, Serialize};

use super::{Block, Expr, Kind, Record, Space, SpirvForms, Stmt, Type, rewrite_blocks, walk_block, walk_block_mut};

pub type VarId = usize;
pub type FunctionId = usize;

/// A whole program. A record contains only earlier records, and a function calls only earlier functions, so there is no
/// recursion. A record may hold a pointer to its own type.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Program {
    pub records: Vec<Record>,
    /// Every variable and parameter of the program. Each is declared at most once.
    pub variables: Vec<Variable>,
    pub globals: Vec<Global>,
    pub functions: Vec<Function>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Variable {
    pub ty: Type,
    pub space: Space,
    pub volatile: bool,
    pub restrict: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<Spelling>,
}

/// A C type that a variable is declared with in place of its IR type. Both types hold the variable's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spelling {
    /// `bool`, for an IR `int`. Storing any non-zero value stores 1.
    Bool,
    /// `size_t`, for an IR `uint`.
    SizeT,
    /// An `enum` type, for an IR `int`.
    Enum,
    /// An array of this length, for a pointer parameter.
    Array(u32),
    /// A pointer to an `atomic_` type, for a kernel parameter that only explicit atomics use.
    Atomic,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Linkage {
    #[default]
    External,
    Static,
    StaticInline,
    /// A `static inline` function that is inlined even without optimisation.
    AlwaysInline,
    /// A `kernel` function that is called from other functions and never launched.
    Kernel,
}

/// How a helper function is declared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Style {
    pub linkage: Linkage,
    /// Whether the function has a prototype before its callers, and its definition after them.
    pub prototype: bool,
}

impl Style {
    pub fn is_plain(&self) -> bool {
        *self == Style::default()
    }
}

/// A program-scope variable, in constant or global memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Global {
    pub var: VarId,
    pub init: Expr,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Function {
    pub kernel: Option<Kernel>,
    pub params: Vec<VarId>,
    pub result: Type,
    pub body: Block,
    pub noinline: bool,
    #[serde(default, skip_serializing_if = "Style::is_plain")]
    pub style: Style,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Kernel {
    pub name: String,
    pub required_size: Option<[u64; 3]>,
    /// The size that `intel_reqd_sub_group_size` demands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sub_group_size: Option<u8>,
    /// How the kernel is printed if its case goes straight to SPIR-V.
    #[serde(default, skip_serializing_if = "SpirvForms::is_empty")]
    pub spirv_forms: SpirvForms,
}

impl Kernel {
    pub fn named(name: &str) -> Kernel {
        Kernel { name: name.into(), required_size: None, sub_group_size: None, spirv_forms: SpirvForms::new() }
    }
}

impl Function {
    pub fn new(kernel: Option<Kernel>, params: Vec<VarId>, result: Type, body: Block) -> Function {
        Function { kernel, params, result, body, noinline: false, style: Style::default() }
    }
}

impl Program {
    pub fn declare(&mut self, ty: impl Into<Type>, space: Space) -> VarId {
        self.variables.push(Variable { ty: ty.into(), space, volatile: false, restrict: false, spelling: None });
        self.variables.len() - 1
    }

    pub fn kernel(&self, name: &str) -> Option<FunctionId> {
        self.functions.iter().position(|function| function.kernel.as_ref().is_some_and(|kernel| kernel.name == name))
    }

    pub fn required_sub_group_sizes(&self) -> impl Iterator<Item = u8> {
        self.functions.iter().filter_map(|function| function.kernel.as_ref()?.sub_group_size)
    }

    pub fn statements(&self) -> Vec<&Stmt> {
        let mut statements = Vec::new();
        self.functions.iter().for_each(|function| walk_block(&function.body, &mut |stmt| statements.push(stmt)));
        statements
    }

    /// Every expression node in the functions, parents first.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut nodes = Vec::new();
        self.statements().into_iter().flat_map(Stmt::exprs).for_each(|expr| expr.walk(&mut |node| nodes.push(node)));
        nodes
    }

    pub fn edit_statements(&mut self, mut edit: impl FnMut(&mut Stmt)) {
        self.functions.iter_mut().for_each(|function| walk_block_mut(&mut function.body, &mut edit));
    }

    pub fn edit_expressions(&mut self, mut edit: impl FnMut(&mut Expr)) {
        self.edit_statements(|stmt| stmt.exprs_mut().for_each(|expr| expr.walk_mut(&mut edit)));
    }

    pub fn rewrite_statements(&mut self, mut rewrite: impl FnMut(&mut Stmt) -> Option<Block>) {
        self.functions.iter_mut().for_each(|function| rewrite_blocks(&mut function.body, &mut rewrite));
    }

    /// A copy of the records and variables alone, for type-checking expressions while the code is being edited.
    pub fn declarations(&self) -> Program {
        Program { records: self.records.clone(), variables: self.variables.clone(), ..Program::default() }
    }

    /// Whether running `block` may involve other work-items, directly or through calls.
    pub fn synchronises(&self, block: &[Stmt]) -> bool {
        let involves_others = |expr: &Expr| match expr.kind {
            Kind::Call(callee) => self.synchronises(&self.functions[callee].body),
            Kind::Atomic(_) | Kind::Explicit(_) | Kind::Collective(_) | Kind::SubGroup(_) | Kind::AsyncCopy => true,
            _ => false,
        };
        let mut found = false;
        walk_block(block, &mut |stmt| {
            found = found || matches!(stmt, Stmt::Barrier(_)) || stmt.exprs().any(involves_others);
        });
        found
    }

    /// Whether some loop has a constant true condition and nothing that leaves it.
    pub fn has_endless_loop(&self) -> bool {
        self.statements().into_iter().any(|stmt| {
            let Stmt::Loop(looped) = stmt else { return false };
            let mut has_exit = false;
            walk_block(&looped.body, &mut |it| has_exit |= matches!(it, Stmt::Break | Stmt::Return(_) | Stmt::Goto(_)));
            matches!(looped.condition.kind, Kind::Literal(_, 1..)) && !has_exit
        })
    }

    /// The zero initialiser for `ty`, if the type has one.
    pub fn zero(&self, ty: &Type) -> Option<Expr> {
        match ty {
            Type::Num(num) => Some(Expr::number(*num, 0)),
            Type::Array(..) | Type::Record(_) => Some(Kind::List.of([])),
            Type::Pointer(_) => Some(Expr::null()),
            Type::Void | Type::Image { .. } | Type::Sampler => None,
        }
    }
}
