//! Images, samplers and the built-in functions that use them.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Num, Scalar};

/// Declares an enum whose variants each have a name in case files, a name in OpenCL, and a code in the API.
macro_rules! constants {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $key:literal $constant:literal $code:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, Display, IntoStaticStr, VariantArray)]
        pub enum $name { $(#[serde(rename = $key)] #[strum(to_string = $constant)] $variant),* }

        impl $name {
            pub fn code(self) -> u32 {
                match self { $($name::$variant => $code),* }
            }

            pub fn from_code(code: u32) -> Option<$name> {
                $name::VARIANTS.iter().copied().find(|it| it.code() == code)
            }
        }
    };
}

constants! {
    ImageKind {
        Plane "2d" "image2d_t" 0x10F1,
        Volume "3d" "image3d_t" 0x10F2,
        Planes "2d-array" "image2d_array_t" 0x10F3,
        Line "1d" "image1d_t" 0x10F4,
        Lines "1d-array" "image1d_array_t" 0x10F5,
        Buffer "1d-buffer" "image1d_buffer_t" 0x10F6,
    }
}

constants! {
    /// A channel order. Its OpenCL name, like that of a `ChannelType` or an `Addressing`, lacks the prefix `CL_` or
    /// `CLK_`.
    ChannelOrder {
        Rgba "rgba" "RGBA" 0x10B5,
        R "r" "R" 0x10B0,
        A "a" "A" 0x10B1,
        Rg "rg" "RG" 0x10B2,
        Ra "ra" "RA" 0x10B3,
        Bgra "bgra" "BGRA" 0x10B6,
        Argb "argb" "ARGB" 0x10B7,
        Intensity "intensity" "INTENSITY" 0x10B8,
        Luminance "luminance" "LUMINANCE" 0x10B9,
    }
}

constants! {
    ChannelType {
        Snorm8 "snorm-int8" "SNORM_INT8" 0x10D0,
        Snorm16 "snorm-int16" "SNORM_INT16" 0x10D1,
        Unorm8 "unorm-int8" "UNORM_INT8" 0x10D2,
        Unorm16 "unorm-int16" "UNORM_INT16" 0x10D3,
        Signed8 "signed-int8" "SIGNED_INT8" 0x10D7,
        Signed16 "signed-int16" "SIGNED_INT16" 0x10D8,
        Signed32 "signed-int32" "SIGNED_INT32" 0x10D9,
        Unsigned8 "unsigned-int8" "UNSIGNED_INT8" 0x10DA,
        Unsigned16 "unsigned-int16" "UNSIGNED_INT16" 0x10DB,
        Unsigned32 "unsigned-int32" "UNSIGNED_INT32" 0x10DC,
        Half "half-float" "HALF_FLOAT" 0x10DD,
        Float "float" "FLOAT" 0x10DE,
    }
}

constants! {
    Addressing {
        None "none" "ADDRESS_NONE" 0x1130,
        ClampToEdge "clamp-to-edge" "ADDRESS_CLAMP_TO_EDGE" 0x1131,
        Clamp "clamp" "ADDRESS_CLAMP" 0x1132,
        Repeat "repeat" "ADDRESS_REPEAT" 0x1133,
        MirroredRepeat "mirrored-repeat" "ADDRESS_MIRRORED_REPEAT" 0x1134,
    }
}

impl ImageKind {
    /// The number of spatial dimensions, which excludes the layer index of an image array.
    pub fn dimensions(self) -> usize {
        match self {
            Self::Line | Self::Lines | Self::Buffer => 1,
            Self::Plane | Self::Planes => 2,
            Self::Volume => 3,
        }
    }

    pub fn is_array(self) -> bool {
        matches!(self, Self::Lines | Self::Planes)
    }

    pub fn axes(self) -> usize {
        self.dimensions() + usize::from(self.is_array())
    }

    pub fn coordinates(self, scalar: Scalar) -> Num {
        scalar.with_lanes(self.axes().next_power_of_two() as u8)
    }
}

impl ChannelOrder {
    /// The component that each channel in memory holds: 0 for red, 1 for green, 2 for blue and 3 for alpha.
    pub fn channels(self) -> &'static [usize] {
        match self {
            Self::Rgba => &[0, 1, 2, 3],
            Self::R | Self::Intensity | Self::Luminance => &[0],
            Self::A => &[3],
            Self::Rg => &[0, 1],
            Self::Ra => &[0, 3],
            Self::Bgra => &[2, 1, 0, 3],
            Self::Argb => &[3, 0, 1, 2],
        }
    }
}

impl ChannelType {
    pub fn in_memory(self) -> Scalar {
        match self {
            Self::Snorm8 | Self::Signed8 => Scalar::Char,
            Self::Snorm16 | Self::Signed16 => Scalar::Short,
            Self::Signed32 => Scalar::Int,
            Self::Unorm8 | Self::Unsigned8 => Scalar::UChar,
            Self::Unorm16 | Self::Unsigned16 => Scalar::UShort,
            Self::Unsigned32 => Scalar::UInt,
            Self::Half => Scalar::Half,
            Self::Float => Scalar::Float,
        }
    }

    /// The scalar type in which a kernel reads and writes a channel of this type.
    pub fn in_kernel(self) -> Scalar {
        match self {
            Self::Signed8 | Self::Signed16 | Self::Signed32 => Scalar::Int,
            Self::Unsigned8 | Self::Unsigned16 | Self::Unsigned32 => Scalar::UInt,
            Self::Snorm8 | Self::Snorm16 | Self::Unorm8 | Self::Unorm16 | Self::Half | Self::Float => Scalar::Float,
        }
    }

    /// The channel type with the same [`Self::in_kernel`] type that needs no conversion on a read or write.
    pub fn widest(self) -> ChannelType {
        let mut all = ChannelType::VARIANTS.iter().copied();
        all.find(|it| it.in_memory() == self.in_kernel()).expect("int, uint and float each have a channel type")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sampler {
    pub addressing: Addressing,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub normalized: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub linear: bool,
}

impl Sampler {
    /// The sampler that is equivalent to a read without a sampler.
    pub const PLAIN: Sampler = Sampler { addressing: Addressing::None, normalized: false, linear: false };

    pub fn is_valid(self) -> bool {
        self.normalized || self.addressing < Addressing::Repeat
    }

    /// The sampler's initialiser in OpenCL C.
    pub fn flags(self) -> String {
        let (normalized, filter) = (self.normalized.to_string().to_uppercase(), self.filter());
        format!("CLK_NORMALIZED_COORDS_{normalized} | CLK_{} | CLK_{filter}", self.addressing)
    }

    pub fn filter(self) -> &'static str {
        if self.linear { "FILTER_LINEAR" } else { "FILTER_NEAREST" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImageOp {
    /// `read_image*`. The operands are an image, an optional sampler, and coordinates.
    Read(Scalar),
    Write,
    Width,
    Height,
    Depth,
    /// `get_image_array_size`, truncated to `int`.
    ArraySize,
    Dim,
    /// A comparison of the channel order with a constant. Each compiler chooses its own codes for channel orders and
    /// types, so this query and `HasType` only compare them.
    HasOrder(ChannelOrder),
    HasType(ChannelType),
}

impl ImageOp {
    /// The built-in's name, without the type suffix of a read or a write.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read(_) => "read_image",
            Self::Write => "write_image",
            Self::Width => "get_image_width",
            Self::Height => "get_image_height",
            Self::Depth => "get_image_depth",
            Self::ArraySize => "get_image_array_size",
            Self::Dim => "get_image_dim",
            Self::HasOrder(_) => "get_image_channel_order",
            Self::HasType(_) => "get_image_channel_data_type",
        }
    }

    /// The result type, if this is a query that exists for an image of `kind`.
    pub fn query_type(self, kind: ImageKind) -> Option<Num> {
        let exists = match self {
            Self::Read(_) | Self::Write => false,
            Self::Width | Self::HasOrder(_) | Self::HasType(_) => true,
            Self::Height | Self::Dim => kind.dimensions() > 1,
            Self::Depth => kind == ImageKind::Volume,
            Self::ArraySize => kind.is_array(),
        };
        let lanes = if self == Self::Dim { kind.dimensions().next_power_of_two() } else { 1 };
        exists.then(|| Scalar::Int.with_lanes(lanes as u8))
    }
}
