common_sources += files(
  'assignment.c', 'compare.c', 'differences.c',
  'hypothesis.c', 'kind.c', 'machine.c', 'minimise.c', 'model.c',
  'model_json.c', 'notation.c', 'obdd.c', 'quoted.c', 'satisfying.c', 'signature.c',
  'tracker.c', 'word.c')
common_deps += dependency('gmp')
