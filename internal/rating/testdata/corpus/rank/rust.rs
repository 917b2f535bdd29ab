fn Puzzle(a: &[f64]) -> Vec<usize> {
    a.iter().map(|x| a.iter().filter(|y| *y < x).count()).collect()
}
