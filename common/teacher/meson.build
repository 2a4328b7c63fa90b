common_sources += files('covering.c', 'examiner.c', 'marker.c', 'suiting.c', 'teacher.c', 'zulu.c')
