server_sources += files('calls.c', 'dialogue.c', 'equivalence.c', 'exchange.c', 'extensions.c',
  'membership.c', 'opening.c', 'play.c', 'request.c', 'server.c', 'submission.c', 'tasks.c',
  'turns.c', 'upkeep.c')
