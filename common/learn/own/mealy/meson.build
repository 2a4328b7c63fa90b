common_sources += files('hunch.c', 'lock.c', 'locksmith.c', 'posterior.c', 'prior.c',
  'probe.c', 'separator.c')
learners += ['hunch']
