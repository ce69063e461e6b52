//! Joins several cases into one program, which is far cheaper to build than a program for each case.

use super::{Capabilities, Case, Code};
use crate::ir::Program;

impl Case {
    /// The prefix that the kernels and buffers of the `member`th case take in [`Case::join`].
    pub fn prefix(member: usize) -> String {
        format!("m{member}_")
    }

    /// Partitions the indices of `cases` into groups that can each be joined within `device`'s limits. Each case goes
    /// into the first group that it fits.
    pub fn joinable_groups(cases: &[&Case], device: &Capabilities) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let is_joinable =
            |case: &Case| case.ir().is_some() && case.earlier.is_empty() && case.headers.search.is_empty();
        let is_built_like = |case: &Case, other: &Case| {
            (case.std, case.route, &case.options, &case.environment)
                == (other.std, other.route, &other.options, &other.environment)
        };
        for (index, case) in cases.iter().enumerate() {
            let fits = |group: &&mut Vec<usize>| {
                let members: Vec<&Case> = group.iter().map(|&member| cases[member]).chain([*case]).collect();
                is_joinable(case)
                    && is_joinable(members[0])
                    && is_built_like(case, members[0])
                    && members.iter().map(|it| it.local_variable_bytes()).sum::<u64>() <= device.local_bytes / 2
                    && Case::exceeded_constant_limit(&members, device).is_none()
            };
            match groups.iter_mut().find(fits) {
                Some(group) => group.push(index),
                None => groups.push(vec![index]),
            }
        }
        groups
    }

    /// One case that runs all `members` from one program. The members must have IR and the same build settings.
    pub fn join(members: &[&Case]) -> Case {
        let mut program = Program::default();
        let Case { std, route, options, environment, .. } = members[0];
        let (options, environment) = (options.clone(), environment.clone());
        let mut joined = Case { std: *std, route: *route, options, environment, ..Case::new(Code::Text(Vec::new())) };
        for (index, &member) in members.iter().enumerate() {
            let (mut member, prefix) = (member.clone(), Case::prefix(index));
            program.append(std::mem::take(member.ir_mut().expect("only generated cases are joined")), &prefix);
            member.rename_buffers(|name| format!("{prefix}{name}"));
            let kernels = member.steps.iter_mut().flat_map(|step| step.action.kernels_mut());
            kernels.for_each(|name| name.insert_str(0, &prefix));
            joined.out_of_order |= member.out_of_order;
            joined.profile = joined.profile.max(member.profile);
            joined.buffers.append(&mut member.buffers);
            joined.steps.append(&mut member.steps);
        }
        Case { code: Code::Ir(program), ..joined }
    }
}
