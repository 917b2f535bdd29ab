use std::collections::*;

fn Puzzle(r1: i32, c1: i32, r2: i32, c2: i32, g: &[&[u8]]) -> String {
    let mut seen = HashSet::new();
    let mut q = VecDeque::from([(r1, c1, 0)]);
    while let Some((r, c, mut d)) = q.pop_front() {
        if r == r2 && c == c2 {
            return d.to_string();
        }
        if (r as usize) < g.len() && (c as usize) < g[0].len() && g[r as usize][c as usize] == b'.' && seen.insert((r, c)) {
            d += 1;
            q.extend([(r + 1, c, d), (r - 1, c, d), (r, c + 1, d), (r, c - 1, d)]);
        }
    }
    "No path found!".into()
}
