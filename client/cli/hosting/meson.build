commands += [
  'target_add', 'target_list', 'target_remove', 'team_add', 'team_reissue',
  'join', 'tasks', 'status', 'ask', 'compete', 'submit', 'zulu_key']
cli_sources += files(
  'attempts.c', 'competitor.c', 'connect.c', 'describe.c', 'folders.c', 'handing.c',
  'invitation.c', 'invite.c', 'resumption.c')
