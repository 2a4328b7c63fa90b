commands += ['server_status', 'server_prune']
