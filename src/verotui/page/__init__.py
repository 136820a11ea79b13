"""What a snapshot shows: kinds, labels, tables, regions, messages and relations. Pure."""
