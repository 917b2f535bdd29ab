compare.unknown_flag: "未知的校验参数 {flag}"
compare.flag_needs_number: "{flag} 后面需要一个数字"
compare.flag_needs_non_negative: "{flag} 需要一个非负数，实际是 {value}"
compare.tolerance_set_twice: "{flag} 重复设置了误差"
