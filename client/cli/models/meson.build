commands += ['catalogue', 'convert', 'equal', 'inspect', 'minimize']
cli_sources += files('catalogue.c', 'convert.c', 'equal.c', 'inspect.c', 'minimize.c')
