fn Puzzle(a: &[i32]) -> i32 {
    let s: f64 = a.iter().map(|x| (*x as f64).ln()).sum();
    ((s / a.len() as f64).exp() + 1e-12) as i32
}
