# The shared structures, then the learners.
common_sources += files(
  'ads.c', 'basis.c', 'conjecture.c', 'counterexample.c', 'observations.c',
  'prefixes.c', 'sifter.c', 'table.c', 'telling.c', 'tree.c',
  'balle.c', 'kv.c', 'kv_classic.c', 'lsharp.c', 'lstar.c', 'rivest_schapire.c', 'ttt.c',
  'zulu_baseline.c',
  'hunch/habits.c', 'hunch/hunch.c', 'hunch/odds.c', 'hunch/probe.c', 'hunch/signature.c')
learners += [
  'lstar', 'rivest_schapire', 'kv_classic', 'kv', 'ttt', 'lsharp', 'hunch', 'balle1', 'balle2',
  'zulu_baseline']
