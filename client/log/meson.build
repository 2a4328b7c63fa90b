client_sources += files('log.c', 'result.c')
