//! Prints calls to image functions, sub-group functions, explicit atomics and `printf`.

use itertools::Itertools;

use super::kernel::{Printer, fence_flags};
use crate::ir::{
    AtomicAction, Contribution, Explicit, Expr, ImageOp, MemoryOrder, Returns, Scalar, Specifier, SubGroup,
    with_operands,
};

impl Printer<'_> {
    fn arguments(&self, args: &[Expr]) -> String {
        args.iter().map(|arg| self.with_exact_type(arg, 0)).join(", ")
    }

    pub(super) fn image_call(&self, op: ImageOp, args: &[Expr]) -> String {
        let colour = match op {
            ImageOp::Read(scalar) => Some(scalar),
            ImageOp::Write => self.program.num_of(&args[2]).map(|colour| colour.scalar),
            _ => None,
        };
        let suffix = colour.map_or("", |scalar| match scalar {
            Scalar::Int => "i",
            Scalar::UInt => "ui",
            _ => "f",
        });
        let call = format!("{}{suffix}({})", op.name(), self.arguments(args));
        match op {
            ImageOp::ArraySize => format!("(int){call}"),
            ImageOp::HasOrder(order) => format!("{call} == CLK_{order}"),
            ImageOp::HasType(channel) => format!("{call} == CLK_{channel}"),
            _ => call,
        }
    }

    pub(super) fn sub_group_call(&self, function: SubGroup, args: &[Expr]) -> String {
        let row = function.row();
        let mut operands = args.iter().map(|arg| self.with_exact_type(arg, 0)).collect_vec();
        if row.contribution == Contribution::Ballot {
            operands[0] = format!("{}({})", SubGroup::Ballot.row().name, operands[0]);
        }
        operands.extend(function.cluster_size().map(|size| size.to_string()));
        operands.extend(if let SubGroup::Barrier(fence) = function { Some(fence_flags(fence).into()) } else { None });
        let suffix = match function {
            SubGroup::BlockRead(lanes) => {
                let pointer = self.program.typed(&args[0]).expect("the program is valid").ty;
                let element = ["_uc", "_us", "", "_ul"][self.program.size_of(pointer.innermost()).ilog2() as usize];
                if lanes > 1 { format!("{element}{lanes}") } else { element.into() }
            }
            _ => function.fold().map(|fold| format!("_{fold}")).unwrap_or_default(),
        };
        let call = format!("{}{suffix}({})", row.name, operands.join(", "));
        match row.returns {
            Returns::Truth => format!("!!{call}"),
            Returns::Bits => format!("{call}.x"),
            Returns::Nothing | Returns::UInt | Returns::Value => call,
        }
    }

    pub(super) fn explicit_call(&self, atomic: Explicit, args: &[Expr]) -> String {
        let Explicit { action, order, scope } = atomic;
        let order_and_scope = match action {
            AtomicAction::Init => String::new(),
            AtomicAction::CompareExchange => format!(", {order}, {}, {scope}", MemoryOrder::Relaxed),
            _ => format!(", {order}, {scope}"),
        };
        format!("{}({}{order_and_scope})", atomic.name(), self.arguments(args))
    }

    pub(super) fn print_call(&self, format: &[Specifier], args: &[Expr]) -> String {
        let (mut text, mut operands) = (String::new(), String::new());
        for (specifier, arg) in with_operands(format, args) {
            text += &(specifier.text_for(arg.and_then(|arg| self.program.num_of(arg))) + "|");
            operands.extend(arg.map(|arg| format!(", {}", self.with_exact_type(arg, 0))));
            operands.extend((specifier.letter == 's').then(|| format!(", \"{}\"", specifier.text)));
        }
        format!("printf(\"{text}\\n\"{operands})")
    }
}
