problem_format_version: 2025-09
name: {en: Strings 3, zh: 字符串 3}
uuid: 4a7f66c1-54d2-4d8f-b664-f89df925705a
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
