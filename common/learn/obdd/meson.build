common_sources += files(
  'dfalearn.c', 'gavalda_guijarro.c', 'layers.c', 'obddas.c', 'qlearn.c', 'strings.c', 'trees.c')
common_sources += files('telling.c')
learners += ['qlearn', 'dfalearn', 'gavalda_guijarro']

subdir('thrifty')
subdir('minimize')
