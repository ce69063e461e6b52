//! What a worker is asked and what it answers, one MessagePack value each.

use std::io::Write;

use serde::{Deserialize, Serialize};

use crate::case::{Capabilities, Headers, Outcome, Plan, Route};
use crate::ir::Space;

#[derive(Serialize, Deserialize)]
pub enum Request {
    Describe,
    Build(Build),
    /// Runs a plan on the program last built, and with `last` releases that.
    Run {
        plan: Plan,
        last: bool,
    },
    Signatures,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Described(Result<Description, String>),
    Built,
    Finished(Outcome),
    Signatures(Vec<KernelSignature>),
}

#[derive(Clone, Serialize, Deserialize)]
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

pub fn send(mut channel: impl Write, message: &impl Serialize) -> std::io::Result<()> {
    channel.write_all(&rmp_serde::to_vec(message).expect("messages are plain data"))
}
