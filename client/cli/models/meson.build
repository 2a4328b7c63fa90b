commands += ['catalogue', 'convert', 'equal', 'inspect']
cli_sources += files('catalogue.c', 'convert.c', 'equal.c', 'inspect.c')
