problem_format_version: 2025-09
name: {en: Grids 2, zh: 网格 2}
uuid: 414d9668-2ebe-43b4-80fb-53ab6a83dd97
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
