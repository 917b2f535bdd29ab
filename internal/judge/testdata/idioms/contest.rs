use std::collections::HashMap;
use std::io::{self, BufWriter, Write};

static mut CALLS: u32 = 0;

fn solve() {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let sum: i128 = lines.next().unwrap().split(' ').map(|n| n.parse::<i128>().unwrap()).sum();
    let line = lines.next().unwrap();
    let lengths: HashMap<_, _> = [(line.chars().count(), line.len())].into();
    unsafe { CALLS += 1 };
    assert!(lengths[&5] == 13 && cfg!(ONLINE_JUDGE));
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{sum}\n{line} 再见\n{:.2} {}", std::f64::consts::PI, 1_000_000_007u64).unwrap();
}

fn main() {
    std::thread::Builder::new().stack_size(1 << 30).spawn(solve).unwrap().join().unwrap();
}
