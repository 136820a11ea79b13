# Its scenarios need their site, so the plugin must not collect them here.
collect_ignore = ["stored"]
