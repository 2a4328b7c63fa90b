server_sources += files('backup.c', 'checkpoint.c', 'database.c', 'history.c', 'journal.c',
  'progress.c', 'store.c')
