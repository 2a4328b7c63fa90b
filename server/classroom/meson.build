server_sources += files('arguments.c', 'codes.c', 'definition.c', 'joining.c', 'labs.c', 'lecturer.c',
  'names.c', 'progress.c', 'pseudonym.c', 'roster.c',
  'site.c', 'student.c', 'tasks.c', 'view.c')
server_deps += [dependency('libqrencode')]
