//! Describes a case's host code in prose, for reports. `case.toml` has the full data.

use itertools::Itertools;

use crate::case::script::Recipe;
use crate::case::{
    Access, Action, Arg, Buffer, Call, Case, Copy, Guards, Launch, Memory, Plan, Route, Step, Verdict, show_number,
};
use crate::emit;
use crate::ir::{Program, Scalar, Type};

const MAX_SHOWN_ELEMENTS: usize = 8;

pub(super) fn values(scalar: Scalar, bytes: &[u8]) -> String {
    let all = bytes.chunks(scalar.size() as usize);
    let more = if all.len() > MAX_SHOWN_ELEMENTS { ", …" } else { "" };
    format!(
        "{{{}{more}}}",
        all.take(MAX_SHOWN_ELEMENTS).map(|bytes| show_number(scalar, scalar.read(bytes))).join(", ")
    )
}

fn describe_buffer((name, buffer): (&String, &Buffer)) -> String {
    let contents = match (&buffer.within, &buffer.init) {
        (Some(within), _) => format!(", a sub-buffer at byte {} of {}", within.origin, within.buffer),
        (None, Some(init)) => format!(" = {}", values(buffer.scalar, init)),
        (None, None) => ", never written by the host".into(),
    };
    let memory = match buffer.memory {
        Memory::CopyHostPtr => "",
        Memory::UseHostPtr => ", CL_MEM_USE_HOST_PTR",
        Memory::AllocHostPtr => ", CL_MEM_ALLOC_HOST_PTR",
        Memory::Written => ", filled by a write command",
        Memory::Svm => ", coarse-grained SVM",
        Memory::FineSvm => ", fine-grained SVM",
        Memory::HostUsm => ", unified memory on the host",
        Memory::DeviceUsm => ", unified memory on the device",
        Memory::SharedUsm => ", shared unified memory",
        Memory::Host => ", an array in host memory",
    };
    let access = match buffer.access {
        Access::ReadWrite => "",
        Access::ReadOnly => ", CL_MEM_READ_ONLY",
        Access::WriteOnly => ", CL_MEM_WRITE_ONLY",
    };
    let image = buffer
        .image
        .iter()
        .map(|it| format!(", an {} of {}, CL_{}, CL_{}", it.kind, it.size.iter().join("×"), it.order, it.channel));
    format!("{} {name}[{}]{contents}{}{memory}{access}", buffer.scalar, buffer.count, image.format(""))
}

/// The value of type `ty` that starts at byte `at` of an argument.
fn describe_value(program: &Program, ty: &Type, at: usize, arg: &Arg) -> String {
    let Arg::Bytes { bytes, addresses } = arg else { return String::new() };
    let braced = |mut members: Vec<String>| {
        if members.len() > 2 * MAX_SHOWN_ELEMENTS {
            members.splice(2 * MAX_SHOWN_ELEMENTS.., ["…".into()]);
        }
        format!("{{{}}}", members.join(", "))
    };
    match ty {
        Type::Num(num) if num.is_vector() => {
            values(num.scalar, &bytes[at..][..usize::from(num.lanes) * num.scalar.size() as usize])
        }
        Type::Num(num) => show_number(num.scalar, num.scalar.read(&bytes[at..])),
        Type::Array(element, length) => braced(
            (0..*length)
                .map(|index| describe_value(program, element, at + (index * program.size_of(element)) as usize, arg))
                .collect(),
        ),
        Type::Record(id) => {
            let field = |(index, (offset, ty)): (usize, (u32, &Type))| {
                format!(".f{index} = {}", describe_value(program, ty, at + offset as usize, arg))
            };
            braced(program.fields(*id).enumerate().map(field).collect())
        }
        Type::Pointer(_) | Type::Void | Type::Image { .. } | Type::Sampler => {
            addresses.iter().find(|it| it.at == at).map_or("0".into(), |it| format!("{}+{}", it.buffer, it.offset))
        }
    }
}

/// Describes each argument, with its parameter's name if the case has IR that gives the name.
pub(super) fn arguments(case: &Case, launch: &Launch, kernel: &str) -> Vec<String> {
    let names = emit::parameter_names(case, kernel);
    let typed = |index: usize| {
        let program = case.ir()?;
        Some((program, &program.variables[*program.functions[program.kernel(kernel)?].params.get(index)?].ty))
    };
    let argument = |(index, arg): (usize, &Arg)| {
        let shown = match arg {
            Arg::Buffer { name, offset: 0 } => name.clone(),
            Arg::Buffer { name, offset } => format!("{name}+{offset}"),
            Arg::Local(size) => format!("{size} local bytes"),
            Arg::Scalar(scalar, bits) => show_number(*scalar, *bits),
            Arg::Bytes { bytes, .. } => {
                match typed(index).filter(|(program, ty)| program.size_of(ty) as usize == bytes.len()) {
                    Some((program, ty)) => describe_value(program, ty, 0, arg),
                    None => format!("the bytes {}", hex::encode(bytes)),
                }
            }
            Arg::Sampler(sampler) => sampler.flags(),
            Arg::Keep => "as before".into(),
        };
        names.get(index).filter(|name| **name != shown).map_or(shown.clone(), |name| format!("{name} = {shown}"))
    };
    launch.args.iter().enumerate().map(argument).collect()
}

fn describe_copy(copy: &Copy) -> String {
    let extent = match copy.rect {
        Some(it) => format!(
            "a rectangle of {}×{}×{} bytes, with row and slice pitches {:?} and {:?}",
            copy.size, it.rows, it.slices, it.from_pitch, it.to_pitch
        ),
        None => format!("{} bytes{}", copy.size, if copy.mapped { ", through a map" } else { "" }),
    };
    format!("copy {}+{} to {}+{}, {extent}", copy.from, copy.from_offset, copy.to, copy.to_offset)
}

fn describe_step(case: &Case, step: &Step, resolved: Option<&Launch>) -> String {
    let action = match &step.action {
        Action::Launch(launch) => {
            let range = &launch.range;
            let sizes =
                [("global", Some(&range.global)), ("local", range.local.as_ref()), ("offset", range.offset.as_ref())];
            let sizes = sizes
                .iter()
                .filter_map(|(name, sizes)| Some(format!("{name} {}", (*sizes)?.iter().join("×"))))
                .join(", ");
            let arguments = arguments(case, launch, &resolved.unwrap_or(launch).kernel).join(", ");
            let declared =
                launch.has_indirect_pointers().then_some(", with its pointers declared by clSetKernelExecInfo");
            format!("launch {}({arguments}), {sizes}{}", launch.kernel, declared.unwrap_or_default())
        }
        Action::Clone { kernel, name } => format!("clone {kernel} as {name}"),
        Action::Copy(it) => describe_copy(it),
        Action::Fill(it) => {
            format!("fill {}+{}, {} bytes, with {}", it.buffer, it.offset, it.size, hex::encode(&it.pattern))
        }
        Action::CopyPixels(it) => {
            let (region, way) = (it.region.iter().join("×"), if it.mapped { ", through a map" } else { "" });
            format!(
                "copy {region} pixels from {} at {:?} to {} at {:?}{way}",
                it.from, it.from_origin, it.to, it.to_origin
            )
        }
        Action::FillPixels(it) => {
            format!(
                "fill {} pixels of {} at {:?} with ({})",
                it.region.iter().join("×"),
                it.image,
                it.origin,
                it.colour.iter().join(", ")
            )
        }
        Action::Renew(name) => format!("release {name} and allocate it again"),
    };
    let queue =
        if case.steps.iter().any(|it| it.queue > 0) { format!(", on queue {}", step.queue) } else { String::new() };
    let ways = step.ways.iter().map(|way| format!(", {}", way.description())).join("");
    let queries = step.queries.iter().map(|query| format!("\nask for {}", query.name())).join("");
    let is_unblocked = !step.blocking && !matches!(step.action, Action::Renew(_));
    format!("{action}{queue}{}{ways}{queries}", if is_unblocked { ", not blocking" } else { "" })
}

fn describe_specialisation(case: &Case) -> Option<String> {
    let Recipe { spec_constants, rebuild, .. } = emit::recipe(case, String::new());
    let values = spec_constants.iter().map(|(id, bytes)| format!("SpecId {id} to the bytes {}", hex::encode(bytes)));
    let (before, after) = if rebuild { ("after a first build, ", "again") } else { ("", "after that") };
    (!spec_constants.is_empty()).then(|| {
        format!("{before}clSetProgramSpecializationConstant sets {}; the program is built {after}", values.format(", "))
    })
}

fn describe_guards(case: &Case, guards: Guards) -> impl Iterator<Item = String> {
    let line = |call: Call| {
        let Call::CreateSubBuffer { id, origin, .. } = call else { return None };
        let (name, _) = case.buffers.get_index(id).filter(|(_, buffer)| buffer.within.is_none())?;
        Some(format!("{name} is a sub-buffer at byte {origin}, between guard bytes"))
    };
    // A renewed buffer is created more than once.
    Plan::of(case, "", guards).calls.into_iter().filter_map(line).unique()
}

/// Whether the reader needs the API calls, because they are more than a plain build and plain launches, or one of them goes wrong.
pub(super) fn bears_on_failure(case: &Case, verdict: Verdict) -> bool {
    let is_plain = |step: &Step| matches!(step.action, Action::Launch(_)) && step.queue == 0 && step.queries.is_empty();
    let are_steps_plain =
        verdict.is_build_failure() || (case.steps.iter().all(is_plain) && !case.has_only_empty_kernels());
    let is_build_plain = case.all_ways().is_empty() && describe_specialisation(case).is_none();
    verdict == Verdict::ApiError || !are_steps_plain || !is_build_plain
}

pub(super) fn describe(case: &Case, guards: Guards) -> String {
    let route = match case.route {
        Route::Source => "built from source",
        Route::Binary => "built, saved as a binary, and built again from that",
        Route::Link => "compiled, and then linked",
        Route::Spirv | Route::SpirvBackend | Route::SpirvDirect | Route::Module => "built from kernel.spv",
    };
    let count = case.steps.iter().map(|step| step.queue + 1).max().unwrap_or(1);
    let order = if case.out_of_order { "out-of-order" } else { "in-order" };
    let mut queues = format!("{count} {order} queue{}", if count > 1 { "s" } else { "" });
    queues.extend(case.may_reorder().then_some(", with events between steps that share memory"));
    queues.extend((count > 1).then_some("; the results are read on queue 0"));
    let history = (!case.earlier.is_empty())
        .then(|| format!("first, in the same process: {} earlier programs", case.earlier.len()));
    let resolved = case.resolve().unwrap_or_default();
    let steps = case
        .steps
        .iter()
        .enumerate()
        .map(|(at, it)| describe_step(case, it, resolved.get(at).and_then(Option::as_ref)));
    history
        .into_iter()
        .chain([format!("{route}; {queues}")])
        .chain(describe_specialisation(case))
        .chain(case.ways.iter().map(|way| way.description().into()))
        .chain(case.buffers.iter().map(describe_buffer))
        .chain(describe_guards(case, guards))
        .chain(steps)
        .chain(case.mistakes.iter().map(|it| {
            let source = it.source().map(|source| format!(": {source}")).unwrap_or_default();
            format!("among these steps, the mistake `{it}`, which must give {}{source}", it.error().0)
        }))
        .join("\n")
}
