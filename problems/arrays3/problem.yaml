problem_format_version: 2025-09
name: {en: Arrays 3, zh: 数组 3}
uuid: c1164512-3311-43b7-ab9b-b993f725f28e
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
