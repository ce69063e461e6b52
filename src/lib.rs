//! A differential fuzzer for OpenCL compilers and drivers.
//!
//! The product is the `clfuzz` command. This library exposes only the command's entry point and the functions that the
//! `cargo fuzz` targets call.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod campaign;
mod capture;
mod case;
mod check;
mod cli;
#[allow(unsafe_code, reason = "this module calls OpenCL")]
mod driver;
mod emit;
mod export;
mod findings;
pub mod fuzz;
mod generate;
mod identity;
mod ir;
mod ledger;
mod migrate;
mod reduce;
mod reference;
mod report;
mod sanitizer;
mod target;
mod tools;
mod triage;

pub use cli::main;
