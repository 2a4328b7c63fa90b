commands += ['server_status', 'server_prune']
cli_sources += files('server.c')
