common_sources += files('dfalearn.c', 'gavalda_guijarro.c', 'layers.c', 'qlearn.c')
learners += ['qlearn', 'dfalearn', 'gavalda_guijarro']
