problem_format_version: 2025-09
name: {en: Loops 3, zh: 循环 3}
uuid: accb5c7d-83a2-4088-bda0-d3a2f544970a
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
