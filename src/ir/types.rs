//! OpenCL C's types and their layout in memory.

use std::fmt;

use half::f16;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{ImageKind, Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display, EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Scalar {
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Half,
    Float,
    Double,
}

impl Scalar {
    pub const INTEGERS: [Scalar; 8] =
        [Self::Int, Self::UInt, Self::Long, Self::ULong, Self::Short, Self::UShort, Self::Char, Self::UChar];

    pub fn size(self) -> u32 {
        match self {
            Self::Char | Self::UChar => 1,
            Self::Short | Self::UShort | Self::Half => 2,
            Self::Int | Self::UInt | Self::Float => 4,
            Self::Long | Self::ULong | Self::Double => 8,
        }
    }

    pub fn bits(self) -> u32 {
        self.size() * 8
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Half | Self::Float | Self::Double)
    }

    /// Whether a device may flush subnormals of this type to zero.
    pub fn may_flush(self) -> bool {
        matches!(self, Self::Half | Self::Float)
    }

    /// The number of stored significand bits. Panics for an integer type.
    pub fn fraction_bits(self) -> u32 {
        match self {
            Self::Half => 10,
            Self::Float => 23,
            Self::Double => 52,
            _ => unreachable!("{self} is not a floating-point type"),
        }
    }

    pub fn least_normal(self) -> f64 {
        self.to_float(1 << self.fraction_bits())
    }

    pub fn largest_finite(self) -> f64 {
        self.to_float(self.float_bits(f64::INFINITY) - 1)
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Self::Char | Self::Short | Self::Int | Self::Long)
    }

    pub fn integer(size: u32, signed: bool) -> Scalar {
        let (signed_type, unsigned_type) = match size {
            1 => (Self::Char, Self::UChar),
            2 => (Self::Short, Self::UShort),
            4 => (Self::Int, Self::UInt),
            _ => (Self::Long, Self::ULong),
        };
        if signed { signed_type } else { unsigned_type }
    }

    pub fn signed(self) -> Scalar {
        Self::integer(self.size(), true)
    }

    pub fn unsigned(self) -> Scalar {
        Self::integer(self.size(), false)
    }

    pub fn promoted(self) -> Scalar {
        self.max(Self::Int)
    }

    /// C's usual arithmetic conversions. The variants are declared in order of rank.
    pub fn common(self, other: Scalar) -> Scalar {
        self.promoted().max(other)
    }

    pub fn lowest(self) -> i128 {
        if self.is_signed() { -(1 << (self.bits() - 1)) } else { 0 }
    }

    pub fn highest(self) -> i128 {
        (1 << (self.bits() - u32::from(self.is_signed()))) - 1
    }

    /// Truncates `bits` to this type's width, and sign-extends the result if the type is signed. All values are stored
    /// in this form.
    pub fn wrap(self, bits: u64) -> u64 {
        let unused = 64 - self.bits();
        if self.is_signed() { ((bits << unused) as i64 >> unused) as u64 } else { bits << unused >> unused }
    }

    pub fn to_integer(self, bits: u64) -> i128 {
        if self.is_signed() { i128::from(bits as i64) } else { i128::from(bits) }
    }

    pub fn to_float(self, bits: u64) -> f64 {
        match self {
            Self::Half => f16::from_bits(bits as u16).to_f64(),
            Self::Float => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    pub fn float_bits(self, value: f64) -> u64 {
        match self {
            Self::Half => {
                // `f16::from_f64` may round twice. A sticky last bit makes the first rounding harmless.
                const DROPPED: u64 = (1 << 29) - 1;
                let sticky = u64::from(value.to_bits() & DROPPED != 0) << 29;
                f16::from_f32(f64::from_bits(value.to_bits() & !DROPPED | sticky) as f32).to_bits().into()
            }
            Self::Float => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    /// The bits of the small integer `value` in this type.
    pub fn number(self, value: i64) -> u64 {
        if self.is_float() { self.float_bits(value as f64) } else { self.wrap(value as u64) }
    }

    pub fn read(self, bytes: &[u8]) -> u64 {
        self.wrap(bytes[..self.size() as usize].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte)))
    }

    pub fn bytes(self, bits: u64) -> impl Iterator<Item = u8> {
        bits.to_le_bytes().into_iter().take(self.size() as usize)
    }

    /// The type with `lanes` elements of this scalar type.
    pub const fn with_lanes(self, lanes: u8) -> Num {
        Num { scalar: self, lanes }
    }
}

/// A scalar (one lane) or a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Num {
    pub scalar: Scalar,
    pub lanes: u8,
}

impl Num {
    pub const INT: Num = Scalar::Int.with_lanes(1);
    pub const UINT: Num = Scalar::UInt.with_lanes(1);
    pub const LANES: [u8; 6] = [1, 2, 3, 4, 8, 16];

    /// Parses a type name such as `uint4`. For a pointer such as `float*`, returns the pointee type.
    pub fn named(name: &str) -> Option<Num> {
        let name = name.trim_end_matches(['*', ' ']);
        let (scalar, lanes) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
        Some(scalar.parse::<Scalar>().ok()?.with_lanes(lanes.parse().unwrap_or(1)))
            .filter(|it| Num::LANES.contains(&it.lanes))
    }

    pub fn is_vector(self) -> bool {
        self.lanes > 1
    }

    pub fn is_integer_scalar(self) -> bool {
        self.lanes == 1 && !self.scalar.is_float()
    }

    /// The type with the same number of lanes and elements of type `scalar`.
    pub fn of(self, scalar: Scalar) -> Num {
        scalar.with_lanes(self.lanes)
    }

    /// The size in bytes. A three-lane vector is as large as a four-lane vector.
    pub fn size(self) -> u32 {
        self.scalar.size() * u32::from(self.lanes).next_power_of_two()
    }
}

impl fmt::Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_vector() { write!(f, "{}{}", self.scalar, self.lanes) } else { write!(f, "{}", self.scalar) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Space {
    Private,
    Global,
    Constant,
    Local,
    Generic,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pointer {
    pub space: Space,
    pub to: Type,
    pub read_only: bool,
    pub volatile: bool,
}

pub type RecordId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    Void,
    Num(Num),
    Array(Box<Type>, u32),
    Record(RecordId),
    Pointer(Box<Pointer>),
    /// Images and samplers occur only as parameters and arguments.
    Image {
        kind: ImageKind,
        writes: bool,
    },
    Sampler,
}

impl From<Num> for Type {
    fn from(num: Num) -> Type {
        Type::Num(num)
    }
}

impl From<Scalar> for Type {
    fn from(scalar: Scalar) -> Type {
        Type::Num(scalar.with_lanes(1))
    }
}

impl Type {
    pub fn pointer(self, space: Space, read_only: bool) -> Type {
        let read_only = read_only || space == Space::Constant;
        Type::Pointer(Box::new(Pointer { space, to: self, read_only, volatile: false }))
    }

    pub fn array(self, length: u32) -> Type {
        Type::Array(Box::new(self), length)
    }

    pub fn as_num(&self) -> Option<Num> {
        if let Type::Num(num) = self { Some(*num) } else { None }
    }

    pub fn as_pointer(&self) -> Option<&Pointer> {
        if let Type::Pointer(pointer) = self { Some(pointer) } else { None }
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self, Type::Image { .. } | Type::Sampler)
    }

    /// The type of a null pointer, which converts to every other pointer type.
    pub fn null() -> Type {
        Type::Void.pointer(Space::Private, true)
    }

    pub fn is_null(&self) -> bool {
        self.as_pointer().is_some_and(|pointer| pointer.to == Type::Void)
    }

    /// The pointer types found by descending through array elements and pointees, outermost first.
    pub fn pointers(&self) -> Vec<&Pointer> {
        match self {
            Type::Array(element, _) => element.pointers(),
            Type::Pointer(pointer) => [vec![&**pointer], pointer.to.pointers()].concat(),
            Type::Void | Type::Num(_) | Type::Record(_) | Type::Image { .. } | Type::Sampler => Vec::new(),
        }
    }

    /// The innermost type, under all levels of array and pointer.
    pub fn innermost(&self) -> &Type {
        match self {
            Type::Array(element, _) => element.innermost(),
            Type::Pointer(pointer) => pointer.to.innermost(),
            _ => self,
        }
    }

    pub fn innermost_mut(&mut self) -> &mut Type {
        match self {
            Type::Array(element, _) => element.innermost_mut(),
            Type::Pointer(pointer) => pointer.to.innermost_mut(),
            _ => self,
        }
    }
}

/// A struct or a union.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub fields: Vec<Type>,
    pub union: bool,
    pub packed: bool,
    pub aligned: Option<u32>,
    /// Pointer fields are declared `ulong` and cast on use, for compilers that refuse them in kernel arguments.
    pub integer_addresses: bool,
    /// The indices of the `volatile` fields.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub volatile: Vec<usize>,
}

impl Program {
    pub fn size_of(&self, ty: &Type) -> u32 {
        match ty {
            Type::Void => 0,
            Type::Num(num) => num.size(),
            Type::Pointer(_) | Type::Image { .. } | Type::Sampler => 8,
            Type::Array(element, length) => self.size_of(element).saturating_mul(*length),
            Type::Record(id) => {
                let ends = self.fields(*id).map(|(offset, field)| offset.saturating_add(self.size_of(field)));
                ends.max().unwrap_or(0).checked_next_multiple_of(self.align_of(ty)).unwrap_or(u32::MAX)
            }
        }
    }

    pub fn align_of(&self, ty: &Type) -> u32 {
        match ty {
            Type::Array(element, _) => self.align_of(element),
            Type::Record(id) => {
                let record = &self.records[*id];
                let fields = record.fields.iter().filter(|_| !record.packed).map(|field| self.align_of(field));
                fields.chain(record.aligned).max().unwrap_or(1)
            }
            _ => self.size_of(ty).max(1),
        }
    }

    pub fn contains_pointer(&self, ty: &Type) -> bool {
        match ty {
            Type::Record(id) => self.records[*id].fields.iter().any(|field| self.contains_pointer(field)),
            Type::Array(element, _) => self.contains_pointer(element),
            Type::Pointer(_) => true,
            Type::Void | Type::Num(_) | Type::Image { .. } | Type::Sampler => false,
        }
    }

    /// The offset and type of each field of a record.
    pub fn fields(&self, id: RecordId) -> impl Iterator<Item = (u32, &Type)> {
        let record = &self.records[id];
        record.fields.iter().scan(0u32, move |end, field| {
            let align = if record.packed { 1 } else { self.align_of(field) };
            let offset = if record.union { 0 } else { end.checked_next_multiple_of(align)? };
            *end = offset.saturating_add(self.size_of(field));
            Some((offset, field))
        })
    }

    /// The offset and type of every scalar in `ty`. A union counts as its first member, and a pointer as a `ulong`.
    pub fn scalars(&self, ty: &Type) -> Vec<(u32, Scalar)> {
        let scalars_at =
            |base: u32, inner: &Type| self.scalars(inner).into_iter().map(move |(at, scalar)| (at + base, scalar));
        match ty {
            Type::Void => Vec::new(),
            Type::Pointer(_) | Type::Image { .. } | Type::Sampler => vec![(0, Scalar::ULong)],
            Type::Num(num) => (0..u32::from(num.lanes)).map(|lane| (lane * num.scalar.size(), num.scalar)).collect(),
            Type::Array(element, length) => {
                (0..*length).flat_map(|index| scalars_at(index * self.size_of(element), element)).collect()
            }
            Type::Record(id) => {
                let field_count = if self.records[*id].union { 1 } else { usize::MAX };
                self.fields(*id).take(field_count).flat_map(|(offset, field)| scalars_at(offset, field)).collect()
            }
        }
    }

    /// One flag for each byte of `ty`, which is true if the byte is padding.
    pub fn padding(&self, ty: &Type) -> Vec<bool> {
        let mut padding = vec![true; self.size_of(ty) as usize];
        for (offset, scalar) in self.scalars(ty) {
            padding[offset as usize..(offset + scalar.size()) as usize].fill(false);
        }
        padding
    }
}
