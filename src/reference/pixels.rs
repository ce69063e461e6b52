//! Maps image coordinates to pixels, and converts channel values.

use itertools::Itertools;

use super::Fault;
use super::allowed::Allowed;
use super::fault::refuse_if;
use super::memory::{ByteState, Bytes};
use crate::case::Image;
use crate::ir::{Addressing, ChannelOrder, Sampler, Scalar};

/// A pixel's coordinates, or `None` for the border colour.
pub type Texel = Option<[usize; 3]>;

/// The least distance from a coordinate to a pixel's edge, for the modes whose precision the specification does not
/// define.
const MARGIN: f64 = 0.125;
/// The error bound for reading a normalized channel. This is the embedded profile's bound, which is the wider one.
const NORMALIZED_ULPS: f64 = 2.0;

fn apply_addressing(addressing: Addressing, index: i64, size: i64) -> Result<Option<usize>, Fault> {
    let inside = (0..size).contains(&index).then_some(index as usize);
    Ok(match addressing {
        Addressing::None => Some(inside.ok_or(Fault::OutOfBounds)?),
        Addressing::Clamp => inside,
        Addressing::ClampToEdge => Some(index.clamp(0, size - 1) as usize),
        Addressing::Repeat => Some(index.rem_euclid(size) as usize),
        Addressing::MirroredRepeat => Some(index.rem_euclid(2 * size).min((-1 - index).rem_euclid(2 * size)) as usize),
    })
}

/// The pixels that a linear read blends, or the single pixel of a nearest read. The list is empty if devices may choose
/// different pixels.
pub fn texels(image: &Image, sampler: Sampler, coordinates: &[f64]) -> Result<Vec<Texel>, Fault> {
    let (mut axes, mut is_certain) = (Vec::new(), true);
    for (axis, (&coordinate, size)) in coordinates.iter().zip(image.extent()).take(image.kind.axes()).enumerate() {
        refuse_if(!(-1e6..1e6).contains(&coordinate), Fault::OutOfBounds)?;
        if axis == image.kind.dimensions() {
            // The layer index is clamped. With `CLK_ADDRESS_NONE`, though, the program may be taken to promise that the
            // index is in range.
            let must_be_in_range = sampler.addressing == Addressing::None;
            let addressing = if must_be_in_range { Addressing::None } else { Addressing::ClampToEdge };
            axes.push(vec![apply_addressing(addressing, coordinate.round_ties_even() as i64, size as i64)?]);
            continue;
        }
        let at =
            coordinate * if sampler.normalized { size as f64 } else { 1.0 } - if sampler.linear { 0.5 } else { 0.0 };
        let is_far_from_edge = (MARGIN..=1.0 - MARGIN).contains(&(at - at.floor())) && at.abs() < 256.0;
        is_certain &= is_far_from_edge || !(sampler.normalized || sampler.linear);
        let indices = (0..=i64::from(sampler.linear)).map(|step| at.floor() as i64 + step);
        axes.push(indices.map(|index| apply_addressing(sampler.addressing, index, size as i64)).try_collect()?);
    }
    refuse_if(!is_certain && sampler.addressing == Addressing::None, Fault::OutOfBounds)?;
    axes.resize(3, vec![Some(0)]);
    let all = axes.into_iter().multi_cartesian_product().map(|at| Some([at[0]?, at[1]?, at[2]?]));
    Ok(all.filter(|_| is_certain).collect())
}

/// The allowed red, green, blue and alpha values of a pixel with these `channels`, or of the border if there are none.
pub fn colour(image: &Image, channels: Option<&[u64]>) -> [Allowed; 4] {
    let (in_memory, in_kernel) = (image.channel.in_memory(), image.channel.in_kernel());
    let decode = |bits: u64| match in_memory {
        _ if !in_kernel.is_float() => Allowed::Exact(in_kernel.wrap(bits)),
        _ if in_memory.is_float() => match in_memory.to_float(bits) {
            value if value.is_nan() || (value != 0.0 && value.abs() < in_memory.least_normal()) => Allowed::Any,
            value => Allowed::exactly(in_kernel, value),
        },
        _ => match (in_memory.to_integer(bits) as f64 / in_memory.highest() as f64).max(-1.0) {
            value if value.fract() == 0.0 => Allowed::exactly(in_kernel, value),
            value => Allowed::within_ulps(in_kernel, value, NORMALIZED_ULPS),
        },
    };
    let mut colour = [0, 0, 0, 1].map(|value| Allowed::Exact(in_kernel.number(value)));
    for (at, &component) in image.order.channels().iter().enumerate() {
        colour[component] = decode(channels.map_or(0, |channels| channels[at]));
    }
    match image.order {
        ChannelOrder::Intensity => [colour[0]; 4],
        ChannelOrder::Luminance => [colour[0], colour[0], colour[0], colour[3]],
        _ => colour,
    }
}

/// The allowed results of linear filtering. The weights have no specified precision, so only a blend of equal values is
/// known, and only approximately. An infinity or a NaN in any channel of any pixel makes the whole colour undefined.
pub fn blend(colours: &[[Allowed; 4]]) -> [Allowed; 4] {
    if colours.iter().flatten().any(|&channel| channel == Allowed::Any || channel.is_infinite(Scalar::Float)) {
        return [Allowed::Any; 4];
    }
    [0, 1, 2, 3].map(|component| match colours.iter().map(|colour| colour[component]).all_equal_value() {
        Ok(Allowed::Exact(bits) | Allowed::Within { nearest: bits, .. })
            if Scalar::Float.to_float(bits).abs() < 1e30 =>
        {
            let value = Scalar::Float.to_float(bits);
            Allowed::around(Scalar::Float, value, (value.abs() + 1.0) / 64.0)
        }
        _ => Allowed::Any,
    })
}

/// The bytes that writing `colour` stores in a pixel. A channel that devices may round differently is undefined.
/// `saturates` is true for a kernel's write. For the host's fill, the specification says only that the colour is
/// converted.
pub fn encoded(image: &Image, colour: &[u64], saturates: bool) -> Bytes {
    let (in_memory, in_kernel) = (image.channel.in_memory(), image.channel.in_kernel());
    let encode = |bits: u64| {
        if !in_kernel.is_float() {
            let clamped = in_kernel.to_integer(bits).clamp(in_memory.lowest(), in_memory.highest());
            return (saturates || clamped == in_kernel.to_integer(bits)).then_some(clamped as u64);
        }
        let value = Some(in_kernel.to_float(bits)).filter(|value| !value.is_nan())?;
        if in_memory.is_float() {
            let is_representable = in_memory.to_float(in_memory.float_bits(value)) == value;
            return (is_representable && (value == 0.0 || value.abs() >= in_memory.least_normal()))
                .then(|| in_memory.float_bits(value));
        }
        if value.is_infinite() {
            return None;
        }
        // Any rounding with an error of up to 0.6 is allowed. A value below -1 may become either of the two lowest
        // signed values, which both mean -1.
        let scaled = (value * in_memory.highest() as f64).clamp(in_memory.lowest() as f64, in_memory.highest() as f64);
        let is_unambiguous = (scaled - scaled.round()).abs() < 0.35 && (value >= -1.0 || !in_memory.is_signed());
        (is_unambiguous && (saturates || scaled == value * in_memory.highest() as f64))
            .then_some(scaled.round() as i64 as u64)
    };
    let mut pixel = Bytes::default();
    for channel in image.order.channels().iter().map(|&component| encode(colour[component])) {
        pixel.values.extend(in_memory.bytes(channel.unwrap_or(0)));
        pixel.states.resize(pixel.values.len(), channel.map_or(ByteState::Undefined, |_| ByteState::Defined));
    }
    pixel
}
