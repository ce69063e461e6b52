//! The reasons why a case may have no single right answer.

use strum::Display;

use crate::ir::Site;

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
    #[strum(to_string = "a float result that devices may differ on")]
    LooseFloat,
    #[strum(to_string = "an access out of bounds")]
    OutOfBounds,
    #[strum(to_string = "a misaligned pointer")]
    Misaligned,
    #[strum(to_string = "a pointer that is stored where it outlives its object")]
    Dangling,
    #[strum(to_string = "a comparison of pointers that depends on where objects lie")]
    Unrelated,
    #[strum(to_string = "a read of memory with no defined value")]
    Uninitialised,
    #[strum(to_string = "an access that the buffer's flags forbid")]
    Forbidden,
    #[strum(to_string = "reads of one image at both normalized and unnormalized coordinates")]
    MixedSamplers,
    #[strum(to_string = "a non-uniform sub-group function whose work-items need not have reconverged")]
    Reconvergence,
    #[strum(to_string = "aliased restrict pointers")]
    Aliased,
    #[strum(to_string = "a data race")]
    Race,
    #[strum(to_string = "steps that share memory, and that no queue or wait list orders")]
    Unordered,
    #[strum(to_string = "a barrier or group function that is not reached alike by the whole group")]
    Divergence,
    #[strum(to_string = "a dependence on a local size that the driver chooses")]
    UnspecifiedGroups,
    #[strum(to_string = "a dependence on how the device divides a work-group into sub-groups")]
    UnspecifiedSubGroups,
    #[strum(to_string = "more steps or memory than the reference allows")]
    Exhausted,
}

impl Fault {
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Overflow | Self::DivisionByZero | Self::Domain | Self::LooseFloat)
    }
}

/// A fault and where it arose. A site that names nothing is the default one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Refusal {
    pub fault: Fault,
    pub step: Option<usize>,
    pub statement: Site,
    pub expr: Site,
}

pub(super) fn refuse_if(condition: bool, fault: Fault) -> Result<(), Fault> {
    if condition { Err(fault) } else { Ok(()) }
}
