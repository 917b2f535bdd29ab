yaml.too_deep: "第 {line} 行的嵌套超过 {limit} 层，或含有指向自身的别名"
yaml.too_many_aliases: "别名展开后，长度超过原文的 {times} 倍，或超过 {mib} MiB"
yaml.too_many_keys: "第 {line} 行的映射键太多；键数超过 {large} 的映射合计最多有 {limit} 个键"
yaml.repeated_keys: "许多键重复出现，例如第 {line} 行的 {key}"
