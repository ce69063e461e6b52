use super::*;
use crate::generate::{Dice, Selection, stream};
use crate::reference::{self, Options};

/// A kernel adds the difference between the reference's result and the result of plain code to its outputs.
#[test]
fn the_reference_agrees_with_plain_code_on_every_function() {
    use Collective::*;
    let core = Fold::BASIC.into_iter().flat_map(|fold| [Reduce(fold), Inclusive(fold), Exclusive(fold)]);
    let core = core.chain([Any, All, Broadcast]).map(SubGroup::Uniform).chain([SubGroup::Barrier(Fence::Local)]);
    let extended = Fold::VARIANTS.iter().zip([1, 2, 4].into_iter().cycle());
    let extended = extended.flat_map(|(&fold, size)| extension_functions(fold, size).concat());
    let selection = Selection::default();
    for (function, index) in core.chain(extended).unique().zip(0..) {
        let is_called = (0..3).map(|round| {
            let bytes = stream(round, index, 4096);
            let mut case = Builder::new(Dice::new(&bytes), &selection, false).sub_group_case_of(&[function]);
            // Plain code multiplies narrow unsigned integers as `int`, which may overflow.
            let repairs = crate::generate::repair(&mut case).unwrap();
            assert!(repairs == 0 || function.fold() == Some(Fold::Mul), "{}", crate::emit::source(&case));
            let (_, errors) = case.compared().next().unwrap();
            let (expect, init) = (errors.expect.as_ref().unwrap(), errors.init.as_ref().unwrap());
            let lanes = errors.size() / case.launches().next().unwrap().range.items() as usize;
            assert!(expect.bytes.chunks(lanes).zip(init.chunks(lanes)).all(|(a, b)| a == b), "{function:?}");
            let trace = reference::run(&mut case, Options { trace: true, ..Options::default() }).unwrap();
            let calls = |stmt: &&Stmt| stmt.exprs().any(|expr| expr.kind == Kind::SubGroup(function));
            case.ir().unwrap().statements().into_iter().filter(calls).any(|stmt| trace.executed.contains(&stmt.site()))
        });
        assert!(is_called.collect_vec().contains(&true), "{function:?}");
    }
}
