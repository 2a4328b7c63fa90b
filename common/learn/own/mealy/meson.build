common_sources += files('hunch.c', 'posterior.c', 'prior.c', 'probe.c', 'separator.c')
learners += ['hunch']
