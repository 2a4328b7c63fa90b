common_sources += files('analysis.c', 'balance.c', 'lazy_obddas.c', 'log_linear.c', 'probes.c',
  'scan.c', 'thrifty.c')
learners += ['thrifty']
