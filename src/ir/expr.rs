//! Expressions. Every node is a kind and a list of operands, so one traversal serves all.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::{
    Atomic, Collective, Explicit, FunctionId, ImageOp, Math, Num, Op, Sampler, Scalar, Specifier, Split, SubGroup,
    VarId,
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
    /// The bits are as [`Scalar::wrap`] leaves them.
    Literal(Scalar, u64),
    Var(VarId),
    /// A work-item function and its dimension. The result is cut to `uint`, as `size_t` differs between devices.
    Query(Query, u8),
    Field(usize),
    /// `array[index]` or `pointer[index]`.
    Index,
    Swizzle(Vec<u8>),
    AddressOf,
    /// `pointer + elements`.
    Offset,
    /// The pointer moved by some bytes, through `char *` and back.
    ByteOffset,
    /// The pointer as a `uchar *`.
    Bytes,
    Recast(Recast),
    Null,
    ComparePointers(Op),
    /// `pointer - pointer`, cut to `int`.
    Distance,
    /// An `enum` constant of this value.
    Enumerator(u16),
    /// Cut to `uint`. Its operand is not evaluated.
    SizeOf,
    Comma,
    /// An assignment to a variable inside an expression, plain or compound.
    Update(Option<Op>),
    /// `++` or `--` on a variable, which gives the old value if it stands `after`.
    Step {
        down: bool,
        after: bool,
    },
    Op(Op),
    /// A C cast of a scalar, to a scalar or to every lane of a vector.
    Cast(Num),
    Convert(Conversion),
    Reinterpret(Num),
    Vector(Num),
    /// `vloadN(offset, pointer)`.
    Load(Transfer),
    /// A brace initialiser, or a compound literal where it is assigned or returned. What it leaves out is zero.
    List,
    /// A gap in a list. What follows has a designator.
    Omitted,
    /// A constant at program scope.
    Sampler(Sampler),
    // The rest have effects, and stand only as a whole statement or as the whole value for a variable.
    Call(FunctionId),
    /// `vstoreN(value, offset, pointer)`.
    Store(Transfer),
    /// `fract(value, pointer)` and its like.
    Split(Split),
    Atomic(Atomic),
    Collective(Collective),
    /// `async_work_group_copy(to, from, count)`, strided with a fourth operand, and the wait for it.
    AsyncCopy,
    SubGroup(SubGroup),
    Explicit(Explicit),
    /// The specifiers are printed with a bar after each, and then a line end.
    Print(Vec<Specifier>),
    // These two may have a range of right results, and so may also be assigned straight to an output.
    Math(Math),
    Image(ImageOp),
}

/// The pointer casts, beside that to bytes, after which an access is defined.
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
        ) || self.is_bounded()
    }

    /// Whether the specification may only bound its result.
    pub fn is_bounded(&self) -> bool {
        matches!(self, Self::Math(_) | Self::Image(_))
    }

    pub fn involves_sub_group(&self) -> bool {
        matches!(self, Self::SubGroup(_)) || matches!(self, Self::Query(query, _) if query.is_of_sub_group())
    }

    /// Whether the node computes a number, as opposed to naming or moving one.
    pub fn computes(&self) -> bool {
        matches!(self, Self::Op(_) | Self::Cast(_) | Self::Convert(_) | Self::Reinterpret(_))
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
    pub fn is_of_sub_group(self) -> bool {
        use Query::{MaxSubGroupSize, NumSubGroups, SubGroupId, SubGroupLocalId, SubGroupSize};
        matches!(self, SubGroupSize | MaxSubGroupSize | NumSubGroups | SubGroupId | SubGroupLocalId)
    }

    pub fn takes_dimension(self) -> bool {
        !matches!(self, Self::WorkDim | Self::GlobalLinearId | Self::LocalLinearId) && !self.is_of_sub_group()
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

/// The flavour of a `vload` or `vstore`. Halves live in `ushort` memory and are `float` in registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Transfer {
    pub lanes: u8,
    pub half: bool,
    pub rounding: Option<Rounding>,
}

/// Names a node of a program for as long as that node is not moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Site(usize);

impl Site {
    pub(super) fn of<Node>(node: &Node, is_statement: bool) -> Site {
        // A statement may start at the same address as its first expression.
        Site(std::ptr::from_ref(node).addr() | usize::from(is_statement))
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

    /// A small whole number in every lane of `ty`.
    pub fn number(ty: Num, value: i64) -> Expr {
        Expr::constant(ty, &[ty.scalar.number(value)])
    }

    /// A literal of `ty` from the bits of each lane, or of one for all.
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

    /// What this pointer points to.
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

    /// This value of type `from` as a `to` with as many lanes.
    pub fn converted(self, from: Num, to: Scalar) -> Expr {
        match from {
            _ if from.scalar == to => self,
            Num { lanes: 1, .. } => self.cast(from.of(to)),
            _ => Kind::Convert(Conversion::plain(from.of(to))).of([self]),
        }
    }

    pub fn site(&self) -> Site {
        Site::of(self, false)
    }

    pub fn take(&mut self) -> Expr {
        std::mem::replace(self, Kind::List.of([]))
    }

    /// Whether this is a literal, of a scalar, a vector or an aggregate.
    pub fn is_constant(&self) -> bool {
        match &self.kind {
            Kind::Literal(..) | Kind::Omitted => true,
            Kind::Cast(to) if !to.is_vector() => false,
            Kind::Cast(_) | Kind::Vector(_) | Kind::List => self.args.iter().all(Expr::is_constant),
            _ => false,
        }
    }

    /// The variable that a place or pointer expression starts from.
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
