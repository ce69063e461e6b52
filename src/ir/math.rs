//! The floating-point built-ins that have a range of correct results.

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::iproduct;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Num, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub enum Formula {
    Acos, Acosh, Acospi, Asin, Asinh, Asinpi, Atan, Atan2, Atan2pi, Atanh, Atanpi, Cbrt, Cos, Cosh, Cospi, Divide, Erf,
    Erfc, Exp, Exp10, Exp2, Expm1, Hypot, Lgamma, LgammaR, Log, Log10, Log1p, Log2, Mad, Pow, Pown, Powr, Recip, Remquo,
    Rootn, Rsqrt, Sin, Sincos, Sinh, Sinpi, Sqrt, Tan, Tanh, Tanpi, Tgamma,
    Degrees, Radians, Mix, Smoothstep,
    Cross, Distance, Dot, Length, Normalize,
}

/// The accuracy prefix of a function's name: none, `half_`, `fast_` or `native_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Accuracy {
    Full,
    Half,
    Fast,
    Native,
}

/// A built-in math function. `Divide` at full accuracy is the `/` operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Math {
    pub formula: Formula,
    pub accuracy: Accuracy,
}

impl Formula {
    /// Whether the function works on whole vectors, instead of lane by lane.
    pub fn is_geometric(self) -> bool {
        self >= Formula::Cross
    }

    /// The type of the second result, if the function stores one through its last operand.
    pub fn stored(self, ty: Num) -> Option<Num> {
        match self {
            Self::Sincos => Some(ty),
            Self::LgammaR | Self::Remquo => Some(ty.of(Scalar::Int)),
            _ => None,
        }
    }

    pub fn result(self, ty: Num) -> Num {
        if matches!(self, Self::Distance | Self::Dot | Self::Length) { ty.scalar.with_lanes(1) } else { ty }
    }
}

impl Math {
    pub fn all() -> impl Iterator<Item = Math> {
        let pairs = iproduct!(Accuracy::VARIANTS, Formula::VARIANTS);
        pairs.map(|(&accuracy, &formula)| Math { formula, accuracy }).filter(|math| math.exists())
    }

    fn exists(self) -> bool {
        use Formula::*;
        match self.accuracy {
            Accuracy::Full => self.formula != Recip,
            Accuracy::Fast => matches!(self.formula, Distance | Length | Normalize),
            Accuracy::Half | Accuracy::Native => {
                [Cos, Divide, Exp, Exp2, Exp10, Log, Log2, Log10, Powr, Recip, Rsqrt, Sin, Sqrt, Tan]
                    .contains(&self.formula)
            }
        }
    }

    pub fn name(self) -> &'static str {
        static NAMES: LazyLock<HashMap<Math, String>> = LazyLock::new(|| {
            let name = |Math { formula, accuracy }| format!("{accuracy}_{formula}").replace("full_", "");
            Math::all().map(|math| (math, name(math))).collect()
        });
        &NAMES[&self]
    }

    /// The operand types of each overload for `ty`, excluding the pointer for a second result.
    pub fn overloads(self, ty: Num) -> Vec<Vec<Num>> {
        use Formula::*;
        let accepts_element_type =
            ty.scalar == Scalar::Float || (ty.scalar.is_float() && self.accuracy == Accuracy::Full);
        let lanes = if self.formula == Cross {
            3..=4
        } else if self.formula.is_geometric() {
            1..=4
        } else {
            1..=16
        };
        let element = ty.scalar.with_lanes(1);
        match self.formula {
            _ if !self.exists() || !accepts_element_type || !lanes.contains(&ty.lanes) => Vec::new(),
            Pown | Rootn => vec![vec![ty, ty.of(Scalar::Int)]],
            Atan2 | Atan2pi | Divide | Hypot | Pow | Powr | Remquo | Cross | Distance | Dot => vec![vec![ty; 2]],
            Mad => vec![vec![ty; 3]],
            Mix => vec![vec![ty; 3], vec![ty, ty, element]],
            Smoothstep => vec![vec![ty; 3], vec![element, element, ty]],
            _ => vec![vec![ty]],
        }
    }

    /// The type whose [`Self::overloads`] include these operand types, if there is such a type.
    pub fn overload_type(self, operands: &[Num]) -> Option<Num> {
        operands.iter().copied().find(|&ty| self.overloads(ty).iter().any(|overload| overload == operands))
    }
}
