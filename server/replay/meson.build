server_sources += files('cache.c', 'calls.c')
server_sources += embed.process('catalogue.json')
