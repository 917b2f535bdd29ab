problem_format_version: 2025-09
name: {en: Conditions 2, zh: 条件 2}
uuid: 9383ef3e-a9fb-4340-9063-a499c3fd193d
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
