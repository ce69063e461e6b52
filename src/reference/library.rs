//! Runs calls to math functions, image functions and `printf`.

use itertools::Itertools;
use strum::VariantArray;

use super::allowed::Allowed;
use super::code::{Call, Register};
use super::fault::refuse_if;
use super::machine::{BoundImage, Machine, WorkItem};
use super::memory::{AccessKind, ByteState, Bytes, Pointer, Region};
use super::{Fault, geometry, math, pixels, print};
use crate::case::{Image, Need, Std};
use crate::ir::{Addressing, Formula, ImageOp, Kind, Math, Num, Sampler, Scalar, Specifier, Type, with_operands};

/// The most output that a case may print on the embedded profile. The `printf` buffer there may be as small as 1 KiB,
/// and a driver also keeps its own records in it.
const EMBEDDED_PRINT_BYTES: usize = 256;
const MAX_PRINT_BYTES: usize = 16 << 10;

/// Packs a sampler into a register value.
pub fn pack(sampler: Sampler) -> u64 {
    (sampler.addressing as u64) << 2 | u64::from(sampler.normalized) << 1 | u64::from(sampler.linear)
}

fn unpack(bits: u64) -> Sampler {
    Sampler { addressing: Addressing::VARIANTS[bits as usize >> 2], normalized: bits & 2 != 0, linear: bits & 1 != 0 }
}

/// The type and lane values of a scalar or vector operand.
#[derive(Clone)]
struct Lanes(Num, Vec<u64>);

impl Lanes {
    fn values(&self) -> Vec<f64> {
        self.1.iter().map(|&bits| self.0.scalar.approximate(bits)).collect()
    }
}

impl Machine<'_> {
    pub fn call_library(&mut self, call: &Call, item: &mut WorkItem) -> Result<(), Fault> {
        let lanes = |(register, ty): &(Register, Type)| {
            ty.as_num().map(|ty| Lanes(ty, self.registers[*register..][..ty.lanes.into()].to_vec()))
        };
        let numbers = call.args.iter().filter_map(lanes).collect_vec();
        let handles =
            call.args.iter().filter(|(_, ty)| ty.as_num().is_none()).map(|(at, _)| self.registers[*at]).collect_vec();
        let results = match &call.kind {
            Kind::Math(math) => self.math(*math, &numbers, handles.first().copied(), item)?,
            Kind::Image(op) => self.image(*op, &numbers, &handles, item)?,
            Kind::Print(format) => return self.print(format, &numbers, item),
            other => unreachable!("{other:?} is not lowered to a call"),
        };
        let Some((to, ty)) = call.to else { return Ok(()) };
        // A device that rounds halves towards zero overflows to the largest finite value, and not to infinity.
        let is_finite = |lanes: &Lanes| lanes.values().into_iter().any(f64::is_finite);
        if ty == Scalar::Half && results.iter().any(|it| it.is_infinite(ty)) && numbers.iter().all(is_finite) {
            self.needs.insert(Need::NearestHalves);
        }
        self.store_results(item, self.registers[to], ty, &results)
    }

    /// Stores a call's results at the packed pointer `to`. A result that is not exact cannot be read back, so it cannot
    /// affect the rest of the run.
    fn store_results(&mut self, item: &mut WorkItem, to: u64, ty: Scalar, results: &[Allowed]) -> Result<(), Fault> {
        let (to, size) = (Pointer::unpack(to), ty.size() as usize);
        for (lane, &allowed) in results.iter().enumerate() {
            let element = to.offset_by((lane * size) as i128, ty.size())?;
            let (bytes, at) =
                (self.access_memory(item, element, ty.size(), AccessKind::Write)?, element.address as usize);
            match allowed {
                Allowed::Exact(bits) => bytes.store(at, ty, bits),
                Allowed::Within { nearest, low, high } if to.region == Region::Global => {
                    bytes.store(at, ty, nearest);
                    bytes.states[at..at + size].fill(ByteState::Bounded);
                    self.bounds.insert(at, (ty, [low, high]));
                }
                Allowed::Within { .. } | Allowed::Any => bytes.states[at..at + size].fill(ByteState::Undefined),
            }
        }
        Ok(())
    }

    fn math(
        &mut self,
        math: Math,
        args: &[Lanes],
        stored: Option<u64>,
        item: &mut WorkItem,
    ) -> Result<Vec<Allowed>, Fault> {
        let ty = math.overload_type(&args.iter().map(|arg| arg.0).collect_vec()).expect("the program is valid");
        let values = args.iter().map(Lanes::values).collect_vec();
        self.consume_fuel(8 * u64::from(ty.lanes))?;
        self.needs.extend(self.profile.need());
        // OpenCL C 1.2 allows `mad` any value.
        if math.formula == Formula::Mad && self.std < Std::Cl20 {
            return Ok(vec![Allowed::Any; ty.lanes.into()]);
        }
        if math.formula.is_geometric() {
            return Ok(geometry::allowed_results(math, ty, self.profile, &values[0], &values[values.len() - 1]));
        }
        let lane_results = |lane: usize| {
            let operands = values.iter().map(|lanes| lanes[lane % lanes.len()]).collect_vec();
            math::allowed_results(math, ty.scalar, self.profile, &operands).into()
        };
        let (results, second_results): (Vec<Allowed>, Vec<Allowed>) = (0..ty.lanes.into()).map(lane_results).unzip();
        if let Some((to, ty)) = stored.zip(math.formula.stored(ty)) {
            self.store_results(item, to, ty.scalar, &second_results)?;
        }
        Ok(results)
    }

    /// Runs an image function. `handles` holds the image and then the sampler, if there is one.
    fn image(
        &mut self,
        op: ImageOp,
        args: &[Lanes],
        handles: &[u64],
        item: &mut WorkItem,
    ) -> Result<Vec<Allowed>, Fault> {
        let BoundImage { ref image, start, .. } = self.images[handles[0] as usize];
        let image = image.clone();
        let ([width, height, depth], size) = (image.extent(), image.pixel_size() as u32);
        let pixel = |at: [usize; 3]| Pointer::to(Region::Global, (start + image.offset(at)) as u32, size);
        let exact = |values: &[usize]| values.iter().map(|&value| Allowed::Exact(value as u64)).collect_vec();
        let is_in_bounds =
            |at: &Lanes| at.1.iter().zip(image.extent()).take(image.kind.axes()).all(|(&at, size)| at < size as u64);
        Ok(match op {
            ImageOp::Width => exact(&[width]),
            ImageOp::Height => exact(&[height]),
            ImageOp::Depth => exact(&[depth]),
            ImageOp::ArraySize => exact(&[image.extent()[image.kind.dimensions()]]),
            ImageOp::Dim => exact(&[width, height, depth, 0][..image.kind.dimensions().next_power_of_two()]),
            ImageOp::HasOrder(order) => exact(&[(order == image.order).into()]),
            ImageOp::HasType(channel) => exact(&[(channel == image.channel).into()]),
            ImageOp::Write => {
                refuse_if(args[1].0.scalar != image.channel.in_kernel(), Fault::ForbiddenAccess)?;
                refuse_if(!is_in_bounds(&args[0]), Fault::OutOfBounds)?;
                let pointer = pixel(
                    pixels::texels(&image, Sampler::PLAIN, &args[0].values())?[0]
                        .expect("the coordinates are in bounds"),
                );
                self.access_memory(item, pointer, size, AccessKind::Write)?
                    .write_bytes(pointer.address as usize, &pixels::encoded(&image, &args[1].1, true));
                Vec::new()
            }
            ImageOp::Read(scalar) => {
                let sampler = handles.get(1).copied().map_or(Sampler::PLAIN, unpack);
                let is_invalid_sampler = (sampler.linear && !scalar.is_float())
                    || ((sampler.linear || sampler.normalized) && !args[0].0.scalar.is_float());
                refuse_if(scalar != image.channel.in_kernel() || is_invalid_sampler, Fault::ForbiddenAccess)?;
                refuse_if(handles.len() == 1 && !is_in_bounds(&args[0]), Fault::OutOfBounds)?;
                let normalized = *self.images[handles[0] as usize].normalized.get_or_insert(sampler.normalized);
                refuse_if(normalized != sampler.normalized, Fault::MixedSamplers)?;
                let mut colours = Vec::new();
                for texel in pixels::texels(&image, sampler, &args[0].values())? {
                    let read = |pointer: Pointer| {
                        load_channels(
                            &image,
                            self.access_memory(item, pointer, size, AccessKind::Read)?,
                            pointer.address as usize,
                        )
                    };
                    colours.push(pixels::colour(&image, texel.map(pixel).map(read).transpose()?.as_deref()));
                }
                if let [only] = colours[..] { only.into() } else { pixels::blend(&colours).into() }
            }
        })
    }

    fn print(&mut self, format: &[Specifier], args: &[Lanes], item: &WorkItem) -> Result<(), Fault> {
        for (specifier, operand) in with_operands(format, args) {
            match print::printed(specifier, operand.map(|Lanes(ty, lanes)| (ty.scalar, &lanes[..]))) {
                Ok(text) => self.printed.text += &(text + "|"),
                Err(fault) => _ = self.faults.insert((fault, item.pc)),
            }
        }
        self.printed.text.push('\n');
        let printer = item.position.ids();
        self.printed.interleaved |= self.last_printer.replace(printer).is_some_and(|last| last != printer);
        self.needs.extend((self.printed.text.len() > EMBEDDED_PRINT_BYTES).then_some(Need::FullProfile));
        refuse_if(self.printed.text.len() > MAX_PRINT_BYTES, Fault::LimitExceeded)
    }
}

fn load_channels(image: &Image, memory: &Bytes, at: usize) -> Result<Vec<u64>, Fault> {
    let scalar = image.channel.in_memory();
    let bits = if scalar.is_float() { scalar.unsigned() } else { scalar };
    (0..image.order.channels().len()).map(|channel| memory.load(at + channel * scalar.size() as usize, bits)).collect()
}
