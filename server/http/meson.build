server_sources += files(
  'api.c', 'events.c', 'exchange.c', 'http.c', 'join.c', 'play.c', 'response.c', 'routes.c',
  'throttle.c', 'zulu.c', 'zulu_keys.c')
server_deps += [dependency('libmicrohttpd')]
extensions += ['zulu']
server_sources += files('metrics.c')
