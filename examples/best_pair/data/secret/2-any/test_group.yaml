max_score: 60
require_pass: secret/1-positive
