yaml.too_deep: "line {line:%d} is nested more than {limit:%d} levels deep, or has an alias of itself"
yaml.too_many_aliases: "its aliases make it more than {times:%d} times as long, or longer than {mib:%d} MiB"
yaml.too_many_keys: "the map at line {line:%d} has too many keys; the maps that have over {large:%d} may have {limit:%d} in all"
yaml.repeated_keys: "many keys are given more than once, such as {key:%.40q} at line {line:%d}"
