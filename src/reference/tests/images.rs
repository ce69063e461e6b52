//! Tests of image addressing and conversion, with values derived from the specification's formulas.

use crate::case::Image;
use crate::ir::{Addressing, ChannelOrder, ChannelType, ImageKind, Sampler, Scalar};
use crate::reference::Fault;
use crate::reference::allowed::Allowed;
use crate::reference::memory::ByteState;
use crate::reference::pixels::{blend, colour, encoded, texels};

fn image(order: ChannelOrder, channel: ChannelType) -> Image {
    Image { kind: ImageKind::Lines, order, channel, size: vec![4, 3] }
}

fn float(value: f64) -> Allowed {
    Allowed::Exact(Scalar::Float.float_bits(value))
}

#[test]
fn each_addressing_mode_picks_its_pixel() {
    let lines = image(ChannelOrder::R, ChannelType::Float);
    let x = |addressing, normalized, s: f64| {
        let found = texels(&lines, Sampler { addressing, normalized, linear: false }, &[s, 0.0])?;
        Ok::<_, Fault>(found.into_iter().map(|texel| texel.map(|at| at[0])).collect::<Vec<_>>())
    };
    assert_eq!(x(Addressing::None, false, 3.999), Ok(vec![Some(3)]));
    assert_eq!(x(Addressing::None, false, 4.0), Err(Fault::OutOfBounds));
    assert_eq!(x(Addressing::ClampToEdge, false, -0.001), Ok(vec![Some(0)]));
    assert_eq!(x(Addressing::Clamp, false, -0.001), Ok(vec![None]));
    // (s - floor(s)) × 4 is 2.8, and |s - 2 × rint(s / 2)| × 4 is 1.2 and then 2.8.
    assert_eq!(x(Addressing::Repeat, true, -0.3), Ok(vec![Some(2)]));
    assert_eq!(x(Addressing::MirroredRepeat, true, -0.3), Ok(vec![Some(1)]));
    assert_eq!(x(Addressing::MirroredRepeat, true, 1.3), Ok(vec![Some(2)]));
    assert_eq!(x(Addressing::Repeat, true, 0.5), Ok(vec![]));

    let linear = Sampler { addressing: Addressing::Clamp, normalized: false, linear: true };
    assert_eq!(texels(&lines, linear, &[0.25, 1.5]), Ok(vec![None, Some([0, 2, 0])]));
    assert_eq!(texels(&lines, linear, &[3.25, 9.0]), Ok(vec![Some([2, 2, 0]), Some([3, 2, 0])]));
}

#[test]
fn a_layer_past_the_last_is_clamped_unless_there_is_no_addressing() {
    let lines = image(ChannelOrder::R, ChannelType::Float);
    let read = |addressing| texels(&lines, Sampler { addressing, normalized: false, linear: false }, &[1.0, 3.0]);
    assert_eq!(read(Addressing::Clamp), Ok(vec![Some([1, 2, 0])]));
    assert_eq!(read(Addressing::None), Err(Fault::OutOfBounds));
}

#[test]
fn channels_are_read_into_their_components() {
    let read = |order, channel, channels: Option<&[u64]>| colour(&image(order, channel), channels);
    assert_eq!(read(ChannelOrder::Bgra, ChannelType::Unorm8, Some(&[255, 0, 0, 0])), [0.0, 0.0, 1.0, 0.0].map(float));
    assert_eq!(
        read(ChannelOrder::Luminance, ChannelType::Snorm8, Some(&[-128i64 as u64])),
        [-1.0, -1.0, -1.0, 1.0].map(float)
    );
    assert_eq!(read(ChannelOrder::Rg, ChannelType::Unsigned8, None), [0, 0, 0, 1].map(Allowed::Exact));
    assert_eq!(read(ChannelOrder::Ra, ChannelType::Signed8, None), [Allowed::Exact(0); 4]);
    let fifth = read(ChannelOrder::A, ChannelType::Unorm8, Some(&[51]))[3];
    assert!(matches!(fifth, Allowed::Within { nearest, .. } if nearest == u64::from(0.2f32.to_bits())));
    let blended = blend(&[[1.0, 2.0, 0.0, 0.0].map(float), [1.0, 3.0, 0.0, 0.0].map(float)]);
    assert!(matches!(blended[..2], [Allowed::Within { .. }, Allowed::Any]));
}

#[test]
fn a_write_saturates_and_leaves_a_near_tie_undefined() {
    let pixel = encoded(
        &image(ChannelOrder::Argb, ChannelType::Unorm8),
        &[2.0, 0.2, 0.5, -1.0].map(|it| Scalar::Float.float_bits(it)),
        true,
    );
    assert_eq!((&pixel.values[..3], pixel.states[3]), (&[0, 255, 51][..], ByteState::Undefined));
    let pixel = encoded(
        &image(ChannelOrder::Rg, ChannelType::Signed8),
        &[300, -300, 0, 0].map(|it| Scalar::Int.number(it)),
        true,
    );
    assert_eq!(pixel.values, [127, 128]);
    let filled = encoded(&image(ChannelOrder::Rg, ChannelType::Unsigned8), &[255, 256, 0, 0], false);
    assert_eq!(filled.states, [ByteState::Defined, ByteState::Undefined]);
}
