client_sources += files('append_file.c', 'disk_cache.c', 'rpc.c', 'folders.c', 'invitation.c', 'lending.c', 'link.c',
  'cache_file.c', 'paging.c', 'recall.c', 'remote.c', 'resumption.c', 'session.c', 'socket.c',
  'witness.c')
