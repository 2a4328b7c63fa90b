common_sources += files('breakpoint.c', 'checker.c', 'forecast.c', 'frugal.c', 'placer.c',
  'row_index.c', 'sparse_table.c', 'suffixes.c', 'wide.c')
learners += ['wide', 'frugal']
