//! The instruction set that programs are lowered to and that the machine runs.

use super::memory::{Pointer, Region};
use crate::ir::{
    Atomic, Collective, Conversion, Extension, Fence, Kind, MemoryScope, NodeId, Num, Op, Ptx, Query, Rounding, Scalar,
    Split, SubGroup, Type,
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
    /// Like `Apply`, for operations that select, shuffle or reduce lanes. `lanes` is the result's number of lanes.
    Choose {
        to: Register,
        op: Op,
        ty: Num,
        lanes: u8,
        args: [Register; 3],
    },
    Ptx {
        to: Register,
        ptx: Ptx,
        args: Vec<Register>,
    },
    Extension {
        to: Register,
        function: Extension,
        ty: Num,
        args: Vec<(Num, Register)>,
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
    /// Writes `2 * ty.lanes` registers: first the returned parts, then the parts to store.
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
    /// Narrows a pointer's bounds to the `size` bytes that start at `offset` from its address.
    Narrow {
        to: Register,
        pointer: Register,
        offset: u32,
        size: u32,
    },
    /// Adds `index` × `stride` bytes to a pointer. The offset must be a multiple of `align`, and `size` bytes at the
    /// new address must be in bounds.
    OffsetPointer {
        to: Register,
        pointer: Register,
        index: Register,
        ty: Scalar,
        stride: i64,
        align: u32,
        size: u32,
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
    /// Zeroes an object and makes its `padding` undefined. Without `padding`, makes the whole object undefined.
    Reset {
        pointer: Register,
        size: u32,
        padding: Option<Vec<bool>>,
    },
    Atomic {
        to: Option<Register>,
        atomic: Atomic,
        /// The scope of an explicit atomic, or `None` for an OpenCL 1.x atomic.
        scope: Option<MemoryScope>,
        ty: Scalar,
        pointer: Register,
        args: [Register; 2],
    },
    Library(Box<Call>),
    RequireNoAlias(Register, Register),
    Jump(Label),
    JumpIfZero(Register, Label),
    Switch {
        value: Register,
        cases: Vec<(u64, Label)>,
        default: Label,
    },
    EnterLoop(usize),
    Iterate(usize),
    /// Calls a function. `loops` lists the iteration counters of the enclosing loops.
    Call {
        function: usize,
        loops: Vec<usize>,
    },
    Return,
    /// Suspends the work-item until its work-group or sub-group has carried out `group_op`.
    Sync {
        group_op: GroupOp,
        args: Vec<Register>,
        loops: Vec<usize>,
    },
    /// Reads this many lanes of the work-item's result of the preceding `Sync`.
    SyncResult(Register, u8),
    /// Records a value for the trace.
    TraceValue(Register, u8),
    /// Records a statement for the trace.
    TraceStatement,
}

/// A call of a math function, an image function or `printf`.
#[derive(Clone, Debug)]
pub struct Call {
    pub kind: Kind,
    pub args: Vec<(Register, Type)>,
    /// The register that holds the result's address, and the result's element type.
    pub to: Option<(Register, Scalar)>,
}

/// An operation that a work-group or a sub-group carries out together.
#[derive(Clone, Debug)]
pub enum GroupOp {
    Barrier(Fence),
    Collective(Collective, Scalar),
    /// The operands are the lanes of the values, which have this type, and then the selector or the pointer.
    SubGroup(SubGroup, Num),
    /// An async copy of elements of this type. The operands are the two pointers, the count and the stride.
    AsyncCopy(Num),
}

#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// The statement and the expression that each instruction was lowered from.
    pub sites: Vec<(NodeId, NodeId)>,
    pub labels: Vec<usize>,
    /// The initial register values, which include every constant.
    pub registers: Vec<u64>,
    pub entries: Vec<usize>,
    /// The entry point of the code that initialises program-scope variables.
    pub startup: usize,
    /// The address of each variable.
    pub addresses: Vec<Pointer>,
    /// The total size of the variables in each memory region.
    pub sizes: [u32; 3],
    pub loops: usize,
    /// The start address and scope depth of each private object, sorted by address. An object in a deeper scope has a
    /// shorter lifetime.
    pub depths: Vec<(u32, usize)>,
}

impl Code {
    /// The scope depth of the object that `pointer` points to. The depth is 0 for shared memory, which outlives every
    /// private object, and for null, which never dangles.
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
