# For `promtool test rules`: no alert fires for a healthy server, and each fires for a sick one.
rule_files: [../../../server/deploy/alerts.yml]
tests:
  - name: healthy
    interval: 1m
    input_series:
      - { series: 'up{job="glimwick"}', values: 1x30 }
      - { series: glimwick_ticks_total, values: 0+1195x30 }
      - { series: glimwick_skipped_slots_total, values: 0+5x30 }
      - { series: glimwick_tick_budget_seconds, values: 0.05x30 }
      - { series: glimwick_broadcast_every_ticks, values: 2x30 }
      - { series: 'glimwick_tick_part_seconds_total{part="simulate"}', values: 0+20x30 }
      - { series: 'glimwick_tick_part_seconds_total{part="broadcast"}', values: 0+15x30 }
      - { series: glimwick_delivery_duration_seconds_sum, values: 0+36x30 }
      - { series: glimwick_delivery_duration_seconds_count, values: 0+600x30 }
      - { series: 'glimwick_panics_total{scope="room"}', values: 1x30 }
      - { series: glimwick_store_retries_total, values: 3x30 }
      - { series: glimwick_backup_failures_total, values: 0x9 1x20 }
      - { series: glimwick_backup_interval_seconds, values: 3600x30 }
      - { series: glimwick_backup_age_seconds, values: 2000+60x30 }
      - { series: 'glimwick_write_failures_total{of="replay"}', values: 3x30 }
      - { series: 'glimwick_refusals_total{reason="address"}', values: 0+1x30 }
      - { series: 'glimwick_store_results_total{outcome="written"}', values: 0+50x30 }
      - { series: 'glimwick_store_results_total{outcome="lost"}', values: 0x30 }
      - { series: 'glimwick_certificate_expiry_timestamp_seconds{instance="none"}', values: 0x30 }
      - { series: 'glimwick_certificate_expiry_timestamp_seconds{instance="fresh"}', values: 172800x30 }
      - { series: glimwick_certificate_failed_orders, values: 0x30 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 30m, exp_samples: [] }

  - name: sick
    interval: 1m
    input_series:
      - { series: 'up{job="glimwick"}', values: 0x30 }
      - { series: glimwick_ticks_total, values: 7x30 }
      - { series: glimwick_directory_up, values: 0x30 }
      - { series: glimwick_backup_failures_total, values: 0x4 1x4 2x4 3x4 4x4 5x4 6 }
      - { series: glimwick_backup_interval_seconds, values: 3600x30 }
      - { series: glimwick_backup_age_seconds, values: 7000+60x30 }
      - { series: glimwick_certificate_expiry_timestamp_seconds, values: 86400x30 }
      - { series: glimwick_certificate_failed_orders, values: 2x30 }
      - { series: glimwick_skipped_slots_total, values: 0+100x30 }
      - { series: glimwick_tick_budget_seconds, values: 0.05x30 }
      - { series: glimwick_broadcast_every_ticks, values: 1x30 }
      - { series: 'glimwick_tick_part_seconds_total{part="simulate"}', values: 0+30x30 }
      - { series: 'glimwick_tick_part_seconds_total{part="broadcast"}', values: 0+15x30 }
      - { series: glimwick_delivery_duration_seconds_sum, values: 0+36x30 }
      - { series: glimwick_delivery_duration_seconds_count, values: 0+600x30 }
      - { series: 'glimwick_panics_total{scope="room"}', values: 0+1x30 }
      - { series: glimwick_store_retries_total, values: 0+1x30 }
      - { series: 'glimwick_write_failures_total{of="checkpoint"}', values: 0+120x30 }
      - { series: 'glimwick_refusals_total{reason="load"}', values: 0+1x30 }
      - { series: 'glimwick_store_results_total{outcome="lost"}', values: 0+1x30 }
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - { labels: '{alertname="GlimwickDown"}', value: 1 }
          - { labels: '{alertname="GlimwickDirectoryAway"}', value: 1 }
          - { labels: '{alertname="GlimwickBackupFailing"}', value: 1 }
          - { labels: '{alertname="GlimwickBackupOld"}', value: 1 }
          - { labels: '{alertname="GlimwickCertificateNotIssued"}', value: 1 }
          - { labels: '{alertname="GlimwickCertificateExpiring"}', value: 1 }
          - { labels: '{alertname="GlimwickLoopStuck"}', value: 1 }
          - { labels: '{alertname="GlimwickFallingBehind"}', value: 1 }
          - { labels: '{alertname="GlimwickNearItsLimit"}', value: 1 }
          - { labels: '{alertname="GlimwickFull"}', value: 1 }
          - { labels: '{alertname="GlimwickSlowDelivery"}', value: 1 }
          - { labels: '{alertname="GlimwickPanicked"}', value: 1 }
          - { labels: '{alertname="GlimwickStoreFailing"}', value: 1 }
          - { labels: '{alertname="GlimwickNotSaving"}', value: 1 }
          - { labels: '{alertname="GlimwickResultsLost"}', value: 1 }
