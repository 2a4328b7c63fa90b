server_sources += files(
  'definition.c', 'labs.c', 'lecturer.c', 'progress.c', 'pseudonym.c', 'student.c', 'tasks.c', 'view.c')
extensions += ['classroom']
