//! A usable device, and the names that findings know it by.

use std::sync::LazyLock;

use regex::Regex;

use crate::case::{Found, Level, Outcome, Verdict};
use crate::driver::{DeviceInfo, Icd};

#[derive(Clone, Debug)]
pub struct Device {
    /// Its place in the lab.
    pub id: usize,
    pub icd: Icd,
    /// Its place among its driver's devices.
    pub index: usize,
    pub info: DeviceInfo,
    /// The driver's short name, such as `pocl`.
    pub driver: String,
    pub version: String,
    /// Whether outputs can lie between guard bytes, which takes working sub-buffers.
    pub guards: bool,
}

const DRIVER_NAMES: [(&str, &str); 6] = [
    ("Portable Computing Language", "pocl"),
    ("Intel(R) OpenCL Graphics", "intel-gpu"),
    ("Intel(R) OpenCL HD Graphics", "intel-gpu"),
    ("Intel(R) OpenCL", "intel"),
    ("NVIDIA CUDA", "nvidia"),
    ("AMD Accelerated Parallel Processing", "amd"),
];

impl Device {
    pub fn new(icd: Icd, index: usize, info: DeviceInfo) -> Device {
        static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\d+(\.\d+){0,2}").expect("a valid pattern"));
        let known = DRIVER_NAMES.iter().find(|(platform, _)| *platform == info.platform.trim());
        let driver = known.map_or_else(|| slug::slugify(&info.platform), |(_, name)| name.to_string());
        let version = NUMBER.find(&info.driver_version).map_or("0", |number| number.as_str()).to_owned();
        Device { id: 0, icd, index, info, driver, version, guards: true }
    }

    /// Such as `pocl 7.1`.
    pub fn label(&self) -> String {
        format!("{} {}", self.driver, self.version)
    }

    pub fn name(&self) -> String {
        format!("{}: {}", self.label(), self.info.name.trim())
    }

    pub fn matches(&self, text: &str) -> bool {
        format!("{} {}", self.name(), self.info.platform).to_lowercase().contains(&text.to_lowercase())
    }

    pub fn found(&self, verdict: Verdict, levels: Vec<Level>, outcome: &Outcome) -> Found {
        Found {
            driver: self.driver.clone(),
            version: self.version.clone(),
            device: self.info.name.trim().to_owned(),
            verdict,
            levels,
            evidence: super::evidence(outcome),
            rate: None,
            suspect: false,
        }
    }

    pub fn is_where(&self, found: &Found) -> bool {
        (&self.driver, &self.version) == (&found.driver, &found.version)
    }
}
