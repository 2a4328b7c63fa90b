client_sources += files('export.c', 'format.c', 'source.c')
