common_sources += files('hunch.c', 'lock.c', 'posterior.c', 'prior.c', 'probe.c', 'separator.c')
learners += ['hunch']
