//! The title of a finding, as a maintainer would write it: the symptom, the construct and the condition.

use itertools::Itertools;
use regex::regex;
use strum::VariantArray;

use super::rank;
use super::summary::quoted_failure;
use crate::case::{Case, Launch, Level, Phase, RUNAWAY_MEMORY, Route, Verdict, Way};
use crate::driver::MEMORY_LIMIT;
use crate::emit;
use crate::findings::{Finding, Rank};
use crate::identity::{Trait, crashed_component, quotation};
use crate::ir::{Addressing, ChannelOrder, ChannelType, SpirvForm};
use crate::tools::instruction_names;

const MAX_LENGTH: usize = 90;
const MAX_CONSTRUCTS: usize = 3;
/// A driver's message is left out if it must be cut to fewer characters.
const MIN_MESSAGE_LENGTH: usize = 16;

/// The words for those traits whose own names would mean little to a maintainer. The condition of a title covers the traits that
/// have no words.
#[rustfmt::skip]
const WORDS: &[(&str, &str)] = &[
    ("test", "comparison"), ("cast", "conversion"), ("add", "addition"), ("sub", "subtraction"), ("mul", "multiplication"),
    ("div", "division"), ("rem", "remainder"), ("shl", "left shift"), ("shr", "right shift"), ("and", "bitwise AND"),
    ("or", "bitwise OR"), ("negate", "negation"), ("ternary", "`?:`"), ("helper", "function call"),
    ("three lanes", "3-lane vector"), ("nested barrier", "conditional barrier"), ("choice of pointers", "`?:` on pointers"),
    ("rectangle", "rectangular copy"), ("twins", "three threads"), ("other-thread", "second thread"),
    ("relay", "user event"), ("two-units", "two translation units"), ("failed-build-first", "earlier failed build"),
    ("other-options-first", "earlier build"), ("required size", "`reqd_work_group_size`"), ("dimensions", "2D or 3D range"),
    ("sub-devices", "sub-devices"), ("copy of pixels", "image copy"), ("fill of pixels", "image fill"),
    ("convert to float", "conversion to a float type"), ("convert to integer", "conversion to an integer type"),
    ("convert_sat to integer", "saturating conversion to an integer type"), ("convert_sat", "saturating conversion"),
    ("packed", "packed struct"), ("aligned", "aligned struct"), ("noinline", "`noinline`"), ("atomic", "atomic operation"),
    ("return", "early return"), ("failed-link", ""), ("read_image", "image read"), ("write_image", "image write"), ("SPIR-V", ""), ("SPIR-V from LLVM", ""), ("direct SPIR-V", ""), ("binary", ""), ("linking", ""), ("variables", ""), ("options", ""),
];

/// The forms of SPIR-V that stand for several instructions. A title names the first of those that the module has.
const INSTRUCTIONS: [(SpirvForm, &[&str]); 2] = [
    (SpirvForm::MulExtended, &["OpSMulExtended", "OpUMulExtended"]),
    (SpirvForm::PointerComparisons, &["OpPtrDiff", "OpPtrEqual", "OpPtrNotEqual"]),
];

/// The prefix of the trait's name in OpenCL, if the trait is a channel order, a channel type or an addressing mode.
fn image_prefix(part: &Trait) -> Option<&'static str> {
    let orders = ChannelOrder::VARIANTS.iter().map(|&it| (it.into(), "CL_"));
    let types = ChannelType::VARIANTS.iter().map(|&it| (it.into(), "CL_"));
    let modes = Addressing::VARIANTS.iter().map(|&it| (it.into(), "CLK_"));
    orders.chain(types).chain(modes).find_map(|(name, prefix): (&str, _)| (name == part.name).then_some(prefix))
}

/// The words for `part` that only the rest of `case` can give.
fn words_in_case(part: &Trait, case: &Case) -> Option<String> {
    if part.name == "struct argument" && case.launches().any(Launch::has_indirect_pointers) {
        return Some("`clSetKernelExecInfo`".into());
    }
    if let Some(ptx) = case.inline_ptx().find(|ptx| part.is_self_contained() && ptx.name() == part.name) {
        let mnemonic = ptx.text().split(' ').find(|word| word.starts_with(part.name)).map(String::from);
        return Some(mnemonic.map_or(format!("PTX {}", part.name), |it| format!("PTX `{it}`")));
    }
    let (_, names) = INSTRUCTIONS.iter().find(|(form, _)| form.name() == part.name)?;
    let present = instruction_names(&emit::module(case)?);
    let is_present = |name: &&&str| present.split(' ').any(|it| it.eq_ignore_ascii_case(&name["Op".len()..]));
    names.iter().find(is_present).map(|name| format!("`{name}`"))
}

fn words_for(part: &Trait) -> String {
    match WORDS.iter().find(|(name, _)| *name == part.name) {
        Some((_, words)) => (*words).into(),
        None if part.is_self_contained() && !part.name.contains([' ', '-']) => format!("`{}`", part.name),
        None if part.is_way() => part.name.replace('-', " "),
        None => image_prefix(part).map_or(part.name.into(), |prefix| format!("`{prefix}{}`", part.name)),
    }
}

/// The constructs that the case needs, the most telling first. Only the first is given its type.
fn constructs(Finding { case, identity, .. }: &Finding) -> Vec<String> {
    if case.ir().is_none() {
        return case.launches().map(|launch| format!("kernel `{}`", launch.kernel)).unique().collect();
    }
    let parts = identity.shape.parts.iter().filter(|part| !words_for(part).is_empty());
    let mut parts = parts.map(|part| (part, words_in_case(part, case))).collect_vec();
    parts.sort_by_key(|(part, in_case)| (in_case.is_none(), image_prefix(part).is_some()));
    let all =
        parts.iter().map(|(part, in_case)| in_case.clone().unwrap_or_else(|| words_for(part))).unique().collect_vec();
    let is_implied =
        |words: &String| all.iter().any(|other| other != words && other.split(' ').contains(&words.as_str()));
    let typed = |(at, words): (usize, &String)| match parts[0]
        .0
        .type_name()
        .filter(|_| at == 0 && case.printed.is_none() && !words.contains(" to ") && !words.starts_with("PTX "))
    {
        Some(ty) => format!("{words} on {ty}"),
        None => words.clone(),
    };
    all.iter().enumerate().filter(|(_, words)| !is_implied(words)).map(typed).collect()
}

/// The symptom, and the word that joins the constructs to it.
fn symptom(finding: &Finding) -> (String, &'static str) {
    let Finding { case, found, identity, .. } = finding;
    let headline = found.evidence.lines().next().unwrap_or_default();
    let phase = if found.verdict == Verdict::BuildCrash { Phase::Build } else { Phase::Run };
    // Beside control flow or memory, an operation may be innocent, and only keep the faulty code alive.
    let is_only_operations = !identity.shape.parts.iter().any(|it| it.is_construct() && !words_for(it).is_empty());
    let of_or_with = if is_only_operations || quoted_failure(finding).is_some() { "of" } else { "with" };
    match found.verdict {
        Verdict::WrongCode if rank(finding) == Rank::EdgeValue => ("Wrong sign of zero".into(), "from"),
        Verdict::WrongCode if finding.facts.mismatch.misprint.is_some() => ("Wrong output of `printf`".into(), "with"),
        Verdict::WrongCode if case.has_only_empty_kernels() => ("Wrong data".into(), "after"),
        Verdict::WrongCode => ("Wrong result".into(), of_or_with),
        Verdict::Rejected if finding.has_invalid_module() => {
            let instruction = regex!(r"\bOp[A-Z]\w+").find(&found.evidence);
            (format!("Invalid {}", instruction.map_or("SPIR-V".into(), |it| format!("`{}`", it.as_str()))), "from")
        }
        Verdict::Rejected if case.ways.contains(&Way::FailedBuildFirst) => ("Build fails".into(), "after an"),
        Verdict::Rejected => ("Build fails".into(), "with"),
        Verdict::ApiError if headline.starts_with("A launch's event") => ("Launch fails".into(), "with"),
        Verdict::ApiError if message(finding).is_some() => {
            (format!("{} fails", headline.split(" gave ").next().unwrap_or_default()), "with")
        }
        Verdict::ApiError => {
            let answer = headline.split([':', '(']).next().unwrap_or_default().trim_end().replace(" gave ", " gives ");
            let demand = regex!(r" gave \w+: it must give ((at \w+ )?-?\w+)$").captures(headline);
            // A title that is too long would lose its end, and with it the sense of the demand.
            let demand = demand.filter(|it| answer.len() + ", not ,".len() + it[1].len() <= MAX_LENGTH);
            (answer + &demand.map(|it| format!(", not {},", &it[1])).unwrap_or_default(), "with")
        }
        Verdict::Hang if found.precedes_launch() => ("Compiler hangs".into(), "on"),
        Verdict::Hang => match headline.split_once(": ") {
            Some((_, calls)) => (calls.replace("did not return", "never returns"), "with"),
            None => ("Kernel hangs".into(), "with"),
        },
        _ if headline.starts_with(RUNAWAY_MEMORY) => {
            let culprit = if phase == Phase::Build { "Compiler" } else { "Driver" };
            (format!("{culprit} allocates over {} GiB", MEMORY_LIMIT >> 30), "on")
        }
        _ => (format!("Crash in {}", crashed_component(phase, &found.evidence).unwrap_or("the driver")), "with"),
    }
}

/// The telling part of the driver's message, or the function that crashed if that has a name.
fn message(finding: &Finding) -> Option<String> {
    let Finding { case, found, identity, .. } = finding;
    // These messages are clfuzz's own words, or say no more than the symptom does.
    let is_redundant =
        case.ways.contains(&Way::FailedBuildFirst) || found.has_unmet_demand() || finding.has_invalid_module();
    let is_telling = identity.symptom.is_specific() && !is_redundant;
    let quotation = Some(quotation(found.verdict, &found.evidence)).filter(|_| is_telling)?;
    if found.verdict == Verdict::ApiError {
        let reason = regex!(r"(?i)\b(undefined|unsupported|cannot) [^:]*(: \d+ \w+|: \S+)?").find(&quotation)?;
        return Some(reason.as_str().into());
    }
    let padding =
        regex!(r"^([\w ]*(?i:error)[\w ()]*: ?)+(line \d+: |\S+:\d+ )?|\(anonymous namespace\)::|\bllvm::| < .*");
    Some(padding.replace_all(&quotation, "").into_owned()).filter(|it| !regex!(r"^\S+\+0x[0-9a-f]+$").is_match(it))
}

/// As many whole clauses of `message` as fit in `room` characters. Half a clause would only puzzle the reader.
fn shortened(message: &str, room: usize) -> Option<&str> {
    let ends = regex!(r"[:.;] |, [a-z]| (in|at|when|starting) ").find_iter(message).map(|it| it.start());
    let starts = ends.filter(|&end| end >= MIN_MESSAGE_LENGTH).chain([message.len()]).map(|end| &message[..end]);
    starts.filter(|it| it.chars().count() <= room).last()
}

fn condition(Finding { case, found, .. }: &Finding) -> String {
    let route = match case.route {
        Route::Source => "",
        Route::Binary => " from a binary",
        Route::Link => " when linked",
        Route::Spirv | Route::SpirvBackend | Route::SpirvDirect | Route::Module => " in SPIR-V",
    };
    let condition = match found.levels[..] {
        _ if found.rate.is_some() => ", in some runs",
        [Level::O0] => " at O0",
        [Level::O2] => " at O2",
        _ => "",
    };
    format!("{route}{condition}")
}

/// A title for `finding`, whatever title it has stored.
fn new_title(finding: &Finding) -> String {
    let ((symptom, joint), condition, message) = (symptom(finding), condition(finding), message(finding));
    // A symptom such as "The status of a command whose user event has failed…" names its constructs already.
    let is_whole_sentence =
        finding.found.verdict == Verdict::ApiError && message.is_none() && regex!(r"^(A|The) ").is_match(&symptom);
    let is_new = |construct: &String| !is_whole_sentence && !symptom.contains(construct.as_str());
    let constructs = constructs(finding).into_iter().filter(is_new).collect_vec();
    let with = |count: usize| match &constructs[..count.min(constructs.len())] {
        [] => format!("{}{condition}", symptom.trim_end_matches(',')),
        [only] => format!("{symptom} {joint} {only}{condition}"),
        [first @ .., last] => format!("{symptom} {joint} {} and {last}{condition}", first.join(", ")),
    };
    let room = |title: &str| MAX_LENGTH.saturating_sub(title.chars().count());
    let most = if message.is_some() { 1 } else { MAX_CONSTRUCTS };
    let title = (0..=most).rev().map(with).find(|title| room(title) > 0).unwrap_or_else(|| with(0));
    let message = message.and_then(|it| Some(format!(": {}", shortened(&it, room(&title).saturating_sub(2))?)));
    let pass = finding.guilty_pass().map(|pass| format!(" (pass {pass})")).filter(|it| it.len() <= room(&title));
    console::truncate_str(&(title + &message.or(pass).unwrap_or_default()), MAX_LENGTH, "…").into_owned()
}

pub fn title(finding: &Finding) -> String {
    Some(finding.facts.title.clone()).filter(|stored| !stored.is_empty()).unwrap_or_else(|| new_title(finding))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::findings::gallery;

    #[test]
    fn a_title_has_the_symptom_the_construct_and_the_condition_in_90_characters() {
        for published in gallery().unwrap() {
            let title = new_title(&published.finding);
            assert!(title.chars().count() <= MAX_LENGTH && !title.contains('…'), "{title}");
        }
        let expected = [
            ("pocl-wrong-code-fract-float-1a6c9e", "Wrong sign of zero from `fract` on double"),
            (
                "rusticl-api-error-struct-argument-fc1aa0",
                "clSetKernelArg gives CL_INVALID_ARG_SIZE with struct argument",
            ),
        ];
        for (name, expected) in expected {
            assert_eq!(title(&Finding::fixture(name)), expected);
        }
        let expected = [
            ("f55202", "CL_EVENT_COMMAND_TYPE gives 4606, not CL_COMMAND_COMMAND_BUFFER_KHR, with command buffer"),
            ("b9f82d", "clCreateKernel fails with loop at O2: Undefined external function: llvm.cttz.i32"),
            ("809d5c", "Crash in the compiler with negation on int vectors, left shift and right shift at O2"),
            ("e50931", "Build fails with division on int in SPIR-V at O2: Symbols not found"),
            ("fffd07", "Build fails with `OpPtrDiff` and pointer difference in SPIR-V"),
            ("0a54fb", "Invalid `OpSelect` from `?:` on uint vectors"),
            ("52ff63", "clEnqueueNDRangeKernel gives CL_INVALID_OPERATION with `clSetKernelExecInfo`"),
            ("5f830d", "Wrong result of PTX `sub.sat.s32` at O2"),
            ("49f20e", "Wrong result with early return, barrier and loop"),
            ("5065dd", "Wrong data after image fill and `CL_UNORM_INT8`"),
            ("35a758", "Build fails with `dot` on half: Symbols not found: [ __ocl_reduce_fadd ]"),
        ];
        for (end, expected) in expected {
            assert_eq!(new_title(&Finding::published(end)), expected);
        }
    }
}
