commands += [
  'target_add', 'target_list', 'target_remove', 'target_serve', 'team_add', 'team_reissue',
  'join', 'tasks', 'status', 'ask', 'compete', 'submit', 'zulu_key']
cli_sources += files('ask.c', 'compete.c', 'competitor.c', 'describe.c', 'submission.c', 'join.c',
  'players.c', 'status.c', 'submit.c', 'serve.c', 'targets.c', 'tasks.c', 'teams.c',
  'zulu_key.c')
