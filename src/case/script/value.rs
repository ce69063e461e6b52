//! The arguments of a script's calls, each with enough of its C type to be passed and to be printed.

use serde::{Deserialize, Serialize};

use crate::ir::Scalar;

/// A constant of the OpenCL headers, which `repro.c` and messages show by name.
macro_rules! cl {
    ($name:ident) => {
        $crate::case::script::Value::named(stringify!($name), opencl_sys::$name)
    };
}

/// The kinds of C integers and pointers that the API takes. The worker's machine decides how large the last two are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Width {
    Char,
    Int,
    UInt,
    /// A `cl_ulong`, as bit fields are.
    Long,
    Size,
    Pointer,
}

impl Width {
    pub fn c_type(self) -> &'static str {
        match self {
            Width::Char => "char",
            Width::Int => "cl_int",
            Width::UInt => "cl_uint",
            Width::Long => "cl_ulong",
            Width::Size => "size_t",
            Width::Pointer => "void *",
        }
    }
}

/// A Rust type in which `opencl_sys` declares constants.
pub trait CInteger {
    fn width_and_bits(self) -> (Width, u64);
}

macro_rules! c_integers {
    ($($ty:ty => $width:ident),*) => {
        $(impl CInteger for $ty {
            fn width_and_bits(self) -> (Width, u64) {
                (Width::$width, self as u64)
            }
        })*
    };
}

c_integers!(i32 => Int, u32 => UInt, u64 => Long, isize => Size, usize => Size);

/// A variable, which starts as zero. It is an array unless `count` is 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub c_type: String,
    pub width: Width,
    pub count: usize,
}

impl Variable {
    const COUNTER_TYPE: &str = "_Atomic int";

    pub fn handle(c_type: &str, name: impl Into<String>) -> Variable {
        Variable { name: name.into(), c_type: c_type.into(), width: Width::Pointer, count: 1 }
    }

    pub fn numbers(width: Width, count: usize, name: impl Into<String>) -> Variable {
        Variable { name: name.into(), c_type: width.c_type().into(), width, count }
    }

    /// How often a callback has been called, and the last status that it was given.
    pub fn counter(name: impl Into<String>) -> Variable {
        Variable { name: name.into(), c_type: Self::COUNTER_TYPE.into(), width: Width::Int, count: 2 }
    }

    pub fn is_counter(&self) -> bool {
        self.c_type == Self::COUNTER_TYPE
    }

    pub fn read(&self) -> Value {
        Value::Read(self.clone(), 0)
    }

    pub fn address(&self) -> Value {
        Value::Address(self.clone())
    }

    pub fn size(&self) -> Value {
        Value::SizeOf(self.clone())
    }
}

/// The functions that a script can give to a driver. Each counts its calls in the counter that is its user data, except `Relay`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "snake_case", prefix = "on_")]
pub enum Callback {
    Event,
    Program,
    Destruction,
    /// Completes and releases the user event that is its user data.
    Relay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Null,
    Number(Width, u64),
    Named(String, Width, u64),
    /// An element of a variable.
    Read(Variable, usize),
    Address(Variable),
    SizeOf(Variable),
    /// The address of the first byte, or guard byte, of a host array.
    Host(usize),
    /// A pointer to bytes, plus a number of bytes.
    Offset(Box<Value>, usize),
    // The remaining values are pointers to temporaries, or to functions.
    /// An array with elements of this C type.
    List(String, Vec<Value>),
    /// A struct of this C type with named fields. A type that old headers lack has an empty name.
    Record(String, Vec<(String, Value)>),
    Scalar(Scalar, u64),
    /// Bytes, and the pointers to store among them, each with its byte offset.
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>, Vec<(usize, Value)>),
    /// A SPIR-V module or a binary.
    Module(#[serde(with = "serde_bytes")] Vec<u8>),
    Text(#[serde(with = "serde_bytes")] Vec<u8>),
    Callback(Callback),
}

pub(super) fn is_from_extension(name: &str) -> bool {
    name.ends_with("KHR") || name.ends_with("INTEL")
}

pub(super) fn size(number: usize) -> Value {
    Value::Number(Width::Size, number as u64)
}

pub(super) fn uint(number: usize) -> Value {
    Value::Number(Width::UInt, number as u64)
}

pub(super) fn int(number: i32) -> Value {
    Value::Number(Width::Int, number as u64)
}

pub(super) const NO_FLAGS: Value = Value::Number(Width::Long, 0);

pub(super) fn boolean(holds: bool) -> Value {
    if holds { cl!(CL_TRUE) } else { cl!(CL_FALSE) }
}

pub(super) fn sizes(numbers: impl IntoIterator<Item = usize>) -> Value {
    Value::List("size_t".into(), numbers.into_iter().map(size).collect())
}

pub(super) fn text(text: impl AsRef<[u8]>) -> Value {
    Value::Text(text.as_ref().into())
}

/// A count and an array, as the API takes a list.
pub(super) fn counted(c_type: &str, items: Vec<Value>) -> [Value; 2] {
    [uint(items.len()), if items.is_empty() { Value::Null } else { Value::List(c_type.into(), items) }]
}

pub(super) fn record<const N: usize>(c_type: &str, fields: [(&str, Value); N]) -> Value {
    Value::Record(c_type.into(), fields.map(|(name, value)| (name.to_owned(), value)).into())
}

impl Value {
    pub fn named(name: &str, number: impl CInteger) -> Value {
        let (width, bits) = number.width_and_bits();
        Value::Named(name.into(), width, bits)
    }

    /// Whether this is a constant that the core header lacks.
    pub fn is_extension_constant(&self) -> bool {
        matches!(self, Value::Named(name, ..) if is_from_extension(name))
    }

    pub(super) fn reads_event(&self) -> bool {
        matches!(self, Value::Read(Variable { c_type, .. }, _) | Value::List(c_type, _) if c_type == "cl_event")
    }

    pub fn width(&self) -> Width {
        match self {
            Value::Number(width, _) | Value::Named(_, width, _) => *width,
            Value::Read(variable, _) => variable.width,
            Value::SizeOf(_) => Width::Size,
            _ => Width::Pointer,
        }
    }

    pub(super) fn plus(self, bytes: usize) -> Value {
        if bytes == 0 { self } else { Value::Offset(Box::new(self), bytes) }
    }

    /// The union of two sets of flags.
    pub(super) fn or(self, other: Value) -> Value {
        match (self, other) {
            (Value::Named(first, width, bits), Value::Named(second, _, more)) => {
                Value::Named(format!("{first} | {second}"), width, bits | more)
            }
            (Value::Number(_, 0), flags) | (flags, _) => flags,
        }
    }

    /// The value as a message names it.
    pub fn describe(&self) -> String {
        match self {
            Value::Null => "NULL".into(),
            Value::Number(Width::Int, bits) => (*bits as i32).to_string(),
            Value::Number(_, bits) => bits.to_string(),
            Value::Named(name, ..) => name.clone(),
            Value::Read(variable, _) => {
                format!("the {}", variable.name.trim_end_matches(|it: char| !it.is_alphabetic()).replace('_', " "))
            }
            Value::SizeOf(_) => "the size of its type".into(),
            Value::Text(_) => "the expected name".into(),
            _ => "the host's pointer".into(),
        }
    }
}
