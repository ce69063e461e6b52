//! Lowers a template's statements to IR.

use itertools::Itertools;

use super::lower::{Instance, Value};
use super::syntax::{Step, Template, Term};
use crate::generate::Feature;
use crate::ir::{Arm, Block, Expr, Loop, LoopKind, Num, Stmt};

impl Instance<'_, '_, '_> {
    /// Adds the statements of `template` to `out`, and returns its result, if it has one.
    pub fn template(&mut self, template: &Template, out: &mut Block) -> Option<Option<Value>> {
        let outer = self.names.len();
        template.steps.iter().try_for_each(|step| self.step(step, out))?;
        let result = template.result.as_ref().map_or(Some(None), |result| self.term(result, out).map(Some));
        self.names.truncate(outer);
        result
    }

    fn block(&mut self, steps: &[Step]) -> Option<Block> {
        let (outer, mut block) = (self.names.len(), Block::new());
        steps.iter().try_for_each(|step| self.step(step, &mut block))?;
        self.names.truncate(outer);
        Some(block)
    }

    fn step(&mut self, step: &Step, out: &mut Block) -> Option<()> {
        let stmt = match step {
            Step::Assign(place, value) => return self.assignment(place, value, out),
            Step::If { condition, then, otherwise } => Stmt::If {
                condition: self.term(condition, out)?.mask(Num::INT)?,
                then: self.block(then)?,
                otherwise: self.block(otherwise)?,
            },
            Step::Loop { init, condition, step, body } => self.loop_statement(init, condition, step, body)?,
            Step::Switch(value, arms) => self.switch(value, arms, out)?,
            Step::Break => Stmt::Break,
            Step::Continue => Stmt::Continue,
        };
        out.push(stmt);
        Some(())
    }

    /// The first assignment to a name declares a variable of the value's type. `i` and `j` are counters.
    fn assignment(&mut self, place: &Term, value: &Term, out: &mut Block) -> Option<()> {
        let value = self.term(value, out)?;
        match place {
            Term::Name(name) if self.named(name).is_none() => {
                let is_counter = name == "i" || name == "j";
                let ty = if is_counter {
                    self.composer.counter_type
                } else {
                    self.common_type(std::slice::from_ref(&value))
                };
                let variable = self.composer.builder.temporary(out, ty, value.converted(ty)?);
                self.names.push((name.clone(), variable));
            }
            _ => {
                let Value::Number(place, ty) = self.term(place, out)? else { return None };
                out.push(Stmt::set(place, value.converted(ty)?));
            }
        }
        Some(())
    }

    fn loop_statement(&mut self, init: &[Step], test: &Term, step: &[Step], body: &[Step]) -> Option<Stmt> {
        let (outer, mut header) = (self.names.len(), Block::new());
        init.iter().try_for_each(|init| self.step(init, &mut header))?;
        let condition = self.term(test, &mut header)?.mask(Num::INT)?;
        let (step_block, body) = (self.block(step)?, self.block(body)?);
        self.names.truncate(outer);
        let builder = &mut self.composer.builder;
        // A header has no room for the temporaries of a tall expression.
        let fits = header.len() == init.len() && step_block.len() == step.len();
        let unroll = builder.sometimes(Feature::Hints, 50).then(|| builder.dice.pick(&[1, 2, 3, 4, 8]));
        let looped = Loop { kind: LoopKind::For, init: header, step: step_block, condition, body, unroll };
        (fits && builder.permits(Feature::Loops)).then_some(Stmt::Loop(looped))
    }

    fn switch(&mut self, value: &Term, arms: &[(Option<Term>, Vec<Step>)], out: &mut Block) -> Option<Stmt> {
        let (value, ty): (Expr, Num) = match self.term(value, out)? {
            Value::Number(value, ty) if ty.is_integer_scalar() => (value, ty),
            _ => return None,
        };
        let mut lowered = Vec::new();
        for (label, body) in arms {
            let label = label.as_ref().map_or(Some(None), |label| self.uniform_constant(label).map(Some))?;
            let label =
                label.map(|it| i64::try_from(ty.scalar.to_integer(ty.scalar.wrap(it as u64)))).transpose().ok()?;
            lowered.push(Arm { label, body: self.block(body)? });
        }
        let is_valid =
            lowered.iter().map(|arm| arm.label).all_unique() && self.composer.builder.permits(Feature::Switch);
        is_valid.then_some(Stmt::Switch { value, arms: lowered })
    }
}
