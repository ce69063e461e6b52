//! The table of operations, with the syntax, operand types and result type of each.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Num, Scalar};

/// How an operation is written. Infix operators carry their symbol and C precedence (higher binds tighter).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Infix(&'static str, u8),
    Prefix(&'static str),
    Ternary,
    Function,
}

/// The rule that derives an operation's result type from its operand types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeRule {
    /// Scalars undergo C's usual arithmetic conversions. A vector combines with its own type or its element type.
    Arithmetic,
    Shift,
    Compare,
    Logical,
    /// The `?:` operator.
    Choose,
    /// All operands and the result have one type.
    Same,
    /// Like `Same`, but if the first operand is a vector, the others may all be scalars.
    SameOrScalar,
    ToUnsigned,
    /// A predicate such as `isnan`. The result has the type of a comparison.
    ToTruth,
    ToInt,
    /// `ldexp`, whose exponent has `int` lanes.
    Scale,
    Upsample,
    Select,
    Shuffle,
    /// `any` and `all`, which reduce a vector to an `int`.
    Across,
}

/// The element types that an operation takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Any,
    Integer,
    Signed,
    Integer32,
    IntegerBelow64,
    FloatingPoint,
    Double,
    /// Every type but `float` and `half`, whose division need not be correctly rounded.
    IntegerOrDouble,
}

impl Domain {
    pub fn holds(self, scalar: Scalar) -> bool {
        match self {
            Self::Any => true,
            Self::Integer => !scalar.is_float(),
            Self::Signed => scalar.is_signed(),
            Self::Integer32 => !scalar.is_float() && scalar.bits() == 32,
            Self::IntegerBelow64 => !scalar.is_float() && scalar.bits() < 64,
            Self::FloatingPoint => scalar.is_float(),
            Self::Double => scalar == Scalar::Double,
            Self::IntegerOrDouble => !scalar.may_flush(),
        }
    }
}

macro_rules! operations {
    ($($op:ident $arity:literal $type_rule:ident $domain:ident $form:expr;)*) => {
        /// An operator or built-in function without side effects. A built-in's name is its variant in snake case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum Op { $($op),* }

        impl Op {
            pub fn arity(self) -> usize { match self { $(Op::$op => $arity),* } }
            pub fn type_rule(self) -> TypeRule { match self { $(Op::$op => TypeRule::$type_rule),* } }
            pub fn domain(self) -> Domain { match self { $(Op::$op => Domain::$domain),* } }
            pub fn form(self) -> Form { use Form::*; match self { $(Op::$op => $form),* } }
        }
    };
}

operations! {
    Add 2 Arithmetic Any Infix("+", 12);
    Xor 2 Arithmetic Integer Infix("^", 7);
    Sub 2 Arithmetic Any Infix("-", 12);
    Mul 2 Arithmetic Any Infix("*", 13);
    Or 2 Arithmetic Integer Infix("|", 6);
    And 2 Arithmetic Integer Infix("&", 8);
    Div 2 Arithmetic IntegerOrDouble Infix("/", 13);
    Rem 2 Arithmetic Integer Infix("%", 13);
    Shl 2 Shift Integer Infix("<<", 11);
    Shr 2 Shift Integer Infix(">>", 11);
    Lt 2 Compare Any Infix("<", 10);
    Le 2 Compare Any Infix("<=", 10);
    Gt 2 Compare Any Infix(">", 10);
    Ge 2 Compare Any Infix(">=", 10);
    Eq 2 Compare Any Infix("==", 9);
    Ne 2 Compare Any Infix("!=", 9);
    LogicalAnd 2 Logical Integer Infix("&&", 5);
    LogicalOr 2 Logical Integer Infix("||", 4);
    LogicalNot 1 Logical Integer Prefix("!");
    Negate 1 Arithmetic Any Prefix("-");
    Complement 1 Arithmetic Integer Prefix("~");
    Ternary 3 Choose Any Ternary;

    Abs 1 ToUnsigned Integer Function;
    AbsDiff 2 ToUnsigned Integer Function;
    AddSat 2 Same Integer Function;
    SubSat 2 Same Integer Function;
    MadSat 3 Same Integer Function;
    Hadd 2 Same Integer Function;
    Rhadd 2 Same Integer Function;
    Clamp 3 SameOrScalar Any Function;
    Min 2 SameOrScalar Any Function;
    Max 2 SameOrScalar Any Function;
    Clz 1 Same Integer Function;
    Ctz 1 Same Integer Function;
    Popcount 1 Same Integer Function;
    MulHi 2 Same Integer Function;
    MadHi 3 Same Integer Function;
    Rotate 2 Same Integer Function;
    Upsample 2 Upsample IntegerBelow64 Function;
    Mul24 2 Same Integer32 Function;
    Mad24 3 Same Integer32 Function;
    Shuffle 2 Shuffle Any Function;
    Shuffle2 3 Shuffle Any Function;
    Select 3 Select Any Function;
    Bitselect 3 Same Integer Function;
    Any 1 Across Signed Function;
    All 1 Across Signed Function;

    Fma 3 Same FloatingPoint Function;
    Sqrt 1 Same Double Function;
    Ceil 1 Same FloatingPoint Function;
    Floor 1 Same FloatingPoint Function;
    Trunc 1 Same FloatingPoint Function;
    Round 1 Same FloatingPoint Function;
    Rint 1 Same FloatingPoint Function;
    Fabs 1 Same FloatingPoint Function;
    Copysign 2 Same FloatingPoint Function;
    Fdim 2 Same FloatingPoint Function;
    Fmod 2 Same FloatingPoint Function;
    Remainder 2 Same FloatingPoint Function;
    Ldexp 2 Scale FloatingPoint Function;
    Ilogb 1 ToInt FloatingPoint Function;
    Logb 1 Same FloatingPoint Function;
    Nextafter 2 Same FloatingPoint Function;
    Fmin 2 SameOrScalar FloatingPoint Function;
    Fmax 2 SameOrScalar FloatingPoint Function;
    Minmag 2 Same FloatingPoint Function;
    Maxmag 2 Same FloatingPoint Function;
    Sign 1 Same FloatingPoint Function;
    Step 2 Same FloatingPoint Function;
    Isnan 1 ToTruth FloatingPoint Function;
    Isinf 1 ToTruth FloatingPoint Function;
    Isfinite 1 ToTruth FloatingPoint Function;
    Isnormal 1 ToTruth FloatingPoint Function;
    Signbit 1 ToTruth FloatingPoint Function;
    Isequal 2 ToTruth FloatingPoint Function;
    Isnotequal 2 ToTruth FloatingPoint Function;
    Isless 2 ToTruth FloatingPoint Function;
    Islessequal 2 ToTruth FloatingPoint Function;
    Isgreater 2 ToTruth FloatingPoint Function;
    Isgreaterequal 2 ToTruth FloatingPoint Function;
    Islessgreater 2 ToTruth FloatingPoint Function;
    Isordered 2 ToTruth FloatingPoint Function;
    Isunordered 2 ToTruth FloatingPoint Function;
}

impl Op {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_builtin(self) -> bool {
        self.form() == Form::Function
    }

    /// Whether `place op= value` is valid C.
    pub fn has_compound_assignment(self) -> bool {
        self.arity() == 2 && matches!(self.type_rule(), TypeRule::Arithmetic | TypeRule::Shift)
    }
}

/// The built-ins that return one part of a float, and store the other part through a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Split {
    Fract,
    Modf,
    Frexp,
}

impl Split {
    /// The type of the part that is stored.
    pub fn stored(self, ty: Num) -> Num {
        if self == Split::Frexp { ty.of(Scalar::Int) } else { ty }
    }
}

/// The `atomic_*` functions, which are `atom_*` for 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", prefix = "atomic_")]
pub enum Atomic {
    Add,
    Sub,
    Inc,
    Dec,
    Min,
    Max,
    And,
    Or,
    Xor,
    Xchg,
    Cmpxchg,
}

impl Atomic {
    /// How many operands follow the pointer.
    pub fn operands(self) -> usize {
        match self {
            Self::Inc | Self::Dec => 0,
            Self::Cmpxchg => 2,
            _ => 1,
        }
    }

    /// The family of atomics that commute with this atomic, so that their order does not affect the final value.
    /// Exchanges have no family.
    pub fn family(self) -> Option<Atomic> {
        match self {
            Self::Add | Self::Sub | Self::Inc | Self::Dec => Some(Self::Add),
            Self::Xchg | Self::Cmpxchg => None,
            other => Some(other),
        }
    }
}

/// The operator of a reduction or a scan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Fold {
    Add,
    Min,
    Max,
    Mul,
    And,
    Or,
    Xor,
    LogicalAnd,
    LogicalOr,
    LogicalXor,
}

impl Fold {
    /// The operators of the core functions. Only the sub-group extensions have the others.
    pub const BASIC: [Fold; 3] = [Fold::Add, Fold::Min, Fold::Max];

    pub fn is_logical(self) -> bool {
        matches!(self, Fold::LogicalAnd | Fold::LogicalOr | Fold::LogicalXor)
    }

    /// The operation that combines two values of type `ty`. The values of a logical fold must be 0 or 1.
    pub fn op(self, ty: Scalar) -> Op {
        match self {
            Fold::Add => Op::Add,
            Fold::Min if ty.is_float() => Op::Fmin,
            Fold::Max if ty.is_float() => Op::Fmax,
            Fold::Min => Op::Min,
            Fold::Max => Op::Max,
            Fold::Mul => Op::Mul,
            Fold::And | Fold::LogicalAnd => Op::And,
            Fold::Or | Fold::LogicalOr => Op::Or,
            Fold::Xor | Fold::LogicalXor => Op::Xor,
        }
    }

    /// The bits of the fold of no values.
    pub fn identity(self, ty: Scalar) -> u64 {
        match self {
            Fold::Min if ty.is_float() => ty.float_bits(f64::INFINITY),
            Fold::Max if ty.is_float() => ty.float_bits(f64::NEG_INFINITY),
            Fold::Min => ty.highest() as u64,
            Fold::Max => ty.lowest() as u64,
            Fold::Mul | Fold::LogicalAnd => ty.number(1),
            Fold::And => ty.number(-1),
            Fold::Add | Fold::Or | Fold::Xor | Fold::LogicalOr | Fold::LogicalXor => 0,
        }
    }
}

/// The `work_group_*` functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum Collective {
    #[strum(to_string = "work_group_reduce_{0}")]
    Reduce(Fold),
    #[strum(to_string = "work_group_scan_inclusive_{0}")]
    Inclusive(Fold),
    #[strum(to_string = "work_group_scan_exclusive_{0}")]
    Exclusive(Fold),
    #[strum(to_string = "work_group_any")]
    Any,
    #[strum(to_string = "work_group_all")]
    All,
    #[strum(to_string = "work_group_broadcast")]
    Broadcast,
}

impl Collective {
    pub fn fold(self) -> Option<Fold> {
        if let Self::Reduce(fold) | Self::Inclusive(fold) | Self::Exclusive(fold) = self { Some(fold) } else { None }
    }
}
