common_sources += files('balle.c', 'kv.c', 'kv_classic.c', 'lsharp.c', 'lstar.c',
  'rivest_schapire.c', 'ttt.c', 'zulu_baseline.c')
learners += ['lstar', 'rivest_schapire', 'kv_classic', 'kv', 'ttt', 'lsharp', 'balle1', 'balle2',
  'zulu_baseline']
