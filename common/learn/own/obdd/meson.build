common_sources += files('analysis.c', 'balance.c', 'lazy_obddas.c', 'lockstep.c',
  'log_linear.c', 'probes.c', 'repair.c', 'scan.c', 'sift.c', 'stopgap.c', 'thrifty.c')
learners += ['thrifty']
