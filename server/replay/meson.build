server_sources += files('calls.c', 'shelf.c')
server_sources += embed.process('catalogue.json')
extensions += ['replay']
