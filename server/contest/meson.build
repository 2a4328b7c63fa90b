server_sources += files('board.c', 'calls.c', 'export.c', 'freezes.c', 'host.c', 'roster.c',
  'tasks.c')
extensions += ['contest']
