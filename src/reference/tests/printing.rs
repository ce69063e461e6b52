//! Compares the reference's `printf` with the C library's, through the `printf` command.

use std::process::Command;

use itertools::{Itertools, iproduct};

use crate::ir::{Scalar, Specifier};
use crate::reference::print::printed;

#[test]
fn flags_widths_and_precisions_print_as_in_c() {
    let operands = [("di", Scalar::Long, [0.0, 7.0, -1234.0]), ("uoxX", Scalar::ULong, [0.0, 8.0, 43981.0])];
    let floats = [[0.0, -0.015625, 1.75], [999.875, 100.0, -2047.25]].map(|values| ("feEgG", Scalar::Double, values));
    for (letters, ty, values) in operands.into_iter().chain(floats) {
        let (mut format, mut args, mut ours) = (String::new(), Vec::new(), String::new());
        let flags = ["", "-", "+", " ", "#", "0", "-0", "+ ", "#0", "+0"];
        for (letter, flags, width, precision, value) in
            iproduct!(letters.chars(), flags, [None, Some(9)], [None, Some(0), Some(3)], values)
        {
            let specifier = Specifier { flags: flags.into(), width, precision, letter, text: String::new() };
            let bits = if ty.is_float() { ty.float_bits(value) } else { value as i64 as u64 };
            // The C library drops the zeros of `%#g` where rounding carries into a new digit.
            let carries = flags.contains('#') && "gG".contains(letter) && value == 999.875;
            if specifier.fits(Some(ty.with_lanes(1)))
                && !carries
                && let Ok(text) = printed(&specifier, Some((ty, &[bits])))
            {
                format += &(specifier.text_for(None) + "|\n");
                args.push(value.to_string());
                ours += &(text + "|\n");
            }
        }
        let theirs = String::from_utf8(
            Command::new("printf").env("LC_ALL", "C").arg(&format).args(&args).output().unwrap().stdout,
        )
        .unwrap();
        assert!(args.len() > 200);
        format
            .lines()
            .zip_eq(ours.lines().zip_eq(theirs.lines()))
            .for_each(|(format, (ours, theirs))| assert_eq!(ours, theirs, "{format}"));
    }
}

#[test]
fn a_tie_is_refused_and_a_vector_has_commas() {
    let specifier = Specifier { precision: Some(1), letter: 'f', ..Specifier::default() };
    let of =
        |lanes: &[f64]| printed(&specifier, Some((Scalar::Double, &lanes.iter().map(|it| it.to_bits()).collect_vec())));
    assert_eq!(of(&[1.0, -0.375]).unwrap(), "1.0,-0.4");
    assert!(of(&[0.25]).is_err());
    assert_eq!(specifier.text_for(Some(Scalar::Float.with_lanes(4))), "%.1v4hlf");
}
