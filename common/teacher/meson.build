common_sources += files('covering.c', 'examiner.c', 'rules.c', 'suiting.c', 'teacher.c', 'zulu.c')
