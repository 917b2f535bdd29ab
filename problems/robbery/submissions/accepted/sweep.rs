// Sweeps forwards and then backwards in time, keeping the cells on a fitting walk.
// The cell x,y is at x * SIDE + y, which leaves a border around the city.
const SIDE: usize = 102;

fn fill(city: &mut [bool], [left, top, right, bottom]: [usize; 4], value: bool) {
    for x in left..=right {
        city[x * SIDE..][top..=bottom].fill(value);
    }
}

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let mut read = || -> Vec<usize> { lines.next().unwrap().split(' ').map(|s| s.parse().unwrap()).collect() };
    for k in 1.. {
        let size = read();
        let (w, h, t) = (size[0], size[1], size[2]);
        if w == 0 {
            break;
        }
        let mut city = vec![false; (w + 2) * SIDE];
        fill(&mut city, [1, 1, w, h], true);
        let mut possible = vec![city; t + 1];
        for _ in 0..read()[0] {
            let report = read();
            fill(&mut possible[report[0]], report[1..].try_into().unwrap(), false);
        }
        let cells = SIDE..(w + 1) * SIDE;
        let forwards = (1..t).map(|i| (i + 1, i));
        let backwards = (1..t).rev().map(|i| (i, i + 1));
        for (now, other) in forwards.chain(backwards) {
            for c in cells.clone() {
                possible[now][c] &= [c, c - 1, c + 1, c - SIDE, c + SIDE].iter().any(|&near| possible[other][near]);
            }
        }

        println!("Robbery #{k}:");
        let mut ending = "Nothing known.\n";
        for i in 1..=t {
            let places: Vec<_> = cells.clone().filter(|&c| possible[i][c]).collect();
            match places[..] {
                [] => ending = "The robber has escaped.\n",
                [c] => {
                    println!("Time step {i}: The robber has been at {},{}.", c / SIDE, c % SIDE);
                    ending = "";
                }
                _ => {}
            }
        }
        println!("{ending}");
    }
}
