server_sources += files('access.c', 'calls.c', 'equivalence.c', 'lifecycle.c',
  'errand.c', 'loans.c', 'membership.c', 'opening.c', 'play.c', 'request.c', 'server.c', 'shares.c',
  'submission.c', 'tasks.c', 'upkeep.c', 'calls/attempts.c', 'calls/data.c', 'calls/targets.c',
  'calls/teams.c')
