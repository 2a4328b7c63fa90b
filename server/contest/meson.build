server_sources += files('board.c', 'calls.c', 'export.c', 'freezes.c', 'host.c', 'receipts.c',
  'roster.c', 'tasks.c')
