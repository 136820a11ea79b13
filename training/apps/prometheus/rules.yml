groups:
  - name: availability
    rules:
      - {alert: ServiceDown, expr: up == 0, labels: {severity: critical}, annotations: {summary: A service does not answer}}
      - {alert: SlowScrape, expr: scrape_duration_seconds > 5, labels: {severity: warning}}
  - name: capacity
    rules:
      - {alert: HighMemory, expr: process_resident_memory_bytes > 1e6, for: 1h, labels: {severity: warning}}
      - {alert: TooManyOpenFiles, expr: process_open_fds > 900, labels: {severity: warning}}
