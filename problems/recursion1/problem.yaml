problem_format_version: 2025-09
name: {en: Recursion 1, zh: 递归 1}
uuid: 5acea4c8-2d0e-438c-8ac3-25d7d362c252
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
