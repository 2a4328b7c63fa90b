server_sources += files('attempts.c', 'data.c', 'targets.c', 'teams.c')
