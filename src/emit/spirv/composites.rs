//! Vectors and aggregates as values.

use itertools::Itertools;
use spirv::{Op, Word};

use super::types::members;
use super::{Printer, Value, ids, ids_and_literals};
use crate::ir::{Expr, Kind, Num, Scalar, SpirvForm, Type};

/// The selector of an `OpVectorShuffle` for a lane whose value does not matter.
const ANY_LANE: u32 = u32::MAX;

impl Printer<'_> {
    pub(super) fn extract(&mut self, vector: &Value, lane: u8) -> Value {
        let element = vector.num().scalar.with_lanes(1);
        match self.fixed_lanes(vector) {
            _ if !vector.num().is_vector() => vector.clone(),
            Some(lanes) => self.constant(element, &[lanes[usize::from(lane)]]),
            None if self.uses(SpirvForm::DynamicLanes) => {
                let index = self.lane_index(element, lane);
                self.compute(Op::VectorExtractDynamic, element, [vector.id, index])
            }
            None => {
                let ty = self.num_type(element);
                Value::new(self.op(Op::CompositeExtract, ty, ids_and_literals([vector.id], [lane.into()])), element)
            }
        }
    }

    fn insert(&mut self, vector: Value, lane: u8, element: &Value) -> Value {
        if self.uses(SpirvForm::DynamicLanes) {
            let index = self.lane_index(element.num(), lane);
            return self.compute(Op::VectorInsertDynamic, vector.num(), [vector.id, element.id, index]);
        }
        let (ty, operands) = (self.type_id(&vector.ty), ids_and_literals([element.id, vector.id], [lane.into()]));
        Value { id: self.op(Op::CompositeInsert, ty, operands), ..vector }
    }

    /// A lane's index may have any width, so it gets that of the elements.
    fn lane_index(&mut self, element: Num, lane: u8) -> Word {
        self.constant(element.of(element.scalar.unsigned()), &[lane.into()]).id
    }

    fn shuffle(&mut self, scalar: Scalar, sources: [Word; 2], selectors: Vec<u32>) -> Value {
        let ty = scalar.with_lanes(selectors.len() as u8);
        let ty_id = self.num_type(ty);
        Value::new(self.op(Op::VectorShuffle, ty_id, ids_and_literals(sources, selectors)), ty)
    }

    pub(super) fn swizzle(&mut self, vector: &Value, lanes: &[u8]) -> Value {
        let (ty, selectors) = (vector.num(), lanes.iter().map(|&lane| u32::from(lane)));
        if let [lane] = lanes {
            return self.extract(vector, *lane);
        }
        if !self.uses(SpirvForm::MixedShuffles) {
            return self.shuffle(ty.scalar, [vector.id; 2], selectors.collect());
        }
        let other = ty.scalar.with_lanes(if ty.lanes == 2 { 3 } else { 2 });
        let unused = self.number(other, 0);
        self.shuffle(ty.scalar, [unused, vector.id], selectors.map(|lane| lane + u32::from(other.lanes)).collect())
    }

    /// Returns `vector` with the lanes of `part` in the places that `lanes` lists.
    pub(super) fn with_lanes(&mut self, vector: Value, lanes: &[u8], part: &Value) -> Value {
        let ty = vector.num();
        let position = |lane: u8| lanes.iter().position(|&it| it == lane).map(|at| at as u32);
        let blend =
            |first: u32| (0..ty.lanes).map(|lane| position(lane).map_or(lane.into(), |at| first + at)).collect();
        if let [lane] = lanes {
            self.insert(vector, *lane, part)
        } else if self.uses(SpirvForm::MixedShuffles) {
            self.shuffle(ty.scalar, [vector.id, part.id], blend(ty.lanes.into()))
        } else {
            let widened = (0..ty.lanes).map(|lane| if lane < part.num().lanes { lane.into() } else { ANY_LANE });
            let part = self.shuffle(ty.scalar, [part.id; 2], widened.collect());
            self.shuffle(ty.scalar, [vector.id, part.id], blend(ty.lanes.into()))
        }
    }

    /// A vector of type `ty` from scalars and shorter vectors.
    pub(super) fn vector(&mut self, ty: Num, parts: &[Value]) -> Value {
        let are_constant = parts.iter().all(|part| self.is_constant(part.id));
        match parts {
            [first, second] if parts.iter().all(|it| it.num().is_vector()) && self.uses(SpirvForm::MixedShuffles) => {
                return self.shuffle(ty.scalar, [first.id, second.id], (0..ty.lanes.into()).collect());
            }
            _ if !are_constant && self.uses(SpirvForm::CompositeConstruct) => {
                return self.compose(&ty.into(), parts.iter().map(|part| part.id).collect());
            }
            _ => {}
        }
        let positions = parts.iter().flat_map(|part| (0..part.num().lanes).map(move |lane| (part, lane)));
        let lanes = positions.map(|(part, lane)| self.extract(part, lane)).collect_vec();
        if lanes.iter().all(|lane| self.is_constant(lane.id)) {
            return self.compose(&ty.into(), lanes.iter().map(|lane| lane.id).collect());
        }
        let start = Value::new(self.undefined(&ty.into()), ty);
        lanes.iter().zip(0..).fold(start, |vector, (element, lane)| self.insert(vector, lane, element))
    }

    pub(super) fn splat(&mut self, scalar: Value, lanes: u8) -> Value {
        let ty = scalar.num().scalar.with_lanes(lanes);
        if self.is_constant(scalar.id) || self.uses(SpirvForm::CompositeConstruct) {
            return self.compose(&ty.into(), vec![scalar.id; lanes.into()]);
        }
        let start = Value::new(self.undefined(&ty.into()), ty);
        let first = self.insert(start, 0, &scalar);
        self.swizzle(&first, &vec![0; lanes.into()])
    }

    /// The value of a brace initialiser. The members that it leaves out are zero.
    pub(super) fn aggregate(&mut self, ty: &Type, given: &[Expr]) -> Value {
        if given.is_empty() {
            return self.null(ty);
        }
        let (program, mut values) = (self.program, Vec::new());
        let members = match ty {
            Type::Array(element, length) => (0..*length as usize).map(|at| (Some(at), (**element).clone())).collect(),
            Type::Record(id) => members(program, *id),
            _ => unreachable!("only aggregates take braces"),
        };
        for (at, stored) in members {
            let value = match (at.and_then(|at| given.get(at)).filter(|init| init.kind != Kind::Omitted), ty) {
                (None, _) => self.null(&stored),
                (Some(init), Type::Record(id)) if program.records[*id].union && stored.as_num().is_some() => {
                    let first = self.value_as(init, &program.records[*id].fields[0]);
                    self.bitcast(first, stored.as_num().expect("the program is valid"))
                }
                (Some(init), _) => self.value_as(init, &stored),
            };
            values.push(value.id);
        }
        if values.iter().all(|&id| self.is_constant(id)) || self.uses(SpirvForm::CompositeConstruct) {
            return self.compose(ty, values);
        }
        let (zero, ty_id) = (self.null(ty), self.type_id(ty));
        let insert = |whole: Word, (member, at): (Word, u32)| {
            self.op(Op::CompositeInsert, ty_id, ids_and_literals([member, whole], [at]))
        };
        Value { id: values.into_iter().zip(0..).fold(zero.id, insert), ..zero }
    }

    /// `OpSelect` between two values of one type. The condition has `lanes` lanes.
    pub(super) fn select(&mut self, mut condition: Word, lanes: u8, first: Value, second: Word) -> Value {
        let wanted = first.ty.as_num().map_or(1, |ty| ty.lanes);
        if lanes != wanted && !self.uses(SpirvForm::ScalarSelect) {
            let ty = self.bool_type(wanted);
            condition = self.emit(Op::CompositeConstruct, ty, ids(vec![condition; wanted.into()]));
        }
        let ty = self.type_id(&first.ty);
        Value { id: self.op(Op::Select, ty, ids([condition, first.id, second])), ..first }
    }
}
