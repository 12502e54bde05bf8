# Alert rules for Prometheus. List this file under rule_files, and call the scrape job "glimwick".
groups:
  - name: glimwick
    rules:
      - alert: GlimwickDown
        expr: up{job="glimwick"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The server does not answer, or refuses the scraper's token.

      - alert: GlimwickLoopStuck
        expr: rate(glimwick_ticks_total[2m]) == 0
        labels: { severity: critical }
        annotations:
          summary: No tick has ended for two minutes. Save the goroutine dump, and restart.

      - alert: GlimwickFallingBehind
        expr: rate(glimwick_skipped_slots_total[5m]) * glimwick_tick_budget_seconds > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 5% of ticks are being skipped. The admin panel names the cause.

      - alert: GlimwickNearItsLimit
        expr: sum without (part) (rate(glimwick_tick_part_seconds_total[5m])) > 0.7
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Ticks take over 70% of their budget.

      - alert: GlimwickFull
        expr: sum without (reason) (increase(glimwick_refusals_total{reason!~"address|bots"}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Newcomers keep being turned away. The admin panel names the limit.

      - alert: GlimwickSlowDelivery
        expr: >
          rate(glimwick_delivery_duration_seconds_sum[5m]) / rate(glimwick_delivery_duration_seconds_count[5m])
          > glimwick_tick_budget_seconds * glimwick_broadcast_every_ticks
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: A broadcast is still being written when the next is due. Broadcast less often.

      - alert: GlimwickPanicked
        expr: increase(glimwick_panics_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: The server caught a panic. Its log has the stack.

      - alert: GlimwickStoreFailing
        expr: increase(glimwick_store_retries_total[5m]) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The database keeps refusing results. Check the disk.

      - alert: GlimwickNotSaving
        expr: increase(glimwick_write_failures_total[2m]) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Checkpoints or replays cannot be written. Check the disk's space, and the data folder's permissions.

      - alert: GlimwickResultsLost
        expr: increase(glimwick_store_results_total{outcome="lost"}[15m]) > 0
        labels: { severity: critical }
        annotations:
          summary: Players' results were given up unsaved.

      - alert: GlimwickBackupFailing
        expr: increase(glimwick_backup_failures_total[10m]) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Scheduled backups keep failing. The admin panel names the cause.

      - alert: GlimwickBackupOld
        expr: glimwick_backup_age_seconds > 2 * (glimwick_backup_interval_seconds > 0)
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: The newest scheduled backup is over twice as old as the time between two.

      - alert: GlimwickDirectoryAway
        expr: glimwick_directory_up == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A node cannot reach NATS, so no room can open on it or move.

      - alert: GlimwickCertificateNotIssued
        expr: glimwick_certificate_failed_orders > 0
        for: 20m
        labels: { severity: warning }
        annotations:
          summary: Orders for the certificate keep failing. The log names the likely cause.

      - alert: GlimwickCertificateExpiring
        # Even a certificate for six days is renewed with two left.
        expr: (glimwick_certificate_expiry_timestamp_seconds > 0) - time() < 36 * 3600
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: The certificate expires within 36 hours, and has not been renewed.
