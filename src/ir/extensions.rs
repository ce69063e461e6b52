//! The integer functions of `cl_khr_extended_bit_ops` and `cl_khr_integer_dot_product`.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::{Num, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Extension {
    BitfieldInsert,
    BitfieldExtractSigned,
    BitfieldExtractUnsigned,
    BitReverse,
    Dot,
    DotAccSat,
    #[strum(serialize = "dot_4x8packed_uu_uint")]
    PackedUu,
    #[strum(serialize = "dot_4x8packed_ss_int")]
    PackedSs,
    #[strum(serialize = "dot_4x8packed_us_int")]
    PackedUs,
    #[strum(serialize = "dot_4x8packed_su_int")]
    PackedSu,
    #[strum(serialize = "dot_acc_sat_4x8packed_uu_uint")]
    PackedAccSatUu,
    #[strum(serialize = "dot_acc_sat_4x8packed_ss_int")]
    PackedAccSatSs,
    #[strum(serialize = "dot_acc_sat_4x8packed_us_int")]
    PackedAccSatUs,
    #[strum(serialize = "dot_acc_sat_4x8packed_su_int")]
    PackedAccSatSu,
}

impl Extension {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_dot_product(self) -> bool {
        self.name().starts_with("dot")
    }

    /// For a dot product of bytes that are packed into two `uint`s, the types of the bytes in each.
    pub fn packed_types(self) -> Option<[Scalar; 2]> {
        use Scalar::{Char, UChar};
        match self {
            Self::PackedUu | Self::PackedAccSatUu => Some([UChar, UChar]),
            Self::PackedSs | Self::PackedAccSatSs => Some([Char, Char]),
            Self::PackedUs | Self::PackedAccSatUs => Some([UChar, Char]),
            Self::PackedSu | Self::PackedAccSatSu => Some([Char, UChar]),
            _ => None,
        }
    }

    /// The result type and the operand types of the overload whose first two operands have the types `first` and
    /// `second`. Only a dot product of vectors depends on `second`.
    pub fn signature(self, first: Num, second: Num) -> Option<(Num, Vec<Num>)> {
        let field = [Num::UINT; 2];
        let dot_product = |bytes: [Scalar; 2], factors: [Num; 2]| {
            let sum = if bytes == [Scalar::UChar; 2] { Num::UINT } else { Num::INT };
            (sum, factors.into_iter().chain(self.name().contains("acc_sat").then_some(sum)).collect())
        };
        match self {
            _ if first.scalar.is_float() => None,
            Self::BitfieldInsert => Some((first, [[first; 2], field].concat())),
            Self::BitfieldExtractSigned => Some((first.of(first.scalar.signed()), [&[first], &field[..]].concat())),
            Self::BitfieldExtractUnsigned => Some((first.of(first.scalar.unsigned()), [&[first], &field[..]].concat())),
            Self::BitReverse => Some((first, vec![first])),
            Self::Dot | Self::DotAccSat => [first, second]
                .iter()
                .all(|ty| ty.lanes == 4 && ty.scalar.size() == 1)
                .then(|| dot_product([first.scalar, second.scalar], [first, second])),
            _ => Some(dot_product(self.packed_types()?, [Num::UINT; 2])),
        }
    }
}
