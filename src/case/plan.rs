//! A case's steps as objects to create and commands to enqueue, each with the commands that it must wait for.

use serde::{Deserialize, Serialize};

use super::{Access, Image, Memory, Mistake, Range, Rect};
use crate::ir::{Sampler, Scalar};

pub const GUARD_BYTE: u8 = 0xA5;

/// A memory object. Buffers, images and SVM allocations are numbered by their index in `Case::buffers`. The hidden
/// parent of a guarded buffer has a number after all of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Object {
    Array(usize),
    Buffer(usize),
    Svm(usize),
    Image(usize),
}

/// A memory object, and a byte offset in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct At(pub Object, pub usize);

/// Page-aligned host memory: `bytes` with `margin` guard bytes on either side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Array {
    pub scalar: Scalar,
    pub bytes: super::Contents,
    pub margin: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ArgValue {
    Memory(At),
    Local(usize),
    Scalar(Scalar, u64),
    Sampler(Sampler),
    /// The bytes of a value, and the SVM addresses to store in it, each with its byte offset.
    Bytes(Vec<u8>, Vec<(usize, At)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Launch {
        kernel: usize,
        range: Range,
    },
    Copy {
        from: At,
        to: At,
        size: usize,
        rect: Option<Rect>,
        blocking: bool,
    },
    /// A blocking map of the buffer or SVM allocation, a `memcpy` to or from a host array, and an unmap.
    MappedCopy {
        from: At,
        to: At,
        size: usize,
    },
    Fill {
        to: At,
        pattern: Vec<u8>,
        size: usize,
    },
    /// A blocking copy from an image, to an image, or both. For other memory, `origin[0]` is a byte offset.
    CopyPixels {
        from: (Object, [usize; 3]),
        to: (Object, [usize; 3]),
        region: [usize; 3],
        mapped: bool,
    },
    FillPixels {
        image: Object,
        colour: Vec<u8>,
        origin: [usize; 3],
        region: [usize; 3],
    },
}

impl Command {
    /// The memory that a transfer reads or writes.
    pub fn places(&self) -> Vec<At> {
        match *self {
            Command::Launch { .. } => Vec::new(),
            Command::Copy { from, to, .. } | Command::MappedCopy { from, to, .. } => vec![from, to],
            Command::Fill { to, .. } => vec![to],
            Command::CopyPixels { from, to, .. } => vec![At(from.0, 0), At(to.0, 0)],
            Command::FillPixels { image, .. } => vec![At(image, 0)],
        }
    }
}

#[derive(Clone, Debug)]
pub struct Enqueued {
    /// The index of the step that this command belongs to. It is `None` for a buffer's first initialisation, for reading a
    /// result, and for a mistake.
    pub step: Option<usize>,
    pub queue: usize,
    pub waits: Vec<usize>,
    pub event: Option<usize>,
    pub command: Command,
}

#[derive(Clone, Debug)]
pub enum Call {
    /// Creates an image that is initialised from the host `array`, or is backed by `buffer`.
    CreateImage {
        id: usize,
        image: Image,
        access: Access,
        memory: Memory,
        array: Option<usize>,
        buffer: Option<usize>,
    },
    /// A call that must fail with the mistake's error.
    Refused(Mistake, Box<Call>),
    /// Builds a program that is never run.
    Build(String),
    CreateBuffer {
        id: usize,
        size: usize,
        access: Access,
        memory: Memory,
        array: Option<usize>,
    },
    CreateSubBuffer {
        id: usize,
        parent: usize,
        origin: usize,
        size: usize,
        access: Access,
    },
    SvmAlloc {
        id: usize,
        size: usize,
        memory: Memory,
    },
    Release(Object),
    CreateKernel {
        id: usize,
        name: String,
    },
    CloneKernel {
        id: usize,
        from: usize,
    },
    SetArg {
        kernel: usize,
        index: usize,
        value: ArgValue,
    },
    DeclareSvm {
        step: usize,
        kernel: usize,
        pointers: Vec<At>,
    },
    Enqueue(Enqueued),
    /// Waits for every queue, and checks that no command has failed. The event numbers can then be reused.
    Finish,
}

impl Call {
    /// A command that belongs to no step, and that neither waits for an event nor has one.
    pub fn plain(command: Command) -> Call {
        Call::Enqueue(Enqueued { step: None, queue: 0, waits: Vec::new(), event: None, command })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// What the names of the case's kernels start with in the program.
    pub prefix: String,
    pub queues: usize,
    pub out_of_order: bool,
    pub arrays: Vec<Array>,
    pub calls: Vec<Call>,
    /// The arrays that end up holding the compared buffers.
    pub results: Vec<usize>,
}
