server_sources += files('connections.c', 'driver.c', 'exchange.c', 'http.c', 'relay.c',
  'response.c', 'throttle.c', 'routes/api.c', 'routes/events.c', 'routes/join.c',
  'routes/metrics.c', 'routes/play.c', 'routes/signup.c',
  'zulu/answers.c', 'zulu/keys.c', 'zulu/zulu.c')
server_deps += [dependency('libmicrohttpd')]
