//! Validates a case's buffers and steps against the API's rules, and resolves each launch's kernel and arguments.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;

use super::{Access, Action, Arg, Buffer, Case, Copy, Fill, Launch, Memory, Range, Rect, Tolerance};

const MAX_WORK_ITEMS: u64 = 1 << 32;
const MAX_QUEUES: usize = 2;

#[derive(Debug)]
pub struct BadStep {
    pub step: usize,
    pub cause: anyhow::Error,
}

impl Case {
    pub fn check_buffers(&self) -> Result<()> {
        self.check_ways()?;
        let kinds = self.buffers.values().filter(|it| it.memory.is_svm()).map(|it| it.memory.is_usm());
        ensure!(kinds.dedup().count() < 2, "buffers: a case cannot have both SVM and unified memory");
        self.buffers.iter().try_for_each(|(name, it)| self.check_buffer(it).with_context(|| format!("buffers.{name}")))
    }

    fn check_buffer(&self, buffer: &Buffer) -> Result<()> {
        ensure!(buffer.count > 0, "count: must be at least 1");
        let Tolerance { ulps, rtol, atol } = buffer.tolerance;
        ensure!(ulps == 0 || buffer.scalar.is_float(), "ulps: applies only to floats; for integers use `atol`");
        ensure!(rtol.is_finite() && *rtol >= 0.0, "rtol: must be a number from 0 up");
        ensure!(*atol >= 0.0, "atol: must be a number from 0 up");
        ensure!(
            buffer.memory.is_buffer() || buffer.access == Access::ReadWrite,
            "access: does not apply to SVM or host memory"
        );
        let needs_contents = matches!(buffer.memory, Memory::UseHostPtr | Memory::Host);
        ensure!(buffer.init.is_some() || !needs_contents, "init: host memory needs contents");
        buffer.image.iter().try_for_each(|image| image.check(buffer)).context("image")?;
        let Some(within) = &buffer.within else { return Ok(()) };
        let parent = self.buffer_named(&within.buffer).context("within")?;
        ensure!(parent.memory.is_buffer() && parent.within.is_none(), "within: the parent must be a whole buffer");
        ensure!(buffer.init.is_none() && buffer.memory == Memory::default(), "a sub-buffer has no `init` or `memory`");
        ensure!(
            parent.access == Access::ReadWrite || parent.access == buffer.access,
            "access: allows more than the parent's access"
        );
        self.check_byte_range(&within.buffer, within.origin, buffer.size()).context("within")
    }

    /// Validates the steps, and returns an entry for each. A launch's entry names the original kernel in place of a
    /// clone, and has the actual arguments in place of `keep`. Other steps get `None`.
    pub fn resolve(&self) -> Result<Vec<Option<Launch>>, BadStep> {
        let mut kernels = HashMap::new();
        let mut resolved = Vec::new();
        for (index, step) in self.steps.iter().enumerate() {
            let launch = self.resolve_step(&step.action, step.queue, &mut kernels);
            resolved.push(launch.map_err(|cause| BadStep { step: index, cause })?);
        }
        Ok(resolved)
    }

    /// Fills in kept arguments and replaces clones by their originals, so that every launch is self-contained.
    pub fn make_launches_explicit(&mut self) {
        if let Ok(resolved) = self.resolve() {
            self.launches_mut().zip(resolved.into_iter().flatten()).for_each(|(launch, resolved)| *launch = resolved);
            self.steps.retain(|step| !matches!(step.action, Action::Clone { .. }));
        }
    }

    /// `kernels` maps each kernel object to its original kernel and its current arguments. An argument is reset to
    /// `Keep` when its memory is released.
    fn resolve_step(
        &self,
        action: &Action,
        queue: usize,
        kernels: &mut HashMap<String, (String, Vec<Arg>)>,
    ) -> Result<Option<Launch>> {
        ensure!(queue < MAX_QUEUES, "queue: must be 0 or 1");
        match action {
            Action::Launch(Launch { kernel, range, args }) => {
                check_range(range)?;
                let (original, current) = kernels.entry(kernel.clone()).or_insert_with(|| (kernel.clone(), Vec::new()));
                current.resize(args.len(), Arg::Keep);
                for (index, (current, arg)) in current.iter_mut().zip(args).enumerate() {
                    if *arg != Arg::Keep {
                        arg.clone_into(current);
                    }
                    self.check_arg(current).with_context(|| format!("args[{index}]"))?;
                }
                return Ok(Some(Launch { kernel: original.clone(), range: range.clone(), args: current.clone() }));
            }
            Action::Clone { kernel, name } => {
                let state = kernels.entry(kernel.clone()).or_insert_with(|| (kernel.clone(), Vec::new())).clone();
                ensure!(!state.1.contains(&Arg::Keep), "clone: `{kernel}` still points to released memory");
                ensure!(kernels.insert(name.clone(), state).is_none(), "as: `{name}` is already a kernel");
            }
            Action::Copy(copy) => self.check_copy(copy)?,
            Action::Fill(fill) => self.check_fill(fill)?,
            Action::CopyPixels(copy) => copy.check(self)?,
            Action::FillPixels(fill) => fill.check(self)?,
            Action::Renew(name) => {
                let whole = self.buffer_named(name)?.within.is_none() && !self.is_parent(name);
                ensure!(
                    whole && self.buffers[name].memory != Memory::Host,
                    "renew: `{name}` is a sub-buffer, a parent of one, or host memory"
                );
                let current = kernels.values_mut().flat_map(|(_, args)| args);
                current.filter(|arg| arg.buffers().contains(&name)).for_each(|arg| *arg = Arg::Keep);
            }
        }
        Ok(None)
    }

    pub fn is_parent(&self, name: &str) -> bool {
        self.buffers.values().any(|buffer| buffer.within.as_ref().is_some_and(|within| within.buffer == name))
    }

    pub(super) fn buffer_named(&self, name: &str) -> Result<&Buffer> {
        self.buffers.get(name).with_context(|| format!("there is no buffer `{name}`"))
    }

    pub(super) fn check_byte_range(&self, name: &str, offset: usize, size: usize) -> Result<()> {
        ensure!(
            self.buffer_named(name)?.image.is_none(),
            "`{name}` is an image, which takes `copy_pixels` and `fill_pixels`"
        );
        let available = self.buffer_named(name)?.size();
        let fits = size > 0 && offset.saturating_add(size) <= available;
        ensure!(fits, "{size} bytes at {offset} are not a part of `{name}`, which has {available}");
        Ok(())
    }

    fn check_arg(&self, arg: &Arg) -> Result<()> {
        match arg {
            Arg::Keep => anyhow::bail!("keep: no earlier launch left a value in this argument"),
            Arg::Local(size) => ensure!(*size > 0, "local: must be at least 1 byte"),
            Arg::Scalar(..) => {}
            Arg::Sampler(sampler) => ensure!(sampler.is_valid(), "sampler: repeating needs `normalized = true`"),
            Arg::Buffer { name, offset: 0 } if self.buffer_named(name)?.image.is_some() => {}
            Arg::Buffer { name, offset } => {
                self.check_byte_range(name, *offset, 1)?;
                let memory = self.buffers[name].memory;
                ensure!(memory != Memory::Host, "`{name}` is host memory, which a kernel cannot take");
                ensure!(*offset == 0 || memory.is_svm(), "offset: applies only to SVM");
            }
            Arg::Bytes { bytes, addresses } => {
                ensure!(!bytes.is_empty(), "hex: is empty");
                for address in addresses {
                    self.check_byte_range(&address.buffer, address.offset, 1)?;
                    ensure!(self.buffers[&address.buffer].memory.is_svm(), "`{}` is not SVM", address.buffer);
                    ensure!(address.at.saturating_add(8) <= bytes.len(), "an address lies past the end of `hex`");
                }
            }
        }
        Ok(())
    }

    fn check_fill(&self, Fill { buffer, pattern, offset, size }: &Fill) -> Result<()> {
        self.check_byte_range(buffer, *offset, *size)?;
        ensure!(self.buffers[buffer].memory != Memory::Host, "fill: `{buffer}` is host memory");
        ensure!(pattern.len().is_power_of_two() && pattern.len() <= 128, "pattern: must be 1, 2, 4 … or 128 bytes");
        ensure!((offset | size) % pattern.len() == 0, "offset and size must be multiples of the pattern's size");
        Ok(())
    }

    fn check_copy(&self, copy: &Copy) -> Result<()> {
        let Copy { from, to, from_offset, to_offset, size, mapped, rect } = copy;
        let ends = [self.buffer_named(from)?.memory, self.buffer_named(to)?.memory];
        let count = |test: fn(Memory) -> bool| ends.into_iter().filter(|&memory| test(memory)).count();
        let (hosts, svms) = (count(|memory| memory == Memory::Host), count(Memory::is_svm));
        ensure!(hosts < 2 && (svms != 1 || hosts == 1), "no call copies between these two kinds of memory");
        ensure!(!mapped || (hosts == 1 && rect.is_none()), "mapped: needs a plain copy to or from host memory");
        let is_disjoint = from == to && rect.is_none() && from_offset.abs_diff(*to_offset) >= *size;
        ensure!(self.root(from).0 != self.root(to).0 || is_disjoint, "the source and the destination may overlap");
        let Some(Rect { rows, slices, from_pitch, to_pitch }) = *rect else {
            return self
                .check_byte_range(from, *from_offset, *size)
                .and_then(|()| self.check_byte_range(to, *to_offset, *size));
        };
        ensure!(
            svms == 0 && rows > 0 && slices > 0 && *size > 0,
            "rect: needs buffers, and a region that is not empty"
        );
        for (name, offset, pitch @ [row, slice]) in [(from, *from_offset, from_pitch), (to, *to_offset, to_pitch)] {
            let are_pitches_valid = row >= *size && slice >= row.saturating_mul(rows) && slice % row == 0;
            ensure!(are_pitches_valid, "rect: a row pitch must hold a row, and a slice pitch whole rows");
            let [x, y, z] = Rect::origin(offset, pitch);
            ensure!(x + size <= row && y + rows <= slice / row, "rect: the region leaves its row or slice");
            self.check_byte_range(name, z * slice, slice.saturating_mul(slices))?;
        }
        Ok(())
    }
}

fn check_range(range: &Range) -> Result<()> {
    let dimensions = range.global.len();
    ensure!((1..=3).contains(&dimensions), "global: needs one to three sizes");
    ensure!(range.items() > 0, "global: a size is 0");
    ensure!(range.items() <= MAX_WORK_ITEMS, "global: more than the limit of {MAX_WORK_ITEMS} work-items");
    for (key, sizes) in [("local", &range.local), ("offset", &range.offset)] {
        ensure!(sizes.as_ref().is_none_or(|sizes| sizes.len() == dimensions), "{key}: needs as many sizes as `global`");
    }
    ensure!(range.group_items() > 0, "local: a size is 0");
    Ok(())
}
