//! Statements, and ways to walk them.

use serde::{Deserialize, Serialize};

use super::{Expr, Op, Site, VarId};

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
    /// `mem_fence`, which changes no result here.
    Fence(Fence),
    /// A block with a label after it. Jumping only out of blocks keeps all control flow reducible.
    Labelled {
        label: u32,
        body: Block,
    },
    Goto(u32),
}

/// An arm falls into the next unless it ends in a jump. One without a label is the default.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Arm {
    pub label: Option<i64>,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LoopKind {
    /// Printed as `while` when it has neither `init` nor `step`.
    For,
    Do,
    /// A `do` loop spelled with a label and a backward `goto`.
    Goto,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Loop {
    pub kind: LoopKind,
    /// At most one statement each, and only in a `for`.
    pub init: Block,
    pub step: Block,
    pub condition: Expr,
    pub body: Block,
    /// The count of a `#pragma unroll`, 0 standing for none given.
    pub unroll: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fence {
    Local,
    Global,
    Both,
}

/// Shared and exclusive traversal differ only in the kind of reference.
macro_rules! parts {
    ($exprs:ident, $blocks:ident, $iter:ident $(, $mut:tt)?) => {
        /// The statement's own expressions, without those of statements inside it.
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
    parts!(exprs, blocks, iter);
    parts!(exprs_mut, blocks_mut, iter_mut, mut);

    pub fn set(place: Expr, value: Expr) -> Stmt {
        Stmt::Assign { place, op: None, value }
    }

    pub fn update(place: Expr, op: Op, value: Expr) -> Stmt {
        Stmt::Assign { place, op: Some(op), value }
    }

    pub fn when(condition: Expr, then: Block) -> Stmt {
        Stmt::If { condition, then, otherwise: Vec::new() }
    }

    pub fn counted(init: Stmt, condition: Expr, step: Stmt, body: Block) -> Stmt {
        Stmt::Loop(Loop { kind: LoopKind::For, init: vec![init], step: vec![step], condition, body, unroll: None })
    }

    pub fn site(&self) -> Site {
        Site::of(self, true)
    }
}

/// Visits statements before those inside them.
pub fn walk_block<'a>(block: &'a [Stmt], visit: &mut impl FnMut(&'a Stmt)) {
    for stmt in block {
        visit(stmt);
        stmt.blocks().into_iter().for_each(|inner| walk_block(inner, visit));
    }
}

/// Visits statements after those inside them, so `visit` may replace the one that it is given.
pub fn walk_block_mut(block: &mut [Stmt], visit: &mut impl FnMut(&mut Stmt)) {
    for stmt in block {
        stmt.blocks_mut().into_iter().for_each(|inner| walk_block_mut(inner, visit));
        visit(stmt);
    }
}

/// Replaces each statement for which `rewrite` gives a block. Statements are offered before any of them is moved, so
/// their sites still hold, and inner ones first.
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
