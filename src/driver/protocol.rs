//! What a worker is asked and what it answers, one MessagePack value each.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Point;
use super::host::Host;
use crate::case::{Capabilities, Files, Headers, Outcome, Plan, Route};
use crate::ir::Space;

/// A worker prints this line after a call that had to fail. What the driver said before it is no evidence of a bug.
pub(super) const RIGHTLY_REFUSED: &str = "clfuzz: that call was meant to fail";

/// How to start a worker, wherever that is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    /// A library, or an `.icd` file.
    pub library: String,
    pub environment: BTreeMap<String, String>,
    /// Variables that are not to be inherited.
    pub unset: Vec<String>,
    /// These three are set unless they are inherited: to a value, to the scratch folder, and to the cache in that.
    pub defaults: Vec<(String, String)>,
    pub folder_variables: Vec<String>,
    pub cache_variables: Vec<String>,
    /// The same for all workers that can start from one cache.
    pub cache_key: String,
    /// Later workers start from the cache that this one leaves.
    pub renews_seed: bool,
    /// Of the inherited variables that are reported.
    pub prefixes: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, strum::EnumCount)]
pub enum Request {
    Describe,
    /// Comes before the first build, so that what a driver prints on loading is no part of a failure.
    Load,
    Build(Build),
    /// Runs a plan on the program last built, and with `last` releases that.
    Run {
        plan: Plan,
        last: bool,
    },
    Signatures,
    /// Starts to measure coverage, without the points listed, which are in order.
    Cover(Vec<Point>),
    /// The points reached since the last time. Those listed are then watched for again.
    Reached(Vec<Point>),
    /// What the driver has printed since the last build began, and the files that it has written. These two are
    /// answered even after the worker has died.
    Log,
    Files,
    /// Runs this executable, a compiled `repro.c`, beside the worker, and then ends the worker.
    Reproduce(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Debug, Serialize, Deserialize, strum::EnumCount)]
pub enum Reply {
    Described(Result<Description, String>),
    Built,
    Finished(Outcome),
    Signatures(Vec<KernelSignature>),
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
    /// With the reason.
    NotRun(String),
    Passed,
    /// With the last line that it printed.
    Failed(String),
    /// With the signal.
    Crashed(String),
    Hung,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Health {
    Fit,
    /// The worker still answers, and is to be replaced before the next case.
    Worn,
    Ended,
}

/// A reply, with what was seen of the worker meanwhile.
#[derive(Debug, Serialize, Deserialize)]
pub struct Answer {
    pub reply: Reply,
    /// The processor time that it and its children took.
    pub cpu: Duration,
    pub health: Health,
    /// Why its surroundings, and not the driver, made it fail.
    pub trouble: Option<String>,
}

impl Answer {
    pub fn troubled(trouble: String) -> Answer {
        let reply = Reply::Finished(Outcome::Unsupported(trouble.clone()));
        Answer { reply, cpu: Duration::ZERO, health: Health::Ended, trouble: Some(trouble) }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    /// Among the devices of the worker's description.
    pub device: usize,
    /// OpenCL C, or a module if the route is SPIR-V.
    #[serde(with = "serde_bytes")]
    pub code: Vec<u8>,
    pub headers: Headers,
    pub options: String,
    pub route: Route,
    /// Hold each launch against the program's own metadata first, as a person wrote the case.
    pub check_arguments: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Description {
    pub platforms: Vec<String>,
    pub devices: Vec<DeviceInfo>,
    /// How the driver answers valid and invalid device types.
    pub notes: Vec<String>,
    /// The sanitizer's library, if the driver has loaded one that should have come first.
    pub late_sanitizer: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DeviceInfo {
    pub platform: String,
    pub platform_version: String,
    pub name: String,
    pub version: String,
    pub driver_version: String,
    /// The LLVM libraries in the worker, where their file names tell.
    pub llvm: Option<String>,
    /// Changes when any library that the driver has loaded does, even if its version does not.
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
    /// An image, a sampler, a pipe or a queue, which no buffer or number can stand for.
    pub is_opaque: bool,
}

pub fn encoded(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    send(&mut bytes, message).expect("messages are plain data");
    bytes
}

/// Fields go by name. By position, one that a type leaves out at its default would shift those after it.
pub fn send(channel: &mut dyn Write, message: &impl Serialize) -> std::io::Result<()> {
    let mut channel = std::io::BufWriter::new(channel);
    rmp_serde::encode::write_named(&mut channel, message).map_err(std::io::Error::other)?;
    channel.flush()
}

/// The channel's type is erased, as a decoder for each would be a tenth of this crate's code.
pub fn receive<Message: DeserializeOwned>(channel: &mut dyn Read) -> Result<Message, rmp_serde::decode::Error> {
    rmp_serde::from_read(channel)
}
