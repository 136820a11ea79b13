"""The user's files: scenarios, pages, fingerprints, bundles, step files and data."""
