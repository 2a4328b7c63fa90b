client_sources += files('casebook.c', 'exchange.c', 'folders.c', 'invitation.c', 'link.c',
  'notes.c', 'recall.c', 'remote.c', 'resumption.c', 'session.c', 'socket.c', 'witness.c')
