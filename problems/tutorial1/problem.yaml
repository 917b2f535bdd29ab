problem_format_version: 2025-09
name: {en: Tutorial 1, zh: 教程 1}
uuid: e4c6257e-f733-460a-a4bf-ebdecb2d3771
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
