puzzle.out_of_bounds: "{name} must have the {key} {bounds}"
puzzle.wrong_argument_count: "got {count:%d} arguments, want {wanted:%d}"
puzzle.unknown_type: "unknown type {type:%.40q}; the types are bool, int, long, double, char and string, and T[] and T[][] of each"
