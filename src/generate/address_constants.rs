//! Program-scope variables whose initialisers hold addresses: alone, in tables and in nested structs, of data in the same or
//! another address space, and of other pointers.

use itertools::Itertools;

use super::Feature;
use super::builder::{Binding, Builder};
use crate::ir::{Block, Expr, Global, Kind, Record, Scalar, Space, Type};

/// A program-scope variable, and the places in it that all have one type.
struct Holder {
    variable: Expr,
    ty: Type,
    places: Vec<Expr>,
}

impl Builder<'_> {
    fn program_scope_space(&mut self) -> Space {
        if self.sometimes(Feature::ProgramGlobals, 60) { Space::Global } else { Space::Constant }
    }

    pub fn address_constants(&mut self, out: &mut Block) {
        let (element, length) = (self.data_type(32, 1).innermost().clone(), self.dice.pick(&[2, 4, 5, 1]));
        let (array, reach, space) =
            (element.clone().array(length), self.dice.between(1, length), self.program_scope_space());
        // Each address is followed by at least `reach` elements.
        let mut places = Vec::new();
        for _ in 0..self.dice.between(1, 2) {
            let (init, var) =
                (self.initialiser(&array, &mut Self::constant), self.program.declare(array.clone(), space));
            self.program.globals.push(Global { var, init });
            places.extend((0..=length - reach).map(|at| Expr::var(var).index(Expr::int(at))));
        }
        let mut holder = self.holder_of(&places);
        let is_indirect = self.dice.chance(25);
        // A member of a union has no address in the IR.
        let is_indirect = is_indirect && self.program.typed(&holder.places[0].clone().address()).is_ok();
        if is_indirect {
            holder = self.holder_of(&holder.places);
        }
        let pointer = self.some_pointer_in(holder.variable, &holder.ty);
        let pointer = if is_indirect { pointer.pointee() } else { pointer };
        let root = if self.dice.chance(50) { self.temporary(out, self.type_of(&pointer), pointer) } else { pointer };
        self.bind_and_use(out, Binding::input(root, element, false).with_length(reach));
    }

    /// Declares a program-scope variable that holds addresses of some of `targets`.
    fn holder_of(&mut self, targets: &[Expr]) -> Holder {
        let mut ty = self.type_of(&targets[0].clone().address());
        for _ in 0..self.dice.weighted(&[(2, 0), (4, 1), (3, 2), (1, 3)]) {
            ty = match self.permits(Feature::Structs) && self.dice.chance(45) {
                _ if ty.as_pointer().is_some() && self.sometimes(Feature::Unions, 60) => {
                    self.record(Record { fields: vec![ty, Scalar::ULong.into()], union: true, ..Record::default() })
                }
                true => {
                    let mut fields = vec![ty, self.num().into()];
                    self.dice.shuffle(&mut fields);
                    self.record(Record { fields, ..Record::default() })
                }
                false => ty.array(self.dice.between(1, 3)),
            };
        }
        let space = self.program_scope_space();
        let (var, mut places) = (self.program.declare(ty.clone(), space), Vec::new());
        let init = self.addresses(Expr::var(var), &ty, targets, &mut places);
        self.program.globals.push(Global { var, init });
        Holder { variable: Expr::var(var), ty, places }
    }

    /// Returns the initialiser of `place`, and adds the pointers in it to `pointers`.
    fn addresses(&mut self, place: Expr, ty: &Type, targets: &[Expr], pointers: &mut Vec<Expr>) -> Expr {
        let members = match ty {
            Type::Array(element, length) => {
                (0..*length).map(|at| (place.clone().index(Expr::int(at)), (**element).clone())).collect_vec()
            }
            Type::Record(id) => {
                let record = &self.program.records[*id];
                let fields = record.fields.iter().enumerate().take(if record.union { 1 } else { usize::MAX });
                fields.map(|(at, ty)| (place.clone().field(at), ty.clone())).collect()
            }
            Type::Num(num) => return self.constant(*num),
            _ => {
                pointers.push(place);
                let target = self.dice.pick(targets);
                return match &target.args[..] {
                    [array, index] if self.dice.chance(30) => {
                        Kind::Offset.of([array.clone().index(Expr::int(0)).address(), index.clone()])
                    }
                    _ => target.address(),
                };
            }
        };
        Kind::List
            .of(members.into_iter().map(|(place, ty)| self.addresses(place, &ty, targets, pointers)).collect_vec())
    }

    fn some_pointer_in(&mut self, place: Expr, ty: &Type) -> Expr {
        match ty {
            Type::Array(element, length) => {
                let index = self.subscript(*length);
                self.some_pointer_in(place.index(index), element)
            }
            Type::Record(id) => {
                let fields = self.program.records[*id].fields.clone();
                let at =
                    fields.iter().position(|field| field.as_num().is_none()).expect("one field leads to a pointer");
                self.some_pointer_in(place.field(at), &fields[at])
            }
            _ => place,
        }
    }
}
