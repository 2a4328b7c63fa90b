server_sources += files('attempts.c', 'ledger.c', 'limits.c', 'notes.c', 'targets.c', 'teams.c')
