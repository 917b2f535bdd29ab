mutate.replaced: "{old} 改为 {new}"
mutate.dropped: "删除 {statement}"
