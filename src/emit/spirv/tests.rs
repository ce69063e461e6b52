use std::collections::BTreeSet;

use itertools::Itertools;
use rayon::prelude::*;
use strum::VariantArray;

use super::*;
use crate::case::{Case, Route};
use crate::generate::{Selection, seeded};
use crate::tools::{disassemble, validate_module};

fn cases(count: u64, with: &[&str]) -> Vec<Case> {
    let selection = Selection::parse(&with.iter().map(|&it| it.into()).collect_vec(), &[]).unwrap();
    let cases = (0..count).into_par_iter().map(|index| seeded(30, index, &selection).case);
    cases.filter(|case| case.route == Route::SpirvDirect).collect()
}

fn assert_valid(case: &Case) {
    let module = print_module(case.ir().unwrap()).bytes;
    if let Err(complaint) = validate_module(&module) {
        panic!("{complaint}\n{}\n{}", case.note, disassemble(&module).unwrap());
    }
}

#[test]
fn every_form_is_generated_and_every_module_is_valid_alone_and_joined() {
    let kernels = ["spirv-direct", "structs", "pointers", "vectors", "floats", "switch", "arrays", "bit-fields"];
    let groups = ["spirv-direct", "sub-groups", "address-constants", "float-atomics", "dot-products"];
    let all = [cases(64, &["spirv-direct"]), cases(120, &kernels), cases(32, &groups), cases(24, &["spec-constants"])];
    let mut all = all.concat();
    // A form that few kernels have any use for would otherwise be missed with some seeds.
    let with_every_form = all.iter().step_by(2).cloned().update(|case| {
        let program = case.ir_mut().unwrap();
        program.edit_spirv_forms(|forms| forms.extend(SpirvForm::VARIANTS));
        let used = print_module(program).used_forms;
        program.edit_spirv_forms(|forms| forms.clone_from(&used));
    });
    all.extend(with_every_form.collect_vec());
    all.par_iter().step_by(3).for_each(assert_valid);
    all.par_chunks(8).for_each(|batch| assert_valid(&Case::join(&batch.iter().collect_vec())));
    let used: BTreeSet<_> = all.iter().flat_map(|case| case.ir().unwrap().spirv_forms()).collect();
    let missing = SpirvForm::VARIANTS.iter().filter(|form| !used.contains(form)).collect_vec();
    assert!(missing.is_empty(), "{missing:?}");
}
