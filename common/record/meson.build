common_sources += files('codec.c', 'exam.c', 'format.c', 'patch.c', 'reader.c', 'record.c')
