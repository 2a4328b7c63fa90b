client_sources += files('batch.c', 'child.c', 'family.c', 'inbox.c', 'program.c')
