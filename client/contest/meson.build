client_sources += files(
  'archive.c', 'audit.c', 'findings.c', 'receipts.c', 'replay.c', 'roster.c', 'tables.c',
  'transcript.c', 'zone.c')
