//! Deliberately invalid calls. Each breaks one rule of the API or the language, and has one required error code.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Access, ArgValue, At, Call, Case, Command, Enqueued, Memory, Object, Range, Route, Std};

/// An id that nothing uses: for an object whose creation must fail, or an argument index that does not exist.
const UNUSED_ID: usize = 9999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    ArgumentSize,
    ArgumentIndex,
    UnsetArgument,
    FourDimensions,
    UndividedRange,
    UnknownKernel,
    EmptyBuffer,
    SubBufferPastEnd,
    WiderSubBuffer,
    OverlappingCopy,
    ReadPastEnd,
    OddPattern,
    UndefinedFunction,
    StoreToConstant,
    PrivatePointerArgument,
    KernelWithResult,
    LocalInitialiser,
}

impl Mistake {
    /// The name and the value of the error code that the driver must return.
    pub fn error(self) -> (&'static str, i32) {
        match self {
            Self::ArgumentSize => ("CL_INVALID_ARG_SIZE", -51),
            Self::ArgumentIndex => ("CL_INVALID_ARG_INDEX", -49),
            Self::UnsetArgument => ("CL_INVALID_KERNEL_ARGS", -52),
            Self::FourDimensions => ("CL_INVALID_WORK_DIMENSION", -53),
            Self::UndividedRange => ("CL_INVALID_WORK_GROUP_SIZE", -54),
            Self::UnknownKernel => ("CL_INVALID_KERNEL_NAME", -46),
            Self::EmptyBuffer => ("CL_INVALID_BUFFER_SIZE", -61),
            Self::OverlappingCopy => ("CL_MEM_COPY_OVERLAP", -8),
            Self::SubBufferPastEnd | Self::WiderSubBuffer | Self::ReadPastEnd | Self::OddPattern => {
                ("CL_INVALID_VALUE", -30)
            }
            Self::UndefinedFunction
            | Self::StoreToConstant
            | Self::PrivatePointerArgument
            | Self::KernelWithResult
            | Self::LocalInitialiser => ("CL_BUILD_PROGRAM_FAILURE", -11),
        }
    }

    /// Whether the call enqueues a command, which the device would execute if the driver accepted it.
    pub fn is_command(self) -> bool {
        use Mistake::{FourDimensions, OddPattern, OverlappingCopy, ReadPastEnd, UndividedRange, UnsetArgument};
        matches!(self, UnsetArgument | FourDimensions | UndividedRange | OverlappingCopy | ReadPastEnd | OddPattern)
    }

    pub fn source(self) -> Option<&'static str> {
        Some(match self {
            Self::UndefinedFunction => "kernel void k(global int *out) { out[0] = nowhere(out[1]); }",
            Self::StoreToConstant => "kernel void k(constant int *in) { in[0] = 1; }",
            Self::PrivatePointerArgument => "kernel void k(private int *out) { out[0] = 1; }",
            Self::KernelWithResult => "kernel int k(global int *out) { return out[0]; }",
            Self::LocalInitialiser => "kernel void k(global int *out) { local int x = 1; out[0] = x; }",
            _ => return None,
        })
    }

    /// The invalid call for this mistake, if it can be made directly after `calls[0]`.
    fn invalid_call_after(self, case: &Case, calls: &[Call]) -> Option<Call> {
        let launch = |kernel: usize, range: Range| Call::plain(Command::Launch { kernel, range });
        let copy =
            |from: At, to: At, size: usize| Call::plain(Command::Copy { from, to, size, rect: None, blocking: true });
        let sub_buffer = |parent: usize, size: usize, access: Access| Call::CreateSubBuffer {
            id: UNUSED_ID,
            parent,
            origin: 0,
            size,
            access,
        };
        Some(match (self, calls.first()?.clone()) {
            (_, Call::CreateKernel { .. }) if self.source().is_some() => Call::Build(self.source()?.into()),
            (Self::UnknownKernel, Call::CreateKernel { .. }) => {
                Call::CreateKernel { id: UNUSED_ID, name: "no_such_kernel".into() }
            }
            (Self::UnsetArgument, Call::CreateKernel { id, .. })
                if matches!(calls.get(1), Some(Call::SetArg { .. })) =>
            {
                calls.iter().find_map(|call| match call {
                    Call::Enqueue(Enqueued { command: Command::Launch { kernel, range }, .. }) if *kernel == id => {
                        Some(launch(id, range.clone()))
                    }
                    _ => None,
                })?
            }
            (Self::ArgumentSize, Call::SetArg { kernel, index, value: ArgValue::Scalar(scalar, _) }) => {
                Call::SetArg { kernel, index, value: ArgValue::Bytes(vec![0; scalar.size() as usize + 1], Vec::new()) }
            }
            (Self::ArgumentIndex, Call::SetArg { kernel, value: value @ ArgValue::Scalar(..), .. }) => {
                Call::SetArg { kernel, index: UNUSED_ID, value }
            }
            (Self::FourDimensions, Call::Enqueue(Enqueued { command: Command::Launch { kernel, mut range }, .. })) => {
                [&mut range.global].into_iter().chain(&mut range.local).for_each(|sizes| sizes.resize(4, 1));
                launch(kernel, Range { offset: None, ..range })
            }
            (Self::UndividedRange, Call::Enqueue(Enqueued { command: Command::Launch { kernel, mut range }, .. })) => {
                range.local.as_ref().filter(|local| {
                    local[0] > 1 && [Std::Cl11, Std::Cl12].contains(&case.std) && case.route == Route::Source
                })?;
                range.global[0] -= 1;
                launch(kernel, range)
            }
            (_, Call::CreateBuffer { id, size, access, array, .. }) => {
                let at = |offset: usize| At(Object::Buffer(id), offset);
                match self {
                    Self::EmptyBuffer => {
                        Call::CreateBuffer { id: UNUSED_ID, size: 0, access, memory: Memory::Written, array: None }
                    }
                    Self::SubBufferPastEnd => sub_buffer(id, size + 1, access),
                    Self::WiderSubBuffer if access != Access::ReadWrite => sub_buffer(id, size, Access::ReadWrite),
                    Self::OverlappingCopy if size > 2 => copy(at(0), at(1), size - 1),
                    Self::ReadPastEnd => copy(at(size), At(Object::Array(array?), 0), 1),
                    Self::OddPattern if size > 2 => {
                        Call::plain(Command::Fill { to: at(0), pattern: vec![1; 3], size: 3 })
                    }
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    /// Inserts this mistake into `calls` at the first position where it can be made, if there is one.
    pub(super) fn insert(self, case: &Case, calls: &mut Vec<Call>) {
        if let Some((at, call)) =
            (0..calls.len()).find_map(|at| Some((at, self.invalid_call_after(case, &calls[at..])?)))
        {
            calls.insert(at + 1, Call::Refused(self, Box::new(call)));
        }
    }
}
