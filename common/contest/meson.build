common_sources += files(
  'calibrate.c', 'cell.c', 'definition.c', 'derive.c', 'fields.c', 'grid.c', 'moment.c')
