problem_format_version: 2025-09
name: {en: Strings 4, zh: 字符串 4}
uuid: a136987c-9e3f-4f76-b73b-56eb8b8e3682
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
