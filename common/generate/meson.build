common_sources += files('generate.c', 'random_automaton.c', 'random_obdd.c', 'theorem1.c')
