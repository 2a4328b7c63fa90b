common_sources += files('codec.c', 'exam.c', 'fit.c', 'framing.c', 'patch.c', 'reader.c', 'record.c',
  'trail.c')
