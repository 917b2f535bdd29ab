problem_format_version: 2025-09
name: {en: Arithmetic 3, zh: 算术 3}
uuid: bef05273-ae87-45b8-822f-22ca923071fc
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
