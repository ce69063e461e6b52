//! Instantiates families, and nests them in each other.

use itertools::Itertools;

use super::constants::Constants;
use super::family::{Choices, FOLDS, Family, MODIFIERS};
use super::lower::{Instance, Value};
use super::syntax::{Template, tokens};
use crate::generate::Feature;
use crate::generate::builder::Builder;
use crate::ir::{Block, Expr, Kind, Num, Op, Scalar, VarId};

pub const OPERANDS: [&str; 4] = ["x", "y", "z", "w"];
/// A form can be ill-typed at the type that is wanted, so several are tried.
const TRIES: usize = 6;
const MAX_HOLE_DEPTH: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Variant {
    Exact,
    ListedMiss,
    Perturbed,
}

#[derive(Clone, Copy)]
enum Operand {
    Leaf,
    Constant,
    Modified,
    Nested,
}

pub struct Composer<'b, 'a> {
    pub builder: &'b mut Builder<'a>,
    /// The scalar types that the case may use.
    pub scalars: Vec<Scalar>,
    /// The few families that this case combines.
    pub pool: Vec<&'static Family>,
    /// The values that are in scope, and that operands are made from.
    pub leaves: Vec<Expr>,
    pub counter_type: Num,
    /// How many `f(…)` holes are being filled.
    pub hole_depth: u32,
    /// The instructions that the case mixes with its families, if it has inline PTX.
    pub assembly: Option<super::assembly::Assembly>,
}

/// The variable that `expr` reads, if `expr` does nothing but convert it.
fn leaf_variable(expr: &Expr) -> Option<VarId> {
    if matches!(expr.kind, Kind::Cast(_) | Kind::Convert(_)) { leaf_variable(&expr.args[0]) } else { expr.root() }
}

impl<'b, 'a> Composer<'b, 'a> {
    pub fn new(builder: &'b mut Builder<'a>, has_floats: bool) -> Composer<'b, 'a> {
        let floats = [
            (Feature::Floats, Scalar::Float, 100),
            (Feature::Doubles, Scalar::Double, 25),
            (Feature::HalfArithmetic, Scalar::Half, 12),
        ];
        let mut scalars = Scalar::INTEGERS.to_vec();
        for (feature, scalar, percent) in floats {
            let drawn = builder.dice.chance(percent);
            scalars.extend(
                (has_floats && builder.permits(Feature::Floats) && builder.selection.wants(feature).unwrap_or(drawn))
                    .then_some(scalar),
            );
        }
        let counters =
            [Scalar::Int, Scalar::Int, Scalar::UInt, Scalar::Long, Scalar::ULong, Scalar::Short, Scalar::UChar];
        let counter_type = if builder.permits(Feature::LoopMixes) { builder.dice.pick(&counters) } else { Scalar::Int };
        let mut composer = Composer {
            builder,
            scalars,
            pool: Vec::new(),
            leaves: Vec::new(),
            counter_type: counter_type.with_lanes(1),
            hole_depth: 0,
            assembly: None,
        };
        let count = composer.builder.dice.between(4, 14);
        composer.pool = composer.draw_families(&FOLDS, count);
        composer
    }

    /// Draws `count` families of `table`. If the user has named some of them, no others are drawn.
    pub fn draw_families(&mut self, table: &'static [Family], count: u32) -> Vec<&'static Family> {
        let selection = self.builder.selection;
        let usable =
            table.iter().filter(|it| selection.allows(&it.name) && self.scalars.iter().any(|&ty| it.takes(ty)));
        let (named, others): (Vec<_>, Vec<_>) = usable.partition(|it| selection.favours(&it.name));
        let offered = if named.is_empty() { others } else { named };
        (0..count).filter_map(|_| self.builder.dice.maybe_pick(&offered)).collect()
    }

    /// Draws one of the types that `family` takes. GPUs compute in 32 bits, so most rules are for that width.
    pub fn scalar_for(&mut self, family: &Family) -> Scalar {
        let weight = |scalar: Scalar| if scalar.size() == 4 { 5 } else { 2 };
        let table = self.scalars.iter().filter(|&&it| family.takes(it)).map(|&it| (weight(it), it)).collect_vec();
        self.builder.dice.weighted(&table)
    }

    /// Runs `build`, and takes back what it has declared if it fails.
    pub fn attempt<T>(&mut self, out: &mut Block, build: impl FnOnce(&mut Self, &mut Block) -> Option<T>) -> Option<T> {
        let builder = &self.builder;
        let before =
            (out.len(), builder.program.variables.len(), builder.params.len(), builder.local_declarations.len());
        let built = build(self, out);
        if built.is_none() {
            out.truncate(before.0);
            self.builder.program.variables.truncate(before.1);
            self.builder.params.truncate(before.2);
            self.builder.local_declarations.truncate(before.3);
        }
        built
    }

    /// Draws the constants of `family` for an instance of type `ty`.
    pub fn instance(
        &mut self,
        family: &'static Family,
        choices: &mut Choices,
        ty: Num,
    ) -> Option<Instance<'_, 'b, 'a>> {
        let dice = &mut self.builder.dice;
        let definitions = choices.parse(&family.constants, dice);
        // Compilers fold splat constants and other vector constants by different rules.
        let lanes = if dice.chance(30) { ty.lanes } else { 1 };
        let constants = (0..lanes).map(|_| Constants::draw(&definitions, ty.scalar, dice)).collect::<Option<_>>()?;
        Some(Instance { composer: self, ty, constants, names: Vec::new() })
    }

    /// Draws a form of `family`, or a near miss. Also returns the text from which that was made.
    fn template(&mut self, family: &'static Family, choices: &mut Choices) -> (Template, &'static str) {
        let dice = &mut self.builder.dice;
        let listed = family.misses.len().min(3) as u32;
        let variant = dice.weighted(&[(5, Variant::Exact), (2 * listed, Variant::ListedMiss), (2, Variant::Perturbed)]);
        let texts = if variant == Variant::ListedMiss { &family.misses } else { &family.forms };
        let text = &texts[dice.index(texts.len())];
        let mut template = choices.parse(text, dice);
        template.commute(dice);
        if variant == Variant::Perturbed {
            template.perturb(dice);
        }
        (template, text)
    }

    /// Applies `family` to the `given` operands, and to new ones that are nested at most `depth` deep.
    fn apply(
        &mut self,
        out: &mut Block,
        family: &'static Family,
        ty: Num,
        given: &[Expr],
        depth: u32,
    ) -> Option<Value> {
        let mut choices = Choices::default();
        let (template, text) = self.template(family, &mut choices);
        let words = tokens(text);
        let count = OPERANDS.iter().rposition(|name| words.contains(name)).unwrap_or(0) + 1;
        let types = vec![ty; count];
        let operands = self.operands(out, &types, given, depth)?;
        let mut instance = self.instance(family, &mut choices, ty)?;
        instance.names = OPERANDS.iter().map(|&name| name.into()).zip(operands).collect();
        instance.template(&template, out)?
    }

    /// Returns operands of `types`. The `given` values stand at random places among them, as far as there is room.
    pub fn operands(&mut self, out: &mut Block, types: &[Num], given: &[Expr], depth: u32) -> Option<Vec<Expr>> {
        let first = if self.builder.dice.chance(30) { self.builder.dice.index(types.len()) } else { 0 };
        let (mut operands, mut roots) = (Vec::new(), given.iter().map(leaf_variable).collect_vec());
        for (at, &ty) in types.iter().enumerate() {
            let operand = match given.get((at + types.len() - first) % types.len()) {
                Some(value) => Value::Number(value.clone(), self.builder.num_of(value)).converted(ty)?,
                None => self.operand(out, ty, depth, at > 0).or_else(|| {
                    // Equal operands make most families trivial.
                    let unused = self.leaves.iter().filter(|it| !roots.contains(&leaf_variable(it))).collect_vec();
                    let leaf = self.builder.dice.maybe_pick(&unused).cloned();
                    leaf.map(|it| self.builder.convert_to(it, ty)).or_else(|| self.leaf(ty))
                })?,
            };
            roots.push(leaf_variable(&operand));
            operands.push(self.stored(out, operand));
        }
        Some(operands)
    }

    /// Returns a variable or a constant that has the value of `expr`.
    pub fn stored(&mut self, out: &mut Block, expr: Expr) -> Expr {
        let is_simple = matches!(expr.kind, Kind::Var(_)) || expr.is_constant();
        if is_simple { expr } else { self.builder.temporary(out, self.builder.num_of(&expr), expr) }
    }

    pub fn leaf(&mut self, ty: Num) -> Option<Expr> {
        let leaf = self.builder.dice.maybe_pick(&self.leaves)?;
        Some(self.builder.convert_to(leaf, ty))
    }

    /// Returns an operand that is more than a leaf, or `None` if a leaf is to be used.
    fn operand(&mut self, out: &mut Block, ty: Num, depth: u32, may_be_constant: bool) -> Option<Expr> {
        let table = [
            (12, Operand::Leaf),
            (u32::from(may_be_constant), Operand::Constant),
            (4 * depth.min(1), Operand::Modified),
            (2 * depth.min(1), Operand::Nested),
        ];
        let value = match self.builder.dice.weighted(&table) {
            Operand::Leaf => None,
            Operand::Constant => return Some(Expr::constant(ty, &[self.builder.dice.value(ty.scalar)])),
            Operand::Modified => self.modified(out, ty, &[], depth - 1),
            Operand::Nested => self.fold(out, ty, &[], depth - 1),
        };
        self.as_type(value?, ty)
    }

    /// Converts a family's result to `ty`. A truth value is often turned into a mask, or selects between two leaves.
    pub fn as_type(&mut self, value: Value, ty: Num) -> Option<Expr> {
        match (value, self.builder.dice.below(3)) {
            (truth @ Value::Truth(..), 1) => Some(self.builder.convert_to(Op::Negate.of([truth.converted(ty)?]), ty)),
            (truth @ Value::Truth(..), 2) => {
                let selected = Op::Ternary.of([truth.mask(ty)?, self.leaf(ty)?, self.leaf(ty)?]);
                Some(self.builder.convert_to(selected, ty))
            }
            (Value::Number(value, _), _) => Some(self.builder.convert_to(value, ty)),
            (other, _) => other.converted(ty),
        }
    }

    fn apply_any(
        &mut self,
        out: &mut Block,
        families: &[&'static Family],
        ty: Num,
        given: &[Expr],
        depth: u32,
    ) -> Option<(Value, &'static Family)> {
        let fitting = families.iter().copied().filter(|it| it.takes(ty.scalar)).collect_vec();
        (0..TRIES).find_map(|_| {
            let family = self.builder.dice.maybe_pick(&fitting)?;
            self.attempt(out, |composer, out| composer.apply(out, family, ty, given, depth))
                .map(|value| (value, family))
        })
    }

    pub fn modified(&mut self, out: &mut Block, ty: Num, given: &[Expr], depth: u32) -> Option<Value> {
        self.apply_any(out, &MODIFIERS.iter().collect_vec(), ty, given, depth).map(|(value, _)| value)
    }

    /// Applies a family of the pool, or a PTX instruction. If no family takes `ty`, a modifier stands in for it.
    pub fn fold(&mut self, out: &mut Block, ty: Num, given: &[Expr], depth: u32) -> Option<Value> {
        if let Some(value) = self.attempt(out, |composer, out| composer.instruction(out, ty, given, depth)) {
            return Some(value);
        }
        let Some((value, family)) = self.apply_any(out, &self.pool.clone(), ty, given, depth) else {
            return self.modified(out, ty, given, depth);
        };
        self.builder.families.insert(&family.name);
        Some(value)
    }

    /// Returns the value of `f(first, second)` in a template: some family, applied to those operands.
    pub fn fill_hole(&mut self, out: &mut Block, ty: Num, operands: Vec<Expr>) -> Option<Expr> {
        self.hole_depth += 1;
        let value = (self.hole_depth <= MAX_HOLE_DEPTH).then(|| match self.builder.dice.chance(40) {
            true => self.modified(out, ty, &operands, 0),
            false => self.fold(out, ty, &operands, 0),
        });
        self.hole_depth -= 1;
        let filled = value.flatten().and_then(|value| self.as_type(value, ty));
        filled.or_else(|| Some(self.builder.convert_to(Op::Sub.of(operands), ty)))
    }
}
