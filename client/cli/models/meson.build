commands += ['catalogue', 'check', 'convert', 'equal', 'inspect', 'minimize']
cli_sources += files('catalogue.c', 'check.c', 'convert.c', 'difference.c',
  'equal.c', 'inspect.c', 'minimize.c')
