common_sources += files('blame.c', 'draft.c', 'odds.c', 'probes.c', 'scan.c', 'thrifty.c')
learners += ['thrifty']
