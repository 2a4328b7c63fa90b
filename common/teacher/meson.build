common_sources += files('covering.c', 'examiner.c', 'suiting.c', 'teacher.c', 'zulu.c')
