//! Checks that every protocol message survives encoding and decoding.

use std::collections::HashSet;
use std::fmt::Debug;
use std::mem::discriminant;
use std::time::Duration;

use itertools::iproduct;
use serde::Serialize;
use serde::de::DeserializeOwned;
use strum::{EnumCount, VariantArray};

use super::host::Host;
use super::protocol::encoded;
use super::*;
use crate::case::script::{Dialect, Recipe, Script};
use crate::case::{ArgValue, Capabilities, Case, Guards, Headers, Need, Outcome, Output, Phase, Std};
use crate::generate::{Dice, Selection, seeded, stream};
use crate::ir::{Addressing, Sampler, Space};

#[track_caller]
fn assert_round_trip<T: Serialize + DeserializeOwned + Debug>(message: &T) {
    let received: T = super::protocol::receive(&mut &encoded(message)[..]).unwrap();
    assert_eq!(format!("{received:?}"), format!("{message:?}"));
}

/// A random string. Empty values are frequent here, because an encoding may wrongly omit them.
fn text(dice: &mut Dice) -> String {
    dice.pick(&["", "", "a", "größe\n", "\0\"\\"]).into()
}

fn collection<T, C: FromIterator<T>>(dice: &mut Dice, item: impl Fn(&mut Dice) -> T) -> C {
    (0..dice.below(3)).map(|_| item(dice)).collect()
}

fn bytes(dice: &mut Dice) -> Vec<u8> {
    collection(dice, |dice| dice.bits() as u8)
}

fn requests(dice: &mut Dice, case: &Case) -> Vec<Request> {
    let headers = Headers {
        files: collection(dice, |it| (text(it).into(), bytes(it))),
        search: collection(dice, |it| text(it).into()),
    };
    let (code, options, check_arguments) = (bytes(dice), text(dice), dice.chance(50));
    let (spec_constants, is_llvm_ir, is_reusable) =
        (collection(dice, |it| (it.below(9), bytes(it))), dice.chance(50), dice.chance(50));
    let (route, ways, helpers) = (case.route, case.program_ways(), bytes(dice));
    let recipe = Recipe { code, helpers, options, route, ways, spec_constants, rebuild: is_reusable };
    let dialect = Dialect { guards: Guards::ALL, ..Dialect::default() };
    vec![
        Request::Describe,
        Request::Load,
        Request::Build(Build { device: dice.index(3), recipe, headers, check_arguments, is_llvm_ir, is_reusable }),
        Request::Run { script: Script::of(case, &text(dice), &dialect), last: dice.chance(50) },
        Request::Signatures,
        Request::Disassemble,
        Request::HashLibraries,
        Request::Cover(collection(dice, |it| it.bits())),
        Request::Reached,
        Request::Log,
        Request::Files,
        Request::Reproduce(bytes(dice)),
    ]
}

fn outcomes(dice: &mut Dice) -> Vec<Outcome> {
    let phase = dice.pick(&[Phase::Build, Phase::Run]);
    vec![
        Outcome::Ran(collection(dice, |it| Output { bytes: bytes(it).into(), stray_write: it.chance(50) })),
        Outcome::Built,
        Outcome::Rejected { log: text(dice) },
        Outcome::ApiError { call: text(dice), code: text(dice), stderr: text(dice) },
        Outcome::Died { phase, status: text(dice), stderr: text(dice) },
        Outcome::Silent { phase, calls: text(dice) },
        Outcome::OverMemoryLimit { phase },
        Outcome::Misfit(text(dice)),
        Outcome::Unsupported(text(dice)),
    ]
}

fn device(dice: &mut Dice) -> DeviceInfo {
    let capabilities = Capabilities {
        api: (dice.below(4), dice.below(3)),
        stds: collection(dice, |it| it.pick(Std::VARIANTS)),
        offers: collection(dice, |it| it.pick(Need::VARIANTS)),
        extensions: collection(dice, text),
        max_local_sizes: collection(dice, |it| it.bits()),
        global_bytes: dice.bits(),
        ..Capabilities::default()
    };
    DeviceInfo {
        name: text(dice),
        llvm: dice.chance(50).then(|| text(dice)),
        spirv_translator: dice.chance(50).then(|| text(dice)),
        is_gpu: dice.chance(50),
        is_little_endian: dice.chance(50),
        capabilities,
        host: Host {
            cpu: text(dice),
            cpu_flags: collection(dice, text),
            inherited: collection(dice, |it| (text(it), text(it))),
        },
        ..DeviceInfo::default()
    }
}

fn signature(dice: &mut Dice) -> KernelSignature {
    let parameter = |dice: &mut Dice| Parameter {
        name: text(dice),
        type_name: text(dice),
        space: dice.pick(&[Space::Private, Space::Global, Space::Local, Space::Constant]),
        read_only: dice.chance(50),
        is_opaque: dice.chance(50),
    };
    let required_size = dice.chance(50).then(|| [dice.bits(), 1, 0]);
    KernelSignature { name: text(dice), parameters: collection(dice, parameter), required_size }
}

fn replies(dice: &mut Dice) -> Vec<Reply> {
    let description = Description {
        platforms: collection(dice, text),
        devices: collection(dice, device),
        notes: collection(dice, text),
        sanitizer_to_preload: dice.chance(50).then(|| text(dice)),
    };
    let mut replies = vec![
        Reply::Described(Ok(description)),
        Reply::Described(Err(text(dice))),
        Reply::Built,
        Reply::Waiting(text(dice)),
        Reply::LibraryHash(text(dice)),
        Reply::Disassembled(Ok(text(dice))),
        Reply::Signatures(collection(dice, signature)),
        Reply::Covering(Ok(collection(dice, |it| text(it).into()))),
        Reply::Covering(Err(text(dice))),
        Reply::Reached(collection(dice, |it| it.bits())),
        Reply::Log(text(dice)),
        Reply::Files(collection(dice, |it| (text(it).into(), bytes(it)))),
    ];
    let with_text = [Reproduction::NotRun, Reproduction::Crashed, Reproduction::Failed].map(|kind| kind(text(dice)));
    replies.extend(with_text.into_iter().chain([Reproduction::Passed, Reproduction::Hung]).map(Reply::Reproduced));
    replies.extend(outcomes(dice).into_iter().map(Reply::Finished));
    replies
}

fn setup(dice: &mut Dice) -> Setup {
    Setup {
        library: text(dice),
        environment: collection(dice, |it| (text(it), text(it))),
        unset: collection(dice, text),
        defaults: collection(dice, |it| (text(it), text(it))),
        folder_variables: collection(dice, text),
        cache_variables: collection(dice, text),
        cache_key: text(dice),
        updates_cache_template: dice.chance(50),
        prefixes: collection(dice, text),
    }
}

fn variant_count<T>(messages: &[T]) -> usize {
    messages.iter().map(discriminant).collect::<HashSet<_>>().len()
}

#[test]
fn every_message_survives_the_pipe() {
    for index in 0..160 {
        let (entropy, case) = (stream(25, index, 4096), seeded(25, index, &Selection::default()).case);
        let dice = &mut Dice::new(&entropy);
        let (requests, replies) = (requests(dice, &case), replies(dice));
        assert_eq!([variant_count(&requests), variant_count(&replies)], [Request::COUNT, Reply::COUNT]);
        assert_eq!(variant_count(&outcomes(dice)), Outcome::COUNT);
        assert_round_trip(&setup(dice));
        requests.into_iter().for_each(|request| assert_round_trip(&(request, Duration::from_nanos(dice.bits()))));
        for reply in replies {
            let (cpu, trouble) = (Duration::from_nanos(dice.bits()), dice.chance(50).then(|| text(dice)));
            let health = dice.pick(&[Health::Healthy, Health::NeedsRestart, Health::Ended]);
            assert_round_trip(&Some(Answer { reply, cpu, health, trouble }));
        }
    }
}

#[test]
fn every_sampler_survives_the_pipe() {
    for (&addressing, normalized, linear) in iproduct!(Addressing::VARIANTS, [false, true], [false, true]) {
        assert_round_trip(&ArgValue::Sampler(Sampler { addressing, normalized, linear }));
    }
}
