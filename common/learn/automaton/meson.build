common_sources += files(
  'conjecture.c', 'counterexample.c', 'prefixes.c', 'sifter.c', 'table.c', 'tree.c',
  'balle.c', 'kv.c', 'kv_classic.c', 'lstar.c', 'rivest_schapire.c', 'ttt.c', 'zulu_baseline.c')
learners += [
  'lstar', 'rivest_schapire', 'kv_classic', 'kv', 'ttt', 'balle1', 'balle2', 'zulu_baseline']
