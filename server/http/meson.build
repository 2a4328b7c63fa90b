server_sources += files(
  'api.c', 'crowd.c', 'events.c', 'exchange.c', 'handshake.c', 'http.c', 'join.c', 'metrics.c',
  'play.c', 'response.c', 'routes.c', 'throttle.c', 'zulu.c', 'zulu_keys.c', 'zulu_memory.c')
server_deps += [dependency('libmicrohttpd')]
extensions += ['zulu', 'zulu_memory']
