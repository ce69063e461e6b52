//! The user's choice of targets and devices, and the limits for running cases on them.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;

use super::Device;

/// When clfuzz stops using a GPU for the rest of a run. A hang or a fault on a GPU can take the desktop down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum GpuPolicy {
    /// After a hang, or any crash or error while running
    Fault,
    /// After a hang
    #[default]
    Hang,
    /// Never; hangs are reduced too
    Never,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// A targets file to use in place of the file in the current folder.
    pub targets_file: Option<PathBuf>,
    /// If `icds` or `names` has an entry, only the targets in these two lists and the baseline are used.
    pub icds: Vec<PathBuf>,
    pub names: Vec<String>,
    pub baseline: Option<String>,
    /// The `--device` filters. If there are any, a device must match at least one.
    pub filters: Vec<String>,
    /// The keys of the devices that must not be used. See [`Device::key`].
    pub retired: Vec<String>,
    /// Build options that are added to the options of every case.
    pub options: String,
    pub timeout: Duration,
    pub retire_gpu: GpuPolicy,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            targets_file: None,
            icds: Vec::new(),
            names: Vec::new(),
            baseline: None,
            filters: Vec::new(),
            retired: Vec::new(),
            options: String::new(),
            timeout: Duration::from_secs(20),
            retire_gpu: GpuPolicy::default(),
        }
    }
}

impl Settings {
    /// The time limit for loading a driver. Loading from a cold disk is slow, however short the limit for kernels is.
    pub fn startup_timeout(&self) -> Duration {
        self.timeout.max(Duration::from_secs(20))
    }

    pub(super) fn selects_targets(&self) -> bool {
        !self.icds.is_empty() || !self.names.is_empty()
    }

    pub(super) fn all_names(&self) -> impl Iterator<Item = &String> {
        self.names.iter().chain(&self.baseline)
    }

    pub(super) fn has_icd(&self, origin: &str) -> bool {
        self.icds.iter().any(|icd| icd == Path::new(origin))
    }

    pub(super) fn is_baseline(&self, device: &Device) -> bool {
        self.baseline.as_ref().is_some_and(|name| device.matches_target_name(name))
            && !self.has_icd(&device.target.origin)
    }

    pub(super) fn wants(&self, device: &Device) -> bool {
        let is_picked =
            self.has_icd(&device.target.origin) || self.names.iter().any(|name| device.matches_target_name(name));
        let matches = self.filters.is_empty() || self.filters.iter().any(|filter| device.matches(filter));
        (self.is_baseline(device) || (matches && (is_picked || !self.selects_targets())))
            && !self.retired.contains(&device.key())
    }
}
