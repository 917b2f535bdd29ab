problem_format_version: 2025-09
name: {en: Grids 3, zh: 网格 3}
uuid: 0ccab7e6-c9ec-4cea-88fe-5a4337a092a8
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
