common_sources += files('codec.c', 'exam.c', 'fit.c', 'format.c', 'patch.c', 'reader.c', 'record.c',
  'trail.c')
