//! `printf`, with its flags, widths and precisions.

use itertools::Itertools;

use super::Feature;
use super::builder::Builder;
use crate::ir::{Block, Expr, Kind, Num, Op, Scalar, Specifier, Stmt};

#[derive(Clone, Copy)]
enum Item {
    Number,
    Float,
    Character,
    Text,
}

impl Builder<'_> {
    pub fn print(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.id.clone().filter(|_| self.frame.max_executions <= 8)?;
        self.uses(Feature::Printf);
        let (format, operands): (Vec<_>, Vec<_>) = (0..self.dice.between(1, 3)).map(|_| self.printed_item(&id)).unzip();
        let (call, mut body) = (Kind::Print(format).of(operands.into_iter().flatten().collect_vec()), Block::new());
        if self.dice.chance(30) {
            let status = self.temporary(&mut body, Num::INT, call);
            self.add_to_checksum(&mut body, status);
        } else {
            body.push(Stmt::Do(call));
        }
        // The output of several work-items may be interleaved, and is judged less strictly.
        let guard = if self.dice.chance(10) { Op::Lt.of([id, Expr::int(4)]) } else { Op::Eq.of([id, Expr::int(0)]) };
        out.push(Stmt::if_then(guard, body));
        Some(())
    }

    fn printed_item(&mut self, id: &Expr) -> (Specifier, Option<Expr>) {
        let drawn = self.num();
        let floats = 3 * u32::from(self.permits(Feature::Floats));
        let table = [(8, Item::Number), (floats, Item::Float), (1, Item::Character), (2, Item::Text)];
        let (letters, operand) = match self.dice.weighted(&table) {
            Item::Number if !drawn.scalar.is_float() => {
                (if drawn.scalar.is_signed() { "ddi" } else { "uoxX" }, Some(self.exact_expr(drawn, 1)))
            }
            Item::Number | Item::Float => {
                let ty = drawn.of(drawn.scalar.max(Scalar::Float));
                let mut lane = || {
                    ty.scalar.float_bits(
                        (f64::from(self.dice.below(8000)) - 2000.0) / self.dice.pick(&[4.0, 64.0, 2.0, 8.0]),
                    )
                };
                ("ffFeEgG", Some(Expr::constant(ty, &(0..ty.lanes).map(|_| lane()).collect_vec())))
            }
            Item::Character => {
                ("c", Some(id.clone().op(Op::Add, Expr::int(self.dice.between(33, 120))).cast(Num::INT)))
            }
            Item::Text => ("sss%", None),
        };
        let (letter, ty) = (self.dice.pick(&letters.chars().collect_vec()), operand.as_ref().map(|it| self.num_of(it)));
        let text = if letter == 's' { self.dice.pick(&["word", "two words", "", "100%"]) } else { "" };
        let mut specifier = Specifier { letter, text: text.into(), ..Specifier::default() };
        for change in ["-", "+", " ", "#", "0", "width", "precision"] {
            let mut changed = specifier.clone();
            match change {
                "width" => changed.width = self.dice.chance(45).then(|| self.dice.between(1, 14) as u8),
                "precision" => changed.precision = self.dice.chance(35).then(|| self.dice.below(8) as u8),
                flag => changed.flags.extend(self.dice.chance(15).then_some(flag)),
            }
            if changed.fits(ty) {
                specifier = changed;
            }
        }
        (specifier, operand)
    }
}
