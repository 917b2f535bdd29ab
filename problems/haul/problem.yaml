problem_format_version: 2025-09
type: scoring
name:
  en: The Long Haul
  zh: 运石
uuid: afc6db4d-3090-4c00-80fc-73d6c9916c77
# These files are under Quarry's MIT licence, for which the format has no name.
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
