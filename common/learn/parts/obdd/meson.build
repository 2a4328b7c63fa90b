common_sources += files('obddas.c', 'queries.c', 'string_pool.c', 'trees.c')
