//! A target for tests, which needs no driver. It returns each case's expected outputs, unless its injected fault
//! applies.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::{Session, Target};
use crate::case::script::Script;
use crate::case::{Capabilities, Case, Level, Need, Outcome, Output, Std};
use crate::driver::{Description, DeviceInfo, Reply, Request, Setup};
use crate::emit;

/// The details of one run, from which an injected fault decides the outcome.
pub struct Trial<'a> {
    pub case: &'a Case,
    pub source: String,
    /// The source of the whole program, which may have the kernels of other cases too.
    pub program: &'a str,
    pub level: Level,
    pub options: &'a str,
    pub setup: &'a Setup,
}

type Fault = dyn Fn(&Trial) -> Option<Outcome> + Send + Sync;

#[derive(Clone)]
pub struct Fake {
    pub platform: &'static str,
    pub is_gpu: bool,
    fault: Arc<Fault>,
    /// How many cases the target has run, in all its workers.
    pub runs: Arc<AtomicUsize>,
}

impl std::fmt::Debug for Fake {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.platform)
    }
}

fn outputs(case: &Case, xor_mask: u8) -> Outcome {
    let output = |buffer: &crate::case::Buffer| {
        let right = buffer.expect.as_ref().map(|it| &it.bytes).or(buffer.init.as_ref());
        Output {
            bytes: right.into_iter().flat_map(|it| it.iter()).map(|byte| byte ^ xor_mask).collect(),
            stray_write: false,
        }
    };
    let printed = case.printed.iter().map(|it| Output { bytes: it.text.bytes().collect(), stray_write: false });
    Outcome::Ran(case.compared().map(|(_, buffer)| output(buffer)).chain(printed).collect())
}

impl Trial<'_> {
    /// Returns wrong outputs if the source contains `text`.
    pub fn wrong_with(&self, text: &str) -> Option<Outcome> {
        self.source.contains(text).then(|| outputs(self.case, 1))
    }
}

impl Fake {
    pub fn new(fault: impl Fn(&Trial) -> Option<Outcome> + Send + Sync + 'static) -> Fake {
        Fake { platform: "Fake", is_gpu: false, fault: Arc::new(fault), runs: Arc::default() }
    }

    pub fn named(self, name: &str) -> Target {
        Target { name: Some(name.into()), origin: name.into(), fake: Some(self), ..Target::default() }
    }

    pub(super) fn start(&self, setup: &Setup) -> Box<dyn Session> {
        Box::new(FakeWorker {
            fake: self.clone(),
            setup: setup.clone(),
            options: String::new(),
            program: String::new(),
        })
    }

    fn device(&self) -> DeviceInfo {
        let capabilities = Capabilities {
            api: (3, 0),
            stds: [Std::Cl11, Std::Cl12].into(),
            offers: [Need::Floats, Need::Doubles, Need::Int64, Need::FullProfile, Need::SubBuffers, Need::Linker]
                .into(),
            max_group_items: 1024,
            max_local_sizes: vec![1024; 3],
            local_bytes: 1 << 20,
            constant_args: 1024,
            constant_bytes: 1 << 20,
            parameter_bytes: 4096,
            max_buffer_bytes: 1 << 30,
            global_bytes: 1 << 30,
            sub_buffer_align: 128,
            ..Capabilities::default()
        };
        DeviceInfo {
            platform: self.platform.into(),
            name: "device".into(),
            driver_version: "1.0".into(),
            is_gpu: self.is_gpu,
            is_little_endian: true,
            capabilities,
            ..DeviceInfo::default()
        }
    }
}

struct FakeWorker {
    fake: Fake,
    setup: Setup,
    /// The options and the source of the last build.
    options: String,
    program: String,
}

impl Session for FakeWorker {
    fn ask(&mut self, request: Request, _: Duration) -> Reply {
        match request {
            Request::Describe => {
                let (platforms, notes) = Default::default();
                Reply::Described(Ok(Description {
                    platforms,
                    devices: vec![self.fake.device()],
                    notes,
                    sanitizer_to_preload: None,
                }))
            }
            Request::Build(build) => {
                self.options = build.recipe.options;
                self.program = String::from_utf8_lossy(&build.recipe.code).into();
                Reply::Built
            }
            _ => Reply::Signatures(Vec::new()),
        }
    }

    fn run(&mut self, case: &Case, _: Script, _: bool, _: Duration) -> Outcome {
        self.fake.runs.fetch_add(1, Ordering::Relaxed);
        let level = if self.options.contains("-cl-opt-disable") { Level::O0 } else { Level::O2 };
        let trial = Trial {
            case,
            source: emit::source(case),
            program: &self.program,
            level,
            options: &self.options,
            setup: &self.setup,
        };
        (self.fake.fault)(&trial).unwrap_or_else(|| outputs(case, 0))
    }

    fn take_cpu(&mut self) -> Duration {
        Duration::ZERO
    }
}
