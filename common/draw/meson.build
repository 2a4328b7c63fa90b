common_sources += files('dot.c', 'picture.c')
