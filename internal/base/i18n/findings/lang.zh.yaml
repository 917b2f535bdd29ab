lang.program_too_large: "编译出的程序超过了 {limit} 的上限。初值不为零的数组会完整地存放在程序中；请改为在运行时给数组赋值。"
