common_sources += files('covering.c', 'examiner.c', 'marker.c', 'teacher.c', 'test_choice.c', 'zulu.c')
