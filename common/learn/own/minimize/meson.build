common_sources += files('care.c', 'minimize.c')
