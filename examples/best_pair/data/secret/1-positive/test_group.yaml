max_score: 40
