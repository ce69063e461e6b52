//! Joins several cases into one program, which is far cheaper to build than a program for each case.

use itertools::Itertools;

use super::{Capabilities, Case, Code, Way};
use crate::ir::Program;

impl Case {
    /// Whether `members` are several cases that can all run on one copy of their program.
    pub fn have_one_program(members: &[&Case]) -> bool {
        members.len() > 1 && !members[0].has_program_state() && members.iter().map(|it| it.ir()).all_equal()
    }

    /// The prefix that the kernels of each of `members` have in the program that they run from.
    pub fn prefixes(members: &[&Case]) -> Vec<String> {
        let is_one = members.len() == 1 || Case::have_one_program(members);
        (0..members.len()).map(|member| if is_one { String::new() } else { prefix(member) }).collect()
    }

    fn is_joinable_with(&self, other: &Case) -> bool {
        let is_joinable = |case: &Case| {
            let spoils_context = case.all_ways().into_iter().any(Way::fails_a_command);
            case.ir().is_some() && case.earlier.is_empty() && case.headers.search.is_empty() && !spoils_context
        };
        (self.std, self.route, &self.options, &self.environment, self.program_ways())
            == (other.std, other.route, &other.options, &other.environment, other.program_ways())
            && is_joinable(self)
            && is_joinable(other)
    }

    /// Partitions `indices` into groups of `cases` that `fit` together. Each case goes into the first group that it fits.
    fn groups(cases: &[&Case], indices: Vec<usize>, fit: impl Fn(&[&Case]) -> bool) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for index in indices {
            let fits = |group: &&mut Vec<usize>| {
                let members = group.iter().chain([&index]).map(|&member| cases[member]).collect_vec();
                fit(&members) && cases[index].is_joinable_with(members[0])
            };
            match groups.iter_mut().find(fits) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        groups
    }

    /// Partitions the indices of `cases` into groups that can each run on one copy of their program.
    pub fn groups_with_one_program(cases: &[&Case]) -> Vec<Vec<usize>> {
        Case::groups(cases, (0..cases.len()).collect(), Case::have_one_program)
    }

    /// Partitions the indices of `cases` into groups that can each be joined within `device`'s limits. Cases with equal programs
    /// form groups of their own.
    pub fn joinable_groups(cases: &[&Case], device: &Capabilities) -> Vec<Vec<usize>> {
        let mut groups = Case::groups_with_one_program(cases);
        let others = groups.extract_if(.., |group| group.len() == 1).flatten().collect();
        groups.extend(Case::groups(cases, others, |members| {
            members.iter().map(|it| it.local_variable_bytes()).sum::<u64>() <= device.local_bytes / 2
                && Case::exceeded_constant_limit(members, device).is_none()
        }));
        groups.sort();
        groups
    }

    /// One case that runs all `members` from one program. The members must have IR and the same build settings.
    pub fn join(members: &[&Case]) -> Case {
        let (mut program, is_one) = (Program::default(), Case::have_one_program(members));
        let Case { std, route, options, environment, .. } = members[0];
        let (options, environment) = (options.clone(), environment.clone());
        let mut joined = Case { std: *std, route: *route, options, environment, ..Case::new(Code::Text(Vec::new())) };
        for (index, &member) in members.iter().enumerate() {
            let (mut member, prefix) = (member.clone(), prefix(index));
            let own = std::mem::take(member.ir_mut().expect("only generated cases are joined"));
            if is_one {
                program = own
            } else {
                program.append(own, &prefix)
            }
            member.rename_buffers(|name| format!("{prefix}{name}"));
            let kernels = member.steps.iter_mut().flat_map(|step| step.action.kernels_mut());
            let renamed = kernels.filter(|name| !is_one || program.kernel(name).is_none());
            renamed.for_each(|name| name.insert_str(0, &prefix));
            joined.out_of_order |= member.out_of_order;
            joined.profile = joined.profile.max(member.profile);
            joined.ways.append(&mut member.ways);
            joined.buffers.append(&mut member.buffers);
            joined.steps.append(&mut member.steps);
        }
        Case { code: Code::Ir(program), ..joined }
    }
}

fn prefix(member: usize) -> String {
    format!("m{member}_")
}
