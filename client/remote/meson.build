client_sources += files('exchange.c', 'link.c', 'remote.c', 'session.c', 'socket.c')
