problem_format_version: 2025-09
type: interactive
name:
  en: Plumb Line
  zh: 测井
uuid: bfc955ff-e86f-4a85-8ec2-6cee57eb4652
# These files are under Quarry's MIT licence, for which the format has no name.
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
