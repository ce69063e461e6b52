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

pub use discover::{installed, of_loader};
pub use family::{DRIVER_ADVICE, Dump, Family, Switch};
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
    /// It is in the user's own targets file, so it is an error if it does not load.
    pub is_users_own: bool,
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

    /// Whether the text of `--device` or `--target` names it or the family of its library.
    pub fn is_named_in(&self, text: &str) -> bool {
        let is_own = self.name.as_ref().is_some_and(|name| name.to_lowercase().contains(&text.to_lowercase()));
        is_own || Family::of_library(&self.library).is_some_and(|family| family.is_named_in(text))
    }

    /// Whether its library does not exist at all, given the `cause` for which it did not load.
    pub fn is_absent(&self, cause: &str) -> bool {
        match self.library.contains('/') {
            // An `.icd` file that exists is no typing mistake, even if the library in it has not been built.
            _ if self.origin.ends_with(".icd") => false,
            true => self.launcher.is_none() && !Path::new(&self.library).exists(),
            false => cause.contains(&format!("{}: cannot open shared object file", self.library)),
        }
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
