//! Runs cases on the devices in use. Each device has a pool of idle workers.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;
use parking_lot::{Mutex, MutexGuard};

use super::attempt::{Attempt, Halted, ProgramRun, Purpose};
use super::coverage::Coverage;
use super::in_flight::{CaseOnDevice, InFlight};
use super::pool::{Pool, PooledWorker};
use super::probes::canary;
use super::{Device, GpuPolicy, Settings, judge};
use crate::case::script::{Recipe, Script};
use crate::case::{Case, Code, Found, Level, Outcome, Phase, Route, Way};
use crate::driver::{Build, Health, KernelSignature, Reproduction};
use crate::emit;
use crate::target::Session;
use crate::tools::{Failure, Translator, Unit, module_lacks, unsupported_feature_in_log, validate_module};

/// How many of a worker's programs are remembered, because a failure may depend on the programs that ran before it.
const MAX_HISTORY: usize = 8;
const MAX_REMEMBERED_BYTES: u64 = 16 << 20;
/// A driver may legally run out of memory. That is a bug only if it happens every time on a case with at most this many
/// bytes of buffers.
const SMALL_CASE_BYTES: u64 = 1 << 20;
const OUT_OF_MEMORY_RETRIES: usize = 3;
/// The SPIR-V translator gets the build's time limit divided by this number. A hang in the translator only skips the
/// case, and repeats each time that the batch is halved.
const TRANSLATOR_TIMEOUT_DIVISOR: u32 = 4;

/// The record of why a device was retired.
struct Loss {
    reason: String,
    /// If the device is a GPU, the cases that were running on it or had just ended.
    cases: Vec<CaseOnDevice>,
}

#[derive(Default)]
struct DeviceState {
    pool: Pool,
    /// The workers that measure coverage. They are never used to confirm or reduce a failure.
    coverage_pool: Pool,
    coverage: Mutex<Coverage>,
    lost: OnceLock<Loss>,
    in_flight: Mutex<InFlight>,
    /// Caches whether the canary passes with a given set of build options and environment variables.
    accepted_setups: Mutex<HashMap<String, bool>>,
}

pub struct Testbed {
    pub devices: Vec<Device>,
    pub settings: Settings,
    states: Vec<DeviceState>,
}

thread_local! {
    static DRIVER_CPU: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

impl Testbed {
    pub fn with(mut devices: Vec<Device>, settings: Settings) -> Testbed {
        let names: Vec<String> =
            devices.iter().map(|device| Device { duplicate_index: 0, ..device.clone() }.name()).collect();
        for (id, device) in devices.iter_mut().enumerate() {
            (device.id, device.duplicate_index) = (id, names[..id].iter().filter(|name| **name == names[id]).count());
        }
        Testbed { states: devices.iter().map(|_| DeviceState::default()).collect(), devices, settings }
    }

    /// The processor time that drivers have spent on this thread's requests.
    pub fn driver_cpu() -> Duration {
        DRIVER_CPU.get()
    }

    /// Returns the reason if `device` has been retired.
    pub fn lost(&self, device: &Device) -> Option<&str> {
        self.states[device.id].lost.get().map(|loss| loss.reason.as_str())
    }

    pub fn coverage(&self, device: &Device) -> MutexGuard<'_, Coverage> {
        self.states[device.id].coverage.lock()
    }

    /// Adds to the pool of `device` a worker that has built nothing.
    pub(super) fn adopt(&self, device: &Device, worker: Box<dyn Session>) {
        self.states[device.id].pool.put(worker.into());
    }

    /// Stops using a device.
    pub fn retire(&self, device: &Device, reason: String) {
        let state = &self.states[device.id];
        state.lost.get_or_init(|| Loss { reason, cases: state.in_flight.lock().snapshot() });
    }

    /// The device that `found` was seen on. A failure may come from another machine, so the fallback is a device with
    /// the same driver.
    pub fn device_for(&self, found: &Found) -> Option<&Device> {
        let candidates =
            self.devices.iter().filter(|device| device.has_driver_of(found) || device.label() == found.label());
        candidates.min_by_key(|device| {
            (!device.is_device_of(found), device.label() != found.label(), self.is_baseline(device))
        })
    }

    pub fn may_hang_gpu(&self) -> bool {
        self.settings.retire_gpu == GpuPolicy::Never
    }

    /// A message for each lost device. The message lists the cases that were on the device, where `locate` gives a path.
    pub fn losses(&self, locate: impl Fn(&Device, &CaseOnDevice) -> Result<Option<PathBuf>>) -> Result<Vec<String>> {
        let describe = |(device, loss): (&Device, &Loss)| {
            let mut message = format!("{} was lost: {}", device.name(), loss.reason);
            for it in &loss.cases {
                let path = locate(device, it)?;
                message.extend(path.map(|path| format!("\n  {} {} at {}", path.display(), it.activity, it.level)));
            }
            Ok(message)
        };
        self.devices
            .iter()
            .filter_map(|device| Some((device, self.states[device.id].lost.get()?)))
            .map(describe)
            .collect()
    }

    /// Whether `device` passes the canary with the build options and environment variables of `case`.
    pub fn accepts_setup_of(&self, device: &Device, case: &Case) -> Result<bool> {
        let (options, environment) = (case.options.clone(), device.environment_of(case));
        let (accepted_setups, key) = (&self.states[device.id].accepted_setups, format!("{options} {environment:?}"));
        if options.is_empty() && environment.is_empty() {
            return Ok(true);
        }
        if let Some(&known) = accepted_setups.lock().get(&key) {
            return Ok(known);
        }
        let probe = Case { options, environment, ..canary() };
        let attempt = Attempt { timeout: Some(self.settings.startup_timeout()), ..Attempt::REDUCING };
        let passes =
            judge(&probe, &self.run_batch(device, &[&probe], device.working_level, attempt)?.outcomes[0]).passes();
        accepted_setups.lock().insert(key, passes);
        Ok(passes)
    }

    pub fn run(&self, device: &Device, case: &Case, level: Level, attempt: Attempt) -> Result<Outcome> {
        Ok(self.run_alone(device, case, level, attempt)?.outcomes.remove(0))
    }

    /// Whether `case` passes with a switch, given by its name and value. A variable overrides the target's own value.
    pub fn passes_with(
        &self,
        device: &Device,
        case: &Case,
        level: Level,
        switch: (&str, &str),
        attempt: Attempt,
    ) -> Result<bool> {
        let outcome = if switch.0.starts_with('-') {
            let mut switched = case.clone();
            switched.set_switch(switch.0, switch.1);
            self.run(device, &switched, level, attempt)?
        } else {
            self.run(device, case, level, Attempt { environment: &[switch], ..attempt })?
        };
        Ok(judge(case, &outcome).passes())
    }

    pub fn run_alone(&self, device: &Device, case: &Case, level: Level, attempt: Attempt) -> Result<ProgramRun> {
        let skipped =
            |lack: String| Ok(ProgramRun { outcomes: vec![Outcome::Unsupported(lack)], ..ProgramRun::default() });
        match device.lacks(case) {
            Some(lack) => skipped(lack),
            None if case.ir().is_some() && !self.accepts_setup_of(device, case)? => {
                skipped("its options or variables".into())
            }
            None => self.run_batch(device, &[case], level, attempt),
        }
    }

    /// Builds `cases` as one program and runs them. The device must support every case, and [`Case::join`] must be able
    /// to combine them.
    pub(super) fn run_batch(
        &self,
        device: &Device,
        cases: &[&Case],
        level: Level,
        attempt: Attempt,
    ) -> Result<ProgramRun> {
        let mut run = self.run_once(device, cases, level, attempt)?;
        let last = run.outcomes.len() - 1;
        // A worker's memory limit is many times what the largest case needs, except in a simulator.
        let is_runaway = match run.outcomes[last] {
            Outcome::OverMemoryLimit { phase } => phase == Phase::Build || !device.family.is_simulator,
            _ => false,
        };
        let is_legitimate =
            (run.build_failed && cases.len() > 1) || (cases[last].buffer_bytes() > SMALL_CASE_BYTES && !is_runaway);
        if run.outcomes[last].is_out_of_memory() && is_legitimate {
            run.outcomes[last] = Outcome::Unsupported("more memory than the driver could get".into());
        }
        // The memory limit does not depend on the machine's load, so one fresh worker is enough to confirm a runaway.
        for _ in 0..if is_runaway { usize::from(!run.was_fresh) } else { OUT_OF_MEMORY_RETRIES } {
            if !run.outcomes[last].is_out_of_memory()
                || attempt.purpose == Purpose::Reduce
                || self.lost(device).is_some()
            {
                break;
            }
            let alone = Case { earlier: Vec::new(), ..cases[last].clone() };
            run.outcomes[last] = self
                .run_once(device, &[&alone], level, Attempt { fresh: true, measures_coverage: false, ..attempt })?
                .outcomes
                .remove(0);
        }
        Ok(run)
    }

    fn run_once(&self, device: &Device, cases: &[&Case], level: Level, attempt: Attempt) -> Result<ProgramRun> {
        Halted::check()?;
        if let Some(reason) = self.lost(device) {
            return Ok(ProgramRun {
                outcomes: vec![Outcome::Unsupported(reason.into())],
                build_failed: true,
                ..ProgramRun::default()
            });
        }
        let measures_coverage = attempt.measures_coverage && self.coverage(device).unavailable.is_none();
        let attempt = Attempt { measures_coverage, ..attempt };
        let (is_dedicated, state) = (attempt.needs_own_worker(), &self.states[device.id]);
        let pool = if measures_coverage { &state.coverage_pool } else { &state.pool };
        let environment = device.environment_of(cases[0]);
        // A fresh worker takes the place of a warm one, so that pools do not grow.
        let program = attempt.reuses_program.then(|| blake3::hash(&emit::code(cases[0])));
        let warm = (!is_dedicated).then(|| pool.take(&environment, program)).flatten();
        let warm = warm.filter(|_| !attempt.fresh && cases[0].earlier.is_empty());
        let was_fresh = warm.is_none();
        let needs_instrumenting = was_fresh && measures_coverage;
        let mut pooled = warm.map_or_else(|| PooledWorker::new(device, environment, attempt), Ok)?;
        pooled.program = program;
        if needs_instrumenting && let Err(cause) = self.cover(&mut pooled, device) {
            Halted::check()?;
            if self.coverage(device).unavailable.replace(cause.clone()).is_none() {
                eprintln!("note: no coverage is measured on {}: {cause}", device.name());
            }
            return self.run_once(device, cases, level, attempt);
        }
        let mut run = ProgramRun { was_fresh, ..self.run_on(&mut pooled, device, cases, level, attempt) };
        if measures_coverage {
            let points = pooled.worker.reached(self.settings.startup_timeout());
            run.new_points = self.coverage(device).record(points);
        }
        if attempt.recorded {
            (run.log, run.files) = (pooled.worker.log(), pooled.worker.files());
        }
        DRIVER_CPU.set(DRIVER_CPU.get() + pooled.worker.take_cpu());
        Halted::check()?;
        if let Some(trouble) = pooled.worker.trouble() {
            self.retire(device, trouble.into());
            return Ok(run);
        }
        let last = run.outcomes.last().expect("a batch has an outcome");
        let reducing = attempt.purpose == Purpose::Reduce && !device.info.is_gpu;
        let is_reusable = match last {
            Outcome::Ran(_) | Outcome::Built | Outcome::Unsupported(_) => true,
            Outcome::Rejected { .. } | Outcome::ApiError { .. } => reducing,
            _ => false,
        };
        if is_reusable && !is_dedicated && pooled.worker.health() == Health::Healthy {
            pool.put(pooled);
        } else if !is_reusable && !reducing && (!is_dedicated || device.info.is_gpu) {
            drop(pooled);
            self.recover(device, last)?;
        }
        Ok(run)
    }

    /// Retires the device after a failure if the GPU policy says so, or if the device no longer passes the canary.
    fn recover(&self, device: &Device, failure: &Outcome) -> Result<()> {
        let retires = match (self.settings.retire_gpu, failure) {
            (GpuPolicy::Never, _) => false,
            (_, Outcome::Silent { phase: Phase::Run, .. }) => true,
            (GpuPolicy::Fault, Outcome::ApiError { .. }) => true,
            (GpuPolicy::Fault, Outcome::Died { phase, .. } | Outcome::OverMemoryLimit { phase }) => {
                *phase == Phase::Run
            }
            _ => false,
        };
        if device.info.is_gpu && retires {
            self.retire(device, format!("this GPU is retired after: {}", super::evidence(failure)));
            return Ok(());
        }
        let (canary, mut cause) = (canary(), String::new());
        for factor in [1, 3] {
            let mut pooled = PooledWorker::new(device, BTreeMap::new(), Attempt::default())?;
            let attempt = Attempt { timeout: Some(self.settings.startup_timeout() * factor), ..Attempt::default() };
            let outcome =
                self.run_on(&mut pooled, device, &[&canary], device.working_level, attempt).outcomes.remove(0);
            DRIVER_CPU.set(DRIVER_CPU.get() + pooled.worker.take_cpu());
            if judge(&canary, &outcome).passes() || Halted::check().is_err() {
                self.states[device.id].pool.put(pooled);
                return Ok(());
            }
            cause = super::evidence(&outcome);
        }
        self.retire(
            device,
            format!("it no longer runs a trivial kernel: {}", cause.lines().next().unwrap_or("wrong output")),
        );
        Ok(())
    }

    pub(super) fn run_on(
        &self,
        pooled: &mut PooledWorker,
        device: &Device,
        cases: &[&Case],
        level: Level,
        attempt: Attempt,
    ) -> ProgramRun {
        let mut run = ProgramRun { history: pooled.history.iter().cloned().collect(), ..ProgramRun::default() };
        for earlier in &cases[0].earlier {
            let before = self.run_on(pooled, device, &[earlier], level, attempt);
            // A worker that is only due for replacement is kept, because its history is part of the case.
            if pooled.worker.health() == Health::Ended {
                return before;
            }
        }
        let joined = if let [only] = cases { Cow::Borrowed(*only) } else { Cow::Owned(Case::join(cases)) };
        let program = emit::with_module(&joined);
        let unit = device.unit(&program, level);
        // A GPU gets its longer limit at once, as a second try could hang it again.
        let timeout = attempt.timeout.unwrap_or(self.settings.timeout) * if device.info.is_gpu { 3 } else { 1 };
        let build_timeout = timeout + Duration::from_secs(2) * (cases.len() as u32 - 1);
        // With the other ways of a program, making that program is the test.
        let is_reusable = attempt.reuses_program && program.program_ways().iter().all(|&way| way == Way::SubDevices);
        let built = build(&mut *pooled.worker, device, &program, &unit, is_reusable, build_timeout);
        if let Err(failure) = built {
            return ProgramRun { outcomes: vec![failure], build_failed: true, ..run };
        }
        if device.target.build_only {
            // Some compilers do their work only when a kernel is created.
            return match pooled.worker.signatures(build_timeout) {
                Ok(_) => ProgramRun { outcomes: vec![Outcome::Built; cases.len()], ..run },
                Err(failure) => ProgramRun { outcomes: vec![failure], build_failed: true, ..run },
            };
        }
        let in_flight = &self.states[device.id].in_flight;
        let dialect = device.dialect();
        for (member, (case, prefix)) in cases.iter().zip(Case::prefixes(cases)).enumerate() {
            let script = Script::of(case, &prefix, &dialect);
            let ticket = device.info.is_gpu.then(|| in_flight.lock().start(case, level));
            let outcome = pooled.worker.run(case, script, member + 1 == cases.len(), timeout);
            ticket.into_iter().for_each(|ticket| in_flight.lock().end(ticket, &outcome));
            let ends_batch = attempt.purpose == Purpose::Reduce && judge(case, &outcome).diverges();
            let has_failed = !matches!(outcome, Outcome::Ran(_));
            run.outcomes.push(outcome);
            if ends_batch || has_failed {
                break;
            }
        }
        if attempt.purpose == Purpose::Judge && program.buffer_bytes() <= MAX_REMEMBERED_BYTES {
            let mut program = program.into_owned();
            // Without its IR and expectation, a program is cheap to remember.
            program.declared_needs = program.needs().into_iter().collect();
            program.buffers.values_mut().for_each(|buffer| buffer.expect = None);
            let (route, code) = match program.route {
                Route::SpirvDirect => (Route::Module, std::mem::take(&mut program.printed_module)),
                other => (other, unit.code),
            };
            pooled.history.push_back(Arc::new(Case {
                code: Code::Text(code),
                route,
                earlier: Vec::new(),
                found: None,
                ..program
            }));
            pooled.history.drain(..pooled.history.len().saturating_sub(MAX_HISTORY));
        }
        run
    }

    /// Runs the compiled `repro.c` of `case` on the machine that has `device`.
    pub fn reproduce(&self, device: &Device, case: &Case, program: &[u8], limit: Duration) -> Result<Reproduction> {
        let mut pooled = PooledWorker::new(device, device.environment_of(case), Attempt::default())?;
        let reproduction = pooled.worker.reproduce(program, limit);
        Halted::check()?;
        if let Some(trouble) = pooled.worker.trouble() {
            self.retire(device, trouble.into());
        } else if reproduction == Reproduction::Hung && device.info.is_gpu {
            self.recover(device, &Outcome::silent(Phase::Run))?;
        }
        Ok(reproduction)
    }

    /// Returns the signatures of the kernels in a hand-written source, or the outcome of the failed build.
    pub fn signatures(&self, device: &Device, case: &Case) -> Result<Result<Vec<KernelSignature>, Outcome>> {
        let (mut worker, timeout) = (device.target.start(&device.target.setup())?, self.settings.timeout);
        let built = build(&mut *worker, device, case, &device.unit(case, Level::O0), false, timeout);
        Ok(built.map(|()| worker.signatures(timeout).unwrap_or_default()))
    }
}

fn build(
    worker: &mut dyn Session,
    device: &Device,
    case: &Case,
    unit: &Unit,
    is_reusable: bool,
    timeout: Duration,
) -> Result<(), Outcome> {
    let (mut recipe, capabilities) = (emit::recipe(case, unit.options.clone()), &device.info.capabilities);
    let Recipe { code, .. } = &mut recipe;
    if case.route.is_translated() {
        let translator = Translator::of(case.route).ok_or(Outcome::Unsupported(Translator::MISSING.into()))?;
        let failed = |failure: Failure| {
            let cause = failure.message();
            Outcome::Unsupported(format!(
                "the SPIR-V translator failed: {}",
                cause.lines().next().unwrap_or("it crashed")
            ))
        };
        static REUSABLE_MODULES: Mutex<Vec<(Route, Unit, Vec<u8>)>> = Mutex::new(Vec::new());
        let is_same =
            |(route, source, _): &&(Route, Unit, Vec<u8>)| is_reusable && (*route, source) == (case.route, unit);
        let known = REUSABLE_MODULES.lock().iter().find(is_same).map(|(.., module)| module.clone());
        *code = known
            .clone()
            .map_or_else(|| translator.translate(unit, timeout / TRANSLATOR_TIMEOUT_DIVISOR), Ok)
            .map_err(failed)?;
        REUSABLE_MODULES
            .lock()
            .extend((is_reusable && known.is_none()).then(|| (case.route, unit.clone(), code.clone())));
    }
    if case.route == Route::SpirvDirect {
        validate_module(code).map_err(|complaint| {
            Outcome::Unsupported(format!("a valid module: {}", complaint.lines().next().unwrap_or_default()))
        })?;
    } else if case.route.is_spirv() {
        module_lacks(code, capabilities).map_or(Ok(()), |lack| Err(Outcome::Unsupported(lack)))?;
    }
    let is_text = case.ir().is_none();
    let (device, headers) = (device.index, unit.headers.clone());
    let build = Build { device, recipe, headers, check_arguments: is_text, is_llvm_ir: false, is_reusable };
    worker.build(build, timeout).map_err(|failure| match &failure {
        // The driver's compiler knows extensions that clang does not.
        Outcome::Rejected { log } if is_text => {
            unsupported_feature_in_log(log, &capabilities.extensions).map_or(failure, Outcome::Unsupported)
        }
        _ => failure,
    })
}
