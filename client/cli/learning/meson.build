cli_sources += files('algorithms.c', 'learn.c', 'progress.c', 'run.c', 'summary.c')
commands += ['learn', 'algorithms']
