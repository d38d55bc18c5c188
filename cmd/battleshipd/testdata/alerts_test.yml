# For promtool test rules. Each alert is silent while all is well, and then fires.
rule_files: [../deploy/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'up{job="battleship"}', values: 1x20 0x20}
      - {series: battleship_ready, values: 1x20 0x20}
      - {series: battleship_waiters, values: 100x20 17000x20}
      - {series: 'battleship_request_seconds_count{code="503"}', values: 0x20 0+600x20}
      - {series: 'battleship_commit_seconds_bucket{le="0.256"}', values: 0+60x20 1200x20}
      - {series: 'battleship_commit_seconds_bucket{le="1.024"}', values: 0+60x40}
      - {series: 'battleship_commit_seconds_bucket{le="+Inf"}', values: 0+60x40}
    promql_expr_test:
      - {expr: count(ALERTS), eval_time: 19m, exp_samples: []}
      - {expr: 'count(ALERTS{alertstate="firing"})', eval_time: 35m, exp_samples: [{labels: "{}", value: 5}]}
