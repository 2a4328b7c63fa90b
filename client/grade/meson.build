client_sources += files(
  'assignment.c', 'entries.c', 'feedback.c', 'hand_in.c', 'marking.c', 'marks.c', 'owner.c',
  'sandbox.c', 'submission.c')
client_deps += [dependency('libarchive'), dependency('libseccomp')]
