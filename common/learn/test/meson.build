common_sources += files('characterise.c', 'conformance.c', 'dictionary.c', 'sampling.c', 'tester.c',
  'guided/guide.c', 'guided/hunter.c', 'guided/mutant.c', 'guided/rivals.c', 'guided/survey.c',
  'guided/tactics.c', 'guided/walker.c')
