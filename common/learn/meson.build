subdir('automaton')
subdir('obdd')
subdir('best')

configure_file(output: 'learner_list.h',
  configuration: {'SB_LEARNERS(X)': learners.length() > 0 ? 'X(' + ') X('.join(learners) + ')' : ' '})
