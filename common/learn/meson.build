subdir('parts')
subdir('test')
subdir('explain')
subdir('published/automata')
subdir('published/obdd')
subdir('own/dfa')
subdir('own/mealy')
subdir('own/obdd')
subdir('own/minimize')

common_sources += files('driver.c', 'registry.c')
learner_list = ' '
foreach learner : learners
  learner_list += 'X(@0@) '.format(learner)
endforeach
configure_file(output: 'learner_list.h', configuration: {'SB_LEARNERS(X)': learner_list})
