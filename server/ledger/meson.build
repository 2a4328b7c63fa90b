server_sources += files('attempts.c', 'checkpoint.c', 'history.c', 'ledger.c', 'limits.c',
  'notes.c', 'progress.c', 'targets.c', 'teams.c')
