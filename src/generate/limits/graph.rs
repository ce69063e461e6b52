//! What one lane of one work-item computes from its inputs, as a graph that is cheap to evaluate.
//!
//! The graph only guides the choice of data, so it may be incomplete. It follows both arms of a branch and the first
//! iteration of a loop, and leaves out whatever passes through memory, calls or swizzles.

use std::collections::HashMap;

use itertools::Itertools;

use crate::ir::{
    Conversion, Expr, Kind, Num, Op, Program, Ptx, Scalar, Stmt, TypeRule, VarId, operand_type, walk_block,
};
use crate::reference::{Fault, apply, apply_ptx, convert, reinterpret};

/// The element `id * stride + offset` of a buffer parameter.
#[derive(Clone, Copy, PartialEq)]
pub struct Input {
    pub param: VarId,
    pub stride: u64,
    pub offset: u64,
}

#[derive(Clone, PartialEq)]
pub enum Operation {
    Input(Input),
    /// A parameter that is passed by value.
    Argument(VarId),
    Id,
    /// One value for all lanes, or one for each.
    Constant(Vec<u64>),
    /// An operation, and the type of its operands.
    Op(Op, Scalar),
    Ptx(Ptx),
    Convert(Scalar, Conversion),
    Reinterpret(Scalar),
}

pub struct Node {
    pub operation: Operation,
    pub ty: Num,
    pub args: Vec<usize>,
    /// The first input that the node depends on, if it depends on any.
    pub input: Option<usize>,
}

impl Node {
    /// The node's value, given the values of the earlier nodes. A leaf keeps its `own` value.
    pub fn evaluate(&self, values: &[u64], own: u64) -> Result<u64, Fault> {
        let [a, b, c] = [0, 1, 2].map(|at| self.args.get(at).map_or(0, |&arg| values[arg]));
        let is_set = |mask: u64| mask != 0;
        match self.operation {
            Operation::Input(_) | Operation::Argument(_) | Operation::Id | Operation::Constant(_) => Ok(own),
            Operation::Op(Op::Ternary, _) => Ok(if is_set(a) { b } else { c }),
            Operation::Op(Op::Select, _) => Ok(if is_set(c) { b } else { a }),
            Operation::Op(op, ty) => {
                let is_test = matches!(op.type_rule(), TypeRule::Compare | TypeRule::Logical | TypeRule::ToTruth);
                apply(op, ty, [a, b, c]).map(|it| if is_test && self.ty.is_vector() { it.wrapping_neg() } else { it })
            }
            Operation::Ptx(ref ptx) => apply_ptx(ptx, &self.args.iter().map(|&arg| values[arg]).collect_vec()),
            Operation::Convert(from, conversion) => convert(from, conversion, a),
            Operation::Reinterpret(from) => reinterpret(from, self.ty.scalar, a),
        }
    }
}

/// The nodes, each after its operands.
pub struct Graph<'a> {
    program: &'a Program,
    /// The buffer parameters whose contents may be changed, with their numbers of elements.
    inputs: &'a HashMap<VarId, u64>,
    items: u64,
    pub nodes: Vec<Node>,
    variables: HashMap<VarId, usize>,
    id: VarId,
}

impl<'a> Graph<'a> {
    /// The graph of the program's last function, a kernel in which the variable `id` holds the work-item's linear id.
    pub fn of(program: &'a Program, id: VarId, items: u64, inputs: &'a HashMap<VarId, u64>) -> Graph<'a> {
        let mut graph = Graph { program, inputs, items, nodes: Vec::new(), variables: HashMap::new(), id };
        let kernel = program.functions.last().expect("a case has a kernel");
        for &param in &kernel.params {
            let node = program.variables[param].ty.as_num().map(|ty| graph.add(Operation::Argument(param), ty, vec![]));
            graph.assign(param, node);
        }
        let node = graph.add(Operation::Id, Num::UINT, vec![]);
        graph.variables.insert(id, node);
        graph.block(&kernel.body);
        graph
    }

    fn add(&mut self, operation: Operation, ty: Num, args: Vec<usize>) -> usize {
        let own = matches!(operation, Operation::Input(_)).then_some(self.nodes.len());
        let input = own.or_else(|| args.iter().find_map(|&arg| self.nodes[arg].input));
        self.nodes.push(Node { operation, ty, args, input });
        self.nodes.len() - 1
    }

    fn assign(&mut self, var: VarId, value: Option<usize>) {
        match value.zip(self.program.variables[var].ty.as_num()) {
            _ if var == self.id => {}
            Some((value, ty)) => {
                let converted = self.converted(value, Conversion::plain(ty));
                self.variables.insert(var, converted);
            }
            None => _ = self.variables.remove(&var),
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            match stmt {
                Stmt::Let { var, init: Some(value) }
                | Stmt::Assign { place: Expr { kind: Kind::Var(var), .. }, op: None, value } => {
                    let value = self.expr(value);
                    self.assign(*var, value);
                }
                Stmt::Assign { place: place @ Expr { kind: Kind::Var(var), .. }, op: Some(op), value } => {
                    let value = self.expr(&place.clone().op(*op, value.clone()));
                    self.assign(*var, value);
                }
                Stmt::If { condition, then, otherwise } => self.branch(condition, [then, otherwise]),
                _ => {
                    stmt.exprs().for_each(|expr| _ = self.expr(expr));
                    stmt.blocks().into_iter().for_each(|inner| self.block(inner));
                    walk_block(std::slice::from_ref(stmt), &mut |inner| {
                        if let Stmt::Assign { place, .. } = inner {
                            place.root().into_iter().for_each(|var| self.assign(var, None));
                        }
                    });
                }
            }
        }
    }

    fn branch(&mut self, condition: &Expr, arms: [&[Stmt]; 2]) {
        let (condition, before) = (self.expr(condition), self.variables.clone());
        let [then, otherwise] = arms.map(|arm| {
            self.block(arm);
            std::mem::replace(&mut self.variables, before.clone())
        });
        for var in before.into_keys().sorted().filter(|var| then.get(var) != otherwise.get(var)) {
            let args: Option<Vec<usize>> =
                [condition, then.get(&var).copied(), otherwise.get(&var).copied()].into_iter().collect();
            let ty = self.program.variables[var].ty.as_num();
            let joined = args.zip(ty).map(|(args, ty)| self.add(Operation::Op(Op::Ternary, ty.scalar), ty, args));
            self.assign(var, joined);
        }
    }

    fn converted(&mut self, node: usize, conversion: Conversion) -> usize {
        let from = self.nodes[node].ty;
        if from == conversion.to {
            node
        } else {
            self.add(Operation::Convert(from.scalar, conversion), conversion.to, vec![node])
        }
    }

    /// The stride and the offset of an index that is `id * stride + offset`.
    fn affine(&self, index: &Expr) -> Option<(u64, u64)> {
        match (&index.kind, &index.args[..]) {
            (Kind::Var(var), _) if *var == self.id => Some((1, 0)),
            (Kind::Op(op @ (Op::Add | Op::Mul)), [left, Expr { kind: Kind::Literal(_, right), .. }]) => {
                let (stride, offset) = self.affine(left)?;
                let right = u64::from(u16::try_from(*right).ok()?);
                Some(if *op == Op::Add { (stride, offset + right) } else { (stride * right, offset * right) })
            }
            _ => None,
        }
    }

    fn load(&mut self, expr: &Expr) -> Option<usize> {
        let Kind::Var(param) = expr.args[0].kind else { return None };
        let length = *self.inputs.get(&param)?;
        let (stride, offset) =
            self.affine(&expr.args[1]).filter(|(stride, offset)| (self.items - 1) * stride + offset < length)?;
        let operation = Operation::Input(Input { param, stride, offset });
        let known = self.nodes.iter().position(|node| node.operation == operation);
        known.or_else(|| Some(self.add(operation, self.program.num_of(expr)?, vec![])))
    }

    fn expr(&mut self, expr: &Expr) -> Option<usize> {
        match expr.kind {
            Kind::Literal(scalar, bits) => {
                return Some(self.add(Operation::Constant(vec![bits]), scalar.with_lanes(1), vec![]));
            }
            Kind::Var(var) => return self.variables.get(&var).copied(),
            Kind::Index => return self.load(expr),
            Kind::Vector(ty) => {
                let lanes =
                    expr.args.iter().map(|arg| if let Kind::Literal(_, bits) = arg.kind { Some(bits) } else { None });
                return Some(self.add(Operation::Constant(lanes.collect::<Option<_>>()?), ty, vec![]));
            }
            _ => {}
        }
        // All operands are visited, even after one that is unknown.
        let args: Vec<usize> =
            expr.args.iter().map(|arg| self.expr(arg)).collect_vec().into_iter().collect::<Option<_>>()?;
        let types = args.iter().map(|&arg| self.nodes[arg].ty).collect_vec();
        let typed = types.iter().map(|&ty| crate::ir::Typed { ty: ty.into(), place: None }).collect_vec();
        let ty = self.program.rule(&expr.kind, &typed).ok()?.ty.as_num()?;
        Some(match expr.kind {
            Kind::Cast(to) => self.converted(args[0], Conversion::plain(to)),
            Kind::Convert(conversion) => self.converted(args[0], conversion),
            Kind::Reinterpret(_) => self.add(Operation::Reinterpret(types[0].scalar), ty, args),
            Kind::Ptx(ref ptx) => self.add(Operation::Ptx(ptx.clone()), ty, args),
            Kind::Op(op) if !matches!(op.type_rule(), TypeRule::Shuffle | TypeRule::Across) => {
                let common = operand_type(op, &types).scalar;
                let mut converted = |(at, arg): (usize, usize)| match op.is_builtin() || (op == Op::Ternary && at == 0)
                {
                    true => arg,
                    false => self.converted(arg, Conversion::plain(types[at].of(common))),
                };
                let args = args.into_iter().enumerate().map(&mut converted).collect();
                self.add(Operation::Op(op, common), ty, args)
            }
            _ => return None,
        })
    }
}
