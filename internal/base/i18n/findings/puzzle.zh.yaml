puzzle.out_of_bounds: "{name} 的 {key} 必须是 {bounds}"
puzzle.wrong_argument_count: "有 {count} 个参数，应为 {wanted} 个"
puzzle.unknown_type: "未知类型 {type}；可用的类型有 bool、int、long、double、char、string，以及它们的 T[] 和 T[][]"
