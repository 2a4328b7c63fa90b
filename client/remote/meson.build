client_sources += files('exchange.c', 'link.c', 'casebook.c', 'notes.c',
  'recall.c', 'remote.c', 'session.c', 'socket.c', 'witness.c')
