problem_format_version: 2025-09
name: {en: Arithmetic 4, zh: 算术 4}
uuid: 4f333cd6-5d7f-4fca-916c-24812ecd4804
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
