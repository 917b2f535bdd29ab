problem_format_version: 2025-09
name: {en: Recursion 3, zh: 递归 3}
uuid: 060b488a-1890-44bf-8317-620a1200a927
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
