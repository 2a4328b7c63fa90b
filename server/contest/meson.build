server_sources += files('board.c', 'calls.c', 'export.c', 'freezes.c', 'host.c', 'roster.c',
  'signing.c', 'tasks.c')
extensions += ['contest']
