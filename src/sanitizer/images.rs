//! Checks that a kernel stays inside a 2D image, wherever no addressing mode says what lies outside.

use itertools::Itertools;
use regex::{Regex, regex};

use super::operations::{Check, demangled};
use super::syntax::{Instruction, arguments, split_outside_brackets};
use super::{Rewriter, Severity};
use crate::case::Arg;
use crate::ir::Addressing;

fn sampler_literal() -> &'static Regex {
    regex!(r"@__translate_sampler_initializer\(i32 (?:noundef )?(\d+)\)")
}

/// For each sampler literal in `text`, whether it has `CLK_ADDRESS_NONE` and coordinates that are not normalized.
fn unaddressed_literals(text: &str) -> impl Iterator<Item = bool> {
    sampler_literal().captures_iter(text).map(|literal| literal[1].parse().is_ok_and(|bits: u32| bits & 0xF == 0))
}

impl Rewriter<'_> {
    /// For each sampler that `value` can be, whether it leaves the outside of an image undefined.
    fn unaddressed_samplers(&self, value: &str, function: &[Instruction]) -> Vec<bool> {
        let definition = function.iter().find(|it| it.result == Some(value)).map_or("", |it| it.rest);
        if sampler_literal().is_match(definition) {
            return unaddressed_literals(definition).collect();
        }
        let passed = self.case.launches().flat_map(|launch| &launch.args).filter_map(|arg| match arg {
            Arg::Sampler(it) => Some(it.addressing == Addressing::None && !it.normalized),
            _ => None,
        });
        unaddressed_literals(self.module).chain(passed).collect()
    }

    pub(super) fn image_check_for(&mut self, instruction: &Instruction, function: &[Instruction]) -> Option<Check> {
        let (name, parameters) = demangled(instruction.callee()?)?;
        let (kind, arguments) =
            (parameters.get(..16).filter(|it| it.starts_with("14ocl_image2d_"))?, arguments(instruction.rest));
        let is_write = name.starts_with("write_image");
        let (coordinates, samplers) = match &arguments[..] {
            _ if !is_write && !name.starts_with("read_image") => return None,
            [_, sampler, coordinates] if !is_write => {
                (coordinates, self.unaddressed_samplers(sampler.value(), function))
            }
            _ => (arguments.get(1)?, vec![true]),
        };
        samplers.contains(&true).then_some(())?;
        let (image, ty, size) = (arguments[0].ty(), coordinates.ty(), format!("_Z13get_image_dim{kind}"));
        self.declarations.insert(size.clone(), format!("declare spir_func <2 x i32> @{size}({image})"));
        let outside = match ty.as_str() {
            "<2 x i32>" => "%outside = icmp uge <2 x i32> %b, %size",
            _ => {
                "%end = sitofp <2 x i32> %size to <2 x float>\n%x = fcmp ult <2 x float> %b, zeroinitializer\n\
                 %y = fcmp uge <2 x float> %b, %end\n%outside = or <2 x i1> %x, %y"
            }
        };
        let condition = format!("%size = call spir_func <2 x i32> @{size}({image} %a)\n{outside}");
        let either = "%x.is = extractelement <2 x i1> %outside, i32 0\n%y.is = extractelement <2 x i1> %outside, i32 1";
        // If the sampler may have an addressing mode after all, the pixel is kept, so that the check proves nothing.
        let result =
            split_outside_brackets(instruction.rest, ' ').into_iter().take_while(|word| !word.starts_with('@')).last();
        let result = result.filter(|_| !is_write && samplers.iter().all_equal()).map(String::from);
        let (what, severity) = match is_write {
            true => ("a write outside an image", Severity::Undefined),
            false => ("a read outside an image, without an addressing mode", Severity::Unspecified),
        };
        Some(Check {
            what,
            severity,
            operands: vec![arguments[0].0.into(), coordinates.0.into()],
            result,
            condition: format!("{condition}\n{either}\n%bad = or i1 %x.is, %y.is"),
            shape: "i1".into(),
        })
    }
}
