client_sources += files('batch.c', 'child.c', 'family.c', 'program.c')
