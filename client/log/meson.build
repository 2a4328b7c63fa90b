client_sources += files('log.c', 'quoted.c', 'result.c')
