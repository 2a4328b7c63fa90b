client_sources += files('answer_file.c', 'asker.c', 'channel.c', 'checks.c', 'conformance.c',
  'dispute.c', 'instance.c', 'lender.c', 'live.c', 'referee.c', 'settings.c', 'system.c',
  'vetting.c', 'votes.c')
