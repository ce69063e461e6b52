//! Runs the calls of math functions, images and `printf`.

use itertools::Itertools;
use strum::VariantArray;

use super::answer::Answer;
use super::code::{Call, Register};
use super::fault::refuse_if;
use super::machine::{BoundImage, Item, Machine};
use super::memory::{Bytes, Pointer, Region, State, Touch};
use super::{Fault, geometry, math, pixels, print};
use crate::case::{Image, Need, Std};
use crate::ir::{Addressing, Formula, ImageOp, Kind, Math, Num, Sampler, Scalar, Specifier, Type, with_operands};

/// The least buffer for `printf` in the embedded profile has 1 KiB, in which a driver also keeps its own records.
const EMBEDDED_PRINT_BYTES: usize = 256;
const MAX_PRINT_BYTES: usize = 16 << 10;

/// A sampler as a register holds it.
pub fn pack(sampler: Sampler) -> u64 {
    (sampler.addressing as u64) << 2 | u64::from(sampler.normalized) << 1 | u64::from(sampler.linear)
}

fn unpack(bits: u64) -> Sampler {
    Sampler { addressing: Addressing::VARIANTS[bits as usize >> 2], normalized: bits & 2 != 0, linear: bits & 1 != 0 }
}

/// An operand that is a number.
#[derive(Clone)]
struct Lanes(Num, Vec<u64>);

impl Lanes {
    fn values(&self) -> Vec<f64> {
        self.1.iter().map(|&bits| self.0.scalar.approximate(bits)).collect()
    }
}

impl Machine<'_> {
    pub fn call(&mut self, call: &Call, item: &mut Item) -> Result<(), Fault> {
        let lanes = |(register, ty): &(Register, Type)| {
            ty.as_num().map(|ty| Lanes(ty, self.registers[*register..][..ty.lanes.into()].to_vec()))
        };
        let numbers = call.args.iter().filter_map(lanes).collect_vec();
        let others =
            call.args.iter().filter(|(_, ty)| ty.as_num().is_none()).map(|(at, _)| self.registers[*at]).collect_vec();
        let answers = match &call.kind {
            Kind::Math(math) => self.math(*math, &numbers, others.first().copied(), item)?,
            Kind::Image(op) => self.image(*op, &numbers, &others, item)?,
            Kind::Print(format) => return self.print(format, &numbers, item),
            other => unreachable!("{other:?} is not lowered to a call"),
        };
        let Some((to, ty)) = call.to else { return Ok(()) };
        // A device that rounds halves towards zero overflows to the largest finite value, and not to infinity.
        let is_finite = |lanes: &Lanes| lanes.values().into_iter().any(f64::is_finite);
        if ty == Scalar::Half && answers.iter().any(|it| it.is_infinite(ty)) && numbers.iter().all(is_finite) {
            self.needs.insert(Need::NearestHalves);
        }
        self.deliver(item, self.registers[to], ty, &answers)
    }

    /// What has a range of right values cannot be read again, so it steers nothing.
    fn deliver(&mut self, item: &mut Item, to: u64, ty: Scalar, answers: &[Answer]) -> Result<(), Fault> {
        let (to, size) = (Pointer::unpack(to), ty.size() as usize);
        for (lane, &answer) in answers.iter().enumerate() {
            let element = to.moved((lane * size) as i128, ty.size())?;
            let (bytes, at) = (self.touch(item, element, ty.size(), Touch::Write)?, element.at as usize);
            match answer {
                Answer::Exact(bits) => bytes.store(at, ty, bits),
                Answer::Within { nearest, low, high } if to.region == Region::Global => {
                    bytes.store(at, ty, nearest);
                    bytes.states[at..at + size].fill(State::Bounded);
                    self.bounds.insert(at, (ty, [low, high]));
                }
                Answer::Within { .. } | Answer::Any => bytes.states[at..at + size].fill(State::Undefined),
            }
        }
        Ok(())
    }

    fn math(&mut self, math: Math, args: &[Lanes], stored: Option<u64>, item: &mut Item) -> Result<Vec<Answer>, Fault> {
        let ty = math.working_type(&args.iter().map(|arg| arg.0).collect_vec()).expect("the program is valid");
        let values = args.iter().map(Lanes::values).collect_vec();
        self.burn(8 * u64::from(ty.lanes))?;
        self.needs.extend(self.profile.need());
        // OpenCL C 1.2 allows `mad` any value.
        if math.formula == Formula::Mad && self.std < Std::Cl20 {
            return Ok(vec![Answer::Any; ty.lanes.into()]);
        }
        if math.formula.is_geometric() {
            return Ok(geometry::answers(math, ty, self.profile, &values[0], &values[values.len() - 1]));
        }
        let of_lane = |lane: usize| {
            let operands = values.iter().map(|lanes| lanes[lane % lanes.len()]).collect_vec();
            math::answers(math, ty.scalar, self.profile, &operands).into()
        };
        let (results, seconds): (Vec<Answer>, Vec<Answer>) = (0..ty.lanes.into()).map(of_lane).unzip();
        if let Some((to, ty)) = stored.zip(math.formula.stored(ty)) {
            self.deliver(item, to, ty.scalar, &seconds)?;
        }
        Ok(results)
    }

    /// `handles` are the image and any sampler.
    fn image(&mut self, op: ImageOp, args: &[Lanes], handles: &[u64], item: &mut Item) -> Result<Vec<Answer>, Fault> {
        let BoundImage { ref image, start, .. } = self.images[handles[0] as usize];
        let image = image.clone();
        let ([width, height, depth], size) = (image.extent(), image.pixel_size() as u32);
        let pixel = |at: [usize; 3]| Pointer::to(Region::Global, (start + image.offset(at)) as u32, size);
        let exact = |values: &[usize]| values.iter().map(|&value| Answer::Exact(value as u64)).collect_vec();
        let is_inside =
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
                refuse_if(args[1].0.scalar != image.channel.in_kernel(), Fault::Forbidden)?;
                refuse_if(!is_inside(&args[0]), Fault::OutOfBounds)?;
                let at = pixel(pixels::texels(&image, Sampler::PLAIN, &args[0].values())?[0].expect("it is inside"));
                self.touch(item, at, size, Touch::Write)?
                    .paste(at.at as usize, &pixels::encoded(&image, &args[1].1, true));
                Vec::new()
            }
            ImageOp::Read(scalar) => {
                let sampler = handles.get(1).copied().map_or(Sampler::PLAIN, unpack);
                let is_misread = (sampler.linear && !scalar.is_float())
                    || ((sampler.linear || sampler.normalized) && !args[0].0.scalar.is_float());
                refuse_if(scalar != image.channel.in_kernel() || is_misread, Fault::Forbidden)?;
                refuse_if(handles.len() == 1 && !is_inside(&args[0]), Fault::OutOfBounds)?;
                let normalized = *self.images[handles[0] as usize].normalized.get_or_insert(sampler.normalized);
                refuse_if(normalized != sampler.normalized, Fault::MixedSamplers)?;
                let mut colours = Vec::new();
                for texel in pixels::texels(&image, sampler, &args[0].values())? {
                    let read = |at: Pointer| channels(&image, self.touch(item, at, size, Touch::Read)?, at.at as usize);
                    colours.push(pixels::colour(&image, texel.map(pixel).map(read).transpose()?.as_deref()));
                }
                if let [only] = colours[..] { only.into() } else { pixels::blend(&colours).into() }
            }
        })
    }

    fn print(&mut self, format: &[Specifier], args: &[Lanes], item: &Item) -> Result<(), Fault> {
        for (specifier, operand) in with_operands(format, args) {
            match print::printed(specifier, operand.map(|Lanes(ty, lanes)| (ty.scalar, &lanes[..]))) {
                Ok(text) => self.printed.text += &(text + "|"),
                Err(fault) => _ = self.faults.insert((fault, item.at)),
            }
        }
        self.printed.text.push('\n');
        let printer = item.position.number();
        self.printed.interleaved |= self.last_printer.replace(printer).is_some_and(|last| last != printer);
        self.needs.extend((self.printed.text.len() > EMBEDDED_PRINT_BYTES).then_some(Need::FullProfile));
        refuse_if(self.printed.text.len() > MAX_PRINT_BYTES, Fault::Exhausted)
    }
}

fn channels(image: &Image, memory: &Bytes, at: usize) -> Result<Vec<u64>, Fault> {
    let scalar = image.channel.in_memory();
    let bits = if scalar.is_float() { scalar.unsigned() } else { scalar };
    (0..image.order.channels().len()).map(|channel| memory.load(at + channel * scalar.size() as usize, bits)).collect()
}
