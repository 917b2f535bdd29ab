problem_format_version: 2025-09
name: "00.04"
uuid: bc90f7d4-e46b-4c33-9b57-d44b7e89fb7f
source: After the 2016 Beauty of Programming preliminary on Code Hunt
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
