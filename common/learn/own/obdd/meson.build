common_sources += files('balance.c', 'blame.c', 'draft.c', 'odds.c', 'probes.c', 'scan.c',
  'thrifty.c')
learners += ['thrifty']
