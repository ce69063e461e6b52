//! Prints a case as one C file that makes the same API calls as a worker does.

use std::collections::BTreeMap;

use itertools::Itertools;
use minijinja::{Environment, context};
use serde::Serialize;

use super::images;
use super::requirements::requirements;
use crate::case::{Access, ArgValue, At, Call, Case, Command, GUARD_BYTE, Level, Memory, Need, Object, Plan, Rect};
use crate::case::{Guards, Route};
use crate::driver::MEMORY_LIMIT;
use crate::emit::{build_options, code, literal, module, with_module};
use crate::ir::Scalar;

/// The last line that a reproducer prints if it ran to completion and a value was wrong.
pub const LAST_LINE_IF_WRONG: &str = "wrong";

/// The driver that a reproducer is for.
pub struct Target<'a> {
    pub platform: &'a str,
    pub device: &'a str,
    pub driver_version: &'a str,
    pub guards: Guards,
    pub level: Level,
    /// The environment variables that the case failed with.
    pub environment: BTreeMap<String, String>,
    /// The environment variables that any driver may need.
    pub defaults: Vec<(&'a str, &'a str)>,
    /// Build options in addition to the case's own.
    pub options: &'a str,
    /// The module, for a case that is loaded as SPIR-V.
    pub spirv: Option<&'a [u8]>,
    /// The needs of the SPIR-V module in addition to the case's own.
    pub spirv_needs: &'a [Need],
    /// How many times to run the case. This is above 1 for a case that fails only sometimes.
    pub rounds: u32,
    /// Whether the failure is that the driver allocates unbounded memory.
    pub exceeds_memory_limit: bool,
}

#[derive(Serialize)]
struct Function {
    name: String,
    lines: Vec<String>,
}

pub fn repro(case: &Case, target: &Target) -> String {
    let plans = case.earlier.iter().chain([case]).map(|case| (case, Plan::of(case, "", target.guards))).collect_vec();
    let functions = plans.iter().enumerate().map(|(index, (member, plan))| {
        let checked = index == case.earlier.len();
        let mut member = with_module(member).into_owned();
        member.add_options(target.options);
        let mut writer = Writer { case: &member, plan, lines: Vec::new(), expected_error: None };
        writer.program(target.level, module(&member).as_deref().or(target.spirv.filter(|_| checked)));
        writer.run(checked);
        Function { name: if checked { "run".into() } else { format!("earlier{index}") }, lines: writer.lines }
    });
    let variables = target.environment.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    let variables = variables.chain(target.defaults.iter().copied()).unique_by(|(name, _)| *name);
    let values = context! {
        variables => variables.map(|(name, value)| format!("{}, {}", c_string(name), c_string(value))).collect_vec(),
        restarts => target.environment.keys().any(|name| name.starts_with("LD_")),
        functions => minijinja::value::Serde(&functions.collect_vec()),
        requirements => plans.iter().flat_map(|(case, _)| requirements(case, target.spirv_needs)).unique().collect_vec(),
        uses_headers => plans.iter().any(|(case, _)| !case.headers.files.is_empty()),
        uses_arrays => plans.iter().any(|(_, plan)| !plan.arrays.is_empty()),
        uses_images => plans.iter().any(|(case, _)| case.needs().contains(&Need::Images)),
        uses_halves => case.buffers.values().any(|buffer| buffer.scalar == Scalar::Half),
        uses_mistakes => plans.iter().any(|(case, _)| !case.mistakes.is_empty()),
        prints => case.printed.is_some(),
        uses_events => plans.iter().any(|(_, plan)| plan.events > 0),
        guard_byte => format!("{GUARD_BYTE:#X}"),
        platform => c_string(target.platform),
        version => c_string(target.driver_version),
        device => c_string(target.device),
        memory_limit => if target.exceeds_memory_limit { MEMORY_LIMIT >> 30 } else { 0 },
        last_line_if_wrong => c_string(LAST_LINE_IF_WRONG),
        rounds => target.rounds,
        seconds => 60 + 2 * target.rounds,
    };
    let mut environment = Environment::new();
    let syntax = minijinja::syntax::SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build();
    environment.set_syntax(syntax.expect("the default delimiters"));
    environment.add_test("containing", |text: &str, part: &str| text.contains(part));
    environment.render_str(include_str!("repro.c.jinja"), values).expect("the template is tested")
}

/// Any text as a C string literal.
pub(super) fn c_string(text: impl AsRef<[u8]>) -> String {
    let escape = |byte: u8| match byte {
        b'\n' => "\\n".into(),
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    // Two question marks in a row could start a trigraph.
    format!("\"{}\"", text.as_ref().iter().copied().map(escape).join("").replace("??", "?\\?").replace("??", "?\\?"))
}

/// A file's bytes as adjacent C string literals, one for each line.
fn multiline_c_string(text: &[u8]) -> String {
    let lines = text.split_inclusive(|&byte| byte == b'\n').map(|line| format!("\n        {}", c_string(line)));
    if text.is_empty() { " \"\"".into() } else { lines.collect() }
}

pub(super) fn initializer<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    let values = values.into_iter().map(|value| value.to_string()).collect_vec();
    format!("{{{}}}", values.chunks(12).map(|row| row.join(", ")).join(",\n        "))
}

pub(super) fn size_array<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    format!("(size_t[]){}", initializer(values))
}

/// The definition of a C array that holds `bytes`. The elements have type `scalar`, or the unsigned type of the same
/// size if float literals would lose bits.
pub(super) fn array_definition(name: &str, scalar: Scalar, bytes: &[u8]) -> String {
    let elements = |scalar: Scalar| bytes.chunks(scalar.size() as usize).map(move |element| scalar.read(element));
    let has_nan = scalar.is_float() && elements(scalar).any(|bits| scalar.to_float(bits).is_nan());
    let scalar = if has_nan || scalar == Scalar::Half { scalar.unsigned() } else { scalar };
    format!(
        "static const cl_{scalar} {name}[] = {};",
        initializer(elements(scalar).map(|bits| literal(scalar, bits, false)))
    )
}

pub(super) fn name(object: Object) -> String {
    match object {
        Object::Array(id) => format!("host{id}"),
        Object::Buffer(id) => format!("buffer{id}"),
        Object::Svm(id) => format!("svm{id}"),
        Object::Image(id) => format!("image{id}"),
    }
}

pub(super) fn address(At(object, offset): At) -> String {
    if offset == 0 { name(object) } else { format!("{} + {offset}", name(object)) }
}

pub(super) fn flags(access: Access) -> &'static str {
    match access {
        Access::ReadWrite => "CL_MEM_READ_WRITE",
        Access::ReadOnly => "CL_MEM_READ_ONLY",
        Access::WriteOnly => "CL_MEM_WRITE_ONLY",
    }
}

/// The flags and the host pointer that an object is created with.
fn flags_and_host_pointer(access: Access, memory: Memory, array: Option<usize>) -> (String, String) {
    let allocate = if memory == Memory::AllocHostPtr { " | CL_MEM_ALLOC_HOST_PTR" } else { "" };
    let from = if memory == Memory::UseHostPtr { " | CL_MEM_USE_HOST_PTR" } else { " | CL_MEM_COPY_HOST_PTR" };
    let (from, host) = array.map_or(("", "NULL".into()), |array| (from, format!("host{array}")));
    (format!("{}{allocate}{from}", flags(access)), host)
}

pub(super) struct Writer<'a> {
    /// The error code that the current call must return, if the call is deliberately invalid.
    expected_error: Option<&'static str>,
    pub(super) case: &'a Case,
    pub(super) plan: &'a Plan,
    pub(super) lines: Vec<String>,
}

impl Writer<'_> {
    pub(super) fn check(&mut self, call: String) {
        self.lines
            .push(self.expected_error.map_or(format!("CHECK({call});"), |error| format!("REFUSED({error}, {call});")));
    }

    pub(super) fn create(&mut self, ty: &str, name: &str, function: &str, args: &str) {
        if self.expected_error.is_some() {
            return self.check(format!("({function}({args}, &error), error)"));
        }
        self.declare(ty, name);
        self.lines.push(format!("CREATE({name} = {function}({args}, &error));"));
    }

    /// Declares a variable unless it is already declared, so a renewed buffer reuses its variable.
    pub(super) fn declare(&mut self, ty: &str, name: &str) {
        let declaration = format!("{ty}{name};");
        if !self.lines.contains(&declaration) {
            self.lines.push(declaration);
        }
    }

    fn program(&mut self, level: Level, spirv: Option<&[u8]>) {
        let options = c_string(build_options(self.case, level));
        let build = format!("built(program, clBuildProgram(program, 1, &device, {options}, NULL, NULL));");
        if let Some(module) = spirv {
            self.lines.push("/* kernel.spv */".into());
            self.lines.push(array_definition("module", Scalar::UInt, module));
            self.create("cl_program ", "program", "clCreateProgramWithIL", "context, module, sizeof module");
            self.lines.extend(self.case.rebuild.then(|| build.clone()));
            for (id, value) in &self.case.spec_constants {
                let arguments = format!("program, {id}, {}, (unsigned char[]){}", value.len(), initializer(value));
                self.lines.push(format!("CHECK(clSetProgramSpecializationConstant({arguments}));"));
            }
            return self.lines.push(build);
        }
        let path = |path: &std::path::Path| c_string(path.as_os_str().as_encoded_bytes());
        self.lines.extend(self.case.headers.folders().into_iter().map(|it| format!("mkdir({}, 0700);", path(it))));
        let headers = self.case.headers.files.iter();
        self.lines.extend(headers.map(|(name, text)| format!("header({},{});", path(name), multiline_c_string(text))));
        self.lines.push(format!("const char *source ={};", multiline_c_string(&code(self.case))));
        self.create("cl_program ", "program", "clCreateProgramWithSource", "context, 1, &source, NULL");
        let lines = match self.case.route {
            Route::Source | Route::Spirv | Route::SpirvBackend | Route::SpirvDirect | Route::Module => vec![build],
            Route::Link => vec![
                format!("built(program, clCompileProgram(program, 1, &device, {options}, 0, NULL, NULL, NULL, NULL));"),
                "program = clLinkProgram(context, 1, &device, \"\", 1, (cl_program[]){program}, NULL, NULL, &error);"
                    .into(),
                "built(program, error);".into(),
            ],
            Route::Binary => vec![
                build.clone(),
                "size_t size;".into(),
                "CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));".into(),
                "const unsigned char *binary = malloc(size);".into(),
                "require(size && binary, \"program binaries\");".into(),
                "CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));".into(),
                "CHECK(clReleaseProgram(program));".into(),
                "CREATE(program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &error));"
                    .into(),
                build,
            ],
        };
        self.lines.extend(lines);
    }

    fn run(&mut self, checked: bool) {
        let plan = self.plan;
        for (id, array) in plan.arrays.iter().enumerate() {
            let zero = array.bytes.iter().all(|&byte| byte == 0);
            let init = if zero { "NULL".into() } else { format!("init{id}") };
            self.lines.extend((!zero).then(|| array_definition(&init, array.scalar, &array.bytes)));
            self.lines.push(format!(
                "unsigned char *host{id} = array({init}, {}, {});",
                array.bytes.len(),
                array.margin
            ));
        }
        for queue in 0..plan.queues {
            let properties = if plan.out_of_order { "CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE" } else { "0" };
            let args = format!("context, device, {properties}");
            self.create("cl_command_queue ", &format!("queue{queue}"), "clCreateCommandQueue", &args);
        }
        self.lines.extend((plan.events > 0).then(|| format!("cl_event events[{}];", plan.events)));
        self.lines.extend((plan.prints && checked).then(|| "catch_printed();".into()));
        plan.calls.iter().for_each(|call| self.call(call));
        for call in &plan.calls {
            if let Call::CreateKernel { id, .. } | Call::CloneKernel { id, .. } = call {
                self.check(format!("clReleaseKernel(kernel{id})"));
            }
        }
        (0..plan.queues).for_each(|queue| self.check(format!("clReleaseCommandQueue(queue{queue})")));
        self.check("clReleaseProgram(program)".into());
        if checked {
            self.compare();
        }
        (0..plan.arrays.len()).for_each(|id| self.lines.push(format!("free(host{id});")));
    }

    fn call(&mut self, call: &Call) {
        match call {
            Call::CreateBuffer { id, size, access, memory, array } => {
                let (flags, host) = flags_and_host_pointer(*access, *memory, *array);
                self.create(
                    "cl_mem ",
                    &format!("buffer{id}"),
                    "clCreateBuffer",
                    &format!("context, {flags}, {size}, {host}"),
                );
            }
            Call::CreateImage { id, image, access, memory, array, buffer } => {
                let ((flags_of_image, host), kind) =
                    (flags_and_host_pointer(*access, *memory, *array), images::object_type(image.kind));
                self.lines.push(format!(
                    "require_format({}, {kind}, CL_{}, CL_{});",
                    flags(*access),
                    image.order,
                    image.channel
                ));
                let args =
                    format!("context, {flags_of_image}, {}, {host}", images::format_and_description(image, *buffer));
                self.create("cl_mem ", &format!("image{id}"), "clCreateImage", &args);
            }
            Call::Refused(mistake, call) => {
                self.expected_error = Some(mistake.error().0);
                self.call(call);
                self.expected_error = None;
            }
            Call::Build(source) => {
                let program = format!(
                    "clCreateProgramWithSource(context, 1, (const char *[]){{{}}}, NULL, NULL)",
                    c_string(source)
                );
                self.check(format!("clBuildProgram({program}, 1, &device, \"\", NULL, NULL)"));
            }
            Call::CreateSubBuffer { id, parent, origin, size, access } => {
                let region = format!("CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){{{origin}, {size}}}");
                let args = format!("buffer{parent}, {}, {region}", flags(*access));
                self.create("cl_mem ", &format!("buffer{id}"), "clCreateSubBuffer", &args);
            }
            Call::SvmAlloc { id, size, fine } => {
                let fine = if *fine { " | CL_MEM_SVM_FINE_GRAIN_BUFFER" } else { "" };
                self.declare("unsigned char *", &format!("svm{id}"));
                self.check(format!("(svm{id} = clSVMAlloc(context, CL_MEM_READ_WRITE{fine}, {size}, 0)) ? 0 : -1"));
            }
            Call::Release(Object::Svm(id)) => self.lines.push(format!("clSVMFree(context, svm{id});")),
            Call::Release(buffer) => self.check(format!("clReleaseMemObject({})", name(*buffer))),
            Call::CreateKernel { id, name } => {
                self.create(
                    "cl_kernel ",
                    &format!("kernel{id}"),
                    "clCreateKernel",
                    &format!("program, {}", c_string(name)),
                );
            }
            Call::CloneKernel { id, from } => {
                self.create("cl_kernel ", &format!("kernel{id}"), "clCloneKernel", &format!("kernel{from}"));
            }
            Call::SetArg { kernel, index, value } => self.set_arg(&format!("kernel{kernel}, {index}"), value),
            Call::DeclareSvm { kernel, pointers } => {
                let size_and_list = format!(
                    "{} * sizeof(void *), (void *[]){}",
                    pointers.len(),
                    initializer(pointers.iter().map(|at| address(*at)))
                );
                self.check(format!(
                    "clSetKernelExecInfo(kernel{kernel}, CL_KERNEL_EXEC_INFO_SVM_PTRS, {size_and_list})"
                ));
            }
            Call::Enqueue { queue, waits, event, command, flush, step: _ } => {
                let events = initializer(waits.iter().map(|wait| format!("events[{wait}]")));
                let waits =
                    if waits.is_empty() { "0, NULL".into() } else { format!("{}, (cl_event[]){events}", waits.len()) };
                let event_out = event.map_or("NULL".into(), |event| format!("&events[{event}]"));
                self.enqueue(&format!("queue{queue}"), &waits, &event_out, command);
                self.lines.extend(flush.then(|| format!("CHECK(clFlush(queue{queue}));")));
            }
            Call::Finish { events } => {
                (0..self.plan.queues).for_each(|queue| self.check(format!("clFinish(queue{queue})")));
                self.lines.extend((*events > 0).then(|| format!("succeeded(events, {events});")));
            }
        }
    }

    fn set_arg(&mut self, slot: &str, value: &ArgValue) {
        let value = match value {
            ArgValue::Memory(at @ At(Object::Svm(_), _)) => {
                return self.check(format!("clSetKernelArgSVMPointer({slot}, {})", address(*at)));
            }
            ArgValue::Memory(At(buffer, _)) => format!("sizeof(cl_mem), &{}", name(*buffer)),
            ArgValue::Local(size) => format!("{size}, NULL"),
            ArgValue::Sampler(it) => {
                let (name, normalized) =
                    (format!("sampler{}", self.lines.len()), it.normalized.to_string().to_uppercase());
                let args = format!("context, CL_{normalized}, CL_{}, CL_{}", it.addressing, it.filter());
                self.create("cl_sampler ", &name, "clCreateSampler", &args);
                format!("sizeof {name}, &{name}")
            }
            ArgValue::Scalar(Scalar::Half, bits) => format!("sizeof(cl_half), &(cl_half){{{bits:#x}}}"),
            ArgValue::Scalar(ty, bits) => format!("sizeof(cl_{ty}), &(cl_{ty}){{{}}}", literal(*ty, *bits, false)),
            ArgValue::Bytes(bytes, addresses) => {
                let name = format!("value{}", self.lines.len());
                self.lines.push(format!("_Alignas(128) unsigned char {name}[] = {};", initializer(bytes)));
                let patch = |(at, to): &(usize, At)| {
                    format!("memcpy({name} + {at}, &(void *){{{}}}, sizeof(void *));", address(*to))
                };
                self.lines.extend(addresses.iter().map(patch));
                format!("sizeof {name}, {name}")
            }
        };
        self.check(format!("clSetKernelArg({slot}, {value})"));
    }

    fn enqueue(&mut self, queue: &str, waits: &str, event_out: &str, command: &Command) {
        let (function, args) = match *command {
            Command::Launch { kernel, ref range } => {
                let [offset, local] =
                    [&range.offset, &range.local].map(|it| it.as_ref().map_or("NULL".into(), size_array));
                (
                    "NDRangeKernel",
                    format!("kernel{kernel}, {}, {offset}, {}, {local}", range.global.len(), size_array(&range.global)),
                )
            }
            Command::Fill { to, ref pattern, size } => {
                let pattern = format!("(unsigned char[]){}, {}", initializer(pattern), pattern.len());
                match to {
                    At(Object::Svm(_), _) => ("SVMMemFill", format!("{}, {pattern}, {size}", address(to))),
                    At(buffer, offset) => ("FillBuffer", format!("{}, {pattern}, {offset}, {size}", name(buffer))),
                }
            }
            Command::Copy { from, to, size, rect, blocking } => copy(from, to, size, rect, blocking),
            Command::CopyPixels { from, to, region, mapped: None } => images::copy(from, to, region),
            Command::CopyPixels { from, to, region, mapped: Some(ref image) } => {
                return self.map_pixels([queue, waits, event_out], [from, to], region, image);
            }
            Command::FillPixels { image, ref colour, origin, region } => {
                let words = initializer(colour.chunks(4).map(|word| format!("{:#x}", Scalar::UInt.read(word))));
                (
                    "FillImage",
                    format!("{}, (cl_uint[]){words}, {}, {}", name(image), size_array(origin), size_array(region)),
                )
            }
            Command::MappedCopy { from, to, size } => {
                let writes = matches!(from.0, Object::Array(_));
                let (device, host, flag) = if writes { (to, from, "CL_MAP_WRITE") } else { (from, to, "CL_MAP_READ") };
                let (mapped, unmap) = if let Object::Svm(_) = device.0 {
                    self.check(format!(
                        "clEnqueueSVMMap({queue}, CL_TRUE, {flag}, {}, {size}, {waits}, NULL)",
                        address(device)
                    ));
                    (address(device), format!("clEnqueueSVMUnmap({queue}"))
                } else {
                    let args =
                        format!("{queue}, {}, CL_TRUE, {flag}, {}, {size}, {waits}, NULL", name(device.0), device.1);
                    self.create("void *", "mapped", "clEnqueueMapBuffer", &args);
                    ("mapped".into(), format!("clEnqueueUnmapMemObject({queue}, {}", name(device.0)))
                };
                let ends =
                    if writes { [&mapped, &address(host)].map(String::clone) } else { [address(host), mapped.clone()] };
                self.lines.push(format!("memcpy({}, {size});", ends.join(", ")));
                return self.check(format!("{unmap}, {mapped}, 0, NULL, {event_out})"));
            }
        };
        self.check(format!("clEnqueue{function}({queue}, {args}, {waits}, {event_out})"));
    }
}

/// The name of the copying call after `clEnqueue`, and its arguments between the queue and the wait list.
fn copy(from: At, to: At, size: usize, rect: Option<Rect>, blocking: bool) -> (&'static str, String) {
    let blocking = if blocking { "CL_TRUE" } else { "CL_FALSE" };
    let (source, destination) = (name(from.0), name(to.0));
    let Some(Rect { rows, slices, from_pitch, to_pitch }) = rect else {
        return match (from.0, to.0) {
            (Object::Buffer(_), Object::Buffer(_)) => {
                ("CopyBuffer", format!("{source}, {destination}, {}, {}, {size}", from.1, to.1))
            }
            (Object::Buffer(_), _) => {
                ("ReadBuffer", format!("{source}, {blocking}, {}, {size}, {}", from.1, address(to)))
            }
            (_, Object::Buffer(_)) => {
                ("WriteBuffer", format!("{destination}, {blocking}, {}, {size}, {}", to.1, address(from)))
            }
            _ => ("SVMMemcpy", format!("{blocking}, {}, {}, {size}", address(to), address(from))),
        };
    };
    let shape = |ends: [(At, [usize; 2]); 2]| {
        let origins = ends.map(|(at, pitch)| size_array(Rect::origin(at.1, pitch))).join(", ");
        format!(
            "{origins}, {}, {}",
            size_array([size, rows, slices]),
            ends.iter().flat_map(|(_, pitch)| pitch).join(", ")
        )
    };
    let (forward, backward) =
        (shape([(from, from_pitch), (to, to_pitch)]), shape([(to, to_pitch), (from, from_pitch)]));
    match (from.0, to.0) {
        (Object::Array(_), _) => ("WriteBufferRect", format!("{destination}, {blocking}, {backward}, {source}")),
        (_, Object::Array(_)) => ("ReadBufferRect", format!("{source}, {blocking}, {forward}, {destination}")),
        _ => ("CopyBufferRect", format!("{source}, {destination}, {forward}")),
    }
}
