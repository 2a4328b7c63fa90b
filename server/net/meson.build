server_sources += files('daemon.c', 'descriptors.c', 'endpoint.c', 'identity.c', 'listener.c',
  'pacer.c', 'syncer.c', 'workers.c')
