fn walk(s: String, open: i32, shut: i32, out: &mut Vec<String>) {
    if shut == 0 {
        out.push(s.clone());
    }
    if open > 0 {
        walk(s.clone() + "(", open - 1, shut, out);
    }
    if shut > open {
        walk(s + ")", open, shut - 1, out);
    }
}

fn Puzzle(n: i32) -> Vec<String> {
    let mut out = vec![];
    walk(String::new(), n, n, &mut out);
    out
}
