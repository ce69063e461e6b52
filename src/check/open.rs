//! Selects the targets that a command uses, and opens them.

use std::path::Path;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::survey::{Survey, survey_one};
use super::{Device, Settings, Testbed, probes};
use crate::case::Case;
use crate::target::{DRIVER_ADVICE, Family, TARGETS_FILE, Target, installed, read_targets};

impl Settings {
    /// Whether the user asked for the target of `survey`. A failure to use it is then an error and not a warning.
    pub fn requires(&self, survey: &Survey) -> bool {
        let Target { origin, name, is_user_defined, .. } = &survey.target;
        *is_user_defined || self.has_icd(origin) || self.all_names().any(|it| name.as_ref() == Some(it))
    }

    /// The targets that may have a wanted device. An inner error means that a driver's file could not be read.
    fn candidates(&self) -> Result<Vec<Result<Target>>> {
        let file = self.targets_file.as_deref().or(Some(Path::new(TARGETS_FILE)).filter(|file| file.exists()));
        let mut user_targets = file.map(read_targets).transpose()?.unwrap_or_default();
        user_targets.iter_mut().for_each(|target| target.is_user_defined = true);
        let is_user_target = |name: &String| user_targets.iter().any(|target| target.name.as_ref() == Some(name));
        // A baseline from the user's targets file is meant to be compared with the other targets in that file.
        let compares_user_targets =
            self.baseline.as_ref().is_some_and(is_user_target) && user_targets.len() > 1 && self.filters.is_empty();
        let is_overridden = |other: &Target| match &other.name {
            Some(name) => is_user_target(name),
            None => {
                self.all_names().all(is_user_target)
                    && user_targets.iter().any(|it| it.is_plain() && it.library == other.library)
            }
        };
        // Looking for the installed producers of SPIR-V runs clang.
        let are_all_listed = self.selects_targets() && self.all_names().all(is_user_target);
        let mut found = if are_all_listed { Vec::new() } else { installed() };
        found.retain(|other| other.as_ref().map_or(true, |other| !is_overridden(other)));
        if compares_user_targets && !self.selects_targets() {
            found.clear();
        }
        let mut all = user_targets.iter().cloned().map(Ok).chain(found).collect_vec();
        if self.selects_targets() {
            let named = all.iter().flatten().filter_map(|target| target.name.clone()).collect_vec();
            // A target that has no name of its own gets its label only when its driver has loaded.
            let needs_search = self.all_names().any(|name| !named.contains(name));
            let is_wanted =
                |target: &Target| target.name.as_ref().map_or(needs_search, |own| self.all_names().contains(own));
            all.retain(|target| target.as_ref().is_ok_and(is_wanted));
        }
        Ok(self.icds.iter().map(|icd| Target::at(icd)).chain(all).collect())
    }

    /// Whether `target`, one of `all`, may match a `--device` filter and so is worth loading. A filter that names a
    /// driver family or a target rules out the others. A library with an unusual name must be loaded to learn its
    /// family.
    fn may_match(&self, target: &Target, all: &[Target]) -> bool {
        let is_unrecognised = Family::of_library(&target.library).is_none() && target.producer.is_none();
        let may_match = |text: &String| {
            let names_family = Family::all().any(|family| family.is_named_in(text));
            let names_target = all.iter().any(|other| other.name.as_ref() == Some(text));
            target.is_named_in(text) || if names_family { is_unrecognised } else { !names_target }
        };
        let may_be_baseline = self.baseline.as_ref().is_some_and(|it| target.name.as_ref().is_none_or(|own| own == it));
        self.filters.is_empty() || may_be_baseline || self.filters.iter().any(may_match)
    }

    /// The drivers that may have a wanted device, without loading any. Drivers that may match `--device` come first,
    /// and local drivers come before remote ones.
    pub fn drivers(&self) -> Result<Vec<Target>> {
        let all = self.candidates()?.into_iter().flatten().filter(|target| target.producer.is_none()).collect_vec();
        Ok(all.iter().cloned().sorted_by_key(|it| (!self.may_match(it, &all), it.launcher.is_some())).collect())
    }
}

impl Survey {
    /// Loads all targets in parallel. An installed driver that is found twice counts once.
    pub fn all(settings: &Settings) -> Result<Vec<Survey>> {
        let (targets, unreadable): (Vec<Target>, Vec<anyhow::Error>) =
            settings.candidates()?.into_iter().partition_result();
        let load = |targets: Vec<Target>| {
            std::thread::scope(|scope| {
                let threads = targets.into_iter().map(|it| scope.spawn(|| survey_one(it, settings))).collect_vec();
                threads.into_iter().map(|thread| thread.join().expect("a survey does not panic")).collect_vec()
            })
        };
        let distinct = targets.iter().unique_by(|it| (&it.name, &it.library, settings.has_icd(&it.origin))).cloned();
        let (likely, others): (Vec<_>, Vec<_>) = distinct.partition(|target| settings.may_match(target, &targets));
        let mut surveys = load(likely);
        let is_matched = |text: &String| surveys.iter().flat_map(|it| &it.usable).any(|device| device.matches(text));
        if !settings.filters.iter().all(is_matched) {
            surveys.extend(load(others));
        }
        // Listing only the SPIR-V producers would hide that no driver is installed.
        let is_producer = |device: &Device| device.target.producer.is_some();
        if !settings.selects_targets()
            && settings.filters.is_empty()
            && surveys.iter().flat_map(|it| &it.usable).all(is_producer)
        {
            surveys.retain(|survey| survey.usable.is_empty());
        }
        let identity = |survey: &Survey| match survey.description.as_ref().and_then(|it| it.devices.first()) {
            Some(first) if survey.target.name.is_none() && !settings.has_icd(&survey.target.origin) => {
                format!("{} {} {}", first.platform, first.driver_version, first.name)
            }
            _ => survey.target.origin.clone(),
        };
        let unreadable_survey = |error| {
            let origin = settings.icds.iter().find(|icd| Target::at(icd).is_err()).map(|icd| icd.display().to_string());
            Survey {
                target: Target { origin: origin.unwrap_or("an installed driver".into()), ..Target::default() },
                is_absent: true,
                problems: vec![format!("{error:#}")],
                ..Survey::default()
            }
        };
        let is_worth_reporting = |survey: &Survey| survey.description.is_some() || !survey.problems.is_empty();
        Ok(surveys
            .into_iter()
            .filter(is_worth_reporting)
            .unique_by(identity)
            .chain(unreadable.into_iter().map(unreadable_survey))
            .collect())
    }

    /// Whether a requested driver exists but cannot be used. The answer is false if a required file is missing.
    pub fn has_broken_driver(surveys: &[Survey], settings: &Settings) -> bool {
        let is_named =
            |survey: &Survey| settings.all_names().chain(&settings.filters).any(|it| survey.target.is_named_in(it));
        let wants_all = !settings.selects_targets() && settings.filters.is_empty();
        let is_broken =
            |it: &&Survey| !it.problems.is_empty() || it.description.as_ref().is_some_and(|it| it.devices.is_empty());
        let mut broken = surveys.iter().filter(is_broken);
        !broken.clone().any(|it| it.is_absent && settings.requires(it))
            && broken.any(|it| wants_all || settings.requires(it) || is_named(it))
    }

    /// Returns two lists of problems: first for the targets and devices that the user asked for, then for all others.
    pub fn problems(surveys: &[Survey], settings: &Settings) -> (Vec<String>, Vec<String>) {
        let (mut missing, mut others) = (Vec::new(), Vec::new());
        for survey in surveys {
            let is_empty = survey.description.as_ref().is_some_and(|it| it.devices.is_empty());
            let is_named = settings.requires(survey);
            let empty = (is_empty && (is_named || survey.target.name.is_some())).then(|| "it has no device".into());
            let causes =
                survey.problems.iter().cloned().chain(empty).map(|cause| format!("{}: {cause}", survey.target.origin));
            if is_named { &mut missing } else { &mut others }.extend(causes);
        }
        let devices = || surveys.iter().flat_map(|survey| &survey.usable);
        let unmatched = settings.filters.iter().filter(|filter| !devices().any(|device| device.matches(filter)));
        missing.extend(unmatched.map(|filter| format!("--device {filter}: no usable device matches")));
        let exists = |name: &&String| {
            devices().any(|it| it.matches_target_name(name))
                || surveys.iter().any(|it| it.target.name.as_ref() == Some(name))
        };
        let unknown = settings.all_names().filter(|name| !exists(name));
        missing.extend(unknown.map(|name| format!("there is no usable target `{name}`; `clfuzz devices` lists them")));
        (missing, others)
    }
}

impl Testbed {
    /// Returns the testbed, and a message for each requested target or device that cannot be used. Other unusable
    /// targets only cause a warning.
    pub fn open(settings: &Settings) -> Result<(Testbed, Vec<String>)> {
        Testbed::from_surveys(Survey::all(settings)?, settings)
    }

    pub fn from_surveys(surveys: Vec<Survey>, settings: &Settings) -> Result<(Testbed, Vec<String>)> {
        let (mut missing, others) = Survey::problems(&surveys, settings);
        let mut devices = surveys.into_iter().flat_map(|survey| survey.usable).collect_vec();
        if devices.is_empty() {
            let advice = format!("`clfuzz devices` lists the drivers that were found; {DRIVER_ADVICE}");
            bail!("there is no usable OpenCL device\n{}", others.into_iter().chain(missing).chain([advice]).join("\n"));
        }
        others.iter().for_each(|problem| eprintln!("warning: not using {problem}"));
        if let Some(name) = &settings.baseline {
            let baseline = devices.iter().filter(|device| settings.is_baseline(device)).cloned().collect_vec();
            let has_selection = settings.selects_targets() || !settings.filters.is_empty();
            devices.retain(|it| has_selection || baseline.iter().any(|base| base.driver == it.driver));
            match baseline.iter().map(Device::label).unique().collect_vec()[..] {
                [] => bail!("--baseline {name} cannot be used\n{}", missing.join("\n")),
                [_] if devices.len() > baseline.len() => {}
                [_] => bail!("--baseline {name}: there is no other target to compare with it\n{}", missing.join("\n")),
                ref several => bail!("--baseline {name}: is ambiguous; it could be {}", several.join(" or ")),
            }
        }
        let testbed = Testbed::with(devices, settings.clone());
        let probe = Case { options: settings.options.clone(), ..probes::canary() };
        for device in &testbed.devices {
            let refuses = device.lacks(&probe).is_some() || !testbed.accepts_setup_of(device, &probe)?;
            missing.extend(
                refuses.then(|| format!("{} cannot run any kernel with --options {}", device.name(), settings.options)),
            );
        }
        Ok((testbed, missing))
    }

    /// A testbed with the wanted devices of `targets`. Unusable devices are left out without a warning.
    pub fn of(targets: impl IntoIterator<Item = Target>, settings: Settings) -> Testbed {
        Testbed::with(targets.into_iter().flat_map(|target| survey_one(target, &settings).usable).collect(), settings)
    }
}
