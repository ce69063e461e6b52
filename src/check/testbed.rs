//! The devices in use, each with a pool of warm workers, and the running of cases on them.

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
use crate::case::{Case, Code, Found, Level, Outcome, Phase, Plan};
use crate::driver::{Build, Health, KernelSignature, Reproduction};
use crate::target::Session;
use crate::tools::{Failure, Translator, Unit, module_lacks, unclaimed_in};

/// How many programs a worker remembers, for failures that need what came before.
const HISTORY: usize = 8;
const MAX_REMEMBERED_BYTES: u64 = 16 << 20;
/// Running out of memory is a driver's right. It is a bug only if a case with fewer bytes than this does so each time.
const MODEST_BYTES: u64 = 1 << 20;
const OUT_OF_MEMORY_RETRIES: usize = 3;
/// A translator that hangs only costs a driver the case, and does so again for each half of its batch. So it gets the
/// build's time limit divided by this.
const TRANSLATOR_SHARE: u32 = 4;

/// Why a device is no longer used.
struct Loss {
    reason: String,
    /// For a GPU, the cases that were on it.
    cases: Vec<CaseOnDevice>,
}

#[derive(Default)]
struct DeviceState {
    pool: Pool,
    /// Workers that measure coverage confirm and reduce nothing.
    watched_pool: Pool,
    coverage: Mutex<Coverage>,
    lost: OnceLock<Loss>,
    in_flight: Mutex<InFlight>,
    /// For the options and variables of generated cases, whether the canary passes with them.
    takes: Mutex<HashMap<String, bool>>,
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
        let names: Vec<String> = devices.iter().map(|device| Device { twin: 0, ..device.clone() }.name()).collect();
        for (id, device) in devices.iter_mut().enumerate() {
            (device.id, device.twin) = (id, names[..id].iter().filter(|name| **name == names[id]).count());
        }
        Testbed { states: devices.iter().map(|_| DeviceState::default()).collect(), devices, settings }
    }

    /// The processor time that drivers have spent on this thread's requests.
    pub fn driver_cpu() -> Duration {
        DRIVER_CPU.get()
    }

    /// Why a device is no longer used, if it is not.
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

    /// The device that `found` was seen on or else, as it may come from another machine, one with the same driver.
    pub fn device_for(&self, found: &Found) -> Option<&Device> {
        let alike = self.devices.iter().filter(|device| device.has_driver_of(found) || device.label() == found.label());
        alike.min_by_key(|device| (!device.is_where(found), device.label() != found.label(), self.is_baseline(device)))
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

    /// Whether `device` runs anything at all with the options and variables of `case`.
    pub fn takes_setup_of(&self, device: &Device, case: &Case) -> Result<bool> {
        let (options, environment) = (case.options.clone(), device.environment_of(case));
        let (takes, key) = (&self.states[device.id].takes, format!("{options} {environment:?}"));
        if options.is_empty() && environment.is_empty() {
            return Ok(true);
        }
        if let Some(&known) = takes.lock().get(&key) {
            return Ok(known);
        }
        let probe = Case { options, environment, ..canary() };
        let attempt = Attempt { timeout: Some(self.settings.startup_timeout()), ..Attempt::REDUCING };
        let passes =
            judge(&probe, &self.run_batch(device, &[&probe], device.sound_level, attempt)?.outcomes[0]).passes();
        takes.lock().insert(key, passes);
        Ok(passes)
    }

    pub fn run(&self, device: &Device, case: &Case, level: Level, attempt: Attempt) -> Result<Outcome> {
        Ok(self.run_alone(device, case, level, attempt)?.outcomes.remove(0))
    }

    pub fn run_alone(&self, device: &Device, case: &Case, level: Level, attempt: Attempt) -> Result<ProgramRun> {
        let skipped =
            |lack: String| Ok(ProgramRun { outcomes: vec![Outcome::Unsupported(lack)], ..ProgramRun::default() });
        match device.lacks(case) {
            Some(lack) => skipped(lack),
            None if case.ir().is_some() && !self.takes_setup_of(device, case)? => {
                skipped("its options or variables".into())
            }
            None => self.run_batch(device, &[case], level, attempt),
        }
    }

    /// Runs cases that the device can take, from one program. Several must be fit for [`Case::join`].
    pub(super) fn run_batch(
        &self,
        device: &Device,
        cases: &[&Case],
        level: Level,
        attempt: Attempt,
    ) -> Result<ProgramRun> {
        let mut ran = self.run_once(device, cases, level, attempt)?;
        let last = ran.outcomes.len() - 1;
        // A worker's own limit is many times what the largest case needs, except in a simulator.
        let is_runaway = match ran.outcomes[last] {
            Outcome::OverMemoryLimit { phase } => phase == Phase::Build || !device.family.simulates,
            _ => false,
        };
        let is_too_much =
            (ran.build_failed && cases.len() > 1) || (cases[last].buffer_bytes() > MODEST_BYTES && !is_runaway);
        if ran.outcomes[last].is_out_of_memory() && is_too_much {
            ran.outcomes[last] = Outcome::Unsupported("more memory than the driver could get".into());
        }
        // A worker's limit does not depend on what else the machine runs, so one fresh worker settles a runaway.
        for _ in 0..if is_runaway { usize::from(!ran.was_fresh) } else { OUT_OF_MEMORY_RETRIES } {
            if !ran.outcomes[last].is_out_of_memory()
                || attempt.purpose == Purpose::Reduce
                || self.lost(device).is_some()
            {
                break;
            }
            let alone = Case { earlier: Vec::new(), ..cases[last].clone() };
            ran.outcomes[last] = self
                .run_once(device, &[&alone], level, Attempt { fresh: true, watch: None, ..attempt })?
                .outcomes
                .remove(0);
        }
        Ok(ran)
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
        let attempt = Attempt { watch: attempt.watch.filter(|_| self.coverage(device).blind.is_none()), ..attempt };
        let (private, state) = (attempt.needs_own_worker(), &self.states[device.id]);
        let pool = if attempt.watch.is_some() { &state.watched_pool } else { &state.pool };
        let environment = device.environment_of(cases[0]);
        // A fresh worker takes the place of a warm one, so that pools do not grow.
        let warm = (!private).then(|| pool.take(&environment)).flatten();
        let warm = warm.filter(|_| !attempt.fresh && cases[0].earlier.is_empty());
        let was_fresh = warm.is_none();
        let is_unprepared = was_fresh && attempt.watch.is_some();
        let mut pooled = warm.map_or_else(|| PooledWorker::new(device, environment, attempt), Ok)?;
        if is_unprepared && let Err(cause) = self.cover(&mut pooled, device) {
            Halted::check()?;
            if self.coverage(device).blind.replace(cause.clone()).is_none() {
                eprintln!("note: no coverage is measured on {}: {cause}", device.name());
            }
            return self.run_once(device, cases, level, attempt);
        }
        let mut ran = ProgramRun { was_fresh, ..self.run_on(&mut pooled, device, cases, level, attempt) };
        if attempt.recorded {
            (ran.log, ran.files) = (pooled.worker.log(), pooled.worker.files());
        }
        DRIVER_CPU.set(DRIVER_CPU.get() + pooled.worker.take_cpu());
        Halted::check()?;
        if let Some(trouble) = pooled.worker.trouble() {
            self.retire(device, trouble.into());
            return Ok(ran);
        }
        let last = ran.outcomes.last().expect("a batch has an outcome");
        let reducing = attempt.purpose == Purpose::Reduce && !device.info.is_gpu;
        let sound = match last {
            Outcome::Ran(_) | Outcome::Built | Outcome::Unsupported(_) => true,
            Outcome::Rejected { .. } | Outcome::ApiError { .. } => reducing,
            _ => false,
        };
        if sound && !private && pooled.worker.health() == Health::Fit {
            pool.put(pooled);
        } else if !sound && !reducing && (!private || device.info.is_gpu) {
            drop(pooled);
            self.recover(device, last)?;
        }
        Ok(ran)
    }

    /// After an error, gives the device up unless it still passes the canary.
    fn recover(&self, device: &Device, failure: &Outcome) -> Result<()> {
        let retires = match (self.settings.retire_gpu, failure) {
            (GpuPolicy::Never, _) => false,
            (_, Outcome::Silent { phase: Phase::Run }) => true,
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
        for patience in [1, 3] {
            let mut pooled = PooledWorker::new(device, BTreeMap::new(), Attempt::default())?;
            let attempt = Attempt { timeout: Some(self.settings.startup_timeout() * patience), ..Attempt::default() };
            let outcome = self.run_on(&mut pooled, device, &[&canary], device.sound_level, attempt).outcomes.remove(0);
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
        let mut ran = ProgramRun { history: pooled.history.iter().cloned().collect(), ..ProgramRun::default() };
        for earlier in &cases[0].earlier {
            let before = self.run_on(pooled, device, &[earlier], level, attempt);
            // A worker that is only worn goes on, as its history is part of the case.
            if pooled.worker.health() == Health::Ended {
                return before;
            }
        }
        let program = if let [only] = cases { Cow::Borrowed(*only) } else { Cow::Owned(Case::join(cases)) };
        let unit = device.unit(&program, level);
        // A GPU gets its longer limit at once, as a second try could hang it again.
        let timeout = attempt.timeout.unwrap_or(self.settings.timeout) * if device.info.is_gpu { 3 } else { 1 };
        let build_timeout = timeout + Duration::from_secs(2) * (cases.len() as u32 - 1);
        let reached = |pooled: &mut PooledWorker, again: bool| {
            let watch = attempt.watch?;
            let points = pooled.worker.reached(if again { watch } else { &[] }, self.settings.startup_timeout());
            Some(self.coverage(device).note(points, watch))
        };
        if attempt.watch.is_some_and(|again| !again.is_empty()) {
            reached(pooled, true);
        }
        let built = build(&mut *pooled.worker, device, &program, &unit, build_timeout);
        ran.reached.extend(reached(pooled, false));
        if let Err(failure) = built {
            return ProgramRun { outcomes: vec![failure], build_failed: true, ..ran };
        }
        if device.target.build_only {
            // Some compilers do their work only when a kernel is created.
            return match pooled.worker.signatures(build_timeout) {
                Ok(_) => ProgramRun { outcomes: vec![Outcome::Built; cases.len()], ..ran },
                Err(failure) => ProgramRun { outcomes: vec![failure], build_failed: true, ..ran },
            };
        }
        let in_flight = &self.states[device.id].in_flight;
        for (member, case) in cases.iter().enumerate() {
            let prefix = if cases.len() > 1 { Case::prefix(member) } else { String::new() };
            let plan = Plan::of(case, &prefix, device.guards());
            let ticket = device.info.is_gpu.then(|| in_flight.lock().start(case, level));
            let outcome = pooled.worker.run(case, plan, member + 1 == cases.len(), timeout);
            ticket.into_iter().for_each(|ticket| in_flight.lock().end(ticket, &outcome));
            let enough = attempt.purpose == Purpose::Reduce && judge(case, &outcome).diverges();
            let broken = !matches!(outcome, Outcome::Ran(_));
            ran.outcomes.push(outcome);
            ran.reached.extend(reached(pooled, false));
            if enough || broken {
                break;
            }
        }
        if attempt.purpose == Purpose::Judge && program.buffer_bytes() <= MAX_REMEMBERED_BYTES {
            let mut program = program.into_owned();
            // Without its IR and expectation, a program is cheap to remember.
            program.declared_needs = program.needs().into_iter().collect();
            program.buffers.values_mut().for_each(|buffer| buffer.expect = None);
            pooled.history.push_back(Arc::new(Case {
                code: Code::Text(unit.code),
                earlier: Vec::new(),
                found: None,
                ..program
            }));
            pooled.history.drain(..pooled.history.len().saturating_sub(HISTORY));
        }
        ran
    }

    /// Runs the compiled `repro.c` of `case` where `device` is.
    pub fn reproduce(&self, device: &Device, case: &Case, program: &[u8], limit: Duration) -> Result<Reproduction> {
        let mut pooled = PooledWorker::new(device, device.environment_of(case), Attempt::default())?;
        let reproduction = pooled.worker.reproduce(program, limit);
        Halted::check()?;
        if let Some(trouble) = pooled.worker.trouble() {
            self.retire(device, trouble.into());
        } else if reproduction == Reproduction::Hung && device.info.is_gpu {
            self.recover(device, &Outcome::Silent { phase: Phase::Run })?;
        }
        Ok(reproduction)
    }

    /// The kernels in a hand-written source, or how it fails to build.
    pub fn signatures(&self, device: &Device, case: &Case) -> Result<Result<Vec<KernelSignature>, Outcome>> {
        let (mut worker, timeout) = (device.target.start(&device.target.setup())?, self.settings.timeout);
        let built = build(&mut *worker, device, case, &device.unit(case, Level::O0), timeout);
        Ok(built.map(|()| worker.signatures(timeout).unwrap_or_default()))
    }
}

fn build(
    worker: &mut dyn Session,
    device: &Device,
    case: &Case,
    unit: &Unit,
    timeout: Duration,
) -> Result<(), Outcome> {
    let (Unit { mut code, headers, options }, has) = (unit.clone(), &device.info.capabilities);
    if case.route.is_spirv() {
        let translator = Translator::of(case.route).ok_or(Outcome::Unsupported(Translator::MISSING.into()))?;
        let failed = |failure: Failure| {
            let cause = failure.message();
            Outcome::Unsupported(format!(
                "the SPIR-V translator failed: {}",
                cause.lines().next().unwrap_or("it crashed")
            ))
        };
        code = translator.translate(unit, timeout / TRANSLATOR_SHARE).map_err(failed)?;
    }
    if case.route.is_spirv() || case.route == crate::case::Route::Module {
        module_lacks(&code, has).map_or(Ok(()), |lack| Err(Outcome::Unsupported(lack)))?;
    }
    let is_text = case.ir().is_none();
    let build = Build { device: device.index, code, headers, options, route: case.route, check_arguments: is_text };
    worker.build(build, timeout).map_err(|failure| match &failure {
        // The driver's compiler knows extensions that clang does not.
        Outcome::Rejected { log } if is_text => {
            unclaimed_in(log, &has.extensions).map_or(failure, Outcome::Unsupported)
        }
        _ => failure,
    })
}
