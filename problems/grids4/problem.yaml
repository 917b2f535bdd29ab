problem_format_version: 2025-09
name: {en: Grids 4, zh: 网格 4}
uuid: a93bcf0c-d3eb-48d5-a5c1-6c67629b5968
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
