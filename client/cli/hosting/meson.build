commands += ['ask', 'join', 'status', 'target_add', 'target_list', 'target_remove', 'team_add']
cli_sources += files('attempts.c', 'connect.c', 'describe.c', 'folders.c', 'invitation.c')
