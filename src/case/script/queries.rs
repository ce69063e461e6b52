//! The table of queries. Each row has an object, a parameter, and the value or the relation that the specification demands.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::commands::Submission;
use super::images::object_type;
use super::memory::{Allocation, access_flags};
use super::order::Event;
use super::run::Lowering;
use super::value::{size, sizes, text, uint};
use super::writer::Getter;
use super::{Demand, Relation, Value, Variable, Width};
use crate::case::{ArgValue, At, Command, Need, Object, Range, Way};
use crate::ir::{self, Function, ImageKind, Kind, Scalar, Stmt};

/// The room for a text. The names of the kernels of a large joined program must fit.
const TEXT_BYTES: usize = 1 << 14;

/// The object that a query is about, among those of the step that it follows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum About {
    Event,
    /// The times of the step's event, once its command has completed.
    Times,
    Queue,
    Device,
    Context,
    Program,
    Build,
    /// The first buffer or image of the step.
    Memory,
    Image,
    /// A pointer into the first unified memory of the step.
    Unified,
    Kernel,
    WorkGroups,
    /// The sub-groups of the step's kernel, with the step's local size as the input.
    SubGroupsOfLaunch,
    SubGroups,
}

/// What a query needs to know about its step.
struct Subject<'a> {
    event: &'a Event,
    /// The first buffer or image, and the first pointer into unified memory.
    memory: Option<(Value, Allocation)>,
    unified: Option<(At, Allocation)>,
    launch: Option<(usize, &'a Range)>,
}

/// The relation in which the answer must stand to a value, if the query applies. Finding that value may take calls.
type Answer = Option<(Relation, Value)>;

struct Row {
    parameter: Value,
    about: About,
    width: Width,
    answer: fn(&mut Lowering, &Subject) -> Answer,
}

fn equal(value: Value) -> Answer {
    Some((Relation::Equal, value))
}

fn at_least(value: Value) -> Answer {
    Some((Relation::AtLeast, value))
}

macro_rules! queries {
    ($($about:ident $parameter:ident $width:ident $answer:expr;)*) => {
        vec![$(Row { parameter: cl!($parameter), about: About::$about, width: Width::$width, answer: $answer }),*]
    };
}

#[rustfmt::skip]
static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| queries! {
    Event CL_EVENT_COMMAND_TYPE UInt |_, it| equal(it.event.kind.clone());
    Event CL_EVENT_COMMAND_QUEUE Pointer |_, it| equal(it.event.queue.clone()?);
    Event CL_EVENT_CONTEXT Pointer |run, _| equal(run.context());
    Event CL_EVENT_REFERENCE_COUNT UInt |_, _| at_least(uint(1));
    Event CL_EVENT_COMMAND_EXECUTION_STATUS Int |run, it| { run.wait_for(vec![it.event.variable.read()]); equal(cl!(CL_COMPLETE)) };
    Times CL_PROFILING_COMMAND_SUBMIT Long |run, it| at_least(run.time(it.event, cl!(CL_PROFILING_COMMAND_QUEUED)));
    Times CL_PROFILING_COMMAND_START Long |run, it| at_least(run.earliest_start(it.event));
    Times CL_PROFILING_COMMAND_END Long |run, it| at_least(run.time(it.event, cl!(CL_PROFILING_COMMAND_START)));
    Times CL_PROFILING_COMMAND_COMPLETE Long |run, it| { run.since(2, 0)?; at_least(run.time(it.event, cl!(CL_PROFILING_COMMAND_END))) };

    Queue CL_QUEUE_CONTEXT Pointer |run, _| equal(run.context());
    Queue CL_QUEUE_DEVICE Pointer |_, it| equal(it.event.device.clone());
    // A driver's logging or tracing may turn profiling on.
    Queue CL_QUEUE_PROPERTIES Long |run, it| { run.own_queue(it.event)?; Some((Relation::HasBits, run.queue_properties())) };
    Device CL_DEVICE_PARENT_DEVICE Pointer |run, _| equal(if run.devices.list.count > 1 { Variable::device().read() } else { Value::Null });
    Device CL_DEVICE_MAX_COMPUTE_UNITS UInt |run, _| equal(uint(1)).filter(|_| run.devices.list.count > 1);
    Context CL_CONTEXT_NUM_DEVICES UInt |run, _| equal(uint(run.devices.list.count));
    Context CL_CONTEXT_DEVICES Pointer |run, it| equal(it.event.device.clone()).filter(|_| run.devices.list.count == 1);
    Program CL_PROGRAM_CONTEXT Pointer |run, _| equal(run.context());
    Program CL_PROGRAM_NUM_DEVICES UInt |run, _| equal(uint(run.devices.list.count));
    Program CL_PROGRAM_NUM_KERNELS Size |run, it| { run.function(it)?; at_least(size(1)) };
    Program CL_PROGRAM_KERNEL_NAMES Char |run, it| Some((Relation::ContainsText, text(&run.state.kernels[&it.launch?.0].name)));
    Build CL_PROGRAM_BUILD_STATUS Int |_, _| equal(cl!(CL_BUILD_SUCCESS));
    Build CL_PROGRAM_BINARY_TYPE UInt |_, _| equal(cl!(CL_PROGRAM_BINARY_TYPE_EXECUTABLE));

    Memory CL_MEM_TYPE UInt |_, it| equal(it.allocation()?.image.as_ref().map_or(cl!(CL_MEM_OBJECT_BUFFER), |image| object_type(image.kind)));
    Memory CL_MEM_FLAGS Long |_, it| Some((Relation::HasBits, access_flags(it.allocation()?.access)));
    Memory CL_MEM_SIZE Size |_, it| equal(size(it.buffer()?.size));
    Memory CL_MEM_HOST_PTR Pointer |_, it| equal(it.allocation().filter(|it| it.image.is_none() || it.parent.is_none())?.host.clone());
    Memory CL_MEM_CONTEXT Pointer |run, _| equal(run.context());
    Memory CL_MEM_ASSOCIATED_MEMOBJECT Pointer |_, it| equal(it.allocation()?.parent.clone().map_or(Value::Null, |parent| parent.0));
    Memory CL_MEM_OFFSET Size |_, it| equal(size(it.allocation()?.parent.as_ref().map_or(0, |parent| parent.1)));
    Memory CL_MEM_USES_SVM_POINTER UInt |run, _| { run.since(2, 0)?; equal(cl!(CL_FALSE)) };
    Image CL_IMAGE_ELEMENT_SIZE Size |_, it| equal(size(it.allocation()?.image.as_ref()?.pixel_size()));
    Image CL_IMAGE_WIDTH Size |_, it| equal(size(it.allocation()?.image.as_ref()?.description()[0]));
    Image CL_IMAGE_HEIGHT Size |_, it| equal(size(it.allocation()?.image.as_ref()?.description()[1]));
    Image CL_IMAGE_DEPTH Size |_, it| equal(size(it.allocation()?.image.as_ref()?.description()[2]));
    Image CL_IMAGE_ARRAY_SIZE Size |_, it| equal(size(it.allocation()?.image.as_ref()?.description()[3]));
    Image CL_IMAGE_ROW_PITCH Size |_, it| it.allocation()?.image.as_ref().and_then(|image| at_least(size(image.size[0] * image.pixel_size())));
    Image CL_IMAGE_SLICE_PITCH Size |_, it| equal(size(0)).filter(|_| it.allocation().and_then(|it| it.image.as_ref()).is_some_and(|image| !image.kind.is_array() && image.kind != ImageKind::Volume));
    Image CL_IMAGE_NUM_MIP_LEVELS UInt |_, _| equal(uint(0));
    Unified CL_MEM_ALLOC_TYPE_INTEL UInt |_, it| equal(unified_kind(&it.unified.as_ref()?.1));
    Unified CL_MEM_ALLOC_BASE_PTR_INTEL Pointer |run, it| equal(run.at(At(it.unified.as_ref()?.0.0, 0)));
    Unified CL_MEM_ALLOC_SIZE_INTEL Size |_, it| at_least(size(it.unified.as_ref()?.1.size));

    Kernel CL_KERNEL_FUNCTION_NAME Char |run, it| Some((Relation::SameText, text(&run.state.kernels[&it.launch?.0].name)));
    Kernel CL_KERNEL_NUM_ARGS UInt |run, it| equal(uint(run.function(it)?.params.len()));
    Kernel CL_KERNEL_CONTEXT Pointer |run, _| equal(run.context());
    Kernel CL_KERNEL_PROGRAM Pointer |_, _| equal(Variable::program().read());
    WorkGroups CL_KERNEL_COMPILE_WORK_GROUP_SIZE Size |run, it| equal(size(run.function(it)?.kernel.as_ref()?.required_size.map_or(0, |size| size[0] as usize)));
    WorkGroups CL_KERNEL_WORK_GROUP_SIZE Size |run, it| Some((Relation::AtMost, run.device_limit(it.event)));
    WorkGroups CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE Size |_, _| at_least(size(1));
    WorkGroups CL_KERNEL_LOCAL_MEM_SIZE Long |run, it| at_least(Value::Number(Width::Long, run.local_argument_bytes(it)?));
    SubGroupsOfLaunch CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE Size |run, it| equal(run.seen_by_kernel(it, ir::Query::MaxSubGroupSize)?);
    SubGroupsOfLaunch CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE Size |run, it| equal(run.seen_by_kernel(it, ir::Query::NumSubGroups)?);
    SubGroups CL_KERNEL_MAX_NUM_SUB_GROUPS Size |_, _| at_least(size(1));
    SubGroups CL_KERNEL_COMPILE_NUM_SUB_GROUPS Size |_, _| equal(size(0));
    SubGroups CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL Size |run, it| equal(size(run.function(it)?.kernel.as_ref()?.sub_group_size?.into()));
});

fn unified_kind(allocation: &Allocation) -> Value {
    match allocation.memory {
        crate::case::Memory::HostUsm => cl!(CL_MEM_TYPE_HOST_INTEL),
        crate::case::Memory::DeviceUsm => cl!(CL_MEM_TYPE_DEVICE_INTEL),
        _ => cl!(CL_MEM_TYPE_SHARED_INTEL),
    }
}

/// A row of the table. A case names it by its parameter, such as `CL_EVENT_COMMAND_TYPE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Query(usize);

impl Query {
    pub fn all() -> impl Iterator<Item = Query> {
        (0..ROWS.len()).map(Query)
    }

    pub fn is_about_sub_groups(self) -> bool {
        matches!(ROWS[self.0].about, About::SubGroups | About::SubGroupsOfLaunch)
    }

    pub fn name(self) -> &'static str {
        let Value::Named(name, ..) = &ROWS[self.0].parameter else { unreachable!("a parameter is a named constant") };
        name
    }
}

impl Serialize for Query {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Query {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Query, D::Error> {
        let name = String::deserialize(deserializer)?;
        let unknown = || serde::de::Error::custom(format!("clfuzz has no query `{name}`"));
        Query::all().find(|query| query.name() == name).ok_or_else(unknown)
    }
}

impl Subject<'_> {
    fn allocation(&self) -> Option<&Allocation> {
        self.memory.as_ref().map(|(_, allocation)| allocation)
    }

    fn buffer(&self) -> Option<&Allocation> {
        self.allocation().filter(|allocation| allocation.image.is_none())
    }
}

impl<'a> Lowering<'a> {
    pub fn is_profiled(&self) -> bool {
        self.case.steps.iter().flat_map(|step| &step.queries).any(|query| ROWS[query.0].about == About::Times)
    }

    /// Asks the queries of the current step, whose `command` has `event`. A command buffer is no single command.
    pub fn ask_queries(&mut self, command: Option<&Command>, event: &Event) {
        let Some(step) = self.step else { return };
        let launch = if let Some(Command::Launch { kernel, range }) = command { Some((*kernel, range)) } else { None };
        let places = command.map(|command| self.places_of(command)).unwrap_or_default();
        let allocated = || places.iter().filter_map(|at| Some((*at, self.state.allocations.get(&at.0)?.clone())));
        let memory = allocated().find(|(at, _)| !matches!(at.0, Object::Svm(_))).map(|(at, it)| (self.at(at), it));
        let subject = Subject { event, memory, unified: allocated().find(|(_, it)| it.memory.is_usm()), launch };
        for query in &self.case.steps[step].queries {
            if self.ask_query(&ROWS[query.0], &subject).is_some() {
                self.applied.insert((Some(step), query.name()));
            }
        }
    }

    fn ask_query(&mut self, row: &Row, subject: &Subject) -> Option<()> {
        let (function, mut args) = self.getter(row.about, subject)?;
        let (relation, expected) = (row.answer)(self, subject)?;
        args.push(row.parameter.clone());
        match (row.about, subject.launch.and_then(|(_, range)| range.local.as_ref())) {
            (About::SubGroupsOfLaunch, Some(local)) => {
                let input = Variable::numbers(Width::Size, local.len(), "");
                args.extend([input.size(), sizes(local.iter().map(|&size| size as usize))]);
            }
            (About::SubGroups, _) => args.extend([size(0), Value::Null]),
            _ => {}
        }
        let (name, is_text) = (row.parameter.describe(), row.width == Width::Char);
        let count = match row.parameter == cl!(CL_KERNEL_COMPILE_WORK_GROUP_SIZE) {
            _ if is_text => TEXT_BYTES,
            true => 3,
            false => 1,
        };
        let answer = Variable::numbers(row.width, count, self.out.fresh("answer"));
        let length = Variable::numbers(Width::Size, 1, self.out.fresh("answer_size"));
        let with_room = |room: Value, length: Value| args.iter().cloned().chain([room, answer.address(), length]);
        self.out.demanding(Demand::Error(name.clone(), cl!(CL_SUCCESS)), |out| {
            out.call(function, with_room(answer.size(), length.address()))
        });
        self.out.expect(&name, if is_text { answer.address() } else { answer.read() }, relation, expected);
        if !is_text {
            self.out.expect(format!("The size of {name}"), length.read(), Relation::Equal, answer.size());
        }
        if self.applies(Way::ShortAnswers) {
            let refusal = Demand::Error(format!("{function} with too small a size"), cl!(CL_INVALID_VALUE));
            self.out.demanding(refusal, |out| out.call(function, with_room(size(1), Value::Null)));
        }
        Some(())
    }

    fn getter(&mut self, about: About, subject: &Subject) -> Option<Getter> {
        let (event, device, program) = (subject.event, subject.event.device.clone(), Variable::program().read());
        let kernel = subject.launch.map(|(kernel, _)| self.kernel_variable(kernel).read());
        let has_sub_groups = self.case.needs().contains(&Need::SubGroups) && self.since(2, 1).is_some();
        Some(match about {
            About::Event => ("clGetEventInfo", vec![event.variable.read()]),
            About::Times => {
                self.own_queue(event)?;
                self.wait_for(vec![event.variable.read()]);
                ("clGetEventProfilingInfo", vec![event.variable.read()])
            }
            About::Queue => ("clGetCommandQueueInfo", vec![event.queue.clone()?]),
            About::Device => ("clGetDeviceInfo", vec![device]),
            About::Context => ("clGetContextInfo", vec![self.context()]),
            About::Program => ("clGetProgramInfo", vec![program]),
            About::Build => ("clGetProgramBuildInfo", vec![program, device]),
            About::Memory => ("clGetMemObjectInfo", vec![subject.memory.clone()?.0]),
            About::Image => ("clGetImageInfo", vec![subject.memory.clone().filter(|(_, it)| it.image.is_some())?.0]),
            About::Unified => ("clGetMemAllocInfoINTEL", vec![self.context(), self.at(subject.unified.as_ref()?.0)]),
            About::Kernel => ("clGetKernelInfo", vec![kernel?]),
            About::WorkGroups => ("clGetKernelWorkGroupInfo", vec![kernel?, device]),
            About::SubGroupsOfLaunch if subject.launch?.1.local.is_none() => return None,
            About::SubGroupsOfLaunch | About::SubGroups => {
                ("clGetKernelSubGroupInfo", vec![kernel.filter(|_| has_sub_groups)?, device])
            }
        })
    }

    fn since(&self, major: u32, minor: u32) -> Option<()> {
        (self.device.api >= (major, minor)).then_some(())
    }

    /// Whether the event is of one of the plan's queues, which have the case's properties.
    fn own_queue(&self, event: &Event) -> Option<()> {
        self.queues.contains(event.queue.as_ref()?).then_some(())
    }

    fn time(&mut self, event: &Event, parameter: Value) -> Value {
        self.out.ask(&("clGetEventProfilingInfo", vec![event.variable.read()]), &parameter, Width::Long, 1).read()
    }

    /// The end of a command that this one had to wait for on the same device, or else its own submission.
    fn earliest_start(&mut self, event: &Event) -> Value {
        let is_timed =
            |it: &Event| it.kind != cl!(CL_COMMAND_MARKER) && self.own_queue(it).is_some() && it.device == event.device;
        match event.dependencies.iter().find(|earlier| is_timed(earlier) && is_timed(event)) {
            Some(earlier) => self.time(earlier, cl!(CL_PROFILING_COMMAND_END)),
            None => self.time(event, cl!(CL_PROFILING_COMMAND_SUBMIT)),
        }
    }

    fn device_limit(&mut self, event: &Event) -> Value {
        self.out
            .ask(&("clGetDeviceInfo", vec![event.device.clone()]), &cl!(CL_DEVICE_MAX_WORK_GROUP_SIZE), Width::Size, 1)
            .read()
    }

    /// The IR of the step's kernel.
    fn function(&self, subject: &Subject) -> Option<&'a Function> {
        let (program, name) = (self.case.ir()?, &self.state.kernels[&subject.launch?.0].name);
        Some(&program.functions[program.kernel(name.strip_prefix(&self.plan.prefix)?)?])
    }

    fn local_argument_bytes(&self, subject: &Subject) -> Option<u64> {
        let arguments = self.state.kernels[&subject.launch?.0].arguments.values();
        Some(arguments.map(|value| if let ArgValue::Local(bytes) = value { *bytes as u64 } else { 0 }).sum())
    }

    /// Reads what the first work-item has seen of `query`, if all that the kernel does is to store it in a buffer of `uint`s.
    fn seen_by_kernel(&mut self, subject: &Subject, query: ir::Query) -> Option<Value> {
        let (function, (kernel, range)) = (self.function(subject)?, subject.launch?);
        let [Stmt::Assign { place, op: None, value }] = &function.body[..] else { return None };
        let own_element = ir::Expr::var(*function.params.first()?).index(ir::Query::GlobalId.at(0));
        let is_stored = *place == own_element && value.kind == Kind::Query(query, 0) && range.offset.is_none();
        self.case.ir()?.num_of(place).filter(|ty| is_stored && *ty == Scalar::UInt.with_lanes(1))?;
        let ArgValue::Memory(at @ At(Object::Buffer(_), _)) = self.state.kernels[&kernel].arguments[&0] else {
            return None;
        };
        self.wait_for(vec![subject.event.variable.read()]);
        let ([buffer, offset], seen) =
            (self.in_buffer(at), Variable::numbers(Width::UInt, 1, self.out.fresh("value_in_the_kernel")));
        let on = Submission {
            queue: self.queues[0].clone(),
            device: self.devices.of_queue(0),
            waits: Vec::new(),
            event: Value::Null,
        };
        self.submit(&on, "clEnqueueReadBuffer", [buffer, cl!(CL_TRUE), offset, seen.size(), seen.address()]);
        Some(seen.read())
    }
}
