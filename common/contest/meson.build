common_sources += files(
  'calibrate.c', 'cell.c', 'commitment.c', 'contest.c', 'definition.c', 'derive.c', 'events.c',
  'grid.c', 'moment.c', 'receipt.c', 'scoring.c', 'standings.c')
