use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use strum::VariantArray;

use super::*;
use crate::case::{Capabilities, Case, Guards, Need, Way};
use crate::emit;
use crate::generate::{Selection, seeded};

fn cases() -> Vec<Case> {
    let with = |count, names: &str| {
        let selection = Selection::parse(&names.split(',').map(Into::into).collect_vec(), &[]).unwrap();
        (0..count).map(move |index| seeded(31, index, &selection).case)
    };
    let all =
        [(400, "events,queries,threads,usm,command-buffers"), (100, "programs,sub-devices"), (60, "huge-buffers")];
    let generated =
        all.into_iter().chain([(200, "image-pitches,queries")]).flat_map(|(count, names)| with(count, names));
    // Failed events are too rare to be sure of in so few cases.
    let failing =
        with(8, "host").zip([Way::FailedEvent, Way::FailingEvent].into_iter().cycle()).map(|(mut case, way)| {
            case.steps.iter_mut().for_each(|step| _ = step.ways.insert(way));
            case
        });
    generated.chain(failing).collect()
}

/// The calls of `statements`, with those of each thread at the place where the thread starts.
fn calls<'a>(statements: &'a [Statement]) -> Vec<&'a ApiCall> {
    let of_one = |statement: &'a Statement| match statement {
        Statement::Call(call) => vec![call],
        Statement::Spawn(_, body) => calls(body),
        _ => Vec::new(),
    };
    statements.iter().flat_map(of_one).collect()
}

#[test]
fn every_way_and_query_is_generated_and_every_script_releases_what_it_creates() {
    let offers = Need::VARIANTS.iter().copied().collect();
    let dialect = Dialect { guards: Guards::ALL, device: Capabilities { api: (3, 0), offers, ..Default::default() } };
    let cases = cases();
    for case in &cases {
        let (recipe, script) = (emit::recipe(case, String::new()), Script::of(case, "", &dialect));
        let statements = [recipe.script().statements, script.statements, recipe.release_script().statements].concat();
        let mut live = HashSet::new();
        for call in calls(&statements).into_iter().filter(|call| !matches!(call.demand, Demand::Error(..))) {
            if let Returns::Object(object) | Returns::Allocation(object) = &call.returns {
                assert!(live.insert(&object.name), "{} is created twice in {}", object.name, case.note);
            }
            let ends = ["Release", "Free"].iter().any(|word| call.function.contains(word));
            if let Some(Value::Read(object, _)) = call.args.last().filter(|_| ends)
                && !["cl_event", "cl_device_id"].contains(&object.c_type.as_str())
            {
                assert!(live.remove(&object.name), "{} is not there to release in {}", object.name, case.note);
            }
        }
        live.retain(|name| !name.starts_with("mapped") && !name.starts_with("user_event"));
        assert!(live.is_empty() || script.spoils_context, "{live:?} in {}", case.note);
    }
    let ways: BTreeSet<Way> = cases.iter().flat_map(Case::all_ways).collect();
    assert_eq!(Vec::from_iter(Way::VARIANTS.iter().filter(|way| !ways.contains(way))), [&Way::Marker; 0]);
    let queries: BTreeSet<_> = cases.iter().flat_map(|case| &case.steps).flat_map(|step| &step.queries).collect();
    assert_eq!(Vec::from_iter(Query::all().filter(|it| !queries.contains(it)).map(Query::name)), [""; 0]);
}
