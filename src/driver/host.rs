//! The machine that a worker runs on, and the environment variables that the worker inherits there.

use std::collections::{BTreeMap, BTreeSet};
use std::env;

use procfs::{CpuInfo, Current};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Host {
    /// The CPU's model and architecture.
    pub cpu: String,
    pub cpu_flags: BTreeSet<String>,
    /// The inherited environment variables that drivers read. Other variables are left out, as they may hold secrets.
    pub inherited: BTreeMap<String, String>,
}

impl Host {
    pub fn current(prefixes: &[String]) -> Host {
        let info = CpuInfo::current().ok();
        let field = |name: &str| info.as_ref().and_then(|info| info.get_field(0, name));
        let model = field("model name").or(field("CPU part")).unwrap_or("unknown");
        let flags = field("flags").or(field("Features")).unwrap_or_default();
        let variables =
            env::vars_os().filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()));
        Host {
            cpu: format!("{model} ({})", env::consts::ARCH),
            cpu_flags: flags.split_whitespace().map(Into::into).collect(),
            inherited: variables.filter(|(name, _)| prefixes.iter().any(|prefix| name.starts_with(prefix))).collect(),
        }
    }
}
