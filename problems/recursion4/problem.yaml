problem_format_version: 2025-09
name: {en: Recursion 4, zh: 递归 4}
uuid: 1908cc2c-06bb-4c64-a820-a3a20376e986
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
