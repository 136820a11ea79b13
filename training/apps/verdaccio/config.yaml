storage: ./storage
web:
  title: Acme Packages
  gravatar: false
auth:
  htpasswd:
    file: ./htpasswd
uplinks: {}
packages:
  "**":
    access: $all
    publish: $authenticated
log: { type: stdout, format: pretty, level: warn }
