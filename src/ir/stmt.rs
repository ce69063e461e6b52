//! Statements, and ways to walk them.

use serde::{Deserialize, Serialize};

use super::{Expr, NodeId, Op, VarId};

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stmt {
    Let {
        var: VarId,
        init: Option<Expr>,
    },
    Assign {
        place: Expr,
        op: Option<Op>,
        value: Expr,
    },
    Do(Expr),
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    Switch {
        value: Expr,
        arms: Vec<Arm>,
    },
    Loop(Loop),
    Break,
    Continue,
    Return(Option<Expr>),
    Barrier(Fence),
    /// `mem_fence`, which never affects the result of a valid case.
    Fence(Fence),
    /// A block with a label after it. Jumping only out of blocks keeps all control flow reducible.
    Labelled {
        label: u32,
        body: Block,
    },
    Goto(u32),
}

/// A `case` of a `switch`, or the `default` if there is no label. An arm falls through unless it ends in a jump.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Arm {
    pub label: Option<i64>,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LoopKind {
    /// A `for` loop, which is printed as `while` when it has neither `init` nor `step`.
    For,
    Do,
    /// A `do` loop spelled with a label and a backward `goto`.
    Goto,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Loop {
    pub kind: LoopKind,
    /// `init` and `step` hold at most one statement each, and are empty except in a `for` loop.
    pub init: Block,
    pub step: Block,
    pub condition: Expr,
    pub body: Block,
    /// The count of a `#pragma unroll`. `Some(0)` is the pragma without a count.
    pub unroll: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fence {
    Local,
    Global,
    Both,
}

/// Defines the accessors for a statement's children, once for `&` and once for `&mut`.
macro_rules! child_accessors {
    ($exprs:ident, $blocks:ident, $iter:ident $(, $mut:tt)?) => {
        /// The statement's own expressions, excluding the expressions of nested statements.
        pub fn $exprs(&$($mut)? self) -> impl Iterator<Item = &$($mut)? Expr> {
            let (first, second) = match self {
                Stmt::Let { init: Some(expr), .. }
                | Stmt::Do(expr)
                | Stmt::Return(Some(expr))
                | Stmt::If { condition: expr, .. }
                | Stmt::Switch { value: expr, .. }
                | Stmt::Loop(Loop { condition: expr, .. }) => (Some(expr), None),
                Stmt::Assign { place, value, .. } => (Some(place), Some(value)),
                _ => (None, None),
            };
            first.into_iter().chain(second)
        }

        pub fn $blocks(&$($mut)? self) -> Vec<&$($mut)? Block> {
            match self {
                Stmt::If { then, otherwise, .. } => vec![then, otherwise],
                Stmt::Switch { arms, .. } => arms.$iter().map(|arm| &$($mut)? arm.body).collect(),
                Stmt::Loop(Loop { init, step, body, .. }) => vec![init, body, step],
                Stmt::Labelled { body, .. } => vec![body],
                _ => Vec::new(),
            }
        }
    };
}

impl Stmt {
    child_accessors!(exprs, blocks, iter);
    child_accessors!(exprs_mut, blocks_mut, iter_mut, mut);

    pub fn set(place: Expr, value: Expr) -> Stmt {
        Stmt::Assign { place, op: None, value }
    }

    pub fn update(place: Expr, op: Op, value: Expr) -> Stmt {
        Stmt::Assign { place, op: Some(op), value }
    }

    pub fn if_then(condition: Expr, then: Block) -> Stmt {
        Stmt::If { condition, then, otherwise: Vec::new() }
    }

    pub fn for_loop(init: Stmt, condition: Expr, step: Stmt, body: Block) -> Stmt {
        Stmt::Loop(Loop { kind: LoopKind::For, init: vec![init], step: vec![step], condition, body, unroll: None })
    }

    pub fn site(&self) -> NodeId {
        NodeId::of(self, true)
    }
}

/// Visits statements in pre-order.
pub fn walk_block<'a>(block: &'a [Stmt], visit: &mut impl FnMut(&'a Stmt)) {
    for stmt in block {
        visit(stmt);
        stmt.blocks().into_iter().for_each(|inner| walk_block(inner, visit));
    }
}

/// Visits statements in post-order, so `visit` may replace the statement that it is given.
pub fn walk_block_mut(block: &mut [Stmt], visit: &mut impl FnMut(&mut Stmt)) {
    for stmt in block {
        stmt.blocks_mut().into_iter().for_each(|inner| walk_block_mut(inner, visit));
        visit(stmt);
    }
}

/// Replaces each statement for which `rewrite` returns a block. `rewrite` sees inner statements first, and sees each
/// statement before it is moved, so sites are still valid.
pub fn rewrite_blocks(block: &mut Block, rewrite: &mut impl FnMut(&mut Stmt) -> Option<Block>) {
    let mut replacements = Vec::new();
    for (at, stmt) in block.iter_mut().enumerate() {
        stmt.blocks_mut().into_iter().for_each(|inner| rewrite_blocks(inner, rewrite));
        replacements.extend(rewrite(stmt).map(|replacement| (at, replacement)));
    }
    for (at, replacement) in replacements.into_iter().rev() {
        block.splice(at..=at, replacement);
    }
}
