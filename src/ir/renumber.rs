//! Renumbers a program's records, variables and functions, to drop unused ones or to join two programs.

use indexmap::IndexSet;

use super::{Expr, Kind, Program, Stmt, Type, walk_block};

impl Program {
    /// Appends `other`, and adds `prefix` to the names of its kernels.
    pub fn append(&mut self, mut other: Program, prefix: &str) {
        let (records, variables, functions) = (self.records.len(), self.variables.len(), self.functions.len());
        other.renumber(|id| id + records, |id| id + variables, |id| id + functions);
        for kernel in other.functions.iter_mut().filter_map(|function| function.kernel.as_mut()) {
            kernel.name.insert_str(0, prefix);
        }
        self.records.append(&mut other.records);
        self.variables.append(&mut other.variables);
        self.globals.append(&mut other.globals);
        self.functions.append(&mut other.functions);
    }

    /// Drops the helpers, globals, variables and records that no kernel reaches.
    pub fn compact(&mut self) {
        let mut functions = IndexSet::new();
        let mut variables = IndexSet::new();
        for (id, function) in self.functions.iter().enumerate().rev() {
            if function.kernel.is_none() && !functions.contains(&id) {
                continue;
            }
            functions.insert(id);
            variables.extend(&function.params);
            walk_block(&function.body, &mut |stmt| {
                if let Stmt::Let { var, .. } = stmt {
                    variables.insert(*var);
                }
                for expr in stmt.exprs() {
                    expr.walk(&mut |node| match node.kind {
                        Kind::Var(var) => _ = variables.insert(var),
                        Kind::Call(callee) => _ = functions.insert(callee),
                        _ => {}
                    });
                }
            });
        }
        for global in self.globals.iter().rev() {
            if variables.contains(&global.var) {
                global
                    .init
                    .walk(&mut |node| variables.extend(if let Kind::Var(var) = node.kind { Some(var) } else { None }));
            }
        }
        functions.sort();
        self.functions = select(&self.functions, &functions);
        self.globals.retain(|global| variables.contains(&global.var));
        self.variables = select(&self.variables, &variables);

        let record_of = |ty: &Type| if let Type::Record(id) = ty.innermost() { Some(*id) } else { None };
        let results = self.functions.iter().map(|function| &function.result);
        let mut records: IndexSet<usize> =
            self.variables.iter().map(|var| &var.ty).chain(results).filter_map(record_of).collect();
        for (id, record) in self.records.iter().enumerate().rev() {
            if records.contains(&id) {
                records.extend(record.fields.iter().filter_map(record_of));
            }
        }
        records.sort();
        self.records = select(&self.records, &records);

        let new_id = |kept: &IndexSet<usize>, id: usize| kept.get_index_of(&id).expect("every reachable item was kept");
        self.renumber(|id| new_id(&records, id), |id| new_id(&variables, id), |id| new_id(&functions, id));
    }

    fn renumber(
        &mut self,
        record: impl Fn(usize) -> usize,
        variable: impl Fn(usize) -> usize,
        function: impl Fn(usize) -> usize,
    ) {
        let fields = self.records.iter_mut().flat_map(|record| &mut record.fields);
        let results = self.functions.iter_mut().map(|function| &mut function.result);
        for ty in fields.chain(results).chain(self.variables.iter_mut().map(|var| &mut var.ty)) {
            if let Type::Record(id) = ty.innermost_mut() {
                *id = record(*id);
            }
        }
        let params = self.functions.iter_mut().flat_map(|function| &mut function.params);
        params.chain(self.globals.iter_mut().map(|global| &mut global.var)).for_each(|id| *id = variable(*id));
        self.edit_statements(|stmt| {
            if let Stmt::Let { var, .. } = stmt {
                *var = variable(*var);
            }
        });
        let mut renumber = |expr: &mut Expr| match &mut expr.kind {
            Kind::Var(id) => *id = variable(*id),
            Kind::Call(id) => *id = function(*id),
            _ => {}
        };
        self.globals.iter_mut().for_each(|global| global.init.walk_mut(&mut renumber));
        self.edit_expressions(renumber);
    }
}

fn select<T: Clone>(items: &[T], kept: &IndexSet<usize>) -> Vec<T> {
    kept.iter().map(|&id| items[id].clone()).collect()
}
