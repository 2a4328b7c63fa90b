common_sources += files('characterise.c', 'conformance.c', 'dictionary.c', 'sampling.c', 'tester.c')
