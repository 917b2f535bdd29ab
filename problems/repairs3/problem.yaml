problem_format_version: 2025-09
name: {en: Repairs 3, zh: 修复 3}
uuid: 69e440f0-5c11-4bd7-92bf-daef23834d78
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
