commands += ['minimize']
cli_sources += files('minimize.c')
