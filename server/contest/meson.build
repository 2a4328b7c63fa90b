server_sources += files('board.c', 'calls.c', 'export.c', 'host.c', 'roster.c', 'tasks.c')
extensions += ['contest']
