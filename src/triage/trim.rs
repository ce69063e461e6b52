//! Reduction candidates for a hand-written kernel that shrink its NDRange, its data or its parameter list.

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;

use crate::case::{Arg, Case, Code, Level};
use crate::check::unit;
use crate::tools::Outline;

type Edit = Box<dyn Fn(&mut Case) -> Option<()>>;

fn drop_parameter(case: &mut Case, outline: &Outline, index: usize) -> Option<()> {
    let kernel = case.launches().map(|launch| &launch.kernel).all_equal_value().ok()?;
    case.code = Code::Text(outline.without_parameter(kernel, index)?);
    case.launches_mut().filter(|launch| index < launch.args.len()).for_each(|launch| _ = launch.args.remove(index));
    let used = case.steps.iter().flat_map(|step| step.action.buffers());
    let used = used.flat_map(|name| [name.clone(), case.root(name).0.to_owned()]).collect_vec();
    case.buffers.retain(|name, _| used.contains(name));
    Some(())
}

/// Maps the global and local size of one axis to smaller sizes.
type Resize = fn(u64, u64) -> (u64, u64);

fn range_edits() -> impl Iterator<Item = Edit> {
    // Keep one work-group, keep half of the work-groups, or halve the size of each work-group.
    let changes: [Resize; 3] = [
        |_, local| (local, local),
        |global, local| ((global / local).div_ceil(2) * local, local),
        |global, local| (global.div_ceil(local) * local.div_ceil(2), local.div_ceil(2)),
    ];
    changes.into_iter().cartesian_product(0..3).map(|(change, axis)| -> Edit {
        Box::new(move |case| {
            for range in case.launches_mut().map(|launch| &mut launch.range).filter(|range| axis < range.global.len()) {
                let (global, local) = change(range.global[axis], range.local.as_ref().map_or(1, |local| local[axis]));
                range.global[axis] = global.min(range.global[axis]);
                range.local.iter_mut().for_each(|sizes| sizes[axis] = local);
            }
            Some(())
        })
    })
}

fn data_edits(index: usize) -> [Edit; 3] {
    let cut = move |new_count: fn(usize) -> usize| -> Edit {
        Box::new(move |case| {
            let buffer = &mut case.buffers[index];
            buffer.cut(0..new_count(buffer.count) * buffer.scalar.size() as usize);
            Some(())
        })
    };
    [
        cut(|count| count.div_ceil(16)),
        cut(|count| count.div_ceil(2)),
        Box::new(move |case| case.buffers[index].init.as_mut().map(|init| init.fill(0))),
    ]
}

fn halve_argument(case: &mut Case, index: usize) -> Option<()> {
    match case.launches_mut().next()?.args.get_mut(index)? {
        Arg::Scalar(scalar, bits) if !scalar.is_float() && scalar.to_integer(*bits) > 2 => *bits = bits.div_ceil(2),
        _ => return None,
    }
    Some(())
}

/// Lazy candidates. Each returns a smaller case, or `None` if its edit changes nothing or makes the case invalid.
/// The edits keep their order as the case shrinks, so a caller can resume from an index.
pub fn host_candidates(case: &Case) -> impl Iterator<Item = impl FnOnce() -> Option<Case>> {
    let count = case.launches().map(|launch| launch.args.len()).max().unwrap_or(0);
    // Running clang is slow, so the candidates share one outline.
    let outline = Rc::new(OnceCell::new());
    let without_parameters = (0..count).map(move |index| -> Edit {
        let outline = Rc::clone(&outline);
        Box::new(move |case| {
            drop_parameter(case, outline.get_or_init(|| Outline::of(&unit(case, Level::O2))).as_ref()?, index)
        })
    });
    let edits = without_parameters
        .chain(range_edits())
        .chain((0..count).map(|index| -> Edit { Box::new(move |case| halve_argument(case, index)) }))
        .chain((0..case.buffers.len()).flat_map(data_edits));
    edits.map(move |edit| {
        move || {
            let mut smaller = case.clone();
            edit(&mut smaller)?;
            (smaller.check_buffers().is_ok() && smaller.resolve().is_ok() && smaller != *case).then_some(smaller)
        }
    })
}
