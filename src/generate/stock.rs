//! The few trivial programs of host cases. Cases with equal programs share one build, so that they cost little but their calls.

use itertools::Itertools;

use super::Feature;
use super::builder::Builder;
use super::interface::{ArgSource, Param};
use crate::case::script;
use crate::case::{Action, Arg, Buffer, Case, Code, Launch, Range, Step};
use crate::ir::{Expr, Function, Kind, Op, Query, Record, Scalar, Space, Stmt, Type};

/// A kernel that reads one buffer, writes another, and works with any work-group size.
#[derive(Clone)]
pub(super) struct HostKernel {
    pub name: String,
    pub params: Vec<Param>,
    /// Whether the kernel never reads its output buffer, which may then be write-only or uninitialised.
    pub overwrites: bool,
}

fn mixed([first, second]: [Expr; 2]) -> Expr {
    first.op(Op::Mul, Expr::uint(31)).op(Op::Add, second)
}

impl Builder<'_> {
    /// Declares the output and the input of a host kernel as pointers inside a struct. Returns the struct.
    pub(super) fn addresses_parameter(
        &mut self,
        element: Scalar,
        first: Scalar,
        integer_addresses: bool,
    ) -> (Expr, Type) {
        let pointer = |read_only: bool| Type::from(element).pointer(Space::Global, read_only);
        let fields = vec![first.into(), pointer(false), pointer(true), Scalar::Long.into()];
        let ty = self.record(Record { fields, integer_addresses, ..Record::default() });
        (self.parameter(ty.clone(), ArgSource::Value), ty)
    }

    /// Kernels on `uint`s that depend on no random choice, apart from whether the case has shared memory.
    pub(super) fn stock_kernels(&mut self, has_shared_memory: bool) -> Vec<HostKernel> {
        if self.permits(Feature::Helpers) {
            let operands = [(); 2].map(|()| self.program.declare(Scalar::UInt, Space::Private));
            let body = vec![Stmt::Return(Some(mixed(operands.map(Expr::var))))];
            self.program.functions.push(Function::new(None, operands.into(), Scalar::UInt.into(), body));
        }
        let second_space = if self.permits(Feature::ConstantBuffers) { Space::Constant } else { Space::Global };
        let inputs = [Some(Space::Global), Some(second_space)].into_iter().chain(has_shared_memory.then_some(None));
        inputs.enumerate().map(|(index, input)| self.stock_kernel(format!("k{index}"), input, index != 1)).collect()
    }

    /// `space` is that of the input, unless the kernel takes both buffers by address.
    fn stock_kernel(&mut self, name: String, space: Option<Space>, overwrites: bool) -> HostKernel {
        self.params.clear();
        let (out, input) = match space {
            Some(space) => (
                self.buffer(Scalar::UInt, ArgSource::InOut(0)),
                self.parameter(Type::from(Scalar::UInt).pointer(space, true), ArgSource::Input(0)),
            ),
            None => {
                let (addresses, _) = self.addresses_parameter(Scalar::UInt, Scalar::UInt, true);
                (addresses.clone().field(1), addresses.field(2))
            }
        };
        let (id, argument) = (Query::GlobalId.at(0), self.parameter(Scalar::UInt, ArgSource::Value));
        let var = self.program.declare(Scalar::UInt, Space::Private);
        let operands = [input.index(id.clone()), argument];
        let value = if self.permits(Feature::Helpers) { Kind::Call(0).of(operands) } else { mixed(operands) };
        let store = Stmt::Assign { place: out.index(id), op: (!overwrites).then_some(Op::Add), value: Expr::var(var) };
        self.end_kernel(&name, vec![Stmt::Let { var, init: Some(value) }, store], None);
        HostKernel { name, params: self.params.clone(), overwrites }
    }

    /// A case whose kernels store what they see of their sub-groups, for the host to hold against the answers to its queries.
    pub(super) fn sub_group_report_case(&mut self) -> Case {
        let (mut case, required_size) =
            (Case::new(Code::Text(Vec::new())), self.dice.pick(&[None, None, Some(8), Some(16)]));
        let stored = [("size", Query::MaxSubGroupSize), ("count", Query::NumSubGroups), ("ids", Query::GlobalId)];
        let local = self.dice.pick(&[4, 12, 16, 40]);
        let range = Range::one_dimensional(local * u64::from(self.dice.between(1, 2)), Some(local));
        for (index, (name, query)) in stored.into_iter().enumerate() {
            // A symptom leaves out kernel names of this form when a driver's message quotes them.
            let kernel_name = format!("k{index}");
            self.params.clear();
            let out = self.buffer(Scalar::UInt, ArgSource::Output(0));
            self.end_kernel(&kernel_name, vec![Stmt::set(out.index(Query::GlobalId.at(0)), query.at(0))], None);
            let kernel = self.program.functions.last_mut().and_then(|function| function.kernel.as_mut());
            kernel.expect("a kernel has just been added").sub_group_size = required_size;
            // The other values depend on the driver, so only the ids have an expectation.
            let buffer = Buffer::with_contents(Scalar::UInt, vec![0; 4 * range.items() as usize]);
            case.buffers.insert(
                name.into(),
                if query == Query::GlobalId { buffer.checked() } else { Buffer { init: None, ..buffer } },
            );
            let launch = Launch { kernel: kernel_name, range: range.clone(), args: vec![Arg::buffer(name)] };
            let queries = script::Query::all().filter(|query| query.is_about_sub_groups()).collect_vec();
            let queries = queries.into_iter().filter(|_| self.dice.chance(40)).collect();
            case.steps.push(Step { queries, ..Action::Launch(launch).into() });
        }
        Case { code: Code::Ir(std::mem::take(&mut self.program)), ..case }
    }
}
