//! The thing under test: a driver as it is set up, and what we know about each family of drivers.

mod discover;
#[cfg(test)]
pub mod fake;
mod family;
mod file;
mod producer;
mod session;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

pub use discover::{OCLGRIND_LIBRARY, installed, of_loader};
pub use family::{Dump, Family, Switch};
pub use file::{TARGETS_FILE, read_targets};
pub use session::Session;

use crate::driver::{Launcher, Setup, library_in};
use crate::tools::Translator;

#[derive(Clone, Debug, Default)]
pub struct Target {
    /// From a targets file. Any other target goes by its driver and version.
    pub name: Option<String>,
    /// A path, or a name for the dynamic linker to find. Behind a launcher it may be an `.icd` file there.
    pub library: String,
    pub environment: BTreeMap<String, String>,
    pub options: String,
    pub launcher: Option<Launcher>,
    /// A compiler without its hardware.
    pub build_only: bool,
    /// What named it, for messages.
    pub origin: String,
    /// Only a guess, so its absence is no news.
    pub guessed: bool,
    /// Only probes are run on it yet, so its cache holds little but what the driver compiles for itself.
    pub is_on_trial: bool,
    /// In place of a driver.
    pub producer: Option<&'static Translator>,
    #[cfg(test)]
    pub fake: Option<fake::Fake>,
}

impl Target {
    /// From an `.icd` file or a library.
    pub fn at(path: &Path) -> Result<Target> {
        let origin = path.display().to_string();
        let library = if path.extension().is_some_and(|extension| extension == "icd") {
            library_in(path)?
        } else if path.exists() {
            std::path::absolute(path)?.display().to_string()
        } else {
            origin.clone()
        };
        Ok(Target { library, origin, ..Target::default() })
    }

    /// Whether it is the library and no more.
    pub fn is_plain(&self) -> bool {
        self.environment.is_empty() && self.options.is_empty() && self.launcher.is_none() && !self.build_only
    }

    /// How to start a worker for it. Its family is not known before it has loaded, so those of all are served.
    pub fn setup(&self) -> Setup {
        let of_all = |list: fn(&Family) -> &[&str]| Family::all().flat_map(list).map(|&it| it.into()).collect();
        let defaults = Family::all().flat_map(|family| family.essentials.iter().chain(family.defaults));
        let identity = format!("{} {:?} {:?}", self.library, self.environment, self.launcher);
        Setup {
            library: self.library.clone(),
            environment: self.environment.clone(),
            defaults: defaults.map(|&(name, value)| (name.into(), value.into())).collect(),
            folder_variables: of_all(|family| family.folder_variables),
            cache_variables: of_all(|family| family.cache_variables),
            cache_key: blake3::hash(identity.as_bytes()).to_hex()[..16].into(),
            renews_seed: self.is_on_trial,
            prefixes: of_all(|family| family.prefixes),
            ..Setup::default()
        }
    }

    pub fn start(&self, setup: &Setup) -> Result<Box<dyn Session>> {
        #[cfg(test)]
        if let Some(fake) = &self.fake {
            return Ok(fake.start(setup));
        }
        match self.producer {
            Some(translator) => Ok(Box::new(producer::Producer::new(translator))),
            None => session::start(self.launcher.as_ref(), setup),
        }
    }
}
