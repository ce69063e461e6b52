//! Images: kernels that read, write and query an image, and host commands on images.

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use super::dice::Dice;
use super::interface::ArgSource;
use crate::case::{Access, Action, Arg, Buffer, Case, Code, CopyPixels, FillPixels, Image, Memory, Range, Std};
use crate::ir::{
    Addressing, Block, ChannelOrder, ChannelType, Expr, ImageKind, ImageOp, Kind, Num, Sampler, Scalar, Space, Stmt,
    Type,
};

const READS: u32 = 32;

/// Returns a colour component for a pixel of `image`. A float is usually at or near a value that the channel can
/// represent.
fn component(dice: &mut Dice, image: &Image) -> u64 {
    let (stored, in_kernel) = (image.channel.in_memory(), image.channel.in_kernel());
    match stored {
        _ if !in_kernel.is_float() => dice.value(in_kernel),
        _ if stored.is_float() => in_kernel.float_bits(stored.to_float(dice.value(stored))),
        _ if dice.chance(15) => dice.small_value(in_kernel),
        _ => in_kernel.float_bits(
            (stored.to_integer(dice.value(stored)) as f64 + dice.pick(&[0.0, 0.25, -0.25])) / stored.highest() as f64,
        ),
    }
}

/// Returns a coordinate along one axis. It may be on or past the border if the sampler's addressing mode allows that.
fn coordinate(dice: &mut Dice, size: usize, sampler: Sampler, ty: Scalar, is_layer: bool) -> u64 {
    let size = size as u32;
    let index = match sampler.addressing {
        Addressing::None => f64::from(dice.below(size)),
        _ if dice.chance(50) => f64::from(dice.below(size)),
        _ => f64::from(dice.below(5 * size + 2)) - f64::from(2 * size + 1),
    };
    let is_exact = !sampler.normalized && !sampler.linear;
    match ty {
        Scalar::Int => ty.number(index as i64),
        _ if is_layer && sampler.addressing == Addressing::None => ty.float_bits(index + dice.pick(&[0.0, 0.25])),
        _ if is_layer => ty.float_bits(index + dice.pick(&[0.0, 0.25, 0.5, -0.25])),
        _ if is_exact => ty.float_bits(index + dice.pick(&[0.0, 0.5, 0.999, 0.25])),
        _ => ty.float_bits((index + dice.pick(&[0.25, 0.75])) / if sampler.normalized { size.into() } else { 1.0 }),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    KernelReads,
    KernelWrites,
    HostSteps,
}

impl Builder<'_> {
    /// Returns a random image description, usually in a format that every device supports.
    fn draw_image(&mut self) -> Image {
        use ChannelOrder::*;
        use ChannelType::{Float, Half, Snorm8, Snorm16, Unorm8, Unorm16};
        let order = self.dice.weighted(&[
            (10, Rgba),
            (4, R),
            (2, Rg),
            (2, Bgra),
            (1, A),
            (1, Ra),
            (1, Argb),
            (1, Intensity),
            (1, Luminance),
        ]);
        let channel = match order {
            Bgra | Argb => Unorm8,
            Intensity | Luminance => self.dice.pick(&[Unorm8, Unorm16, Snorm8, Snorm16, Half, Float]),
            _ => self.dice.pick(ChannelType::VARIANTS),
        };
        let kind = if self.dice.chance(25) { ImageKind::Plane } else { self.dice.pick(ImageKind::VARIANTS) };
        // OpenCL 1.x does not allow a 3D image of depth 1.
        let size = (0..kind.axes())
            .map(|axis| if axis == 2 { self.dice.pick(&[2, 3]) } else { self.dice.pick(&[2, 4, 3, 1, 5, 8]) });
        Image { kind, order, channel, size: size.collect() }
    }

    fn image_buffer(&mut self, image: &Image, access: Access, is_solid_colour: bool) -> Buffer {
        let (scalar, count) = (image.channel.in_memory(), image.elements());
        let period = if is_solid_colour { image.order.channels().len() } else { count };
        let values = self.dice.bulk(period, |dice| (0..period).map(|_| dice.value(scalar)).collect_vec());
        let bytes = values.iter().cycle().take(count).flat_map(|&bits| scalar.bytes(bits)).collect();
        let memory = if self.sometimes(Feature::BufferFlags, 60) { self.buffer_memory() } else { Memory::default() };
        Buffer { image: Some(image.clone()), access, memory, ..Buffer::with_contents(scalar, bytes) }
    }

    pub fn image_case(&mut self) -> Case {
        self.used.insert(Feature::Images);
        let (image, mut body) = (self.draw_image(), Block::new());
        let on_host = 2 * u32::from(self.permits(Feature::Host));
        let usage =
            self.dice.weighted(&[(5, Usage::KernelReads), (2, Usage::KernelWrites), (on_host, Usage::HostSteps)]);
        if usage == Usage::HostSteps {
            return self.image_steps(&image);
        }
        let writes = usage == Usage::KernelWrites;
        self.range = Range::one_dimensional(
            if writes { image.size.iter().product::<usize>() as u64 } else { READS.into() },
            None,
        );
        let id = self.begin_kernel(&mut body);
        let is_solid_colour = self.dice.chance(20);
        let buffer =
            self.image_buffer(&image, if writes { Access::WriteOnly } else { Access::ReadOnly }, is_solid_colour);
        let handle = self.fixed_parameter(Type::Image { kind: image.kind, writes }, Arg::buffer("picture"));
        self.fixed_buffers.push(("picture".into(), if writes { buffer.checked() } else { buffer }));
        if writes {
            self.write_pixels(&mut body, &image, &handle, &id);
        } else {
            // All reads of one image in a kernel must agree on whether their coordinates are normalized.
            let normalized = image.kind != ImageKind::Buffer && self.dice.chance(33);
            for _ in 0..self.dice.between(1, 2) {
                let sampler = self.draw_sampler(&image, normalized, is_solid_colour);
                self.read_pixels(&mut body, &image, &handle, &id, sampler);
            }
        }
        let (order, channel) = (ImageOp::HasOrder(image.order), ImageOp::HasType(image.channel));
        for query in [ImageOp::Width, ImageOp::Height, ImageOp::Depth, ImageOp::ArraySize, ImageOp::Dim, order, channel]
        {
            if let Some(ty) = query.query_type(image.kind).filter(|_| self.dice.chance(15)) {
                let out = self.buffer(ty, ArgSource::Output(self.items()));
                body.push(Stmt::set(out.index(id.clone()), Kind::Image(query).of([handle.clone()])));
            }
        }
        self.end_kernel("k", body, None);
        Case { std: if self.dice.chance(60) { Std::Cl30 } else { Std::Cl12 }, ..self.finish_case() }
    }

    fn write_pixels(&mut self, out: &mut Block, image: &Image, handle: &Expr, id: &Expr) {
        let (at, colour) = (image.kind.coordinates(Scalar::Int), image.channel.in_kernel().with_lanes(4));
        let pixels = image.size.iter().map(|&size| 0..size as u64).multi_cartesian_product();
        let coordinates = pixels.flat_map(|pixel| pixel.into_iter().pad_using(at.lanes.into(), |_| 0)).collect_vec();
        let count = 4 * self.items() as usize;
        let colours = self.dice.bulk(2 * count, |dice| (0..count).map(|_| component(dice, image)).collect_vec());
        let [at, colour] =
            [self.input_table(at, &coordinates), self.input_table(colour, &colours)].map(|it| it.index(id.clone()));
        out.push(Stmt::Do(Kind::Image(ImageOp::Write).of([handle.clone(), at, colour])));
    }

    /// Returns a sampler, or `None` for a read without a sampler. Linear filtering is judged only where neighbouring
    /// pixels are equal, so it is chosen often only if the image `is_solid_colour`.
    fn draw_sampler(&mut self, image: &Image, normalized: bool, is_solid_colour: bool) -> Option<Sampler> {
        let has_sampler = normalized || (image.kind != ImageKind::Buffer && self.dice.chance(70));
        let addressing = self.dice.pick(&Addressing::VARIANTS[..if normalized { 5 } else { 3 }]);
        let may_blend = image.channel.in_kernel().is_float() && addressing != Addressing::None;
        let linear = may_blend && self.dice.chance(if is_solid_colour { 70 } else { 8 });
        has_sampler.then_some(Sampler { addressing, normalized, linear })
    }

    fn read_pixels(&mut self, out: &mut Block, image: &Image, handle: &Expr, id: &Expr, sampler: Option<Sampler>) {
        let (colour, has_sampler) = (image.channel.in_kernel().with_lanes(4), sampler.is_some());
        let has_floats = sampler.is_some_and(|it| it.normalized || it.linear || self.dice.chance(50));
        let (scalar, sampler) =
            (if has_floats { Scalar::Float } else { Scalar::Int }, sampler.unwrap_or(Sampler::PLAIN));
        let ty = image.kind.coordinates(scalar);
        let coordinates = self.dice.bulk(4 * READS as usize, |dice| {
            let lane = |(_, axis): (u32, usize)| match image.size.get(axis) {
                Some(&size) => coordinate(dice, size, sampler, scalar, axis == image.kind.dimensions()),
                None => 0,
            };
            (0..READS).cartesian_product(0..ty.lanes.into()).map(lane).collect_vec()
        });
        let mut args = vec![handle.clone()];
        if has_sampler {
            args.push(if self.dice.chance(50) {
                self.fixed_parameter(Type::Sampler, Arg::Sampler(sampler))
            } else {
                Kind::Sampler(sampler).of([])
            });
        }
        args.push(match self.dice.chance(85) {
            true => self.input_table(ty, &coordinates).index(id.clone()),
            false => Expr::constant(ty, &coordinates[..ty.lanes.into()]),
        });
        let place = self.buffer(colour, ArgSource::Output(READS)).index(id.clone());
        out.push(match self.sometimes(Feature::Helpers, 40) {
            true => self.read_in_helper(colour, place, args),
            false => Stmt::set(place, Kind::Image(ImageOp::Read(colour.scalar)).of(args)),
        });
    }

    fn read_in_helper(&mut self, colour: Num, place: Expr, args: Vec<Expr>) -> Stmt {
        let args = [vec![place.address()], args].concat();
        let params = args.iter().map(|arg| self.program.declare(self.type_of(arg), Space::Private)).collect_vec();
        let read =
            Kind::Image(ImageOp::Read(colour.scalar)).of(params[1..].iter().copied().map(Expr::var).collect_vec());
        let body = vec![Stmt::set(Expr::var(params[0]).pointee(), read)];
        Stmt::Do(Kind::Call(self.add_helper(params, Type::Void, body)).of(args))
    }

    /// Returns a case of copies, maps and fills among two images of one format, a buffer and host memory.
    fn image_steps(&mut self, image: &Image) -> Case {
        let mut case = Case::new(Code::Ir(Default::default()));
        let other = Image { order: image.order, channel: image.channel, ..self.draw_image() };
        for (name, image) in [("first", image), ("second", &other)] {
            case.buffers.insert(name.into(), self.image_buffer(image, Access::ReadWrite, false).checked());
        }
        for (name, memory) in [("host", Memory::Host), ("buffer", Memory::default())] {
            let largest = Image { size: vec![8 * 8 * 3 + 2], ..image.clone() };
            let buffer = self.image_buffer(&largest, Access::ReadWrite, false);
            case.buffers.insert(name.into(), Buffer { image: None, memory, ..buffer }.checked());
        }
        for _ in 0..self.dice.between(1, 4) {
            let mut ends =
                [self.dice.pick(&["first", "second"]), self.dice.pick(&["host", "buffer", "first", "second", "host"])];
            ends.rotate_left(self.dice.index(2));
            let extents = ends.map(|name| case.buffers[name].image.as_ref().map(Image::extent));
            let images = ends.iter().filter_map(|&name| case.buffers[name].image.as_ref()).collect_vec();
            let region = images[0].largest_copy(images[images.len() - 1]).map(|most| 1 + self.dice.index(most));
            let [from_origin, to_origin] = extents.map(|extent| match extent {
                Some(extent) => [0, 1, 2].map(|axis| self.dice.index(extent[axis] - region[axis] + 1)),
                None => [self.dice.index(3) * image.pixel_size(), 0, 0],
            });
            let ([from, to], mapped) = (ends.map(String::from), ends.contains(&"host") && self.dice.chance(50));
            let action = if from == to {
                let colour =
                    [(); 4].map(|()| image.channel.in_kernel().approximate(component(&mut self.dice, image)).into());
                Action::FillPixels(FillPixels { image: to, colour, origin: to_origin, region })
            } else {
                Action::CopyPixels(CopyPixels { from, to, from_origin, to_origin, region, mapped })
            };
            case.steps.push(action.into());
        }
        case
    }
}
