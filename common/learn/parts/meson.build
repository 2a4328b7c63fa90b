common_sources += files(
  'ads.c', 'basis.c', 'bisection.c', 'conjecture.c', 'counterexample.c', 'mealy_view.c', 'observations.c',
  'prefixes.c', 'sifter.c', 'table.c', 'tree.c')
subdir('obdd')
