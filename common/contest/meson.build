common_sources += files(
  'calibrate.c', 'cell.c', 'contest.c', 'definition.c', 'derive.c', 'events.c', 'fields.c',
  'grid.c', 'moment.c', 'scoring.c', 'standings.c')
