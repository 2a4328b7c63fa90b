client_sources += files('child.c', 'family.c', 'program.c')
