server_sources += files('connection.c', 'descriptors.c', 'endpoint.c', 'identity.c', 'learners.c',
  'listener.c', 'pacer.c', 'pipeline.c', 'protocol.c', 'syncer.c', 'workers.c')
