//! The forms of a case that is printed straight as SPIR-V, and the constant expressions that specialisation needs.

use strum::VariantArray;

use super::builder::Builder;
use super::dice::Dice;
use crate::emit::print_module;
use crate::ir::{Block, Program, SpirvForm, SpirvForms};

/// Draws the forms of one case. Most cases have few, so that one form that a driver refuses hides little else.
pub fn draw_forms(dice: &mut Dice, is_specialised: bool) -> SpirvForms {
    let percent = dice.pick(&[6, 12, 12, 25, 50]);
    let is_drawn = |form: &SpirvForm| match form {
        SpirvForm::SpecConstants => is_specialised,
        SpirvForm::SpecConstantOp | SpirvForm::SetSpecConstants => is_specialised && dice.chance(65),
        _ if form.is_specialisation() => is_specialised && dice.chance(30),
        _ if form.is_version() => dice.chance(7),
        SpirvForm::Phis | SpirvForm::SeveralReturns => dice.chance(60),
        // Few kernels have anything that these apply to.
        SpirvForm::VectorTimesScalar | SpirvForm::ScalarSelect | SpirvForm::NarrowSwitch | SpirvForm::BitCount => {
            dice.chance(50)
        }
        _ => dice.chance(percent),
    };
    SpirvForm::VARIANTS.iter().copied().filter(is_drawn).collect()
}

/// Gives the kernels of `program` those of `forms` that find something to apply to.
pub fn apply_forms(program: &mut Program, forms: &SpirvForms) {
    program.edit_spirv_forms(|own| own.clone_from(forms));
    let used = print_module(program).used_forms;
    program.edit_spirv_forms(|own| own.clone_from(&used));
}

impl Builder<'_> {
    /// Declares a variable whose value is computed from literals alone.
    pub fn constant_expression(&mut self, out: &mut Block) -> Option<()> {
        let (ty, depth) = (self.num(), self.dice.between(1, 2));
        let recent = std::mem::take(&mut self.frame.recent);
        self.literals_only = true;
        let value = self.exact_expr(ty, depth);
        (self.literals_only, self.frame.recent) = (false, recent);
        self.bind_result(out, ty, value);
        Some(())
    }
}
