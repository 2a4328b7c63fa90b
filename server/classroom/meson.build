server_sources += files('arguments.c', 'definition.c', 'labs.c', 'lecturer.c', 'progress.c',
  'pseudonym.c', 'site.c', 'student.c', 'tasks.c', 'view.c')
server_deps += [dependency('libqrencode')]
