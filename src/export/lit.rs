//! A finding as a test for LLVM's lit, if stock LLVM tools reproduce the bug without any driver.

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;

use super::title;
use crate::case::{Action, Arg, Case, Launch, Level, Tolerance};
use crate::emit;
use crate::findings::Finding;
use crate::ir::Scalar;
use crate::tools::{Failure, StockLlvm, Unit};

const MAX_WORK_ITEMS: u64 = 256;
const GLOBAL_ID: &str = "@_Z13get_global_idj";
const UNOPTIMISED: &str = "lli -O0 %s";
const OPTIMISED: &str = "opt -O2 %s | lli";

/// The test's text, or why stock LLVM does not reproduce the finding.
pub fn lit(finding: &Finding) -> Result<Vec<u8>> {
    let llvm = StockLlvm::newest().context(StockLlvm::MISSING)?;
    let (lines, ir) = match finding.found.driver.as_str() {
        "spirv-backend" => for_spirv_back_end(llvm, finding)?,
        _ => for_this_processor(llvm, &finding.case)?,
    };
    let title = title(finding).split_whitespace().join(" ").replace("RUN:", "RUN");
    Ok(format!("{}\n\n; {title}\n\n{ir}", lines.iter().map(|line| format!("; {line}")).join("\n")).into())
}

/// The IR of the case at `level`, without the lines that only name its origin.
fn ir_of(llvm: &StockLlvm, case: &Case, level: Level, args: &[&str]) -> Result<String> {
    let unit = Unit {
        code: emit::code(case).into(),
        headers: case.headers.clone(),
        options: emit::build_options(case, level),
    };
    let refused =
        |failure: Failure| anyhow!("clang refuses it: {}", failure.message().lines().next().unwrap_or_default());
    let ir = llvm.ir(&unit, args).map_err(refused)?;
    let lines = ir.lines().filter(|line| !line.starts_with(';') && !line.starts_with("source_filename"));
    Ok(lines.map(|line| format!("{line}\n")).collect())
}

fn for_spirv_back_end(llvm: &StockLlvm, Finding { case, found, .. }: &Finding) -> Result<(Vec<String>, String)> {
    let level = found.last_level();
    let line = format!("llc -{level} -filetype=obj %s -o - | spirv-val");
    let empty = "target triple = \"spirv64v1.2\"\ndefine spir_kernel void @k() {\n  ret void\n}\n";
    ensure!(llvm.run_line(&line, empty).is_ok(), "it needs spirv-val, and an llc with the SPIR-V back end");
    let ir = ir_of(llvm, case, level, &["-target", "spirv64v1.2"])?;
    ensure!(llvm.run_line(&line, &ir).is_err(), "llc writes a valid module for it");
    Ok((vec![format!("RUN: {line}")], ir))
}

/// A test that calls the kernel as a function, once for each work-item.
fn for_this_processor(llvm: &StockLlvm, case: &Case) -> Result<(Vec<String>, String)> {
    let Ok(Action::Launch(launch)) = case.steps.iter().exactly_one().map(|step| &step.action) else {
        bail!("it needs more of the host than one launch")
    };
    ensure!(!case.route.is_spirv() && case.printed.is_none(), "it needs SPIR-V or printf");
    let target = format!("{}-unknown-linux-gnu", std::env::consts::ARCH);
    let args = ["-target", &target, "-Xclang", "-disable-llvm-passes", "-Dkernel=__attribute__((noinline))"];
    let ir = ir_of(llvm, case, Level::O2, &args)?;
    let (declarations, rest): (Vec<&str>, Vec<&str>) =
        ir.lines().partition(|it| it.starts_with("declare") && !it.contains("@llvm."));
    ensure!(
        declarations.iter().all(|line| line.contains(GLOBAL_ID)),
        "it calls a built-in function, which only a driver has"
    );
    let ir = format!("{}\n\n{}", rest.join("\n"), harness(case, launch)?);
    ensure!(llvm.run_line(UNOPTIMISED, &ir).is_ok(), "it does not run as a plain function");
    ensure!(llvm.run_line(OPTIMISED, &ir).is_err(), "stock LLVM compiles it correctly");
    let mut lines = vec![format!("RUN: {UNOPTIMISED}"), format!("RUN: {OPTIMISED}")];
    lines.extend(
        first_bad_pass(llvm, &ir)
            .map(|(limit, pass)| format!("The test fails from -opt-bisect-limit={limit} on: {pass}")),
    );
    Ok((lines, ir))
}

fn first_bad_pass(llvm: &StockLlvm, ir: &str) -> Option<(usize, String)> {
    let listing = llvm.run_line("opt -O2 -opt-bisect-limit=-1 -disable-output %s 2>&1", ir).ok()?;
    let passes = listing
        .lines()
        .filter_map(|line| Some(line.strip_prefix("BISECT: running pass ")?.split_once(") ")?.1))
        .collect_vec();
    let is_right = |limit: &usize| llvm.run_line(&format!("opt -O2 -opt-bisect-limit={limit} %s | lli"), ir).is_ok();
    let limit = (0..=passes.len()).collect_vec().partition_point(is_right);
    Some((limit, (*passes.get(limit.checked_sub(1)?)?).to_owned()))
}

fn bytes_constant(bytes: &[u8]) -> String {
    format!("[{} x i8] c\"{}\"", bytes.len(), bytes.iter().map(|byte| format!("\\{byte:02X}")).join(""))
}

fn argument(case: &Case, arg: &Arg) -> Result<String> {
    Ok(match *arg {
        Arg::Buffer { ref name, offset: 0 } => {
            format!("ptr @buffer{}", case.buffers.get_index_of(name).expect("a checked name"))
        }
        Arg::Scalar(scalar, bits) if scalar.is_float() => {
            format!("{scalar} bitcast (i{} {bits} to {scalar})", scalar.bits())
        }
        Arg::Scalar(scalar @ (Scalar::Char | Scalar::Short), bits) => {
            format!("i{} signext {}", scalar.bits(), scalar.to_integer(bits))
        }
        Arg::Scalar(scalar @ (Scalar::UChar | Scalar::UShort), bits) => {
            format!("i{} zeroext {}", scalar.bits(), scalar.signed().to_integer(bits))
        }
        Arg::Scalar(scalar, bits) => format!("i{} {}", scalar.bits(), scalar.signed().to_integer(bits)),
        _ => bail!("it passes something other than buffers and scalars"),
    })
}

/// The IR of the buffers, of `get_global_id`, and of a `main` that returns 1 unless the buffers end up as expected.
fn harness(case: &Case, launch: &Launch) -> Result<String> {
    let range = &launch.range;
    ensure!(range.global.len() == 1 && range.offset.is_none(), "its range has several dimensions or an offset");
    ensure!(range.items() <= MAX_WORK_ITEMS, "it has over {MAX_WORK_ITEMS} work-items");
    let (mut globals, mut body) = (vec!["@id = global i64 0".to_owned()], Vec::new());
    let args: Vec<String> = launch.args.iter().map(|arg| argument(case, arg)).try_collect()?;
    for id in 0..range.items() {
        body.extend([
            format!("store i64 {id}, ptr @id"),
            format!("call void @\"{}\"({})", launch.kernel, args.join(", ")),
        ]);
    }
    let mut wrong = "0".to_owned();
    for (at, (name, buffer)) in case.buffers.iter().enumerate() {
        ensure!(buffer.within.is_none() && buffer.image.is_none(), "`{name}` is not a plain buffer");
        let zeros = vec![0; buffer.size()];
        globals.push(format!(
            "@buffer{at} = global {}, align 128",
            bytes_constant(buffer.init.as_deref().unwrap_or(&zeros))
        ));
        let Some(expect) = &buffer.expect else { continue };
        let mut elements = expect.bytes.chunks(buffer.scalar.size() as usize).map(|bytes| buffer.scalar.read(bytes));
        let has_nan = buffer.scalar.is_float() && elements.any(|bits| buffer.scalar.to_float(bits).is_nan());
        let is_exact =
            buffer.bounds.is_empty() && buffer.tolerance == Tolerance::default() && !expect.known.contains(&false);
        ensure!(is_exact && !has_nan, "`{name}` has no single correct value");
        globals.push(format!("@expected{at} = constant {}", bytes_constant(&expect.bytes)));
        body.push(format!("%order{at} = call i32 @memcmp(ptr @buffer{at}, ptr @expected{at}, i64 {})", buffer.size()));
        body.push(format!("%wrong{at} = or i32 {wrong}, %order{at}"));
        wrong = format!("%wrong{at}");
    }
    body.extend([
        format!("%differs = icmp ne i32 {wrong}, 0"),
        "%status = zext i1 %differs to i32".into(),
        "ret i32 %status".into(),
    ]);
    Ok(format!(
        "{}\n\ndeclare i32 @memcmp(ptr, ptr, i64)\n\n\
         define i64 {GLOBAL_ID}(i32 %dimension) noinline optnone {{\n  %id = load i64, ptr @id\n  \
         %is_first = icmp eq i32 %dimension, 0\n  %result = select i1 %is_first, i64 %id, i64 0\n  ret i64 %result\n}}\n\n\
         define i32 @main() noinline optnone {{\n  {}\n}}\n",
        globals.join("\n"),
        body.join("\n  ")
    ))
}
