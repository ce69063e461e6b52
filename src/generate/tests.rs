use super::*;
#[test]
fn probe() {
    let mut live = Liveness::default();
    let mut times = vec![];
    let mut lines = vec![];
    for i in 0..2000 {
        let t = std::time::Instant::now();
        let g = seeded(1, i, &Selection::default());
        let s = crate::emit::source(&g.case);
        times.push(t.elapsed());
        lines.push(s.lines().count());

        live.measure(&g);
    }
    times.sort();
    lines.sort();
    println!(
        "{:?} {:?} {:?} {} {}",
        times[1000],
        times[1800],
        times[1999],
        lines[1000],
        serde_json::to_string(&live).unwrap()
    );
}
