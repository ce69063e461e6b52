//! Which pixel a coordinate means, and how channels are converted.

use itertools::Itertools;

use super::Fault;
use super::answer::Answer;
use super::fault::refuse_if;
use super::memory::{Bytes, State};
use crate::case::Image;
use crate::ir::{Addressing, ChannelOrder, Sampler, Scalar};

/// A pixel's place, or `None` for the border.
pub type Texel = Option<[usize; 3]>;

/// How far from a pixel's edge a coordinate must be, where the specification sets no precision.
const MARGIN: f64 = 0.125;
/// That of the embedded profile, which is the wider.
const NORMALIZED_ULPS: f64 = 2.0;

fn addressed(addressing: Addressing, index: i64, size: i64) -> Result<Option<usize>, Fault> {
    let inside = (0..size).contains(&index).then_some(index as usize);
    Ok(match addressing {
        Addressing::None => Some(inside.ok_or(Fault::OutOfBounds)?),
        Addressing::Clamp => inside,
        Addressing::ClampToEdge => Some(index.clamp(0, size - 1) as usize),
        Addressing::Repeat => Some(index.rem_euclid(size) as usize),
        Addressing::MirroredRepeat => Some(index.rem_euclid(2 * size).min((-1 - index).rem_euclid(2 * size)) as usize),
    })
}

/// The pixels that a read blends, or the one that it takes. There are none if devices may differ on that.
pub fn texels(image: &Image, sampler: Sampler, coordinates: &[f64]) -> Result<Vec<Texel>, Fault> {
    let (mut axes, mut is_certain) = (Vec::new(), true);
    for (axis, (&coordinate, size)) in coordinates.iter().zip(image.extent()).take(image.kind.axes()).enumerate() {
        refuse_if(!(-1e6..1e6).contains(&coordinate), Fault::OutOfBounds)?;
        if axis == image.kind.dimensions() {
            // A layer is clamped, but without addressing the program may have promised that it need not be.
            let is_promised = sampler.addressing == Addressing::None;
            let addressing = if is_promised { Addressing::None } else { Addressing::ClampToEdge };
            axes.push(vec![addressed(addressing, coordinate.round_ties_even() as i64, size as i64)?]);
            continue;
        }
        let at =
            coordinate * if sampler.normalized { size as f64 } else { 1.0 } - if sampler.linear { 0.5 } else { 0.0 };
        let is_clear = (MARGIN..=1.0 - MARGIN).contains(&(at - at.floor())) && at.abs() < 256.0;
        is_certain &= is_clear || !(sampler.normalized || sampler.linear);
        let indices = (0..=i64::from(sampler.linear)).map(|step| at.floor() as i64 + step);
        axes.push(indices.map(|index| addressed(sampler.addressing, index, size as i64)).try_collect()?);
    }
    refuse_if(!is_certain && sampler.addressing == Addressing::None, Fault::OutOfBounds)?;
    axes.resize(3, vec![Some(0)]);
    let all = axes.into_iter().multi_cartesian_product().map(|at| Some([at[0]?, at[1]?, at[2]?]));
    Ok(all.filter(|_| is_certain).collect())
}

/// Red, green, blue and alpha of a pixel with these `channels`, or of the border.
pub fn colour(image: &Image, channels: Option<&[u64]>) -> [Answer; 4] {
    let (stored, seen) = (image.channel.in_memory(), image.channel.in_kernel());
    let decode = |bits: u64| match stored {
        _ if !seen.is_float() => Answer::Exact(seen.wrap(bits)),
        _ if stored.is_float() => match stored.to_float(bits) {
            value if value.is_nan() || (value != 0.0 && value.abs() < stored.least_normal()) => Answer::Any,
            value => Answer::exactly(seen, value),
        },
        _ => match (stored.to_integer(bits) as f64 / stored.highest() as f64).max(-1.0) {
            value if value.fract() == 0.0 => Answer::exactly(seen, value),
            value => Answer::within_ulps(seen, value, NORMALIZED_ULPS),
        },
    };
    let mut colour = [0, 0, 0, 1].map(|value| Answer::Exact(seen.number(value)));
    for (at, &component) in image.order.channels().iter().enumerate() {
        colour[component] = decode(channels.map_or(0, |channels| channels[at]));
    }
    match image.order {
        ChannelOrder::Intensity => [colour[0]; 4],
        ChannelOrder::Luminance => [colour[0], colour[0], colour[0], colour[3]],
        _ => colour,
    }
}

/// A filter's weights have no set precision, so only a blend of equal values is known, and that roughly. An infinity or a NaN
/// in any channel of any of the pixels makes the whole colour undefined.
pub fn blend(colours: &[[Answer; 4]]) -> [Answer; 4] {
    if colours.iter().flatten().any(|&channel| channel == Answer::Any || channel.is_infinite(Scalar::Float)) {
        return [Answer::Any; 4];
    }
    [0, 1, 2, 3].map(|component| match colours.iter().map(|colour| colour[component]).all_equal_value() {
        Ok(Answer::Exact(bits) | Answer::Within { nearest: bits, .. }) if Scalar::Float.to_float(bits).abs() < 1e30 => {
            let value = Scalar::Float.to_float(bits);
            Answer::around(Scalar::Float, value, (value.abs() + 1.0) / 64.0)
        }
        _ => Answer::Any,
    })
}

/// The pixel that writing `colour` leaves. A channel that devices may round differently is undefined.
/// Only a kernel's write `saturates` for sure: of the host's fill, the specification says no more than that it converts.
pub fn encoded(image: &Image, colour: &[u64], saturates: bool) -> Bytes {
    let (stored, seen) = (image.channel.in_memory(), image.channel.in_kernel());
    let encode = |bits: u64| {
        if !seen.is_float() {
            let fitted = seen.to_integer(bits).clamp(stored.lowest(), stored.highest());
            return (saturates || fitted == seen.to_integer(bits)).then_some(fitted as u64);
        }
        let value = Some(seen.to_float(bits)).filter(|value| !value.is_nan())?;
        if stored.is_float() {
            let is_kept = stored.to_float(stored.float_bits(value)) == value;
            return (is_kept && (value == 0.0 || value.abs() >= stored.least_normal()))
                .then(|| stored.float_bits(value));
        }
        if value.is_infinite() {
            return None;
        }
        // Any rounding with an error of up to 0.6 is allowed. Below -1, the lowest two values mean the same.
        let scaled = (value * stored.highest() as f64).clamp(stored.lowest() as f64, stored.highest() as f64);
        let is_clear = (scaled - scaled.round()).abs() < 0.35 && (value >= -1.0 || !stored.is_signed());
        (is_clear && (saturates || scaled == value * stored.highest() as f64)).then_some(scaled.round() as i64 as u64)
    };
    let mut pixel = Bytes::default();
    for channel in image.order.channels().iter().map(|&component| encode(colour[component])) {
        pixel.values.extend(stored.bytes(channel.unwrap_or(0)));
        pixel.states.resize(pixel.values.len(), channel.map_or(State::Undefined, |_| State::Defined));
    }
    pixel
}
