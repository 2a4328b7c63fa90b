common_sources += files('culprit.c', 'notebook.c', 'suffixes.c', 'wide.c')
learners += ['wide']
