problem_format_version: 2025-09
name: {en: Arithmetic 5, zh: 算术 5}
uuid: 42023780-4001-4647-a298-a357b929098f
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
