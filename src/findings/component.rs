//! Whose tracker a finding belongs in, and the evidence for that.

use itertools::Itertools;

use crate::case::{Level, Verdict};
use crate::findings::{Finding, Row};
use crate::target::{Family, Sign};

pub struct Component {
    pub name: String,
    /// A sentence for the report.
    pub evidence: String,
}

fn named(name: &str, evidence: impl Into<String>) -> Component {
    Component { name: name.into(), evidence: evidence.into() }
}

fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map(|part| part.parse().unwrap_or(0)).collect()
}

impl Finding {
    pub fn rows_at_failing_level(&self) -> impl Iterator<Item = &Row> {
        self.facts.table.iter().filter(|row| row.level == self.found.last_level())
    }

    /// The other drivers that fail with the same verdict, and with the same outputs or message.
    fn drivers_that_fail_alike(&self) -> Vec<&str> {
        let own = self.rows_at_failing_level().find(|row| row.label() == self.found.label());
        let is_alike = |row: &&Row| {
            own.is_some_and(|own| {
                (row.verdict, &row.hash, &row.message) == (self.found.verdict, &own.hash, &own.message)
            })
        };
        let others = self.rows_at_failing_level().filter(is_alike).map(|row| row.driver.as_str());
        others.filter(|driver| *driver != self.found.driver).unique().collect()
    }

    fn shows(&self, sign: Sign) -> bool {
        let Finding { found, facts, identity, .. } = self;
        match sign {
            Sign::Says(word) => found.evidence.contains(word),
            Sign::CuredBy(switch) => facts.cause.switches.get(&switch.to_string()) == Some(&true),
            Sign::OptimisedDespite(switch) => {
                facts.cause.switches.get(&switch.to_string()) == Some(&false) && found.levels == [Level::O2]
            }
            Sign::WrongMath { except } => {
                let is_only_math = matches!(identity.shape.parts[..], [only] if only.is_inexact_math() && !except.iter().any(|it| only.name.contains(it)));
                // The driver's other targets have the same library of math functions.
                let is_wrong_everywhere =
                    found.levels == Level::BOTH && self.sibling_targets(Verdict::Agree).is_empty();
                found.verdict == Verdict::WrongCode && is_wrong_everywhere && is_only_math
            }
            Sign::WrongInlinePtx => {
                let is_alone = identity.shape.parts.len() == 1 && self.case.inline_ptx().count() == 1;
                found.verdict == Verdict::WrongCode && found.levels == Level::BOTH && is_alone
            }
            Sign::Any => true,
        }
    }

    /// The pass that bisection found, unless the case fails at both levels, and so that pass only exposes the bug.
    pub fn guilty_pass(&self) -> Option<&str> {
        self.facts.cause.pass.as_deref().filter(|_| self.found.levels.len() == 1)
    }

    /// The component, if several drivers share it.
    pub fn shared_component(&self) -> Option<String> {
        Some(self.component().name).filter(|name| ["llvm", "libclc", "spirv-translator"].contains(&name.as_str()))
    }

    pub fn component(&self) -> Component {
        let Finding { case, found, facts, .. } = self;
        let producer = self.suspected_producer().unwrap_or(&found.driver);
        let (family, alike) = (Family::named(&found.driver), self.drivers_that_fail_alike());
        // A switch or a pass acts after the module has been read.
        let other_reader = alike.iter().find(|driver| Family::named(driver).reads_spirv_with_translator);
        let other_reader = other_reader.filter(|_| !facts.cause.is_in_driver());
        let with_llvm = alike.iter().find(|driver| !Family::named(driver).is_simulator);
        let fault = match producer == found.driver {
            true if self.has_invalid_module() => "writes a module that `spirv-val` refuses.".into(),
            true => "fails on the kernel.".into(),
            false => format!(
                "writes a module that passes `spirv-val` but does not mean what the kernel does. The failure then shows on {}.",
                found.label()
            ),
        };
        match (producer, other_reader, with_llvm, self.guilty_pass()) {
            ("spirv-backend", ..) => named("llvm", format!("LLVM's SPIR-V back end {fault}")),
            ("spirv-translator", ..) => named(producer, format!("llvm-spirv {fault}")),
            (_, Some(other), ..) if case.route.is_spirv() && family.reads_spirv_with_translator => named(
                "spirv-translator",
                format!(
                    "The failure needs SPIR-V and is the same on {other}. Both drivers read SPIR-V with the translator."
                ),
            ),
            (.., Some(other), Some(pass)) if found.verdict == Verdict::WrongCode && !family.is_simulator => named(
                "llvm",
                format!("The LLVM pass {pass} brings the failure about, and {other} gives the same wrong values."),
            ),
            _ => match family.components.iter().find(|(_, sign, _)| self.shows(*sign)) {
                Some((name, _, evidence)) if !evidence.is_empty() => named(name, *evidence),
                own => named(
                    own.map_or(&found.driver, |(name, ..)| name),
                    match self.guilty_pass() {
                        Some(_) => {
                            "An LLVM pass brings the failure about, but no other driver that was tried fails alike."
                        }
                        None => "No test has tied the failure to a component that this driver shares with others.",
                    },
                ),
            },
        }
    }

    /// The rows of the finding's driver. A flaky failure has none, because any of them may have passed by chance. A wrong module
    /// has none either, because the driver is not at fault.
    fn reliable_rows(&self) -> impl Iterator<Item = &Row> {
        let is_reliable = self.found.rate.is_none() && self.suspected_producer().is_none();
        self.facts.table.iter().filter(move |row| row.driver == self.found.driver && is_reliable)
    }

    /// The other targets with the same version of the driver that have `verdict` at the failing level.
    pub fn sibling_targets(&self, verdict: Verdict) -> Vec<String> {
        let found = &self.found;
        let rows = self.reliable_rows().filter(|row| (&row.version, row.level) == (&found.version, found.last_level()));
        rows.filter(|row| row.verdict == verdict).map(Row::label).filter(|it| *it != found.label()).unique().collect()
    }

    /// The versions of the same driver that pass the case on every target and at both levels, the oldest first.
    fn passing_versions(&self) -> Vec<&str> {
        // If only some of the driver's back ends fail, a version counts only if it ran on the failing one. A device's name starts
        // with its back end.
        let is_any_back_end_enough = self.sibling_targets(Verdict::Agree).is_empty();
        let has_same_back_end = |row: &Row| row.device.split(' ').next() == self.found.device.split(' ').next();
        let rows = self.reliable_rows().filter(|row| is_any_back_end_enough || has_same_back_end(row));
        let versions = rows.into_group_map_by(|row| row.version.as_str()).into_iter();
        let passing = versions.filter(|(_, rows)| rows.iter().all(|row| row.verdict == Verdict::Agree));
        passing.map(|(version, _)| version).sorted_by_key(|version| numbers(version)).collect()
    }

    pub fn last_good_version(&self) -> Option<&str> {
        self.passing_versions().into_iter().rfind(|version| numbers(version) < numbers(&self.found.version))
    }

    pub fn first_fixed_version(&self) -> Option<&str> {
        self.passing_versions().into_iter().find(|version| numbers(version) > numbers(&self.found.version))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(driver: &str, version: &str, level: Level, verdict: Verdict) -> Row {
        let (driver, version, (device, target, message, hash)) = (driver.into(), version.into(), Default::default());
        Row { driver, version, device, target, level, verdict, message, hash }
    }

    fn finding(driver: &str, levels: &[Level], switches: &[(&str, bool)]) -> Finding {
        let mut finding = Finding::fixture("rusticl-wrong-code-test-ab60f8");
        let found = &mut finding.found;
        (found.driver, found.version, found.target, found.levels) = (driver.into(), "7.1".into(), None, levels.into());
        finding.facts.cause.switches = switches.iter().map(|&(switch, cures)| (switch.into(), cures)).collect();
        finding.facts.table = vec![row(driver, "7.1", found.last_level(), Verdict::WrongCode)];
        finding
    }

    #[test]
    fn nvidias_two_compilers_are_told_apart_by_the_switch_of_the_second() {
        let name = |levels, cures| finding("nvidia", levels, &[("-cl-nv-opt-level=0", cures)]).component().name;
        assert_eq!([name(&[Level::O2], true), name(&[Level::O2], false)], ["ptxas", "nvvm"]);
        assert_eq!(name(&Level::BOTH, false), "nvidia-opencl");
        let [inline_ptx, refused_ptx] = ["fc1094", "06ea4f"].map(|it| Finding::published(it).component().name);
        assert_eq!([inline_ptx, refused_ptx], ["ptxas", "nvvm"]);
    }

    #[test]
    fn a_shared_component_is_blamed_only_if_a_second_driver_fails_alike() {
        let mut finding = finding("pocl", &[Level::O2], &[]);
        finding.facts.cause.pass = Some("SLPVectorizerPass".into());
        assert_eq!(finding.component().name, "pocl");
        finding.facts.table.push(row("intel", "2026", Level::O2, Verdict::WrongCode));
        assert_eq!(finding.component().name, "llvm");
        finding.case.route = crate::case::Route::SpirvDirect;
        assert_eq!(finding.component().name, "llvm");
        finding.facts.cause.pass = None;
        assert_eq!(finding.component().name, "spirv-translator");
        finding.facts.table[1].message = "another message".into();
        assert_eq!(finding.component().name, "pocl");
    }

    #[test]
    fn a_pass_is_guilty_unless_the_case_fails_at_both_levels() {
        let is_guilty = |levels: &[Level]| {
            let mut finding = finding("pocl", levels, &[]);
            finding.facts.cause.pass = Some("AlwaysInlinerPass".into());
            finding.guilty_pass().is_some()
        };
        assert_eq!([is_guilty(&[Level::O0]), is_guilty(&[Level::O2]), is_guilty(&Level::BOTH)], [true, true, false]);
    }

    #[test]
    fn the_nearest_versions_that_pass_are_the_last_good_one_and_the_fixed_one() {
        let mut finding = finding("pocl", &[Level::O2], &[]);
        let versions =
            [("3.1", Verdict::Agree), ("6.0", Verdict::Agree), ("7.0", Verdict::WrongCode), ("10.0", Verdict::Agree)];
        finding.facts.table.extend(versions.map(|(version, verdict)| row("pocl", version, Level::O2, verdict)));
        assert_eq!((finding.last_good_version(), finding.first_fixed_version()), (Some("6.0"), Some("10.0")));
        finding.found.rate = Some(0.5);
        assert_eq!((finding.last_good_version(), finding.first_fixed_version()), (None, None));
    }

    #[test]
    fn only_other_targets_of_the_same_version_are_siblings() {
        let mut finding = finding("rusticl", &[Level::O2], &[]);
        let targets =
            [("zink", "7.1", Verdict::WrongCode), ("iris", "7.1", Verdict::Agree), ("old", "6.0", Verdict::Agree)];
        finding.facts.table.extend(targets.map(|(name, version, verdict)| Row {
            target: Some(name.into()),
            ..row("rusticl", version, Level::O2, verdict)
        }));
        assert_eq!(finding.sibling_targets(Verdict::WrongCode), ["zink"]);
        assert_eq!(finding.sibling_targets(Verdict::Agree), ["iris"]);
    }

    #[test]
    fn a_failure_of_one_back_end_is_blamed_on_no_library_and_dated_by_no_other_back_end() {
        let mut on_zink = Finding::published("f41b1c");
        assert_eq!((on_zink.component().name.as_str(), on_zink.last_good_version()), ("mesa", None));
        on_zink.facts.table.retain(|row| row.label() != "rusticl-llvmpipe");
        assert_eq!((on_zink.component().name.as_str(), on_zink.last_good_version()), ("libclc", Some("22.3.6")));
    }
}
