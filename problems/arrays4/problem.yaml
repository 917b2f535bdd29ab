problem_format_version: 2025-09
name: {en: Arrays 4, zh: 数组 4}
uuid: b32ce7a5-2165-4d62-a18c-b18d8a1699a3
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
