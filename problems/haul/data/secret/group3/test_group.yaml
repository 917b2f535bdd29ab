max_score: 50
require_pass: [secret/group1, secret/group2]
