//! The reasons why the reference rejects a case.

use strum::Display;

use crate::ir::NodeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
pub enum Fault {
    #[strum(to_string = "the program is not valid: {0}")]
    Invalid(&'static str),
    #[strum(to_string = "a host step is not valid: {0}")]
    Host(&'static str),
    #[strum(to_string = "signed overflow")]
    Overflow,
    #[strum(to_string = "division by zero")]
    DivisionByZero,
    #[strum(to_string = "an operand outside the function's domain")]
    Domain,
    #[strum(to_string = "a floating-point result that may differ between devices")]
    UnspecifiedFloat,
    #[strum(to_string = "an access out of bounds")]
    OutOfBounds,
    #[strum(to_string = "a misaligned pointer")]
    Misaligned,
    #[strum(to_string = "a pointer stored in an object that outlives the pointee")]
    DanglingPointer,
    #[strum(to_string = "a pointer comparison that depends on the addresses of unrelated objects")]
    UnrelatedPointers,
    #[strum(to_string = "a read of memory with no defined value")]
    Uninitialised,
    #[strum(to_string = "an access that the buffer's flags forbid")]
    ForbiddenAccess,
    #[strum(to_string = "reads of one image at both normalized and unnormalized coordinates")]
    MixedSamplers,
    #[strum(to_string = "a non-uniform sub-group function whose work-items need not have reconverged")]
    Reconvergence,
    #[strum(to_string = "aliased restrict pointers")]
    Aliased,
    #[strum(to_string = "a data race")]
    Race,
    #[strum(to_string = "steps that access the same memory without a queue or wait list to order them")]
    UnorderedSteps,
    #[strum(to_string = "a barrier or group function that the work-items of a group do not reach uniformly")]
    Divergence,
    #[strum(to_string = "a dependence on a local size that the driver chooses")]
    UnspecifiedGroups,
    #[strum(to_string = "a dependence on how the device divides a work-group into sub-groups")]
    UnspecifiedSubGroups,
    #[strum(to_string = "more instructions or memory than the reference allows")]
    LimitExceeded,
}

impl Fault {
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Overflow | Self::DivisionByZero | Self::Domain | Self::UnspecifiedFloat)
    }
}

/// A fault and its location. A site is `NodeId::default()` if the fault has no such statement or expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocatedFault {
    pub fault: Fault,
    pub step: Option<usize>,
    pub statement: NodeId,
    pub expr: NodeId,
}

pub(super) fn refuse_if(condition: bool, fault: Fault) -> Result<(), Fault> {
    if condition { Err(fault) } else { Ok(()) }
}
