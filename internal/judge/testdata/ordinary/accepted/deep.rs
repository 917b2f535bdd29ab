fn down(n: u32) -> u32 {
    let frame = [0u8; 64];
    if n == 0 { 42 } else { down(n - 1) + unsafe { std::ptr::read_volatile(&frame) }[0] as u32 }
}
fn main() {
    let in_thread = std::thread::Builder::new().stack_size(1 << 30).spawn(|| down(500_000)).unwrap().join().unwrap();
    if cfg!(ONLINE_JUDGE) { println!("{}", down(1_000_000).min(in_thread)); }
}
