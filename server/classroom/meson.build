server_sources += files('arguments.c', 'definition.c', 'joining.c', 'labs.c', 'lecturer.c',
  'names.c', 'progress.c', 'pseudonym.c', 'site.c', 'student.c', 'tasks.c', 'view.c')
server_deps += [dependency('libqrencode')]
