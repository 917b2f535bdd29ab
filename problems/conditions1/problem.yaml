problem_format_version: 2025-09
name: {en: Conditions 1, zh: 条件 1}
uuid: fc1932fa-1842-4986-aa6f-10dd1fa6ce63
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
