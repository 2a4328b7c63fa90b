common_sources += files('obddas.c', 'strings.c', 'trees.c')
