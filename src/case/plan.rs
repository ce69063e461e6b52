//! A case's steps as API calls. A worker makes these calls and `repro.c` prints them, so the two agree.

use serde::{Deserialize, Serialize};

use super::{Access, Image, Memory, Mistake, Range, Rect};
use crate::ir::{Sampler, Scalar};

pub const GUARD_BYTE: u8 = 0xA5;

/// A memory object. Buffers, images and SVM allocations are numbered by their index in `Case::buffers`. The hidden
/// parent of a guarded buffer has a number after all of those.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Object {
    Array(usize),
    Buffer(usize),
    Svm(usize),
    Image(usize),
}

/// A memory object, and a byte offset in it.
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
    /// The bytes of a value, and the SVM addresses to store in it, each with its byte offset.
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
        /// The image's description, if the copy is made by mapping the image.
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
        /// The index of the step that this command belongs to. It is `None` for a buffer's first initialisation, for
        /// reading a result, and for a mistake.
        step: Option<usize>,
        queue: usize,
        waits: Vec<usize>,
        event: Option<usize>,
        command: Command,
        /// Whether to flush the queue immediately, because another queue may wait on the event.
        flush: bool,
    },
    /// Waits for every queue, and checks that the commands of the first `events` events did not fail. The event numbers
    /// can then be reused.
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
    /// Whether the kernels' `printf` output is appended as a last output.
    pub prints: bool,
}
