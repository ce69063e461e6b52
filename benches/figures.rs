//! The measurements that the manual quotes: `cargo bench -- NAME…`, or all of them without a name.
//!
//! They drive the real binary, and all but `generator` need the drivers of `make drivers INTEL=1`.

#[path = "../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

use std::collections::HashMap;
use std::path::Path;
use std::thread::available_parallelism;

use itertools::Itertools;
use parking_lot::Mutex;
use serde_json::Value;
use support::{Sandbox, list};

type Bench = fn(&Sandbox);

const BENCHES: [(&str, Bench); 5] = [
    ("generator", generator),
    ("families", families),
    ("reduction", reduction),
    ("throughput", throughput),
    ("planted", planted),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    println!("on {} cores", available_parallelism().unwrap());
    for (name, bench) in BENCHES.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        println!("\n{name}");
        let sandbox = Sandbox::new();
        std::os::unix::fs::symlink(dirs::data_dir().unwrap().join("clfuzz"), sandbox.path("clfuzz")).unwrap();
        bench(&sandbox);
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The library of the target called `label`.
fn library(sandbox: &Sandbox, label: &str) -> String {
    let found = sandbox.clfuzz(&format!("devices --target '{label}' --json")).exits(0).json();
    let icd = found["devices"][0]["icd"].as_str().unwrap();
    if icd.ends_with(".icd") { std::fs::read_to_string(icd).unwrap().trim().into() } else { icd.into() }
}

fn generator(sandbox: &Sandbox) {
    print!("{}", sandbox.clfuzz("gen --seed 1 --count 1000").exits(0).stdout);
}

/// Counts the blocks of Intel's runtime that the cases of only one family reach, and that cases without families do not.
fn families(sandbox: &Sandbox) {
    let tables = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/generate/folds");
    let files = tables.join("families").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let names_in = |file| std::fs::read_to_string(file).unwrap().parse::<toml::Table>().unwrap().into_iter();
    let names = files.chain([tables.join("array_loops.toml")]).flat_map(names_in).map(|it| it.0).sorted().collect_vec();
    let blocks = |out: &str, flags: &str| -> Vec<[u8; 8]> {
        let fixed = "--target intel --seed 1 -j 1 --no-triage --no-vary --no-published --coverage measure";
        sandbox.clfuzz(&format!("run {fixed} --without spirv,spirv-backend,binary,link --out {out} {flags}"));
        let folder = sandbox.path(format!("{out}/.state/coverage"));
        let bytes = std::fs::read(folder.read_dir().unwrap().next().unwrap().unwrap().path()).unwrap();
        std::fs::remove_dir_all(sandbox.path(out)).unwrap();
        bytes.as_chunks().0.to_vec()
    };
    // Each block maps to the one family that reaches it, if there is exactly one.
    let without_families = blocks("plain", "--cases 300 --without folds,array-loops,inline-ptx");
    let owners: HashMap<_, Option<&String>> = without_families.into_iter().map(|block| (block, None)).collect();
    let (owners, share) = (Mutex::new(owners), names.len().div_ceil(available_parallelism().unwrap().get()));
    let measure = |name| {
        let reached = blocks(name as &String, &format!("--cases 8 --batch 8 --with {name}"));
        let mut owners = owners.lock();
        reached.into_iter().for_each(|block| _ = owners.entry(block).and_modify(|it| *it = None).or_insert(Some(name)));
    };
    std::thread::scope(|scope| names.chunks(share).for_each(|part| _ = scope.spawn(|| part.iter().for_each(measure))));
    let own = owners.into_inner().into_values().flatten().counts();
    let count = |name: &String| own.get(name).copied().unwrap_or(0);
    println!("  {} families, with a median of {} blocks", names.len(), median(names.iter().map(|it| count(it) as f64)));
    println!("  no block of their own: {}", names.iter().filter(|name| count(name) == 0).join(", "));
}

/// Reduces ten divergences of each driver, each into a folder of its own, and checks what comes out.
/// Naming drivers among the arguments leaves the others out.
fn reduction(sandbox: &Sandbox) {
    let sound = ["intel", "pocl 3.1"].map(|label| library(sandbox, label));
    let (mut all, mut checks) = (Vec::new(), [0; 5]);
    let drivers = [("pocl 7.1", 110), ("oclgrind", 150), ("rusticl 22.3", 125)];
    let is_named = |label: &str| std::env::args().any(|arg| arg == label);
    let any_named = drivers.iter().any(|(label, _)| is_named(label));
    for (at, (label, cases)) in drivers.into_iter().enumerate().filter(|(_, it)| !any_named || is_named(it.0)) {
        let affected = library(sandbox, label);
        sandbox
            .clfuzz(&format!("run --icd {affected} --seed 1 --cases {cases} --timeout 3s --no-triage --out raw{at}"))
            .exits(1);
        let mut pending = sandbox.entries(&format!("raw{at}/pending"));
        // With the short limit above, a hang may be only a slow build.
        pending.retain(|name| !name.contains("-hang-"));
        assert!(pending.len() >= 10, "{label} diverged only {} times", pending.len());
        let mut reductions = Vec::new();
        for name in (0..10).map(|pick| &pending[pick * pending.len() / 10]) {
            let triage = sandbox
                .clfuzz(&format!("triage raw{at}/pending/{name} --icd {affected} -j 1 --out {name} --json"))
                .exits(1)
                .json();
            let finding = format!("{name}/{}", triage["findings"][0]["id"].as_str().unwrap());
            let replay = |library: &str| sandbox.clfuzz(&format!("replay {finding} --icd {library}")).code;
            let sanitized = ["values pass", "checks pass"]
                .iter()
                .any(|words| sandbox.read(format!("{finding}/report.md")).contains(words));
            let passed = [
                replay(&affected) == 1,
                sound.iter().any(|library| replay(library) == 0),
                sanitized,
                ![0, 77].contains(&sandbox.repro(&finding, &affected).code),
                sound.iter().any(|library| sandbox.repro(&finding, library).code == 0),
            ];
            checks.iter_mut().zip(passed).for_each(|(count, passed)| *count += u32::from(passed));
            if passed.contains(&false) {
                println!("  {finding}: {passed:?}\n{}", sandbox.read(format!("{finding}/report.md")));
            }
            println!("  {}", triage["reductions"][0]);
            reductions.push(triage["reductions"][0].clone());
        }
        print_medians(label, &reductions);
        all.extend(reductions);
    }
    print_medians("all", &all);
    println!(
        "  fails on its driver, passes on a sound one, clean under Oclgrind, repro.c fails, repro.c passes: {checks:?}"
    );
}

fn print_medians(label: &str, reductions: &[Value]) {
    let [seconds, lines] = ["cpu_seconds", "lines"].map(|key| median(reductions.iter().map(|it| number(&it[key]))));
    println!("  {label}: {} reductions, median {seconds:.1} CPU-s and {lines} lines", reductions.len());
}

/// Leaves out what these drivers often get wrong, so that the cost is that of new cases.
fn throughput(sandbox: &Sandbox) {
    let run = |flags: &str| {
        let without = "local-memory,barriers,atomics,async-copies,collectives,struct-arguments";
        let out = slug::slugify(flags);
        sandbox.clfuzz(&format!("run --seed 1 --no-triage --without {without} --out {out} --json {flags}")).json()
    };
    let cost = |device: &Value| number(&device["cpu_seconds"]) / number(&device["completed"]);
    let three = "--cases 160 --target pocl --target intel --jobs 2";
    let (batched, single) = (run(three), run(&format!("{three} --batch 1")));
    for (batched, single) in list(&batched["devices"]).iter().zip(list(&single["devices"])) {
        println!(
            "  {}: {:.3} CPU-s a case, {:.2}× cheaper than one to a program",
            batched["name"],
            cost(batched),
            cost(single) / cost(batched)
        );
    }
    let [sum, unbatched] = [&batched, &single].map(|run| list(&run["devices"]).iter().map(cost).sum::<f64>());
    println!("  all three: {sum:.2} CPU-s a case, against {unbatched:.2} with one to a program");
    let in_drivers: f64 = list(&batched["devices"]).iter().map(|device| number(&device["cpu_seconds"])).sum();
    println!(
        "  {:.1}% of the CPU time is in drivers",
        100.0 * in_drivers / (in_drivers + number(&batched["cpu_seconds"]["own"]))
    );
    // One job idles while the other ends the last program, which would weigh too much in a shorter run.
    let [one, two] =
        [1, 2].map(|jobs| number(&run(&format!("--cases 480 --device 'pocl 7.1' --jobs {jobs}"))["seconds"]));
    println!("  two jobs do {:.2}× the cases a second of one", one / two);
}

/// Faults of the kinds that users have reported, planted over Intel's runtime, and a default run of 300 cases on each.
fn planted(sandbox: &Sandbox) {
    let real = library(sandbox, "intel");
    for fault in ["unwritten-svm-il", "long-stride", "constant-word", "forgetful-clone"] {
        let driver = sandbox.faulty(&real, fault);
        let run = sandbox.clfuzz(&format!("run --icd {driver} --seed 1 --cases 300 --out {fault} --json")).json();
        println!("  {fault}:");
        for finding in list(&run["findings"]) {
            let folder = format!("{fault}/{}", finding["id"].as_str().unwrap());
            let [with, without] = [&driver, &real].map(|library| sandbox.repro(&folder, library).code);
            println!(
                "    {}: {} hits, {} lines; repro.c exits {with} with the fault, {without} without",
                finding["id"], finding["hits"], finding["lines"]
            );
        }
    }
}
