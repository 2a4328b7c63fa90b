common_sources += files(
  'culprit.c', 'notebook.c', 'sieve.c', 'suffixes.c',
  'checker.c', 'forecast.c', 'placer.c',
  'frugal.c', 'wide.c')
learners += ['wide', 'frugal']
