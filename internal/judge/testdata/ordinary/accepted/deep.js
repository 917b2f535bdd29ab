const down = (n) => (n ? down(n - 1) ^ 0 : 42);
console.log(down(1500000));
