//! The kernel of an `array-loops` case: a few loops over arrays, with trip counts around the unroll and vector widths.

use super::BYTES_PER_CASE;
use super::compose::Composer;
use super::family::{ARRAY_LOOPS, Choices, Family};
use super::lower::Value;
use super::outputs::Outputs;
use super::syntax::tokens;
use crate::case::{Case, Range};
use crate::generate::Feature;
use crate::generate::builder::Builder;
use crate::generate::interface::ArgSource;
use crate::ir::{Block, Expr, Kind, Num, Op, Scalar, Space, Stmt, Type};

const LOOPS: usize = 3;
/// Templates may access this many elements beyond those of their iterations.
pub const SPARE_ELEMENTS: u32 = 17;
/// The greatest value of `k`, a small offset that is known only at run time.
pub const MAX_OFFSET: u32 = 4;

/// The name, the element type and the writability of each array that a template for `scalar` can use.
pub fn arrays(scalar: Scalar) -> [(&'static str, Scalar, bool); 6] {
    let wide = Scalar::integer(2 * scalar.size(), scalar.is_signed());
    [
        ("a", scalar, false),
        ("b", scalar, false),
        ("d", scalar, true),
        ("e", wide, true),
        ("p", Scalar::UChar, false),
        ("q", Scalar::UChar, true),
    ]
}

impl Builder<'_> {
    pub fn array_loops_case(&mut self) -> Option<Case> {
        self.dice.reseed(BYTES_PER_CASE);
        let (items, group) = self.dice.pick(&[(4, 1), (4, 4), (8, 8), (6, 3)]);
        self.range = Range::one_dimensional(items, Some(group));
        let mut composer = Composer::new(self, true);
        let families = Some(composer.draw_families(&ARRAY_LOOPS, 3 * LOOPS as u32)).filter(|it| !it.is_empty())?;
        let (mut body, mut outputs) = (Block::new(), Outputs::default());
        composer.builder.begin_kernel(&mut body);
        let add = |family: &&'static Family| {
            let result = composer.attempt(&mut body, |composer, out| composer.array_loop(out, family));
            result
                .map(|value| value.into_iter().for_each(|it| outputs.store(composer.builder, &mut body, it)))
                .is_some()
        };
        let added: Vec<&Family> = families.into_iter().filter(add).take(LOOPS).collect();
        added.first()?;
        self.families.extend(added.iter().map(|family| family.name.as_str()));
        self.used.insert(Feature::ArrayLoops);
        // Without `restrict`, a vectoriser has to test for overlap at run time.
        if self.permits(Feature::Restrict) && self.dice.chance(40) {
            for param in &self.params {
                let variable = &mut self.program.variables[param.var];
                variable.restrict = variable.ty.as_pointer().is_some();
            }
        }
        self.end_kernel("k", body, None);
        Some(self.finish_case())
    }
}

impl Composer<'_, '_> {
    /// Adds one form of `family`, and returns its result, if it has one.
    fn array_loop(&mut self, out: &mut Block, family: &'static Family) -> Option<Option<Value>> {
        let ty = self.scalar_for(family).with_lanes(1);
        let text = &family.forms[self.builder.dice.index(family.forms.len())];
        let (words, mut choices) = (tokens(text), Choices::default());
        let (trips, max_trips) = self.trip_count();
        let offset = self.builder.opaque(self.counter_type.scalar, 0, MAX_OFFSET.into());
        let id = self.builder.frame.id.clone()?;
        let own = self.builder.buffer(ty, ArgSource::Input(self.builder.items())).index(id);
        self.leaves = vec![self.builder.temporary(out, ty, own), self.builder.parameter(ty, ArgSource::Value)];
        self.builder.dice.shuffle(&mut self.leaves);
        let mut names = vec![("x", self.leaves[0].clone()), ("y", self.leaves[1].clone()), ("k", offset)];
        names.push(("n", self.stored(out, trips)));

        let (length, mut copies_back) = (family.stride.unwrap_or(1) * max_trips + SPARE_ELEMENTS, Block::new());
        for (name, scalar, is_written) in arrays(ty.scalar).into_iter().filter(|(name, ..)| words.contains(name)) {
            let array = self.array(out, &mut copies_back, scalar, length, is_written);
            if name == "d" && words.contains(&"bytes") {
                names.push(("bytes", Kind::Bytes.of([array.clone().index(Expr::int(0)).address()])));
            }
            names.push((name, array));
        }
        let template = choices.parse(text, &mut self.builder.dice);
        let mut instance = self.instance(family, &mut choices, ty)?;
        instance.names = names.into_iter().map(|(name, expr)| (name.into(), expr)).collect();
        let result = instance.template(&template, out)?;
        let result = result
            .map(|it| if let Value::Number(value, ty) = it { Value::Number(self.stored(out, value), ty) } else { it });
        out.extend(copies_back);
        Some(result)
    }

    /// Returns a trip count that is a literal, uniform, or different for each work-item, and its greatest value.
    fn trip_count(&mut self) -> (Expr, u32) {
        let (builder, counter) = (&mut *self.builder, self.counter_type);
        let (width, ty) =
            (builder.dice.pick(&[4, 8, 16, 32, 8, 16, 64]), builder.dice.pick(&[counter, counter, Num::INT]));
        let most = width + builder.dice.pick(&[1, 1, 3, width / 2 + 1]);
        let trips = match builder.dice.below(4) {
            0 => Expr::number(ty, builder.dice.pick(&[width, width - 1, most]).into()),
            1 => {
                let id = builder.frame.id.clone().expect("this is a kernel");
                builder
                    .opaque(ty.scalar, (width - 1).into(), most.into())
                    .op(Op::Sub, id.op(Op::And, Expr::int(3)))
                    .cast(ty)
            }
            2 => builder.opaque(ty.scalar, 0, most.into()),
            _ => builder.opaque(ty.scalar, (width - 1).into(), most.into()),
        };
        (trips, most)
    }

    /// Returns the work-item's slice of a new buffer, or a copy of that slice in private or local memory. `copies_back`
    /// gets the loop that writes such a copy to the buffer.
    fn array(
        &mut self,
        out: &mut Block,
        copies_back: &mut Block,
        scalar: Scalar,
        length: u32,
        is_written: bool,
    ) -> Expr {
        let builder = &mut *self.builder;
        let (id, items) = (builder.frame.id.clone().expect("this is a kernel"), builder.items());
        let source = if is_written { ArgSource::InOut(items * length) } else { ArgSource::Input(items * length) };
        let start = id.op(Op::Mul, Expr::uint(length));
        let own = Kind::Offset.of([builder.buffer(scalar, source), start.clone()]);
        let slice = builder.temporary(out, Type::from(scalar).pointer(Space::Global, !is_written), own);
        let is_small = length * scalar.size() <= 320;
        let copy = if is_small && builder.sometimes(Feature::Arrays, 30) {
            let var = builder.program.declare(Type::from(scalar).array(length), Space::Private);
            out.push(Stmt::Let { var, init: None });
            Expr::var(var)
        } else if is_small && builder.sometimes(Feature::LocalMemory, 30) {
            let own = builder.local_array(scalar, items * length).index(start).address();
            builder.temporary(out, Type::from(scalar).pointer(Space::Local, false), own)
        } else {
            return slice;
        };
        for (block, to, from) in
            [(out, &copy, &slice), (copies_back, &slice, &copy)].into_iter().take(1 + usize::from(is_written))
        {
            let mut init = Block::new();
            let at = builder.temporary(&mut init, Num::INT, Expr::int(0));
            let body = vec![Stmt::set(to.clone().index(at.clone()), from.clone().index(at.clone()))];
            let (condition, step) = (at.clone().op(Op::Lt, Expr::int(length)), Stmt::update(at, Op::Add, Expr::int(1)));
            block.push(Stmt::for_loop(init.remove(0), condition, step, body));
        }
        copy
    }
}
