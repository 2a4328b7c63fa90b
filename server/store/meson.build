server_sources += files('backup.c', 'database.c', 'journal.c', 'store.c')
