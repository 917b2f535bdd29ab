problem_format_version: 2025-09
name: {en: Strings 5, zh: 字符串 5}
uuid: bb248ce6-760a-4b81-ad2a-59beb2f9a145
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
