common_sources += files('examiner.c', 'rules.c', 'teacher.c', 'zulu.c')
