problem_format_version: 2025-09
name: {en: Grids 1, zh: 网格 1}
uuid: 16f97fff-a317-4004-90a3-2e2754d3f7b4
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
