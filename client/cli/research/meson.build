commands += ['bench', 'log', 'suites']
cli_sources += files('sweep_view.c')
