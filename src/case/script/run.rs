//! Turns a case's plan into the script that runs it, in the ways that the case and its steps ask for.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;

use super::devices::Devices;
use super::memory::Allocation;
use super::order::Order;
use super::recording::Recordings;
use super::value::{NO_FLAGS, boolean, counted, size, text, uint};
use super::writer::Writer;
use super::{Demand, Inspection, Relation, Script, Statement, Value, Variable};
use crate::case::{ArgValue, Array, At, Call, Capabilities, Case, Guards, Object, Plan, Way};
use crate::ir::{Sampler, Scalar};

const THREADS_OF_TWINS: usize = 3;

/// What a script must know of its device.
#[derive(Clone, Default)]
pub struct Dialect {
    /// Which outputs are surrounded by guard bytes.
    pub guards: Guards,
    pub device: Capabilities,
}

/// The ways and the queries that have found something to apply to, by name, each with the index of its step.
pub type Applied = BTreeSet<(Option<usize>, &'static str)>;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Kernel {
    /// The kernel's name in the program.
    pub name: String,
    pub arguments: BTreeMap<usize, ArgValue>,
    /// The allocations that the kernel reaches through pointers inside its arguments.
    pub indirect: Vec<At>,
}

pub(super) struct Lowering<'a> {
    pub case: &'a Case,
    pub plan: &'a Plan,
    pub device: &'a Capabilities,
    pub devices: Devices,
    pub script: Script,
    pub out: Writer,
    pub applied: Applied,
    /// The index of the step that is being lowered.
    pub step: Option<usize>,
    pub queues: Vec<Value>,
    pub state: ThreadState,
}

/// The objects of one run through the plan. Each twin has its own.
#[derive(Default)]
pub(super) struct ThreadState {
    /// The end of the names of this twin's variables.
    pub suffix: String,
    /// The index in the script's arrays of the plan's first array.
    pub first_array: usize,
    pub allocations: HashMap<Object, Allocation>,
    pub kernels: BTreeMap<usize, Kernel>,
    samplers: Vec<Value>,
    pub order: Order,
    pub recordings: Recordings,
}

impl Script {
    /// The script for a valid `case`, whose kernels carry `prefix` in the program.
    pub fn of(case: &Case, prefix: &str, dialect: &Dialect) -> Script {
        Script::with_applied(case, prefix, dialect).0
    }

    pub fn with_applied(case: &Case, prefix: &str, dialect: &Dialect) -> (Script, Applied) {
        let plan = Plan::of(case, prefix, dialect.guards);
        let script = Script { results: plan.results.clone(), prints: case.printed.is_some(), ..Script::default() };
        let (out, applied, queues, state) = Default::default();
        let (device, devices) = (&dialect.device, Devices::of(&case.ways));
        let mut lowering =
            Lowering { case, plan: &plan, device, devices, script, out, applied, step: None, queues, state };
        lowering.run_twins();
        (Script { statements: lowering.out.statements, ..lowering.script }, lowering.applied)
    }
}

impl Lowering<'_> {
    /// Whether the case or the current step has `way`. If so, the way is recorded as applied, and the caller must apply it.
    pub fn applies(&mut self, way: Way) -> bool {
        let step = self.step.filter(|&step| self.case.steps[step].ways.contains(&way));
        let has_way = step.is_some() || self.case.ways.contains(&way);
        self.applied.extend(has_way.then_some((step, way.into())));
        has_way
    }

    pub fn context(&self) -> Value {
        self.devices.context.read()
    }

    pub fn add_array(&mut self, bytes: Vec<u8>) -> Value {
        self.script.arrays.push(Array { scalar: Scalar::UChar, bytes: bytes.into(), margin: 0 });
        Value::Host(self.script.arrays.len() - 1)
    }

    /// The statements that `lower` adds, which are taken out of the script.
    pub fn detached(&mut self, lower: impl FnOnce(&mut Self)) -> Vec<Statement> {
        let start = self.out.statements.len();
        lower(self);
        self.out.statements.split_off(start)
    }

    pub fn queue_properties(&self) -> Value {
        let order = if self.case.out_of_order { cl!(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) } else { NO_FLAGS };
        if self.is_profiled() { order.or(cl!(CL_QUEUE_PROFILING_ENABLE)) } else { order }
    }

    pub fn create_queue(&mut self, number: usize, properties: Value) -> Value {
        let args = [self.context(), self.devices.of_queue(number), properties];
        self.out.create_new("cl_command_queue", "queue", "clCreateCommandQueue", args)
    }

    fn with_queues(&mut self, lower: impl FnOnce(&mut Self)) {
        self.queues = (0..self.plan.queues).map(|number| self.create_queue(number, self.queue_properties())).collect();
        lower(self);
        for queue in self.queues.iter().filter(|_| !self.script.spoils_context) {
            self.out.call("clReleaseCommandQueue", [queue.clone()]);
        }
    }

    fn run_twins(&mut self) {
        // Twins would share the program's variables, and mix their printed text.
        if self.case.has_program_state() || self.script.prints || !self.applies(Way::Twins) {
            return self.with_queues(|lowering| lowering.run_plan(0));
        }
        let shares_queues = self.applies(Way::SharedQueues);
        let mut first_arrays = Vec::new();
        let mut run_all = |lowering: &mut Self| {
            let mut threads = Vec::new();
            for twin in 0..THREADS_OF_TWINS {
                first_arrays.push(lowering.script.arrays.len());
                threads.push(lowering.detached(|lowering| match shares_queues {
                    true => lowering.run_plan(twin),
                    false => lowering.with_queues(|lowering| lowering.run_plan(twin)),
                }));
            }
            let spawns = threads.into_iter().enumerate().map(|(twin, statements)| Statement::Spawn(twin, statements));
            lowering.out.statements.extend(spawns.chain((0..THREADS_OF_TWINS).map(Statement::Join)));
        };
        if shares_queues {
            self.with_queues(run_all)
        } else {
            run_all(self)
        }
        first_arrays[1..].iter().for_each(|&first_array| self.compare_with_first_twin(first_array));
    }

    /// Only the first twin's results are outputs. Another twin must agree with it wherever there is one right value.
    fn compare_with_first_twin(&mut self, first_array: usize) {
        for ((_, buffer), &array) in
            self.case.compared().zip(&self.plan.results).filter(|((_, it), _)| it.bounds.is_empty())
        {
            let Some(expect) = buffer.expect.as_ref().filter(|_| !buffer.scalar.is_float()) else { continue };
            let is_known = |at: &usize| expect.known.get(*at).is_none_or(|&known| known);
            for (_, run) in (0..buffer.size()).chunk_by(is_known).into_iter().filter(|(is_known, _)| *is_known) {
                let run = run.collect_vec();
                let start = self.plan.arrays[array].margin + run[0];
                let [own, first] = [first_array + array, array].map(|array| Value::Host(array).plus(start));
                self.out.expect("Another thread that ran the same steps", own, Relation::SameBytes(run.len()), first);
            }
        }
    }

    fn run_plan(&mut self, twin: usize) {
        let suffix = if twin == 0 { String::new() } else { format!("_{twin}") };
        self.state = ThreadState { suffix, first_array: self.script.arrays.len(), ..ThreadState::default() };
        self.script.arrays.extend(self.plan.arrays.iter().cloned());
        let calls = &self.plan.calls;
        let (mut at, releases) =
            (0, calls.iter().rposition(|call| !matches!(call, Call::Release(_))).map_or(0, |at| at + 1));
        while at < releases {
            let recorded = self.record(&calls[at..releases]);
            if recorded == 0 {
                self.lower(&calls[at]);
            }
            at += recorded.max(1);
        }
        if self.fail_a_command() {
            self.script.spoils_context = true;
            return;
        }
        calls[releases..].iter().for_each(|call| self.lower(call));
        for id in self.state.kernels.keys() {
            self.out.call("clReleaseKernel", [self.kernel_variable(*id).read()]);
        }
        self.state.samplers.drain(..).for_each(|sampler| self.out.call("clReleaseSampler", [sampler]));
    }

    pub fn kernel_variable(&self, id: usize) -> Variable {
        Variable::handle("cl_kernel", format!("kernel{id}{}", self.state.suffix))
    }

    pub fn lower(&mut self, call: &Call) {
        self.step = None;
        match *call {
            Call::CreateBuffer { id, size, access, memory, array } => {
                self.create_buffer(id, size, access, memory, array)
            }
            Call::CreateSubBuffer { id, parent, origin, size, access } => {
                self.create_sub_buffer(id, parent, origin, size, access)
            }
            Call::CreateImage { id, ref image, access, memory, array, buffer } => {
                self.create_image(id, image, access, memory, array, buffer)
            }
            Call::SvmAlloc { id, size, memory } => self.allocate_shared(id, size, memory),
            Call::Release(object) => self.release(object),
            Call::Refused(mistake, ref call) => {
                self.complete_user_events_and_threads();
                let ((name, code), kernels) = (mistake.error(), self.state.kernels.clone());
                self.out.demand(Some(Demand::Error(format!("The mistake `{mistake}`"), Value::named(name, code))));
                self.lower(call);
                self.out.demand(None);
                self.state.kernels = kernels;
            }
            Call::Build(ref source) => {
                let [count, strings] = counted("const char *", vec![text(source)]);
                let args = [self.context(), count, strings, Value::Null];
                let create = |out: &mut Writer| out.create_new("cl_program", "unit", "clCreateProgramWithSource", args);
                let program = self.out.demanding(Demand::Success, create);
                self.out.call(
                    "clBuildProgram",
                    [program.clone(), uint(0), Value::Null, text(""), Value::Null, Value::Null],
                );
                self.out.demanding(Demand::Success, |out| out.call("clReleaseProgram", [program]));
            }
            Call::CreateKernel { id, ref name } => {
                self.create_kernel(&self.kernel_variable(id), name);
                self.state.kernels.insert(id, Kernel { name: name.clone(), ..Kernel::default() });
            }
            Call::CloneKernel { id, from } => {
                self.join_users_of(from);
                self.out.create(&self.kernel_variable(id), "clCloneKernel", [self.kernel_variable(from).read()]);
                self.state.kernels.insert(id, self.state.kernels[&from].clone());
            }
            Call::SetArg { kernel, index, ref value } => {
                self.join_users_of(kernel);
                self.set_argument(self.kernel_variable(kernel).read(), index, value);
                self.state.kernels.entry(kernel).or_default().arguments.insert(index, value.clone());
            }
            Call::DeclareSvm { step, kernel, ref pointers } => {
                self.step = Some(step);
                self.declare_indirect(self.kernel_variable(kernel).read(), pointers);
                self.state.kernels.entry(kernel).or_default().indirect.clone_from(pointers);
            }
            Call::Enqueue(ref enqueued) => self.enqueue(enqueued),
            Call::Finish => self.finish(),
        }
    }

    pub fn create_kernel(&mut self, kernel: &Variable, name: &str) {
        self.out.create(kernel, "clCreateKernel", [Variable::program().read(), text(name)]);
        self.out.inspect(Inspection::Creation(name.into()));
    }

    fn create_sampler(&mut self, sampler: Sampler) -> Variable {
        let filter = if sampler.linear { cl!(CL_FILTER_LINEAR) } else { cl!(CL_FILTER_NEAREST) };
        let addressing = Value::named(&format!("CL_{}", sampler.addressing), sampler.addressing.code());
        let variable = Variable::handle("cl_sampler", self.out.fresh("sampler"));
        let args = [self.context(), boolean(sampler.normalized), addressing, filter];
        self.state.samplers.push(self.out.create(&variable, "clCreateSampler", args));
        variable
    }

    /// The size of an argument that is no pointer to shared memory, and the pointer to its value.
    pub fn argument(&mut self, value: &ArgValue) -> [Value; 2] {
        let handle = |variable: Variable| [variable.size(), variable.address()];
        match *value {
            ArgValue::Memory(At(object, _)) => handle(self.variable(object)),
            ArgValue::Sampler(sampler) => handle(self.create_sampler(sampler)),
            ArgValue::Local(bytes) => [size(bytes), Value::Null],
            ArgValue::Scalar(scalar, bits) => [size(scalar.size() as usize), Value::Scalar(scalar, bits)],
            ArgValue::Bytes(ref bytes, ref addresses) => {
                let pointers = addresses.iter().map(|&(offset, at)| (offset, self.at(at))).collect();
                [size(bytes.len()), Value::Bytes(bytes.clone(), pointers)]
            }
        }
    }

    pub fn set_argument(&mut self, kernel: Value, index: usize, value: &ArgValue) {
        let head = [kernel, uint(index)].into_iter();
        if let ArgValue::Memory(at @ At(object @ Object::Svm(_), _)) = *value {
            let function =
                if self.is_usm(object) { "clSetKernelArgMemPointerINTEL" } else { "clSetKernelArgSVMPointer" };
            self.out.call(function, head.chain([self.at(at)]));
        } else {
            let rest = self.argument(value);
            self.out.call("clSetKernelArg", head.chain(rest));
        }
        let memory =
            if let ArgValue::Memory(At(object, _)) = value { self.state.allocations.get(object) } else { None };
        self.out.inspect(Inspection::Argument(index, value.clone(), memory.map_or(0, |memory| memory.size)));
    }

    /// Tells the driver of the allocations that a kernel reaches through pointers inside its arguments.
    pub fn declare_indirect(&mut self, kernel: Value, pointers: &[At]) {
        let is_usm = self.is_usm(pointers[0].0);
        if is_usm && self.applies(Way::IndirectAccess) {
            let kinds = [
                cl!(CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL),
                cl!(CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL),
                cl!(CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL),
            ];
            for kind in kinds {
                self.out.call("clSetKernelExecInfo", [kernel.clone(), kind, size(4), Value::Scalar(Scalar::UInt, 1)]);
            }
            return;
        }
        let name = if is_usm { cl!(CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL) } else { cl!(CL_KERNEL_EXEC_INFO_SVM_PTRS) };
        let list = Value::List("void *".into(), pointers.iter().map(|&at| self.at(at)).collect());
        // Only 64-bit devices are offered shared memory.
        self.out.call("clSetKernelExecInfo", [kernel, name, size(8 * pointers.len()), list]);
    }
}
