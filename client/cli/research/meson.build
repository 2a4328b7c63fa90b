commands += ['bench', 'log', 'suites']
cli_sources += files('bench.c', 'log.c', 'suites.c', 'sweep_view.c')
