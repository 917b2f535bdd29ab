problem_format_version: 2025-09
name: {en: Repairs 2, zh: 修复 2}
uuid: ec718358-14e8-446b-a306-3db6d302dab0
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
