fn main() {
    let mut all = vec![];
    while all.len() < 100000 { all.push(vec![1u64; 100000]); }
    println!("{}", all[all.len() / 2][7]);
}
