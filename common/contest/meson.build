common_sources += files(
  'calibrate.c', 'cell.c', 'commitment.c', 'contest.c', 'definition.c', 'derive.c', 'events.c',
  'grid.c', 'addresses.c', 'lookalikes.c', 'moment.c', 'receipt.c', 'scoring.c', 'standings.c')
common_deps += [dependency('icu-uc'), dependency('icu-i18n')]
