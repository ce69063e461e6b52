//! A case's steps as API calls. A worker makes these calls and `repro.c` prints them, so the two agree.

use serde::{Deserialize, Serialize};

use super::{Access, Image, Memory, Mistake, Range, Rect};
use crate::ir::{Sampler, Scalar};

pub const GUARD_BYTE: u8 = 0xA5;

/// Buffers and SVM allocations are numbered by their place in the case; a guarded buffer's parent comes after those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Object {
    Array(usize),
    Buffer(usize),
    Svm(usize),
    Image(usize),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct At(pub Object, pub usize);

/// Page-aligned host memory: `bytes` with `margin` guard bytes on either side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Array {
    pub scalar: Scalar,
    pub bytes: super::Contents,
    pub margin: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ArgValue {
    Memory(At),
    Local(usize),
    Scalar(Scalar, u64),
    Sampler(Sampler),
    /// Each SVM address is stored at the given byte.
    Bytes(Vec<u8>, Vec<(usize, At)>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// A blocking map of the end that is not an array, a `memcpy`, and an unmap.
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
    /// A blocking copy with an image at one end or both. At another end, the origin's first number counts bytes.
    CopyPixels {
        from: (Object, [usize; 3]),
        to: (Object, [usize; 3]),
        region: [usize; 3],
        /// The image, if it is to be mapped.
        mapped: Option<Image>,
    },
    FillPixels {
        image: Object,
        colour: Vec<u8>,
        origin: [usize; 3],
        region: [usize; 3],
    },
}

#[derive(Clone, Debug, Serialize, Deserialize, strum::EnumCount)]
pub enum Call {
    /// It starts with the contents of an `array`, or lies on a `buffer`.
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
        fine: bool,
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
        kernel: usize,
        pointers: Vec<At>,
    },
    Enqueue {
        /// The case's step that it carries out, unless it only fills a new buffer or reads a result.
        step: Option<usize>,
        queue: usize,
        waits: Vec<usize>,
        event: Option<usize>,
        command: Command,
        /// Whether to flush the queue at once, as another may wait on the event.
        flush: bool,
    },
    /// Waits for every queue, and checks that the commands of the first `events` events did not fail. Those are then
    /// free for reuse.
    Finish {
        events: usize,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub queues: usize,
    pub out_of_order: bool,
    pub arrays: Vec<Array>,
    pub calls: Vec<Call>,
    /// The most events that are in use at once.
    pub events: usize,
    /// The arrays that end up holding the compared buffers.
    pub results: Vec<usize>,
    /// Whether what the kernels print is a further, last output.
    pub prints: bool,
}
