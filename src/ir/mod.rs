//! The IR: the typed program that the generator builds, the reference runs, the printer prints and the reducer shrinks.
//! The IR is plain data, and depends on nothing else in the crate.

mod atomics;
mod declarations;
mod expr;
mod extensions;
mod format;
mod image;
mod library;
mod math;
mod ops;
mod program;
mod ptx;
mod renumber;
mod sequencing;
mod spirv_forms;
mod stmt;
mod sub_groups;
mod types;
mod typing;
mod validate;

pub use atomics::{AtomicAction, Explicit, MemoryOrder, MemoryScope};
pub use expr::{Conversion, Expr, Kind, NodeId, Query, Recast, Rounding, VectorAccess};
pub use extensions::Extension;
pub use format::{Specifier, with_operands};
pub use image::{Addressing, ChannelOrder, ChannelType, ImageKind, ImageOp, Sampler};
pub use math::{Accuracy, Formula, Math};
pub use ops::{Atomic, Collective, Fold, Form, Op, Split, TypeRule};
pub use program::{Function, FunctionId, Global, Kernel, Linkage, Program, Spelling, Style, VarId, Variable};
pub use ptx::{Limb, Opcode, Ptx, Role, VideoOp, VideoResult};
pub use spirv_forms::{SpirvForm, SpirvForms};
pub use stmt::{Arm, Block, Fence, Loop, LoopKind, Stmt, rewrite_blocks, walk_block, walk_block_mut};
pub use sub_groups::{Contribution, Returns, SubGroup};
pub use types::{Num, Pointer, Record, RecordId, Scalar, Space, Type};
pub use typing::{Invalid, Typed, operand_type};
pub use validate::validate;
