compare.unknown_flag: "unknown validator flag {flag:%q}"
compare.flag_needs_number: "{flag} needs a number after it"
compare.flag_needs_non_negative: "{flag} needs a number that is not negative, got {value:%q}"
compare.tolerance_set_twice: "{flag} sets a tolerance that is already set"
