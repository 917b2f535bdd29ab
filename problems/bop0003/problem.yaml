problem_format_version: 2025-09
name: "00.03"
uuid: 852fd7ae-ffc1-4367-bcf1-f62b8df873a7
source: After the 2016 Beauty of Programming preliminary on Code Hunt
license: permission
rights_owner: The Quarry authors
limits:
  time_limit: 1
  memory: 256
