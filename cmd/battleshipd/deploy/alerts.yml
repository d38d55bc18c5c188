groups:
  - name: battleship
    rules:
      - alert: BattleshipDown
        expr: up{job="battleship"} == 0
        for: 1m
        annotations:
          summary: The server does not answer. See journalctl -u battleshipd.

      - alert: BattleshipCannotStore
        expr: battleship_ready == 0
        for: 1m
        annotations:
          summary: The database is down, or its disk is full. Games are paused.

      - alert: BattleshipSlowCommits
        expr: histogram_quantile(0.99, rate(battleship_commit_seconds_bucket[5m])) > 0.256
        for: 5m
        annotations:
          summary: Moves are waiting for the database.

      - alert: BattleshipRefusing
        expr: sum by (instance) (rate(battleship_request_seconds_count{code="503"}[5m])) > 1
        for: 5m
        annotations:
          summary: More than one request a second gets a 503.

      - alert: BattleshipNearlyFull
        expr: battleship_waiters > 16000
        for: 5m
        annotations:
          summary: A server takes 20,000 waiting requests. Add another.
