fn main() {
    let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    let mut count = 0;
    let mut crossed = vec![false; n];
    for i in 2..n {
        if !crossed[i] {
            count += 1;
            for j in (i..n).step_by(i) {
                crossed[j] = true;
            }
        }
    }
    println!("{count}");
}
