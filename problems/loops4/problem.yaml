problem_format_version: 2025-09
name: {en: Loops 4, zh: 循环 4}
uuid: fb20c7f7-3398-4462-b2c3-58c846adabdb
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
