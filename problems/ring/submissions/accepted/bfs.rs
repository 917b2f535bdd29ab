// Breadth-first search in a flat array of side 32, whose border is blocked.
fn search(grid: &mut [u8]) -> String {
    let mut frontier = vec![grid.iter().position(|&c| c == b'S').unwrap()];
    let mut seconds = 0;
    while !frontier.is_empty() {
        seconds += 1;
        for cell in std::mem::take(&mut frontier) {
            for stride in [1, 32, 1024, 32768] {
                for to in [cell - stride, cell + stride] {
                    if grid[to] == b'E' {
                        return seconds.to_string();
                    }
                    if grid[to] == b'.' {
                        grid[to] = b'#';
                        frontier.push(to);
                    }
                }
            }
        }
    }
    "WTF".to_string()
}

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    while let Some(header) = lines.next() {
        let size: Vec<usize> = header.split(' ').map(|s| s.parse().unwrap()).collect();
        let mut grid = vec![b'#'; 1 << 20];
        for a in 1..=size[0] {
            for b in 1..=size[1] {
                for c in 1..=size[2] {
                    grid[a * 32768 + b * 1024 + c * 32 + 1..][..size[3]]
                        .copy_from_slice(lines.next().unwrap().as_bytes());
                }
            }
        }
        println!("{}", search(&mut grid));
    }
}
