fn Puzzle(a: &[i32]) -> i32 {
    let (mut best, mut run) = (0, 0);
    for x in a {
        run = 0.max(run + x);
        best = best.max(run);
    }
    best
}
