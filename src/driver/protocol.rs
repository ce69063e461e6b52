//! The requests that a worker receives and the replies that it sends. Each is one MessagePack value.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Point;
use super::host::Host;
use crate::case::script::{Recipe, Script};
use crate::case::{Capabilities, Files, Headers, Outcome};
use crate::ir::Space;

/// A worker prints this line after an invalid call has failed as required. The driver's output before this line is not
/// evidence of a bug.
pub(super) const EXPECTED_FAILURE_MARKER: &str = "clfuzz: that call was meant to fail";

/// How to start a worker, on this machine or behind a launcher.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    /// A library, or an `.icd` file.
    pub library: String,
    pub environment: BTreeMap<String, String>,
    /// The environment variables that the worker must not inherit.
    pub unset: Vec<String>,
    /// Variables and their values. Here and in the next two lists, a variable that is inherited keeps its value.
    pub defaults: Vec<(String, String)>,
    /// Variables that are set to the worker's scratch folder.
    pub folder_variables: Vec<String>,
    /// Variables that are set to the cache folder inside the scratch folder.
    pub cache_variables: Vec<String>,
    /// The name of the cache template. Workers with the same key start from copies of the same cache.
    pub cache_key: String,
    /// Whether the cache that this worker leaves becomes the template for later workers.
    pub updates_cache_template: bool,
    /// The name prefixes of the inherited variables that are reported in `Host::inherited`.
    pub prefixes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, strum::EnumCount)]
pub enum Request {
    Describe,
    /// Loads the driver. This precedes the first build, so that output from loading is not attached to a failure.
    Load,
    Build(Build),
    /// Runs a script on the program that was built last. If `last` is set, the program is then released.
    Run {
        script: Script,
        last: bool,
    },
    Signatures,
    /// Asks for the program that was built last as textual LLVM IR. Its binary must be bitcode.
    Disassemble,
    /// Asks for a hash of the contents of the libraries that the worker has loaded.
    HashLibraries,
    /// Starts measuring coverage. The listed points, which are sorted, are already known and get no trap.
    Cover(Vec<Point>),
    /// Asks for the points reached since the last such request.
    Reached,
    /// Asks for the driver's output since the last build began. This is answered even after the worker has died.
    Log,
    /// Asks for the files that the driver has written. This is also answered after the worker has died.
    Files,
    /// Runs this executable, a compiled `repro.c`, in the worker's environment, and then kills the worker.
    Reproduce(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Debug, Serialize, Deserialize, strum::EnumCount)]
pub enum Reply {
    Described(Result<Description, String>),
    Built,
    /// Names the calls that are taking long. The worker sends this unasked, and the real reply may still follow.
    Waiting(String),
    Finished(Outcome),
    Signatures(Vec<KernelSignature>),
    Disassembled(Result<String, String>),
    LibraryHash(String),
    /// The libraries that have traps, or why nothing can be measured.
    Covering(Result<Vec<PathBuf>, String>),
    Reached(Vec<Point>),
    Log(String),
    Files(Files),
    Reproduced(Reproduction),
}

/// How a compiled `repro.c` ended.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Reproduction {
    /// The program could not test the driver. The string is the reason.
    NotRun(String),
    Passed,
    /// The program exited with an error. The string is the last line that it printed.
    Failed(String),
    /// A signal killed the program. The string names the signal.
    Crashed(String),
    Hung,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Health {
    Healthy,
    /// The worker still answers, but has built or allocated so much that it must be replaced before the next case.
    NeedsRestart,
    Ended,
}

/// A reply, with the worker's CPU usage and health.
#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    pub reply: Reply,
    /// The CPU time that the worker and its children spent on the request.
    pub cpu: Duration,
    pub health: Health,
    /// The cause, if the request failed because of the environment (a full disk, a lost launcher) and not the driver.
    pub trouble: Option<String>,
}

impl Answer {
    pub fn environment_failure(trouble: String) -> Answer {
        let reply = Reply::Finished(Outcome::Unsupported(trouble.clone()));
        Answer { reply, cpu: Duration::ZERO, health: Health::Ended, trouble: Some(trouble) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Build {
    /// An index into `Description::devices`.
    pub device: usize,
    pub recipe: Recipe,
    pub headers: Headers,
    /// Whether to check each launch against the kernel's signature first. This is set for hand-written cases.
    pub check_arguments: bool,
    /// Whether the recipe's code is textual LLVM IR, which the driver is to load as a binary.
    pub is_llvm_ir: bool,
    /// Whether the worker may keep the program, and use it again for an equal request.
    pub is_reusable: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Description {
    pub platforms: Vec<String>,
    pub devices: Vec<DeviceInfo>,
    /// Notes on how `clGetDeviceIDs` answers for valid and invalid device types.
    pub notes: Vec<String>,
    /// The path of the AddressSanitizer runtime, if the driver loaded it and it should have been preloaded.
    pub sanitizer_to_preload: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeviceInfo {
    pub platform: String,
    pub platform_version: String,
    pub name: String,
    pub version: String,
    pub driver_version: String,
    /// The file name of the LLVM shared library that the driver has loaded, if any.
    pub llvm: Option<String>,
    /// The file name of the SPIR-V translator, if the driver has loaded it as a shared library.
    pub spirv_translator: Option<String>,
    /// A hash that changes when any library loaded by the driver changes, even if the driver's version stays the same.
    pub build: String,
    pub is_gpu: bool,
    pub is_little_endian: bool,
    pub capabilities: Capabilities,
    pub host: Host,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KernelSignature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub required_size: Option<[u64; 3]>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub type_name: String,
    pub space: Space,
    pub read_only: bool,
    /// Whether the parameter is an image, a sampler, a pipe or a queue, so that a buffer or a number cannot be passed.
    pub is_opaque: bool,
}

pub fn encoded(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    send(&mut bytes, message).expect("messages are plain data");
    bytes
}

/// Writes a message with named fields. With positional fields, skipping a default value would shift the later fields.
pub fn send(channel: &mut dyn Write, message: &impl Serialize) -> std::io::Result<()> {
    let mut channel = std::io::BufWriter::new(channel);
    rmp_serde::encode::write_named(&mut channel, message).map_err(std::io::Error::other)?;
    channel.flush()
}

/// Reads a message. `channel` is a trait object, because a decoder for each reader type would be a tenth of this
/// crate's machine code.
pub fn receive<Message: DeserializeOwned>(channel: &mut dyn Read) -> Result<Message, rmp_serde::decode::Error> {
    rmp_serde::from_read(channel)
}
