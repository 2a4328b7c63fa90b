client_sources += files(
  'archive.c', 'audit.c', 'findings.c', 'receipts.c', 'replay.c', 'roster.c', 'sheet.c',
  'students.c', 'tables.c',
  'transcript.c', 'zone.c')
