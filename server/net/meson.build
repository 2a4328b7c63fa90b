server_sources += files('daemon.c', 'endpoint.c', 'identity.c', 'listener.c', 'syncer.c',
  'workers.c')
