problem_format_version: 2025-09
name: {en: Repairs 4, zh: 修复 4}
uuid: e8dd4112-a158-4bf2-80ee-bc1030d1ebde
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
