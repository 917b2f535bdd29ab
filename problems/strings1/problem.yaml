problem_format_version: 2025-09
name: {en: Strings 1, zh: 字符串 1}
uuid: 34a3f97c-9a7e-49df-9fa3-638e791ef51d
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
