//! A SPIR-V producer as a build-only target. A program counts as rejected if the producer fails or its module is
//! invalid.

use std::time::{Duration, Instant};

use regex::regex;

use super::{Session, Target};
use crate::case::script::Recipe;
use crate::case::{Capabilities, Need, Outcome, Phase, Std, VALIDATOR_ERROR};
use crate::driver::{Build, Description, DeviceInfo, Reply, Request};
use crate::tools::{Failure, Translator, Unit};

impl Target {
    pub(super) fn for_producer(translator: &'static Translator) -> Target {
        let (name, origin) = (translator.name().to_owned(), translator.describe());
        Target {
            library: name.clone(),
            name: Some(name),
            origin,
            build_only: true,
            producer: Some(translator),
            ..Target::default()
        }
    }
}

/// Whether `spirv-val` rejected the debug information. The validator applies rules for shaders to debug information,
/// such as at most four lanes in a vector, which kernels need not follow. Its rules for forward references there are disputed.
fn is_about_debug_information(log: &str) -> bool {
    log.starts_with(VALIDATOR_ERROR) && regex!(r"OpenCL\.DebugInfo\.100|OpExtInst \S+ \S+ Debug[A-Z]").is_match(log)
}

pub(super) struct Producer {
    translator: &'static Translator,
    /// The wall-clock time spent translating. The tools are CPU-bound, so this approximates their CPU time.
    elapsed: Duration,
}

impl Producer {
    pub fn new(translator: &'static Translator) -> Producer {
        Producer { translator, elapsed: Duration::ZERO }
    }

    fn device(&self) -> DeviceInfo {
        use Need::{Collectives, Doubles, Floats, FullProfile, Generic, Int64, NonUniform, ProgramGlobals};
        const UNLIMITED: u64 = 1 << 30;
        let capabilities = Capabilities {
            api: (3, 0),
            stds: [Std::Cl11, Std::Cl12, Std::Cl20, Std::Cl30].into(),
            offers: [Floats, Doubles, Int64, FullProfile, Generic, ProgramGlobals, Collectives, NonUniform]
                .into_iter()
                .chain([Need::HalfArithmetic, Need::NearestHalves, Need::Atomics64, Need::SubGroups])
                .collect(),
            max_group_items: UNLIMITED,
            local_bytes: UNLIMITED,
            constant_args: UNLIMITED,
            constant_bytes: UNLIMITED,
            parameter_bytes: UNLIMITED,
            max_buffer_bytes: UNLIMITED,
            global_bytes: UNLIMITED,
            sub_buffer_align: 1,
            ..Capabilities::default()
        };
        DeviceInfo {
            platform: self.translator.name().into(),
            name: self.translator.describe(),
            driver_version: self.translator.version.clone(),
            is_little_endian: true,
            capabilities,
            ..DeviceInfo::default()
        }
    }

    fn produce(
        &mut self,
        Build { recipe: Recipe { code, options, .. }, headers, .. }: Build,
        timeout: Duration,
    ) -> Reply {
        let start = Instant::now();
        let module = self.translator.translate(&Unit { code, headers, options }, timeout);
        self.elapsed += start.elapsed();
        match module {
            Ok(_) => Reply::Built,
            Err(Failure::TimedOut) => Reply::Finished(Outcome::silent(Phase::Build)),
            // The tool fails without a message only when a signal kills it.
            Err(Failure::Failed(log)) if log.is_empty() => {
                Reply::Finished(Outcome::Unsupported("the system ended it".into()))
            }
            Err(Failure::Failed(log)) if is_about_debug_information(&log) => {
                Reply::Finished(Outcome::Unsupported("debug information that spirv-val accepts".into()))
            }
            Err(Failure::Failed(log)) => Reply::Finished(Outcome::Rejected { log }),
        }
    }
}

impl Session for Producer {
    fn ask(&mut self, request: Request, timeout: Duration) -> Reply {
        match request {
            Request::Cover(_) | Request::Reached => Reply::Covering(Err("it is a program, not a library".into())),
            Request::Describe => {
                let (platforms, notes) = Default::default();
                Reply::Described(Ok(Description {
                    platforms,
                    devices: vec![self.device()],
                    notes,
                    sanitizer_to_preload: None,
                }))
            }
            Request::Build(build) => self.produce(build, timeout),
            Request::HashLibraries => Reply::LibraryHash(self.translator.describe()),
            Request::Run { .. } => Reply::Finished(Outcome::Built),
            Request::Load
            | Request::Signatures
            | Request::Disassemble
            | Request::Log
            | Request::Files
            | Request::Reproduce(_) => Reply::Signatures(Vec::new()),
        }
    }

    fn take_cpu(&mut self) -> Duration {
        std::mem::take(&mut self.elapsed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_validators_complaints_about_debug_information_are_excused() {
        assert!(is_about_debug_information(
            "error: line 39: OpenCL.DebugInfo.100 DebugTypeVector: Component Count must"
        ));
        assert!(is_about_debug_information(
            "error: line 43: ID '22[%22]' has not been defined\n  %30 = OpExtInst %void %2 DebugTypeMember %26 %22"
        ));
        assert!(!is_about_debug_information("error: line 34: OpenCL.std vloadn: expected operand P"));
        assert!(!is_about_debug_information("LLVM ERROR: unsupported opcode found in DIExpression"));
    }
}
