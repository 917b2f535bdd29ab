//! This remark is unused.
#![allow(dead_code)]
use std::io::{self, Read};

const UNUSED_MOD: u64 = 1_000_000_007;
const WIDTH: usize = 1;
static UNUSED_STEPS: [i32; 2] = [1, -1];
type UnusedGrid = Vec<Vec<u8>>;

macro_rules! unused_debug {
    ($x:expr) => { eprintln!("{}", stringify!($x)) };
}

#[derive(Debug, Clone)]
struct UnusedPoint(i32, i32);

impl std::ops::Neg for UnusedPoint {
    type Output = Self;
    fn neg(self) -> Self { self }
}

trait Number { fn number(&self) -> i64; }

impl Number for str {
    fn number(&self) -> i64 { self.parse().unwrap() }
}

mod sums {
    pub struct Total<T> { pub value: T }

    impl<T: std::ops::AddAssign> Total<T> {
        pub fn add(&mut self, x: T) { self.value += x }
        /// unused
        pub const fn unused_get(&self) -> &T { &self.value }
    }
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut total = sums::Total { value: 0 };
    text.split_whitespace().for_each(|word| total.add(word.number()));
    #[cfg(feature = "local")]
    unused_debug!(total.value);
    println!("{:1$}", total.value, 1);
    print!("{}", &format!("{WIDTH}")[1..]);
}

#[cfg(test)]
mod unused_tests {
    #[test]
    fn adds() { assert_eq!(1 + 1, 2); }
}
