common_sources += files('narrator.c', 'replay.c')
