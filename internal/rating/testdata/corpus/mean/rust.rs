fn Puzzle(a: &[i32]) -> i32 {
    let p: i64 = a.iter().map(|x| *x as i64).product();
    (1..=100i64).filter(|root| root.pow(a.len() as u32) <= p).count() as i32
}
