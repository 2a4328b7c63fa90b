common_sources += files(
  'conjecture.c', 'counterexample.c', 'prefixes.c', 'sifter.c', 'tree.c',
  'kv.c')
learners += ['kv']
