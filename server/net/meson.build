server_sources += files('descriptors.c', 'endpoint.c', 'identity.c', 'listener.c', 'pacer.c',
  'pipeline.c', 'protocol.c', 'syncer.c', 'workers.c')
