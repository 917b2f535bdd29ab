problem_format_version: 2025-09
name:
  en: Robbery
  zh: 银行劫案
uuid: d0c1bd06-b156-494f-856f-436b09e8dd2c
source: After Robbery, UVa Online Judge problem 707
# These files are under Quarry's MIT licence, for which the format has no name.
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 3
  memory: 512
