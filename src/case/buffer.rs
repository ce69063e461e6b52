//! The memory that a case's host code allocates.

use serde::{Deserialize, Serialize};

use super::{Contents, Image, Tolerance};
use crate::ir::Scalar;

/// How a buffer is allocated and given its first contents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Memory {
    #[default]
    CopyHostPtr,
    UseHostPtr,
    AllocHostPtr,
    /// A buffer without a host pointer, filled by a write command.
    Written,
    Svm,
    FineSvm,
    /// An array of the host's, which only copies touch.
    Host,
}

impl Memory {
    pub fn is_svm(self) -> bool {
        matches!(self, Self::Svm | Self::FineSvm)
    }

    pub fn is_buffer(self) -> bool {
        !self.is_svm() && self != Self::Host
    }
}

/// What kernels may do with a buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Access {
    #[default]
    ReadWrite,
    ReadOnly,
    WriteOnly,
}

/// The parent of a sub-buffer, and its origin there in bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Within {
    pub buffer: String,
    pub origin: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expectation {
    /// Zero where not `known`.
    pub bytes: Contents,
    pub known: Contents<bool>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Buffer {
    pub scalar: Scalar,
    pub count: usize,
    pub memory: Memory,
    pub access: Access,
    pub within: Option<Within>,
    /// `None` if the host never writes it, and for a sub-buffer.
    pub init: Option<Contents>,
    pub expect: Option<Expectation>,
    /// Whether guard bytes may surround it.
    pub guard: bool,
    pub tolerance: Tolerance,
    /// Empty, or for each element the least and the greatest right value. Where those are the same bits, only the
    /// expectation counts.
    pub bounds: Vec<[u64; 2]>,
    pub image: Option<Image>,
}

impl Buffer {
    pub fn holding(scalar: Scalar, bytes: Vec<u8>) -> Buffer {
        Buffer {
            scalar,
            count: bytes.len() / scalar.size() as usize,
            memory: Memory::default(),
            access: Access::default(),
            within: None,
            init: Some(bytes.into()),
            expect: None,
            guard: true,
            tolerance: Tolerance::default(),
            bounds: Vec::new(),
            image: None,
        }
    }

    /// The same buffer, with an expectation for the reference to fill in.
    pub fn checked(self) -> Buffer {
        Buffer { expect: Some(Expectation { bytes: Contents::default(), known: Contents::default() }), ..self }
    }

    pub fn size(&self) -> usize {
        self.count * self.scalar.size() as usize
    }

    pub fn bounds_of(&self, element: usize) -> Option<[u64; 2]> {
        self.bounds.get(element).copied().filter(|[low, high]| low != high)
    }

    pub fn admits(&self, element: usize, expected: u64, actual: u64) -> bool {
        let value = |bits: u64| self.scalar.approximate(bits);
        self.tolerance.admits(self.scalar, expected, actual)
            || self.bounds_of(element).is_some_and(|[low, high]| (value(low)..=value(high)).contains(&value(actual)))
    }

    /// Keeps only `bytes` of the buffer, which must be whole elements.
    pub fn cut(&mut self, bytes: std::ops::Range<usize>) {
        self.count = bytes.len() / self.scalar.size() as usize;
        self.init = self.init.as_ref().map(|init| init[bytes].to_vec().into());
    }
}
