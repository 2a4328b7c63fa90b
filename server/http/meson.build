server_sources += files('connections.c', 'exchange.c', 'handshake.c', 'http.c', 'response.c',
  'routes.c', 'throttle.c', 'routes/api.c', 'routes/events.c', 'routes/join.c', 'routes/metrics.c',
  'routes/play.c', 'zulu/answers.c', 'zulu/keys.c', 'zulu/zulu.c')
server_deps += [dependency('libmicrohttpd')]
extensions += ['zulu', 'zulu_memory']
