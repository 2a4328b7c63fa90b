common_sources += files('automata.c', 'narrator.c', 'qlearn.c', 'replay.c')
