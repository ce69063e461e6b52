//! The kinds of loop that loop passes treat with different code. One vectoriser can have a bug in each, and the reduced
//! cases would otherwise all be just a loop.

use crate::ir::{Expr, Kind, Loop, Program, Stmt, walk_block};

pub(super) const KINDS: [&str; 4] = ["unroll hint", "float induction", "float reduction", "overlapping accesses"];

pub(super) fn kinds(program: &Program, looped: &Loop) -> impl Iterator<Item = &'static str> {
    let mut assignments = Vec::new();
    walk_block(&looped.body, &mut |stmt| {
        if let Stmt::Assign { place, op, value } = stmt {
            assignments.push((place, op.is_some(), value));
        }
    });
    let has_float_recurrence = |with_load: bool| {
        assignments.iter().any(|&(place, is_update, value)| {
            matches!(place.kind, Kind::Var(_))
                && (is_update || value.contains(&|it| it == place))
                && value.contains(&|it| it.kind == Kind::Index) == with_load
                && program.num_of(place).is_some_and(|it| it.scalar.is_float())
        })
    };
    let overlaps = assignments.iter().any(|&(place, _, value)| {
        let is_other_element = |it: &Expr| it.kind == Kind::Index && it.root() == place.root() && it != place;
        place.kind == Kind::Index && place.root().is_some() && value.contains(&is_other_element)
    });
    let holds = [looped.unroll.is_some(), has_float_recurrence(false), has_float_recurrence(true), overlaps];
    KINDS.into_iter().zip(holds).filter_map(|(name, holds)| holds.then_some(name))
}

#[cfg(test)]
mod tests {
    use crate::findings::Finding;
    use crate::identity::Shape;

    #[test]
    fn different_bugs_of_one_vectoriser_have_different_shapes() {
        let shape = |name: &str| Shape::of(&Finding::published(name).case);
        for kind in ["float induction", "float reduction", "overlapping accesses"] {
            let shape = shape(&format!("intel-wrong-code-{}", kind.replace(' ', "-")));
            let kinds: Vec<_> = shape.parts.iter().map(|it| it.name).filter(|it| super::KINDS.contains(it)).collect();
            assert_eq!(kinds, [kind]);
        }
    }
}
