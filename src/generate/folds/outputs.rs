//! Gives each result an output word of its own, because a checksum would be reassociated with the pattern under test.

use super::lower::Value;
use crate::generate::builder::Builder;
use crate::generate::interface::ArgSource;
use crate::ir::{Block, Expr, Num, Op, Stmt};

/// For each type of result, the position of its buffer among the kernel's parameters.
#[derive(Default)]
pub struct Outputs(Vec<(Num, usize)>);

impl Outputs {
    pub fn store(&mut self, builder: &mut Builder, out: &mut Block, value: Value) {
        let (Value::Number(value, ty) | Value::Truth(value, ty)) = value else { return };
        let position = self.0.iter().find(|(own, _)| *own == ty).map(|(_, at)| *at).unwrap_or_else(|| {
            builder.buffer(ty, ArgSource::Output(0));
            self.0.push((ty, builder.params.len() - 1));
            builder.params.len() - 1
        });
        let (items, id) = (builder.items(), builder.frame.id.clone().expect("this is a kernel"));
        let param = &mut builder.params[position];
        let ArgSource::Output(count) = &mut param.arg_source else { unreachable!("the parameter was added above") };
        let index = if *count == 0 { id } else { id.op(Op::Add, Expr::uint(*count)) };
        *count += items;
        out.push(Stmt::set(Expr::var(param.var).index(index), value));
    }
}
