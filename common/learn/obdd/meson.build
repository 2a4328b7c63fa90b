common_sources += files('obddas.c', 'qlearn.c', 'strings.c', 'trees.c')
learners += ['qlearn']
