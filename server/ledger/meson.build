server_sources += files('attempts.c', 'checkpoint.c', 'entries.c', 'history.c', 'ledger.c',
  'limits.c', 'notes.c', 'outputs.c', 'progress.c', 'recovery.c', 'targets.c', 'teams.c')
