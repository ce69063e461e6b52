//! Expressions. Every node is a kind and a list of operands, so one traversal handles every kind.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::{
    Atomic, Collective, Explicit, Extension, FunctionId, ImageOp, Math, Num, Op, Ptx, Sampler, Scalar, Specifier,
    Split, SubGroup, VarId,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Expr {
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A scalar constant, with its bits in the form that [`Scalar::wrap`] returns.
    Literal(Scalar, u64),
    Var(VarId),
    /// A work-item function and its dimension. The result is truncated to `uint`, because the width of `size_t` differs
    /// between devices.
    Query(Query, u8),
    Field(usize),
    /// `array[index]` or `pointer[index]`.
    Index,
    Swizzle(Vec<u8>),
    AddressOf,
    /// `pointer + elements`.
    Offset,
    /// A pointer plus a number of bytes, computed through `char *` and cast back.
    ByteOffset,
    /// A pointer cast to `uchar *`.
    Bytes,
    /// A cast from one pointer type to another.
    Recast(Recast),
    Null,
    ComparePointers(Op),
    /// `pointer - pointer`, truncated to `int`.
    Distance,
    /// An `enum` constant of this value.
    Enumerator(u16),
    /// `sizeof`, truncated to `uint`. The operand is not evaluated.
    SizeOf,
    /// `_Alignof` of the operand's type, truncated to `uint`. The operand is not evaluated.
    AlignOf,
    /// The address of a variable modulo the alignment of its type, which must be zero.
    Misalignment,
    Comma,
    /// An assignment to a variable inside an expression, plain or compound.
    Update(Option<Op>),
    /// `++` or `--` on a variable. The postfix form (`after`) yields the old value.
    Step {
        down: bool,
        after: bool,
    },
    Op(Op),
    /// An instruction in inline assembly, on scalars.
    Ptx(Ptx),
    Extension(Extension),
    /// A C cast of a scalar, to a scalar or to every lane of a vector.
    Cast(Num),
    Convert(Conversion),
    Reinterpret(Num),
    Vector(Num),
    /// `vloadN(offset, pointer)`.
    Load(VectorAccess),
    /// A brace initialiser, or a compound literal when assigned or returned. Omitted members are zero.
    List,
    /// A skipped member of a `List`. The next given member is printed with a designator.
    Omitted,
    /// A sampler constant, declared at program scope.
    Sampler(Sampler),
    // The remaining kinds have side effects. They may appear only as a whole statement, or as the whole value that is
    // stored in a variable.
    Call(FunctionId),
    /// `vstoreN(value, offset, pointer)`.
    Store(VectorAccess),
    /// `fract`, `modf` or `frexp`, with the operands `(value, pointer)`.
    Split(Split),
    Atomic(Atomic),
    Collective(Collective),
    /// `async_work_group_copy(to, from, count)`, followed by a wait for its event. A fourth operand is a stride.
    AsyncCopy,
    SubGroup(SubGroup),
    /// A C11 atomic function, with its memory order and scope.
    Explicit(Explicit),
    /// A `printf` call. The format string has `|` after each specifier, and ends with a newline.
    Print(Vec<Specifier>),
    // Math and image functions may have a range of correct results, so they may also be assigned directly to an output.
    Math(Math),
    Image(ImageOp),
}

/// The pointer casts, other than [`Kind::Bytes`], whose result may be dereferenced under C's aliasing rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Recast {
    ThroughVoid,
    OtherSign,
    FirstField,
}

impl Kind {
    pub fn has_effect(&self) -> bool {
        matches!(
            self,
            Self::Call(_)
                | Self::Store(_)
                | Self::Split(_)
                | Self::Atomic(_)
                | Self::Collective(_)
                | Self::AsyncCopy
                | Self::SubGroup(_)
                | Self::Explicit(_)
                | Self::Print(_)
        ) || self.has_result_range()
    }

    /// Whether the specification may allow this node a range of results instead of one value.
    pub fn has_result_range(&self) -> bool {
        matches!(self, Self::Math(_) | Self::Image(_))
    }

    pub fn involves_sub_group(&self) -> bool {
        matches!(self, Self::SubGroup(_)) || matches!(self, Self::Query(query, _) if query.is_sub_group_query())
    }

    /// Whether the node computes a number, instead of only naming or moving a value.
    pub fn computes(&self) -> bool {
        matches!(
            self,
            Self::Op(_) | Self::Ptx(_) | Self::Extension(_) | Self::Cast(_) | Self::Convert(_) | Self::Reinterpret(_)
        )
    }

    pub fn of(self, args: impl Into<Vec<Expr>>) -> Expr {
        Expr { kind: self, args: args.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", prefix = "get_")]
pub enum Query {
    GlobalId,
    LocalId,
    GroupId,
    GlobalSize,
    LocalSize,
    NumGroups,
    GlobalOffset,
    WorkDim,
    GlobalLinearId,
    LocalLinearId,
    EnqueuedLocalSize,
    SubGroupSize,
    MaxSubGroupSize,
    NumSubGroups,
    SubGroupId,
    SubGroupLocalId,
}

impl Query {
    pub fn is_sub_group_query(self) -> bool {
        use Query::{MaxSubGroupSize, NumSubGroups, SubGroupId, SubGroupLocalId, SubGroupSize};
        matches!(self, SubGroupSize | MaxSubGroupSize | NumSubGroups | SubGroupId | SubGroupLocalId)
    }

    pub fn takes_dimension(self) -> bool {
        !matches!(self, Self::WorkDim | Self::GlobalLinearId | Self::LocalLinearId) && !self.is_sub_group_query()
    }

    pub fn needs_version_2(self) -> bool {
        matches!(self, Self::GlobalLinearId | Self::LocalLinearId | Self::EnqueuedLocalSize)
    }

    pub fn depends_on_groups(self) -> bool {
        !matches!(self, Self::GlobalId | Self::GlobalSize | Self::GlobalOffset | Self::WorkDim | Self::GlobalLinearId)
    }

    pub fn varies_in_group(self) -> bool {
        matches!(self, Self::GlobalId | Self::LocalId | Self::GlobalLinearId | Self::LocalLinearId)
    }

    pub fn at(self, dimension: u8) -> Expr {
        Kind::Query(self, dimension).of([])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", prefix = "_")]
pub enum Rounding {
    Rte,
    Rtz,
    Rtp,
    Rtn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Conversion {
    pub to: Num,
    pub saturate: bool,
    pub rounding: Option<Rounding>,
}

impl Conversion {
    pub fn plain(to: Num) -> Conversion {
        Conversion { to, saturate: false, rounding: None }
    }
}

impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "convert_{}{}", self.to, if self.saturate { "_sat" } else { "" })?;
        self.rounding.map_or(Ok(()), |rounding| rounding.fmt(f))
    }
}

/// The variant of a `vload` or `vstore`. Halves are `ushort` in memory and `float` in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VectorAccess {
    pub lanes: u8,
    pub half: bool,
    pub rounding: Option<Rounding>,
}

/// The identity of a statement or expression node. The id is the node's address, so it is valid only until the node
/// moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    pub(super) fn of<Node>(node: &Node, is_statement: bool) -> NodeId {
        // A statement may start at the same address as its first expression.
        NodeId(std::ptr::from_ref(node).addr() | usize::from(is_statement))
    }
}

impl Op {
    pub fn of(self, args: impl Into<Vec<Expr>>) -> Expr {
        Kind::Op(self).of(args)
    }
}

impl Expr {
    pub fn literal(scalar: Scalar, bits: u64) -> Expr {
        Kind::Literal(scalar, scalar.wrap(bits)).of([])
    }

    pub fn int(value: impl Into<i64>) -> Expr {
        Expr::literal(Scalar::Int, value.into() as u64)
    }

    pub fn uint(value: u32) -> Expr {
        Expr::literal(Scalar::UInt, value.into())
    }

    /// A constant with the small integer `value` in every lane of `ty`.
    pub fn number(ty: Num, value: i64) -> Expr {
        Expr::constant(ty, &[ty.scalar.number(value)])
    }

    /// A constant of type `ty`. `lanes` holds the bits of each lane, or a single value for all lanes.
    pub fn constant(ty: Num, lanes: &[u64]) -> Expr {
        if lanes.iter().any(|lane| *lane != lanes[0]) {
            return Kind::Vector(ty).of(lanes.iter().map(|&lane| Expr::literal(ty.scalar, lane)).collect::<Vec<_>>());
        }
        let first = Expr::literal(ty.scalar, lanes[0]);
        if ty.is_vector() { first.cast(ty) } else { first }
    }

    pub fn var(id: VarId) -> Expr {
        Kind::Var(id).of([])
    }

    pub fn index(self, index: Expr) -> Expr {
        Kind::Index.of([self, index])
    }

    pub fn field(self, field: usize) -> Expr {
        Kind::Field(field).of([self])
    }

    pub fn swizzle(self, lanes: impl Into<Vec<u8>>) -> Expr {
        Kind::Swizzle(lanes.into()).of([self])
    }

    pub fn address(self) -> Expr {
        Kind::AddressOf.of([self])
    }

    /// Dereferences this pointer.
    pub fn pointee(self) -> Expr {
        self.index(Expr::int(0))
    }

    pub fn null() -> Expr {
        Kind::Null.of([])
    }

    pub fn cast(self, to: Num) -> Expr {
        Kind::Cast(to).of([self])
    }

    pub fn reinterpret(self, to: Num) -> Expr {
        Kind::Reinterpret(to).of([self])
    }

    pub fn op(self, op: Op, right: Expr) -> Expr {
        op.of([self, right])
    }

    /// Converts this value of type `from` to the element type `to`, keeping the number of lanes.
    pub fn converted(self, from: Num, to: Scalar) -> Expr {
        match from {
            _ if from.scalar == to => self,
            Num { lanes: 1, .. } => self.cast(from.of(to)),
            _ => Kind::Convert(Conversion::plain(from.of(to))).of([self]),
        }
    }

    pub fn site(&self) -> NodeId {
        NodeId::of(self, false)
    }

    pub fn take(&mut self) -> Expr {
        std::mem::replace(self, Kind::List.of([]))
    }

    /// Whether this is a scalar, vector or aggregate literal.
    pub fn is_constant(&self) -> bool {
        match &self.kind {
            Kind::Literal(..) | Kind::Omitted => true,
            Kind::Cast(to) if !to.is_vector() => false,
            Kind::Cast(_) | Kind::Vector(_) | Kind::List => self.args.iter().all(Expr::is_constant),
            _ => false,
        }
    }

    /// The base variable of an lvalue or a pointer expression.
    pub fn root(&self) -> Option<VarId> {
        match self.kind {
            Kind::Var(id) => Some(id),
            Kind::Field(_) | Kind::Index | Kind::Swizzle(_) | Kind::AddressOf => self.args.first()?.root(),
            Kind::Offset | Kind::ByteOffset | Kind::Bytes | Kind::Recast(_) => self.args.first()?.root(),
            _ => None,
        }
    }

    pub fn height(&self) -> usize {
        1 + self.args.iter().map(Expr::height).max().unwrap_or(0)
    }

    /// Visits parents before their operands.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.walk(visit));
    }

    /// Visits operands before their parents, so `visit` may replace the node that it is given.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        self.args.iter_mut().for_each(|arg| arg.walk_mut(visit));
        visit(self);
    }

    pub fn contains(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        test(self) || self.args.iter().any(|arg| arg.contains(test))
    }
}
