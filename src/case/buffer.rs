//! The memory that a case's host code allocates.

use serde::{Deserialize, Serialize};

use super::{Contents, Image, Tolerance};
use crate::ir::Scalar;

/// How a buffer is allocated and initialised.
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
    /// The three kinds of allocation of `cl_intel_unified_shared_memory`.
    HostUsm,
    DeviceUsm,
    SharedUsm,
    /// An array in host memory, which only copies can access.
    Host,
}

impl Memory {
    /// Whether the API knows the memory by its address, as it does SVM and unified memory.
    pub fn is_svm(self) -> bool {
        matches!(self, Self::Svm | Self::FineSvm) || self.is_usm()
    }

    pub fn is_usm(self) -> bool {
        matches!(self, Self::HostUsm | Self::DeviceUsm | Self::SharedUsm)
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

/// The parent of a sub-buffer, and the sub-buffer's byte offset in that parent.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Within {
    pub buffer: String,
    pub origin: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expectation {
    /// The expected contents. A byte is zero where `known` is false.
    pub bytes: Contents,
    /// For each byte, whether it has a single right value. The list is empty if all bytes have one.
    pub known: Contents<bool>,
}

impl Expectation {
    pub fn new(bytes: Contents, known: Vec<bool>) -> Expectation {
        Expectation { bytes, known: if known.contains(&false) { known.into() } else { Contents::default() } }
    }

    pub fn exactly(bytes: Contents) -> Expectation {
        Expectation::new(bytes, Vec::new())
    }

    /// Accepts any value for the bytes in `range`.
    pub fn forget(&mut self, range: std::ops::Range<usize>) {
        self.known.resize(self.bytes.len(), true);
        self.bytes[range.clone()].fill(0);
        self.known[range].fill(false);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Buffer {
    pub scalar: Scalar,
    pub count: usize,
    pub memory: Memory,
    pub access: Access,
    pub within: Option<Within>,
    /// The initial contents. This is `None` for a sub-buffer, and for a buffer that the host never writes.
    pub init: Option<Contents>,
    pub expect: Option<Expectation>,
    /// Whether guard bytes may surround the buffer.
    pub guard: bool,
    pub tolerance: Tolerance,
    /// The lowest and the highest correct value of each element, or an empty list. If an element's two bounds have the
    /// same bits, they are ignored and only the expectation counts.
    pub bounds: Vec<[u64; 2]>,
    pub image: Option<Image>,
}

impl Buffer {
    pub fn with_contents(scalar: Scalar, bytes: Vec<u8>) -> Buffer {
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
        Buffer { expect: Some(Expectation::exactly(Contents::default())), ..self }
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

    /// Shrinks the buffer to the range `bytes`, which must cover whole elements.
    pub fn cut(&mut self, bytes: std::ops::Range<usize>) {
        self.count = bytes.len() / self.scalar.size() as usize;
        self.init = self.init.as_ref().map(|init| init[bytes].to_vec().into());
    }
}
