commands += ['assignment_new', 'assignment_check', 'grade']
cli_sources += files('assignment_new.c', 'grade.c')
cli_sources += embed.process(
  'ready/teacher.py', 'ready/working.md',
  'ready/lstar.json', 'ready/lstar.md', 'ready/lstar.py',
  'ready/kv.json', 'ready/kv.md', 'ready/kv.py',
  'ready/qlearn.json', 'ready/qlearn.md', 'ready/qlearn.py')
