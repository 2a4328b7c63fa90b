common_sources += files('covering.c', 'equivalence.c', 'marker.c', 'scoring.c', 'teacher.c',
  'test_choice.c')
