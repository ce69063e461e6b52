//! The instructions that a program is lowered to, and that the machine runs.

use super::memory::{Pointer, Region};
use crate::ir::{
    Atomic, Collective, Conversion, Fence, Kind, MemoryScope, Num, Op, Query, Rounding, Scalar, Site, Split, SubGroup,
    Type,
};

pub type Register = usize;
/// An index into [`Code::labels`].
pub type Label = usize;

#[derive(Clone, Debug)]
pub enum Instruction {
    Gather {
        to: Register,
        from: Vec<Register>,
    },
    Apply {
        to: Register,
        op: Op,
        ty: Num,
        args: [Register; 3],
    },
    /// Like `Apply`, for the operations that move whole lanes. `lanes` is the result's count.
    Choose {
        to: Register,
        op: Op,
        ty: Num,
        lanes: u8,
        args: [Register; 3],
    },
    Convert {
        to: Register,
        from: Scalar,
        conversion: Conversion,
        arg: Register,
    },
    Reinterpret {
        to: Register,
        from: Scalar,
        ty: Num,
        arg: Register,
    },
    /// Fills twice the lanes: the results, and then the parts to store.
    Split {
        to: Register,
        split: Split,
        ty: Num,
        arg: Register,
    },
    FromHalf {
        to: Register,
        lanes: u8,
        arg: Register,
    },
    ToHalf {
        to: Register,
        lanes: u8,
        rounding: Option<Rounding>,
        arg: Register,
    },
    Query {
        to: Register,
        query: Query,
        dimension: u8,
    },
    /// Bounds a pointer to the `size` bytes at `offset` from it.
    Narrow {
        to: Register,
        pointer: Register,
        offset: u32,
        size: u32,
    },
    /// Moves a pointer by `index` × `stride` bytes, which must be a multiple of `align` and leave `room` in bounds.
    Move {
        to: Register,
        pointer: Register,
        index: Register,
        ty: Scalar,
        stride: i64,
        align: u32,
        room: u32,
    },
    ComparePointers {
        to: Register,
        op: Op,
        args: [Register; 2],
    },
    Distance {
        to: Register,
        stride: u32,
        args: [Register; 2],
    },
    Load {
        to: Register,
        pointer: Register,
        ty: Num,
    },
    Store {
        pointer: Register,
        ty: Num,
        value: Register,
    },
    LoadPointer {
        to: Register,
        pointer: Register,
    },
    StorePointer {
        pointer: Register,
        value: Register,
    },
    Copy {
        to: Register,
        from: Register,
        padding: Vec<bool>,
    },
    /// Makes an object undefined, or zero but for its `padding`.
    Reset {
        pointer: Register,
        size: u32,
        padding: Option<Vec<bool>>,
    },
    Atomic {
        to: Option<Register>,
        atomic: Atomic,
        /// If it is an explicit one.
        scope: Option<MemoryScope>,
        ty: Scalar,
        pointer: Register,
        args: [Register; 2],
    },
    Library(Box<Call>),
    RequireApart(Register, Register),
    Jump(Label),
    JumpIfZero(Register, Label),
    Switch {
        value: Register,
        cases: Vec<(u64, Label)>,
        default: Label,
    },
    EnterLoop(usize),
    Iterate(usize),
    /// `loops` are the counters of the loops around the instruction.
    Call {
        function: usize,
        loops: Vec<usize>,
    },
    Return,
    Meet {
        meeting: Meeting,
        args: Vec<Register>,
        loops: Vec<usize>,
    },
    /// Takes the work-item's result from the last meeting.
    Receive(Register),
    /// Records a value for the trace.
    Note(Register, u8),
    /// Records a statement for the trace.
    Mark,
}

/// A call of a math function, an image function or `printf`.
#[derive(Clone, Debug)]
pub struct Call {
    pub kind: Kind,
    pub args: Vec<(Register, Type)>,
    /// The address for its result, and what that is made of.
    pub to: Option<(Register, Scalar)>,
}

/// Something that a work-group or a sub-group does together.
#[derive(Clone, Debug)]
pub enum Meeting {
    Barrier(Fence),
    Collective(Collective, Scalar),
    SubGroup(SubGroup, Scalar),
    /// Of elements of this type; its operands are the two pointers, the count and the stride.
    AsyncCopy(Num),
}

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// The statement and the expression behind each instruction.
    pub sites: Vec<(Site, Site)>,
    pub labels: Vec<usize>,
    /// The registers' first contents, which include every constant.
    pub registers: Vec<u64>,
    pub entries: Vec<usize>,
    /// The code that initialises program-scope variables.
    pub startup: usize,
    pub addresses: Vec<Pointer>,
    /// The bytes that variables take in each region of memory.
    pub sizes: [u32; 3],
    pub loops: usize,
    /// Where each private object starts, in order, and how deep its scope is. A deeper one ends sooner.
    pub depths: Vec<(u32, usize)>,
}

impl Code {
    /// That of the object behind a pointer. Shared memory outlives every private object, and null never dangles.
    pub fn depth(&self, pointer: Pointer) -> usize {
        match pointer.region {
            Region::Private if !pointer.is_null() => self.depths[self.object_at(pointer.low)].1,
            Region::Private | Region::Local | Region::Global => 0,
        }
    }

    pub fn object_at(&self, address: u32) -> usize {
        self.depths.partition_point(|(start, _)| *start <= address) - 1
    }
}
