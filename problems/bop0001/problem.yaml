problem_format_version: 2025-09
name: "00.01"
uuid: 886c5b1c-9604-42f5-98f9-35e531b1af4c
source: After the 2016 Beauty of Programming preliminary on Code Hunt
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
