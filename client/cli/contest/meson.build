commands += [
  'contest_check', 'contest_load', 'contest_show', 'contest_amend', 'contest_pause',
  'contest_resume', 'contest_freeze', 'contest_unfreeze', 'contest_announce', 'contest_void',
  'contest_reinstate', 'contest_grant', 'contest_rescore', 'contest_close', 'contest_archive',
  'team_import', 'team_list', 'team_revoke', 'team_rank', 'team_unrank',
  'team_queue', 'team_approve', 'team_reject', 'team_learner',
  'standings', 'practice', 'record', 'backup', 'audit']
cli_sources += files('audit.c', 'backup.c', 'contest_archive.c', 'contest_check.c',
  'contest_rescore.c', 'download.c', 'file.c', 'practice.c',
  'record.c', 'ruling.c', 'show.c', 'signups.c', 'standings.c',
  'steering.c', 'team_import.c', 'teams.c')
