server_sources += files('board.c', 'calls.c', 'export.c', 'freezes.c', 'host.c',
  'pages.c', 'receipts.c', 'roster.c', 'signups.c', 'tasks.c')
