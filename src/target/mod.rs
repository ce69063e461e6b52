//! The system under test: a driver with its configuration, and what is known about each family of drivers.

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

pub use discover::{LoaderDrivers, installed};
pub use family::{DRIVER_ADVICE, Dump, Family, Sign, Switch};
pub use file::{TARGETS_FILE, read_targets};
pub use session::Session;

use crate::driver::{Launcher, Setup, library_in};
use crate::tools::Translator;

#[derive(Clone, Debug, Default)]
pub struct Target {
    /// The name from a targets file. A target without a name is labelled by its driver and version.
    pub name: Option<String>,
    /// The driver's library, as a path or as a name for the dynamic linker. Behind a launcher it may be a remote `.icd`
    /// file.
    pub library: String,
    pub environment: BTreeMap<String, String>,
    pub options: String,
    pub launcher: Option<Launcher>,
    /// Whether the target only builds programs, because its hardware is absent.
    pub build_only: bool,
    /// Where the target was specified, for use in messages.
    pub origin: String,
    /// Whether the target is in the user's own targets file. A failure to load it is then an error.
    pub is_user_defined: bool,
    /// Whether the library's location is only a guess. A failure to load it is then not reported.
    pub guessed: bool,
    /// Whether only probes have run on the target so far. Its cache then holds little but the code that the driver
    /// compiles for itself, and becomes the template for later workers.
    pub is_being_probed: bool,
    /// The SPIR-V producer, if the target tests a producer and not a driver.
    pub producer: Option<&'static Translator>,
    #[cfg(test)]
    pub fake: Option<fake::Fake>,
}

impl Target {
    /// The target for the `.icd` file or library at `path`.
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

    /// Whether the argument of `--device` or `--target` names this target or the family of its library.
    pub fn is_named_in(&self, text: &str) -> bool {
        let matches_name = self.name.as_ref().is_some_and(|name| name.to_lowercase().contains(&text.to_lowercase()));
        matches_name || Family::of_library(&self.library).is_some_and(|family| family.is_named_in(text))
    }

    /// Whether the target's library does not exist at all. `cause` is the error from loading it.
    pub fn is_absent(&self, cause: &str) -> bool {
        match self.library.contains('/') {
            // The path of an existing `.icd` file is not a typo, even if the library that it names has not been built.
            _ if self.origin.ends_with(".icd") => false,
            true => self.launcher.is_none() && !Path::new(&self.library).exists(),
            false => cause.contains(&format!("{}: cannot open shared object file", self.library)),
        }
    }

    /// Whether the target is only a library, with no variables, options, launcher or build-only mode.
    pub fn is_plain(&self) -> bool {
        self.environment.is_empty() && self.options.is_empty() && self.launcher.is_none() && !self.build_only
    }

    /// The setup for a worker of this target. The family is not known until the driver has loaded, so the setup has the
    /// variables of all families.
    pub fn setup(&self) -> Setup {
        let from_all_families =
            |list: fn(&Family) -> &[&str]| Family::all().flat_map(list).map(|&it| it.into()).collect();
        let defaults = Family::all().flat_map(|family| family.essentials.iter().chain(family.defaults));
        let identity = format!("{} {:?} {:?}", self.library, self.environment, self.launcher);
        Setup {
            library: self.library.clone(),
            environment: self.environment.clone(),
            defaults: defaults.map(|&(name, value)| (name.into(), value.into())).collect(),
            folder_variables: from_all_families(|family| family.folder_variables),
            cache_variables: from_all_families(|family| family.cache_variables),
            cache_key: blake3::hash(identity.as_bytes()).to_hex()[..16].into(),
            updates_cache_template: self.is_being_probed,
            prefixes: from_all_families(|family| family.prefixes),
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
