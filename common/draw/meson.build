common_sources += files('dot.c', 'fold.c', 'picture.c')
