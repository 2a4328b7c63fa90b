commands += ['learn', 'algorithms']
cli_sources += files('progress.c', 'run.c', 'summary.c')
